"""Which experiment a reported row is about."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from paretolab.errors import Conflict, Invalid
from paretolab.pareto import Floats
from paretolab.wire import Recipe, Status
from paretolab_optimiser.campaigns.checking import Checker, Claim
from paretolab_optimiser.campaigns.digests import fingerprint
from paretolab_optimiser.campaigns.merging import ECHO, differing, measures
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import ExperimentRow

# In the order in which they take a row that has no id.
OPEN: tuple[Status, ...] = ("pending", "partial", "expired", "cancelled", "error")


class Matcher:
    """Matches the rows of one report, in their order. It loads only the experiments that they can be about."""

    def __init__(self, ledger: Ledger, checker: Checker, claims: Sequence[Claim]) -> None:
        self._ledger, self._checker = ledger, checker
        experiments = ledger.experiments
        labelled = experiments.among("external_id", {claim.external_id for claim in claims if claim.external_id})
        numbered = experiments.among("id", {claim.experiment for claim in claims if claim.experiment})
        self.rows = {row.id: row for row in (*labelled, *numbered)}
        """The experiments that rows may be about, with the report's changes so far."""
        # A candidate that is suggested again, after an error, has its id twice: the later experiment is meant.
        self._labelled = {row.external_id: row.id for row in labelled}
        self._taken: set[int] = set()
        self._replayed: set[tuple[str, int]] = set()

        self.digests = {claim.row: self._digest(claim, self._named(claim)) for claim in claims}
        """The fingerprint of each row, by its number."""
        self._reported: dict[str, list[int]] = defaultdict(list)
        for seen in ledger.fingerprints.among("digest", set(self.digests.values())):
            self._reported[seen.digest].append(seen.experiment)
        known = {number for numbers in self._reported.values() for number in numbers}
        self.rows |= {row.id: row for row in experiments.among("id", known - set(self.rows))}
        self._seen = {(digest, number) for digest, numbers in self._reported.items() for number in numbers}

    def _named(self, claim: Claim) -> ExperimentRow | None:
        number = claim.experiment if claim.experiment is not None else self._labelled.get(claim.external_id)
        return self.rows.get(number or 0)

    def _digest(self, claim: Claim, row: ExperimentRow | None) -> str:
        recipe = self._checker.applicable((row.parameters if row else {}) | claim.parameters)
        return fingerprint(recipe, claim.outcomes, claim.status)

    def match(self, claim: Claim) -> tuple[ExperimentRow | None, bool]:
        """The experiment, or None for a new one; and whether it has been reported in just this form before."""
        digest, row = self.digests[claim.row], self._named(claim)
        if claim.experiment is not None:
            self._check_ids(claim, row)
        row = row or self._replay(claim, digest) or self._open(claim)
        if row is None:
            return None, False
        self._taken.add(row.id)
        self._replayed.add((digest, row.id))
        return row, (digest, row.id) in self._seen

    def keep(self, row: ExperimentRow) -> None:
        self.rows[row.id] = row
        if row.external_id:
            self._labelled[row.external_id] = max(row.id, self._labelled.get(row.external_id, 0))

    def _check_ids(self, claim: Claim, row: ExperimentRow | None) -> None:
        if row is None:
            detail = "the campaign has no such experiment; a new one is reported with its parameters and no id"
            raise Invalid(detail, code="unknown_experiment", field="experiment", given=claim.experiment)
        if claim.external_id and not row.external_id and claim.external_id in self._labelled:
            detail = f"experiment {self._labelled[claim.external_id]} already has this id"
            raise Conflict(detail, code="already_reported", field="external_id", given=claim.external_id)

    def _fits(self, claim: Claim, row: ExperimentRow) -> bool:
        """A row whose `external_id` is new cannot be about an experiment that has another."""
        return not (claim.external_id and row.external_id)

    def _replay(self, claim: Claim, digest: str) -> ExperimentRow | None:
        """Each earlier report absorbs one equal row; any more are replicates."""
        numbers = self._reported.get(digest, [])
        while numbers and (digest, numbers[0]) in self._replayed:
            del numbers[0]
        rows = (self.rows[number] for number in numbers if (digest, number) not in self._replayed)
        return next((row for row in rows if self._fits(claim, row)), None)

    @cached_property
    def _waiting(self) -> tuple[list[int], Floats]:
        """The open experiments in the order in which they take a row, and their values: as reached and as suggested."""
        rows = sorted(self._ledger.experiments.among("status", OPEN), key=lambda row: OPEN.index(row.status))
        self.rows = {row.id: row for row in rows} | self.rows
        forms = [(row.id, recipe) for row in rows for recipe in (row.parameters, row.suggested) if recipe]
        return [number for number, _ in forms], self._ledger.space.values([recipe for _, recipe in forms])

    def _near(self, recipe: Recipe) -> list[int]:
        numbers, values = self._waiting
        if not numbers:
            return []
        near = np.arange(len(numbers))
        point = self._ledger.space.values([recipe])[0]
        for column, parameter in enumerate(self._ledger.spec.parameters):
            # A measured context, such as humidity, is never what was foreseen.
            loose = parameter.type != "categorical" and parameter.tolerance is None and parameter.target is None
            if np.isnan(point[column]) or (parameter.context and loose):
                continue
            theirs = values[near, column]
            close = np.abs(theirs - point[column]) <= max(ECHO * abs(point[column]), parameter.tolerance or 0)
            near = near[close | (np.isnan(theirs) & parameter.context)]
            if not len(near):
                break
        return [numbers[index] for index in near]

    def _open(self, claim: Claim) -> ExperimentRow | None:
        late = measures(self._ledger.spec, claim) or claim.status == "infeasible"
        for number in self._near(self._checker.whole(claim.parameters)):
            row = self.rows[number]
            if number in self._taken or not self._fits(claim, row):
                continue
            if row.status == "pending" or (late and not (row.status == "partial" and _replicates(row, claim))):
                return row
        return None


def _replicates(row: ExperimentRow, claim: Claim) -> bool:
    """Whether a row is another run of a partly measured experiment, rather than the rest of its outcomes."""
    return differing(row.outcomes, claim.outcomes) is not None or claim.outcomes.keys() <= row.outcomes.keys()

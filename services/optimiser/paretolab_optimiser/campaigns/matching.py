"""Which experiment a reported row is about."""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from paretolab import limits
from paretolab.errors import Conflict, Invalid
from paretolab.wire import Recipe, Status
from paretolab_optimiser.campaigns.checking import Checker, Claim
from paretolab_optimiser.campaigns.deviations import Neighbours, deviates, require_small_deviation
from paretolab_optimiser.campaigns.likeness import Fingerprints, Nearby, same_recipe
from paretolab_optimiser.campaigns.merging import GIVEN_UP, differing, news
from paretolab_optimiser.campaigns.metadata import differing_keys, entry_digest
from paretolab_optimiser.campaigns.resent import Edit, find_edits
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import ChangeRow, ExperimentRow

# An excluded experiment may lack readings too, and the row that brings them must not bring it back as a new one.
INCOMPLETE: tuple[Status, ...] = ("partial", "excluded")


class Matcher:
    """Matches the rows of one report, in their order. It loads only the experiments that they can be about."""

    def __init__(self, ledger: Ledger, checker: Checker, claims: Sequence[Claim], last: int) -> None:
        """`last` is the highest number that the campaign may have given out."""
        self._ledger, self._spec, self._checker, self._last = ledger, ledger.spec, checker, last
        self._rows: dict[int, ExperimentRow] = {}
        self._pasts: dict[int, list[ChangeRow]] = defaultdict(list)
        labelled = ledger.experiments.among("external_id", {claim.external_id for claim in claims if claim.external_id})
        self._know([*labelled, *ledger.experiments.among("id", {one.experiment for one in claims if one.experiment})])
        claims = [self._without_lost_number(claim) for claim in claims]
        # A candidate that is suggested again, after an error, has its id twice: the later experiment is meant.
        self._labelled = {row.external_id: row.id for row in labelled if row.external_id}
        self._lookalikes: set[int] = set()
        self._replays = self._find_replays(claims) if ledger.campaign.size else {}
        if self._failed_again(claims):
            self._replays = {}
        # A blank row says nothing of its experiment, which another row may still fill in.
        known = ((self._named(one) or self._rows.get(self._replays.get(one.row, 0)), one.state) for one in claims)
        self._taken = {row.id for row, state in known if row and state != "pending"}
        self._edits = self._find_edits(claims)
        self._named_rows = [row for claim in claims if (row := self._named(claim))]
        self.notices: list[str] = []

    def _know(self, rows: Collection[ExperimentRow]) -> None:
        new = {row.id: row for row in rows if row.id not in self._rows}
        self._rows |= new
        # The usual report is of suggestions as they were made, which have no past to look up.
        touched = [n for n, row in new.items() if row.status != "pending" or row.suggested or not row.suggestion]
        for change in self._ledger.changes.among("experiment", touched):
            self._pasts[change.experiment].append(change)

    def _without_lost_number(self, claim: Claim) -> Claim:
        """The result of an experiment that a restore lost is stored under its own recipe, if it brings that."""
        if claim.experiment and claim.experiment not in self._rows and claim.experiment <= self._last:
            with suppress(Invalid):
                self._checker.whole(claim.parameters)
                return replace(claim, experiment=None)
        return claim

    def _recipes(self, number: int) -> list[Recipe]:
        """Every recipe that the experiment has gone by."""
        row = self._rows[number]
        earlier = (row.suggested, *(change.parameters for change in self._pasts[number]))
        return [row.parameters, *(recipe for recipe in earlier if recipe and recipe != row.parameters)]

    def _named(self, claim: Claim) -> ExperimentRow | None:
        number = claim.experiment if claim.experiment is not None else self._labelled.get(claim.external_id or "")
        return self._rows.get(number or 0)

    def _fits(self, claim: Claim, number: int) -> bool:
        """A row whose `external_id` is new cannot be about an experiment that has another."""
        return not (claim.external_id and self._rows[number].external_id)

    def _same_run(self, claim: Claim, number: int) -> bool:
        """Whether the row's metadata agree with the experiment's, or with what those were before a change."""
        keys = differing_keys(self._rows[number].metadata, claim.metadata)
        if keys and len(self._pasts[number]) <= (0 if self._rows[number].suggestion else 1):
            return False
        digests = (entry_digest(key, claim.metadata[key]) for key in keys)
        return all(self._ledger.fingerprints.first(digest=digest, experiment=number) for digest in digests)

    def _find_replays(self, claims: Sequence[Claim]) -> dict[int, int]:
        """The experiment of each row that was reported before. Each absorbs one equal row: any more are replicates."""
        absorbed: dict[int, list[object]] = defaultdict(list)
        for claim in claims:
            if row := self._named(claim):
                absorbed[row.id].append((claim.outcomes, claim.state))
        claims = [claim for claim in claims if claim.experiment is None and not self._named(claim)]
        prints = Fingerprints(self._spec)
        digests = {claim.row: prints.around(claim.parameters, claim.outcomes, claim.state) for claim in claims}
        seen: dict[str, deque[int]] = defaultdict(deque)
        for one in self._ledger.fingerprints.among("digest", {one for some in digests.values() for one in some}):
            seen[one.digest].append(one.experiment)
        self._know(self._ledger.experiments.among("id", {number for numbers in seen.values() for number in numbers}))
        replays: dict[int, int] = {}

        def replayed(claim: Claim, number: int) -> bool:
            if not self._fits(claim, number) or (claim.outcomes, claim.state) in absorbed[number]:
                return False
            if not any(same_recipe(self._spec, one, claim.parameters, as_run=False) for one in self._recipes(number)):
                return False
            if not (same_run := self._same_run(claim, number)):
                self._lookalikes.add(claim.row)
            return same_run

        for claim in claims:
            options = ((seen[digest], n) for digest in digests[claim.row] for n in seen.get(digest, ()))
            if found := next(((numbers, n) for numbers, n in options if replayed(claim, n)), None):
                numbers, replays[claim.row] = found
                numbers.remove(replays[claim.row])
                absorbed[replays[claim.row]].append((claim.outcomes, claim.state))
        return replays

    def _find_edits(self, claims: Sequence[Claim]) -> dict[int, Edit]:
        named = {claim.row: row for claim in claims if (row := self._named(claim))}
        repeated = self._replays | {place: row.id for place, row in named.items() if row.status != "pending"}
        new = [one for one in claims if one.experiment is None and not one.external_id and one.row not in repeated]
        if not (repeated and new):
            return {}
        first, last = min(repeated.values()) - len(claims), max(repeated.values()) + len(claims)
        mentioned = {*repeated.values(), *(row.id for row in named.values())}
        around = self._ledger.experiments.among("id", set(range(first, min(last, self._last) + 1)) - mentioned)
        self._know(around)
        # The lab has put an excluded experiment aside, perhaps to report it afresh.
        missing = [row for row in around if row.status != "excluded" and self._reported_at(row.id)]
        times = set[float]().union(*map(self._reported_at, repeated.values()))
        return find_edits(
            claims, repeated, new, missing, lambda number: not times.isdisjoint(self._reported_at(number))
        )

    def _reported_at(self, number: int) -> set[float]:
        """The rows of one report are stored with the same time."""
        return {change.at for change in self._pasts[number] if change.action == "reported"}

    def _failed_again(self, claims: Sequence[Claim]) -> bool:
        """Whether the rows that look like replays are failures of recipes that were suggested again since.

        A history that is sent again gives itself away by any other replay, or by the new experiment's own row.
        """
        repeats = [claim for claim in claims if claim.row in self._replays]
        if not repeats or any(claim.state not in GIVEN_UP for claim in repeats):
            return False
        pending = self._waiting[0]
        spoken_for = {row.id for claim in claims if (row := self._named(claim))}

        def takes_one(claim: Claim) -> ExperimentRow | None:
            number = pending.oldest(claim.parameters, lambda one: one not in spoken_for, lambda _: False)
            spoken_for.add(number or 0)
            return self._rows.get(number or 0)

        for claim in claims:
            if not self._named(claim) and claim.row not in self._replays:
                takes_one(claim)
        for claim in repeats:
            row, past = takes_one(claim), self._pasts[self._replays[claim.row]]
            if not (row and row.suggestion and all(change.at < row.created_at for change in past)):
                return False
        return True

    def match(self, claim: Claim) -> tuple[ExperimentRow | None, Claim]:
        """The experiment, or None for a new one; and what the row says that was not said of it before."""
        claim = self._without_lost_number(claim)
        row = self._named(claim)
        if claim.experiment is not None:
            self._check_ids(claim, row)
        self._check_recipe(claim, row)
        row = row or self._rows.get(self._replays.get(claim.row) or self._open(claim) or 0)
        if row is None:
            if edit := self._edits.get(claim.row):
                raise edit.refusal()
            if claim.row in self._lookalikes and not self.notices:
                self.notices.append(
                    f"Row {claim.row} differs from an earlier one only in its metadata. Any such row is a new run."
                )
            return None, claim
        if not self.is_replay(claim):
            self._taken.add(row.id)
        return row, news(claim, row, self._pasts[row.id])

    def is_replay(self, claim: Claim) -> bool:
        return claim.row in self._replays

    def keep(self, row: ExperimentRow) -> None:
        """Later rows of the report see this change."""
        self._rows[row.id] = row
        if row.external_id:
            self._labelled[row.external_id] = max(row.id, self._labelled.get(row.external_id, 0))

    def _check_ids(self, claim: Claim, row: ExperimentRow | None) -> None:
        if row is None:
            detail = "the campaign has no such experiment; a new one is reported with its parameters and no id"
            if 0 < (claim.experiment or 0) <= self._last:
                detail = "a restore of the campaign lost or skipped this number; send the row with all its parameters"
            raise Invalid(detail, code="unknown_experiment", field="experiment", given=claim.experiment)
        if claim.external_id and not row.external_id and claim.external_id in self._labelled:
            detail = f"experiment {self._labelled[claim.external_id]} already has this id"
            raise Conflict(detail, code="already_reported", field="external_id", given=claim.external_id)

    def _check_recipe(self, claim: Claim, row: ExperimentRow | None) -> None:
        if row is None:
            if claim.listed:
                require_small_deviation(self._spec, f"candidate {claim.external_id}", [claim.listed], claim.parameters)
        elif claim.parameters and claim.parameters not in (recipes := self._recipes(row.id)):
            require_small_deviation(self._spec, f"experiment {row.id}", recipes, claim.parameters)
            if deviates(self._spec, recipes, claim.parameters):
                self._neighbours.require_own(row, claim.parameters)

    @cached_property
    def _neighbours(self) -> Neighbours:
        """The experiments that may be on the bench beside those that the rows name: two full plates at most."""
        batches = self._ledger.experiments.among("suggestion", {row.suggestion for row in self._named_rows} - {None})
        rows = {row.id: row for row in (*self._named_rows, *batches, *self._ledger.experiments.where(status="pending"))}
        return Neighbours(self._spec, list(rows.values())[: 2 * limits.POINTS_PER_REQUEST])

    @cached_property
    def _waiting(self) -> tuple[Nearby, Nearby, Nearby, Nearby]:
        """The experiments that a row may close: pending; begun; partial, now or after an earlier row; given up."""
        rows = self._ledger.experiments.among("status", ("pending", *INCOMPLETE, *GIVEN_UP))
        self._know(rows)

        def nearby(*statuses: Status) -> Nearby:
            numbers = (row.id for row in rows if row.status in statuses)
            return Nearby(self._spec, ((number, recipe) for number in numbers for recipe in self._recipes(number)))

        return nearby("pending"), nearby(*INCOMPLETE), nearby("partial", "pending"), nearby(*GIVEN_UP)

    def _open(self, claim: Claim) -> int | None:
        pending, begun, incomplete, given_up = self._waiting
        recipe, taken = self._checker.whole(claim.parameters), self._taken.__contains__

        def fits(number: int) -> bool:
            # A suggestion waits for its first run, whatever was noted of it.
            waits = self._rows[number].suggestion and self._rows[number].status == "pending"
            return self._fits(claim, number) and bool(waits or self._same_run(claim, number))

        def continues(number: int) -> bool:
            """The row repeats a reading and contradicts none: a line of a sheet, filled in further."""
            row = self._rows[number]
            rest = news(claim, row, self._pasts[number]).outcomes
            repeats = rest != claim.outcomes or bool(rest.keys() & row.outcomes.keys())
            return repeats and not differing(row.outcomes, rest) and fits(number)

        def adds(number: int) -> bool:
            row = self._rows[number]
            return row.status == "partial" and not claim.outcomes.keys() & row.outcomes.keys() and fits(number)

        if claim.state not in ("completed", "infeasible"):
            return pending.oldest(recipe, fits, taken)
        return (
            begun.oldest(recipe, continues, taken)
            or pending.oldest(recipe, fits, taken)
            or incomplete.oldest(recipe, adds, self._is_complete)
            or given_up.oldest(recipe, fits, taken)
        )

    def _is_complete(self, number: int) -> bool:
        return self._rows[number].status not in ("partial", "pending")

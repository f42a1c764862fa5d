"""Which experiment a reported row is about."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from paretolab import limits
from paretolab.errors import Conflict, Invalid
from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import ChangeRow, ExperimentRow
from paretolab.results.checking import Checker, SentRow
from paretolab.results.deviations import Neighbours, deviates, require_small_deviation
from paretolab.results.indexes import Fingerprints, Nearby
from paretolab.results.merging import GIVEN_UP, differing, without_repeats
from paretolab.results.metadata import MetadataIndex, differing_keys, entry_digest
from paretolab.results.resent import Edit, find_edits
from paretolab.space.duplicates import same_recipe
from paretolab.wire import Recipe, Status

# An excluded experiment may lack readings too, and the row that brings them must not bring it back as a new one.
INCOMPLETE: tuple[Status, ...] = ("partial", "excluded")
SCANNED = 16
"""The most equal rows that are compared with a new one without an index."""


class Matcher:
    """Matches the rows of one report, in their order. It loads only the experiments that they can be about."""

    def __init__(self, ledger: Ledger, checker: Checker, sent_rows: Sequence[SentRow], last: int) -> None:
        """`last` is the highest number that the campaign may have given out."""
        self._ledger, self._spec, self._checker, self._last = ledger, ledger.spec, checker, last
        self._rows: dict[int, ExperimentRow] = {}
        self._pasts: dict[int, list[ChangeRow]] = defaultdict(list)
        labelled = ledger.experiments.among("external_id", {sent.external_id for sent in sent_rows if sent.external_id})
        self._know(
            [*labelled, *ledger.experiments.among("id", {one.experiment for one in sent_rows if one.experiment})]
        )
        sent_rows = [self._without_lost_number(sent) for sent in sent_rows]
        # A candidate that is suggested again, after an error, has its id twice: the later experiment is meant.
        self._labelled = {row.external_id: row.id for row in labelled if row.external_id}
        self._lookalikes: set[int] = set()
        self._replays = self._find_replays(sent_rows) if ledger.campaign.size else {}
        if self._failed_again(sent_rows):
            self._replays = {}
        # A blank row says nothing of its experiment, which another row may still fill in.
        known = ((self._named(one) or self._rows.get(self._replays.get(one.row, 0)), one.state) for one in sent_rows)
        self._taken = {row.id for row, state in known if row and state != "pending"}
        self._edits = self._find_edits(sent_rows)
        self._named_rows = [row for sent in sent_rows if (row := self._named(sent))]
        self.notices: list[str] = []

    def _know(self, rows: Collection[ExperimentRow]) -> None:
        new = {row.id: row for row in rows if row.id not in self._rows}
        self._rows |= new
        # The usual report is of suggestions as they were made, which have no past to look up.
        touched = [n for n, row in new.items() if row.status != "pending" or row.suggested or not row.suggestion]
        for change in self._ledger.changes.among("experiment", touched):
            self._pasts[change.experiment].append(change)

    def _without_lost_number(self, sent: SentRow) -> SentRow:
        """The result of an experiment that a restore lost is stored under its own recipe, if it brings that."""
        if sent.experiment and sent.experiment not in self._rows and sent.experiment <= self._last:
            with suppress(Invalid):
                self._checker.whole(sent.parameters)
                return replace(sent, experiment=None)
        return sent

    def _recipes(self, number: int) -> list[Recipe]:
        """Every recipe that the experiment has gone by."""
        row = self._rows[number]
        earlier = (row.suggested, *(change.parameters for change in self._pasts[number]))
        return [row.parameters, *(recipe for recipe in earlier if recipe and recipe != row.parameters)]

    def _named(self, sent: SentRow) -> ExperimentRow | None:
        number = sent.experiment if sent.experiment is not None else self._labelled.get(sent.external_id or "")
        return self._rows.get(number or 0)

    def _fits(self, sent: SentRow, number: int) -> bool:
        """A row whose `external_id` is new cannot be about an experiment that has another."""
        return not (sent.external_id and self._rows[number].external_id)

    def _was_changed(self, number: int) -> bool:
        return len(self._pasts[number]) > (0 if self._rows[number].suggestion else 1)

    def _same_run(self, sent: SentRow, number: int) -> bool:
        """Whether the row's metadata agree with the experiment's, or with what those were before a change."""
        keys = differing_keys(self._rows[number].metadata, sent.metadata)
        if keys and not self._was_changed(number):
            return False
        digests = (entry_digest(key, sent.metadata[key]) for key in keys)
        return all(self._ledger.fingerprints.first(digest=digest, experiment=number) for digest in digests)

    def _find_replays(self, sent_rows: Sequence[SentRow]) -> dict[int, int]:
        """The experiment of each row that was reported before. Each absorbs one equal row: any more are replicates."""
        absorbed: dict[int, list[object]] = defaultdict(list)
        for sent in sent_rows:
            if row := self._named(sent):
                absorbed[row.id].append((sent.outcomes, sent.state))
        sent_rows = [sent for sent in sent_rows if sent.experiment is None and not self._named(sent)]
        prints = Fingerprints(self._spec)
        digests = {sent.row: prints.around(sent.parameters, sent.outcomes, sent.state) for sent in sent_rows}
        seen: dict[str, deque[int]] = defaultdict(deque)
        for one in self._ledger.fingerprints.among("digest", {one for some in digests.values() for one in some}):
            seen[one.digest].append(one.experiment)
        self._know(self._ledger.experiments.among("id", {number for numbers in seen.values() for number in numbers}))
        replays: dict[int, int] = {}

        def replayed(sent: SentRow, number: int) -> bool:
            if not self._fits(sent, number) or (sent.outcomes, sent.state) in absorbed[number]:
                return False
            if not any(same_recipe(self._spec, one, sent.parameters, as_run=False) for one in self._recipes(number)):
                return False
            if not (same_run := self._same_run(sent, number)):
                self._lookalikes.add(sent.row)
            return same_run

        crowded = {
            digest: MetadataIndex({n: {} if self._was_changed(n) else self._rows[n].metadata for n in numbers})
            for digest, numbers in seen.items()
            if len(numbers) > SCANNED
        }
        spent: set[tuple[str, int]] = set()

        def candidates(sent: SentRow, digest: str) -> Iterable[int]:
            if sent.metadata and digest in crowded:
                return (n for n in crowded[digest].agreeing(sent.metadata) if (digest, n) not in spent)
            return seen.get(digest, ())

        for sent in sent_rows:
            options = ((digest, n) for digest in digests[sent.row] for n in candidates(sent, digest))
            if found := next(((digest, n) for digest, n in options if replayed(sent, n)), None):
                digest, replays[sent.row] = found
                seen[digest].remove(replays[sent.row])
                spent.add(found)
                absorbed[replays[sent.row]].append((sent.outcomes, sent.state))
        return replays

    def _find_edits(self, sent_rows: Sequence[SentRow]) -> dict[int, Edit]:
        named = {sent.row: row for sent in sent_rows if (row := self._named(sent))}
        repeated = self._replays | {place: row.id for place, row in named.items() if row.status != "pending"}
        new = [one for one in sent_rows if one.experiment is None and not one.external_id and one.row not in repeated]
        if not (repeated and new):
            return {}
        first, last = min(repeated.values()) - len(sent_rows), max(repeated.values()) + len(sent_rows)
        mentioned = {*repeated.values(), *(row.id for row in named.values())}
        around = self._ledger.experiments.among("id", set(range(first, min(last, self._last) + 1)) - mentioned)
        self._know(around)
        # The lab has put an excluded experiment aside, perhaps to report it afresh.
        missing = [row for row in around if row.status != "excluded" and self._reported_at(row.id)]
        times = set[float]().union(*map(self._reported_at, repeated.values()))
        return find_edits(
            sent_rows, repeated, new, missing, lambda number: not times.isdisjoint(self._reported_at(number))
        )

    def _reported_at(self, number: int) -> set[float]:
        """The rows of one report are stored with the same time."""
        return {change.at for change in self._pasts[number] if change.action == "reported"}

    def _failed_again(self, sent_rows: Sequence[SentRow]) -> bool:
        """Whether the rows that look like replays are failures of recipes that were suggested again since.

        A history that is sent again gives itself away by any other replay, or by the new experiment's own row.
        """
        repeats = [sent for sent in sent_rows if sent.row in self._replays]
        if not repeats or any(sent.state not in GIVEN_UP for sent in repeats):
            return False
        pending = self._waiting[0]
        spoken_for = {row.id for sent in sent_rows if (row := self._named(sent))}

        def takes_one(sent: SentRow) -> ExperimentRow | None:
            number = pending.oldest(sent.parameters, lambda one: one not in spoken_for, lambda _: False)
            spoken_for.add(number or 0)
            return self._rows.get(number or 0)

        for sent in sent_rows:
            if not self._named(sent) and sent.row not in self._replays:
                takes_one(sent)
        for sent in repeats:
            row, past = takes_one(sent), self._pasts[self._replays[sent.row]]
            if not (row and row.suggestion and all(change.at < row.created_at for change in past)):
                return False
        return True

    def match(self, sent: SentRow) -> tuple[ExperimentRow | None, SentRow]:
        """The experiment, or None for a new one; and what the row says that was not said of it before."""
        sent = self._without_lost_number(sent)
        row = self._named(sent)
        if sent.experiment is not None:
            self._check_ids(sent, row)
        self._check_recipe(sent, row)
        row = row or self._rows.get(self._replays.get(sent.row) or self._open(sent) or 0)
        if row is None:
            if edit := self._edits.get(sent.row):
                raise edit.refusal()
            if sent.row in self._lookalikes and not self.notices:
                self.notices.append(
                    f"Row {sent.row} differs from an earlier one only in its metadata. Any such row is a new run."
                )
            return None, sent
        if not self.is_replay(sent):
            self._taken.add(row.id)
        return row, without_repeats(sent, row, self._pasts[row.id])

    def is_replay(self, sent: SentRow) -> bool:
        return sent.row in self._replays

    def keep(self, row: ExperimentRow) -> None:
        """Later rows of the report see this change."""
        self._rows[row.id] = row
        if row.external_id:
            self._labelled[row.external_id] = max(row.id, self._labelled.get(row.external_id, 0))

    def _check_ids(self, sent: SentRow, row: ExperimentRow | None) -> None:
        if row is None:
            detail = "the campaign has no such experiment; a new one is reported with its parameters and no id"
            if 0 < (sent.experiment or 0) <= self._last:
                detail = "a restore of the campaign lost or skipped this number; send the row with all its parameters"
            raise Invalid(detail, code="unknown_experiment", field="experiment", given=sent.experiment)
        if sent.external_id and not row.external_id and sent.external_id in self._labelled:
            detail = f"experiment {self._labelled[sent.external_id]} already has this id"
            raise Conflict(detail, code="already_reported", field="external_id", given=sent.external_id)

    def _check_recipe(self, sent: SentRow, row: ExperimentRow | None) -> None:
        if row is None:
            if sent.listed:
                require_small_deviation(self._spec, f"candidate {sent.external_id}", [sent.listed], sent.parameters)
        elif sent.parameters and sent.parameters not in (recipes := self._recipes(row.id)):
            require_small_deviation(self._spec, f"experiment {row.id}", recipes, sent.parameters)
            if deviates(self._spec, recipes, sent.parameters):
                self._neighbours.require_own(row, sent.parameters)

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

    def _open(self, sent: SentRow) -> int | None:
        pending, begun, incomplete, given_up = self._waiting
        recipe, taken = self._checker.whole(sent.parameters), self._taken.__contains__

        def fits(number: int) -> bool:
            # A suggestion waits for its first run, whatever was noted of it.
            waits = self._rows[number].suggestion and self._rows[number].status == "pending"
            return self._fits(sent, number) and bool(waits or self._same_run(sent, number))

        def continues(number: int) -> bool:
            """The row repeats a reading and contradicts none: a line of a sheet, filled in further."""
            row = self._rows[number]
            rest = without_repeats(sent, row, self._pasts[number]).outcomes
            repeats = rest != sent.outcomes or bool(rest.keys() & row.outcomes.keys())
            return repeats and not differing(row.outcomes, rest) and fits(number)

        def adds(number: int) -> bool:
            row = self._rows[number]
            return row.status == "partial" and not sent.outcomes.keys() & row.outcomes.keys() and fits(number)

        if sent.state not in ("completed", "infeasible"):
            return pending.oldest(recipe, fits, taken)
        return (
            begun.oldest(recipe, continues, taken)
            or pending.oldest(recipe, fits, taken)
            or incomplete.oldest(recipe, adds, self._is_complete)
            or given_up.oldest(recipe, fits, taken)
        )

    def _is_complete(self, number: int) -> bool:
        return self._rows[number].status not in ("partial", "pending")

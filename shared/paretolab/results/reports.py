"""Taking in a report: all of its rows, or none."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from paretolab import limits
from paretolab.errors import Conflict, Fault, Invalid, ParetolabError, refuse_many
from paretolab.fields import parse
from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import ExperimentRow, FingerprintRow
from paretolab.results import journal
from paretolab.results.checking import Checker, SentRow, require_not_archived
from paretolab.results.held_readings import review_new_readings
from paretolab.results.indexes import Fingerprints
from paretolab.results.matching import Matcher
from paretolab.results.merging import merged
from paretolab.results.metadata import replaced_entries
from paretolab.spec import Spec
from paretolab.wire import Action, Receipt, Result, RowReceipt
lazy from paretolab.sheets import SheetOptions, read_results

SHOWN_NOTICES = 20
CONFLICTS = ("already_reported", "id_reused", "other_recipe")


def _most_rows(pool: bool) -> int:
    return limits.POOL_ROWS if pool else limits.EXPERIMENTS


@dataclass
class Upload:
    """The rows of one request, from JSON or a sheet, and what is wrong with them so far."""

    rows: list[tuple[int, Result]]
    faults: list[Fault] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    key: str | None = None
    station: str | None = None
    skip: bool = False
    dry_run: bool = False
    by: str | None = None

    @classmethod
    def of_documents(cls, documents: Sequence[object], *, pool: bool) -> Upload:
        """Rows in the API's nested form. They are checked one by one, so that a bad one can be skipped."""
        if len(documents) > (most := _most_rows(pool)):
            raise Invalid(f"may hold at most {most:,} rows", field="results", allowed=most)
        upload = cls([])
        for row, document in enumerate(documents, 1):
            try:
                upload.rows.append((row, parse(Result, document)))
            except Invalid as error:
                upload.reject(row, error)
                refuse_many(upload.faults)
        return upload

    @classmethod
    def of_sheet(cls, data: bytes, spec: Spec, options: SheetOptions, *, workbook: bool, pool: bool) -> Upload:
        sheet = read_results(
            data, spec, workbook=workbook, options=options, max_rows=_most_rows(pool), require_outcomes=not pool
        )
        return cls(sheet.rows, sheet.faults, sheet.notices)

    def reject(self, row: int, error: ParetolabError) -> None:
        self.faults += [fault.model_copy(update={"row": row}) for fault in error.faults]

    def sent_rows(self, checker: Checker) -> list[SentRow]:
        sent_rows = []
        for row, result in self.rows:
            try:
                sent_rows.append(checker.sent_row(row, result))
            except Invalid as error:
                self.reject(row, error)
        return sent_rows

    def require_sound(self) -> None:
        self.faults.sort(key=lambda fault: fault.row or 0)
        if self.faults and not self.skip:
            kind = Conflict if all(fault.code in CONFLICTS for fault in self.faults) else Invalid
            raise kind.listing(self.faults)


type Take[R] = Callable[[Ledger, Upload], R]
"""`record_results` or `add_to_pool`."""


def take_upload[R: Receipt](ledger: Ledger, upload: Upload, take: Take[R]) -> R:
    """A dry run does all the same work, and then undoes it."""
    require_not_archived(ledger)
    # The storage may run this again, which must not find the faults and notices of this run.
    reply = take(ledger, replace(upload, faults=[*upload.faults], notices=[*upload.notices]))
    if upload.dry_run:
        ledger.undo()
    return reply


def _from_pool(ledger: Ledger, sent_rows: Sequence[SentRow]) -> list[SentRow]:
    """A candidate's own id is enough to report it: any parameters beside that are what the rig reached."""
    labels = {sent.external_id for sent in sent_rows if sent.external_id and sent.experiment is None}
    recipes = {one.external_id: one.parameters for one in ledger.candidates.among("external_id", labels)}
    return [
        replace(sent, parameters=listed | sent.parameters, listed=listed)
        if sent.experiment is None and (listed := recipes.get(sent.external_id))
        else sent
        for sent in sent_rows
    ]


def _new(number: int, sent: SentRow, checker: Checker) -> ExperimentRow:
    recipe = checker.whole(sent.parameters)
    return ExperimentRow(
        number, "pending", recipe, time.time(), suggested=None if sent.listed == recipe else sent.listed
    )


def _action(before: ExperimentRow | None, after: ExperimentRow) -> Action:
    if before is None:
        return "created"
    if before == after:
        return "unchanged"
    return "updated" if after.status == "pending" else "closed"


def record_rows(ledger: Ledger, upload: Upload, checker: Checker, sent_rows: Sequence[SentRow]) -> Receipt:
    last, size = ledger.last_experiment(), ledger.campaign.size
    matcher, prints = Matcher(ledger, checker, sent_rows, last), Fingerprints(ledger.spec)
    steps: list[ExperimentRow] = []
    reported: set[FingerprintRow] = set()
    receipts: list[RowReceipt] = []
    for sent in sent_rows:
        try:
            known, added = matcher.match(sent)
            before = known or _new(last + 1, sent, checker)
            after = merged(ledger.spec, before, added)
            if after.parameters != before.parameters:
                after = replace(after, parameters=checker.whole(after.parameters))
        except (Invalid, Conflict) as error:
            upload.reject(sent.row, error)
            continue
        after = journal.settled(before, after)
        action = _action(known, after)
        if action != "unchanged":
            size, last = size + (known is None), max(last, after.id)
            journal.require_room(size)
            steps.append(after)
            matcher.keep(after)
            if known or after.suggested:
                reported |= journal.forms(prints, after) | replaced_entries(before, after)
        if not matcher.is_replay(sent):
            recipe = after.parameters | sent.parameters
            reported.add(FingerprintRow(prints.of(recipe, sent.outcomes, sent.state), after.id))
        receipts.append(RowReceipt(row=sent.row, experiment=after.id, action=action, status=after.status))
    upload.require_sound()
    rows = list({row.id: row for row in steps}.values())
    journal.record(ledger, steps, "reported", upload.by)
    journal.remember(ledger, reported)
    notices = [*matcher.notices, *review_new_readings(ledger, rows), *_remarks(ledger, rows, receipts)]
    if len(notices) > SHOWN_NOTICES:
        notices[SHOWN_NOTICES:] = [f"And {len(notices) - SHOWN_NOTICES} more: see each experiment's `flags`."]
    return Receipt(results=receipts, skipped=upload.faults, notices=upload.notices + notices, dry_run=upload.dry_run)


def _remarks(ledger: Ledger, rows: Sequence[ExperimentRow], receipts: Sequence[RowReceipt]) -> list[str]:
    remarks = []
    unforeseen = [row for row in rows if row.suggested or not row.suggestion]
    if unforeseen and (
        outside := (~ledger.space.contains(ledger.space.values([r.parameters for r in unforeseen]))).sum()
    ):
        remarks.append(
            f"{outside} of the rows break a bound or constraint: they teach the model, but stay off the front."
        )
    if pending := len({receipt.experiment for receipt in receipts if receipt.status == "pending"}):
        remarks.append(f"{pending} of the rows hold no measurement, so their experiments are pending.")
    if partial := [row for row in rows if row.status == "partial"]:
        lacking = [one.name for one in ledger.spec.measured if any(one.name not in row.outcomes for row in partial)]
        remarks.append(f"{len(partial)} of the experiments stay off the front until they have: {', '.join(lacking)}.")
    return remarks


def record_results(ledger: Ledger, upload: Upload) -> Receipt:
    checker = Checker(ledger)
    sent_rows = upload.sent_rows(checker)
    return record_rows(
        ledger, upload, checker, _from_pool(ledger, sent_rows) if ledger.campaign.pool_size else sent_rows
    )

"""Every change to an experiment is stored with its history, and so that a later replay of it is recognised."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from paretolab import limits
from paretolab.errors import Invalid
from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import ChangeAction, ChangeRow, ExperimentRow, FingerprintRow
from paretolab.results.indexes import Fingerprints


def require_room(size: int) -> None:
    if size > limits.EXPERIMENTS:
        detail = f"a campaign holds at most {limits.EXPERIMENTS:,} experiments"
        raise Invalid(detail, code="too_many_experiments", given=size, allowed=limits.EXPERIMENTS)


def settled(before: ExperimentRow, after: ExperimentRow) -> ExperimentRow:
    """`after`, with what follows from its changes."""
    if after.status != "pending" and after.expires_at is not None:
        after = replace(after, expires_at=None)
    if (before.suggestion or before.suggested) and after.parameters != before.parameters:
        suggested = before.suggested or before.parameters
        after = replace(after, suggested=None if suggested == after.parameters else suggested)
    return after


def forms(prints: Fingerprints, row: ExperimentRow, past: Sequence[ChangeRow] = ()) -> set[FingerprintRow]:
    """How the experiment may look when it is reported again: as it stands, or with the values of its `past`."""
    recipes = [row.parameters, *([row.suggested] if row.suggested else []), *(one.parameters for one in past)]
    reports = [(row.outcomes, row.status)]
    reports += [(outcomes, one.status) for one in past for outcomes in (one.outcomes, row.outcomes | one.outcomes)]
    return {FingerprintRow(prints.of(recipe, *report), row.id) for recipe in recipes for report in reports}


def remember(ledger: Ledger, reported: Iterable[FingerprintRow]) -> None:
    """From now on, a row with no id in one of these forms is a replay."""
    ledger.fingerprints.add(list(reported), unless_there=True)


def remember_all(ledger: Ledger) -> None:
    """For after an edit that changes what a fingerprint is made of."""
    prints, pasts = Fingerprints(ledger.spec), defaultdict(list)
    for change in ledger.changes.stream():
        pasts[change.experiment].append(change)
    remember(
        ledger, (form for row in ledger.experiments.among("id", pasts) for form in forms(prints, row, pasts[row.id]))
    )


def record(
    ledger: Ledger, rows: Sequence[ExperimentRow], action: ChangeAction, by: str | None, reason: str | None = None
) -> None:
    """Store new and changed experiments. Each of `rows` is a step in a history, so one may be there twice."""
    if not rows:
        return
    last, first, now = ledger.campaign.last_experiment, ledger.campaign.revision + 1, time.time()
    latest = {row.id: row for row in rows}
    ledger.count_experiments([number for number in latest if number > last], revision=first + len(rows) - 1)
    ledger.experiments.save([row for row in latest.values() if row.id <= last])
    ledger.experiments.add([row for row in latest.values() if row.id > last])
    ledger.changes.add(
        [
            ChangeRow(row.id, revision, action, row.status, row.parameters, row.outcomes, row.sd, now, reason, by)
            for revision, row in enumerate(rows, first)
        ]
    )


def close_pending(
    ledger: Ledger, rows: Sequence[ExperimentRow], how: Literal["cancelled", "expired"], by: str | None
) -> None:
    closed = [settled(row, replace(row, status=how)) for row in rows if row.status == "pending"]
    record(ledger, closed, how, by)
    prints = Fingerprints(ledger.spec)
    remember(ledger, (form for row in closed for form in forms(prints, row)))


def expire_overdue(ledger: Ledger) -> None:
    close_pending(ledger, ledger.overdue(time.time()), "expired", None)

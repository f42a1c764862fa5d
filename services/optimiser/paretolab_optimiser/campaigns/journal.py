"""Every change to an experiment is stored with its history, and so that a later replay of it is recognised."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from paretolab import limits
from paretolab.errors import Invalid
from paretolab_optimiser.campaigns.digests import fingerprint
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import ChangeAction, ChangeRow, ExperimentRow, FingerprintRow


def require_room(size: int) -> None:
    if size > limits.EXPERIMENTS:
        detail = f"a campaign holds at most {limits.EXPERIMENTS:,} experiments"
        raise Invalid(detail, code="too_many_experiments", given=size, allowed=limits.EXPERIMENTS)


def settled(before: ExperimentRow, after: ExperimentRow) -> ExperimentRow:
    """`after`, with what follows from its changes."""
    if after.status != "pending" and after.expires_at is not None:
        after = replace(after, expires_at=None)
    if before.suggestion and after.parameters != before.parameters:
        suggested = before.suggested or before.parameters
        after = replace(after, suggested=None if suggested == after.parameters else suggested)
    return after


def forms(row: ExperimentRow) -> set[FingerprintRow]:
    """How the experiment, as it stands, would look if it were reported again."""
    recipes = (row.parameters, row.suggested) if row.suggested else (row.parameters,)
    return {FingerprintRow(fingerprint(recipe, row.outcomes, row.status), row.id) for recipe in recipes}


def record(
    ledger: Ledger,
    rows: Sequence[ExperimentRow],
    action: ChangeAction,
    by: str | None,
    *,
    reason: str | None = None,
    reported: set[FingerprintRow] | None = None,
) -> None:
    """Store new and changed experiments. `reported` are the forms in which a later report of them is a replay."""
    if not rows:
        return
    size, now = ledger.campaign.size, time.time()
    ledger.update(size=max(size, *(row.id for row in rows)))
    ledger.experiments.save([row for row in rows if row.id <= size])
    ledger.experiments.add([row for row in rows if row.id > size])
    revision = ledger.campaign.revision
    ledger.changes.add(
        [ChangeRow(r.id, revision, action, r.status, r.parameters, r.outcomes, r.sd, now, reason, by) for r in rows]
    )
    ledger.fingerprints.add(list(reported or ()), unless_there=True)


def close_pending(
    ledger: Ledger, rows: Sequence[ExperimentRow], how: Literal["cancelled", "expired"], by: str | None
) -> None:
    closed = [settled(row, replace(row, status=how)) for row in rows if row.status == "pending"]
    record(ledger, closed, how, by, reported={form for row in closed for form in forms(row)})


def expire_overdue(ledger: Ledger) -> None:
    close_pending(ledger, ledger.experiments.overdue(time.time()), "expired", None)

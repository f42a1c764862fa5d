"""Suggested recipes that an edit of the spec no longer allows."""

from collections.abc import Sequence

import numpy as np

from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import ExperimentRow
from paretolab.results import journal
from paretolab.space.pool import allowed
from paretolab.space.region import Region


def ruled_out(ledger: Ledger, rows: Sequence[ExperimentRow]) -> list[ExperimentRow]:
    """Those of these suggested experiments that could not be suggested under the present spec."""
    if not rows or ledger.campaign.version == 1:
        return []
    space = ledger.space
    values = space.values([row.suggested or row.parameters for row in rows])
    # Neither a pool's candidates nor contexts need be on the steps.
    off_steps = space.context | (ledger.campaign.pool_size > 0)
    axes = [(space.ranges if free else space.axes)[column] for column, free in enumerate(off_steps)]
    unknown = space.context & np.isnan(values).any(axis=0)
    rules = [rule for rule in space.rules if not unknown[rule.columns].any()]
    good = allowed(space, Region(axes, space.conditions, rules, ()), values)
    return [row for row, is_good in zip(rows, good, strict=True) if not is_good]


def cancel_ruled_out(ledger: Ledger, by: str | None) -> None:
    """No robot is handed them again. One that has already started may still report its result."""
    if ledger.campaign.version > 1:
        pending = [row for row in ledger.experiments.where(status="pending") if row.suggestion]
        journal.close_pending(ledger, ruled_out(ledger, pending), "cancelled", by)

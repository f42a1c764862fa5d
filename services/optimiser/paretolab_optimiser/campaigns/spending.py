"""What a campaign has spent of its budgets. Pending experiments count; those that were given up do not."""

from collections.abc import Mapping

import numpy as np

from paretolab.observations import Observations
from paretolab.spec import Spec
from paretolab.wire import Status
from paretolab_optimiser.campaigns.knowledge import Knowledge, applicable

UNSPENT: tuple[Status, ...] = ("cancelled", "expired")


def budget_left(spec: Spec, counts: Mapping[Status, int]) -> int | None:
    spent = sum(count for status, count in counts.items() if status not in UNSPENT)
    return None if spec.budget is None else spec.budget - spent


def cost_spent(history: Observations, known: Knowledge) -> float:
    """Each experiment counts at its measured cost or, while it has none that is trusted, at its expected one."""
    names, spent = [one.name for one in history.spec.measured], ~known.having(UNSPENT)
    paid = np.full(len(known), np.nan)
    if history.spec.cost_outcome:
        column = names.index(history.spec.cost_outcome)
        paid = np.where(known.held[:, column], np.nan, known.outcomes[:, column].clip(min=0))
    unpaid = applicable(history.space, known.stated[spent & np.isnan(paid)])
    return float(np.nansum(paid[spent]) + history.prices(unpaid).sum())

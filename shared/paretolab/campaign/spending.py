"""What a campaign has spent of its budgets. Pending experiments count; those that were given up do not."""

from collections.abc import Mapping

import numpy as np

from paretolab.ledger.history import History, applicable
from paretolab.space.prices import Prices
from paretolab.spec import Spec
from paretolab.wire import Status

UNSPENT: tuple[Status, ...] = ("cancelled", "expired")


def budget_left(spec: Spec, counts: Mapping[Status, int]) -> int | None:
    spent = sum(count for status, count in counts.items() if status not in UNSPENT)
    return None if spec.budget is None else spec.budget - spent


def cost_spent(history: History, prices: Prices) -> float:
    """Each experiment counts at its measured cost or, while it has none that is trusted, at its expected one."""
    spent, paid = ~history.having(UNSPENT), np.full(len(history), np.nan)
    if name := history.space.spec.cost_outcome:
        paid = np.where(history.held[name], np.nan, history.readings[name].clip(min=0))
    unpaid = applicable(history.space, history.stated[spent & np.isnan(paid)])
    return float(np.nansum(paid[spent]) + prices(unpaid).sum())

"""What a campaign has spent of its budgets. Pending experiments count; those that were given up do not."""

from collections.abc import Mapping, Sequence

from paretolab.spec import Spec
from paretolab.wire import Status
from paretolab_optimiser.store.rows import Facts
from paretolab_optimiser.strategies.history import History

UNSPENT: tuple[Status, ...] = ("cancelled", "expired")


def budget_left(spec: Spec, counts: Mapping[Status, int]) -> int | None:
    spent = sum(count for status, count in counts.items() if status not in UNSPENT)
    return None if spec.budget is None else spec.budget - spent


def cost_spent(history: History, facts: Sequence[Facts]) -> float:
    """Each experiment counts at its measured cost or, while it has none that is trusted, at its expected one."""
    name, paid, unpaid = history.spec.cost_outcome, 0.0, []
    for one in (one for one in facts if one.status not in UNSPENT):
        if name in one.outcomes and name not in one.held:
            paid += max(one.outcomes[name], 0)
        else:
            unpaid.append(one.parameters)
    return paid + float(history.prices(history.space.values(unpaid)).sum())

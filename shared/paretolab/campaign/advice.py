"""Whether it is time to stop, and why."""

import moocore
import numpy as np

from paretolab import pareto
from paretolab.campaign.snapshot import Snapshot
from paretolab.campaign.spending import budget_left
from paretolab.errors import Invalid
from paretolab.ledger.base import Storage
from paretolab.pareto import Floats
from paretolab.wire import Advice, Ask

WINDOW = 20
"""The fewest recent results that can show a front to have stopped moving."""
STILL = 0.01


def _movement(earlier: Floats, now: Floats, spans: Floats) -> float:
    """How far the earlier front must move, as a share of each objective's span, to match the present one."""
    earlier, now = (losses[pareto.on_front(losses)] / spans for losses in (earlier, now))
    if now.shape[1] == 1:
        return float(earlier.min() - now.min())
    return float(moocore.epsilon_additive(earlier, ref=now))


def _dead_end(snapshot: Snapshot) -> Advice | None:
    try:
        batch = snapshot.batch(Ask())
    except Invalid:
        # What is left depends on a context that has no value yet.
        return None
    if batch.lacks_funds():
        reason = f"The rest of the cost budget, {snapshot.space.spec.cost_budget:g}, covers no further experiment."
        return Advice(stop=True, code="budget_spent", reason=reason)
    if not len(batch.sample(1, np.random.default_rng(0))):
        return Advice(stop=True, code="space_exhausted", reason="Every allowed recipe has been suggested or run.")
    return None


def advise(storage: Storage) -> Advice:
    snapshot, counts = storage.look(lambda ledger: (Snapshot.load(ledger), ledger.counts()))
    seen, spec = snapshot.observations, snapshot.space.spec
    if (left := budget_left(spec, counts)) is not None and left <= 0:
        return Advice(stop=True, code="budget_spent", reason=f"The budget of {spec.budget} experiments is spent.")
    if dead_end := _dead_end(snapshot):
        return dead_end
    window, results = max(WINDOW, spec.initial_count, len(seen) // 5), len(seen)
    if results < (needed := spec.initial_count + window):
        reason = f"It is too early to judge: that takes {needed} results, and there are {results}."
        return Advice(stop=False, code="starting", reason=reason)
    counted = seen.feasible & (seen.losses <= seen.reference).all(axis=1)
    if not counted.any():
        reason = f"None of the {results} results meets every constraint and threshold. Go on, or relax them."
        return Advice(stop=False, code="nothing_feasible", reason=reason)
    earlier = seen.losses[:-window][counted[:-window]]
    if not len(earlier):
        return Advice(stop=False, code="improving", reason=f"The whole front was found in the last {window} results.")
    spans = np.ptp(seen.losses[counted], axis=0)
    moved = _movement(earlier, seen.losses[counted], np.where(spans > 0, spans, 1))
    reason = f"Over the last {window} results the front moved by {moved:.1%} of the objectives' ranges"
    if moved < STILL:
        return Advice(stop=True, code="converged", reason=f"{reason}, which is under {STILL:.0%}.")
    return Advice(stop=False, code="improving", reason=f"{reason}.")

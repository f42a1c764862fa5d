"""Space-filling points: one scrambled Sobol sequence for the whole campaign."""

import numpy as np
lazy from scipy.stats import qmc

from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.base import Proposal, Task

BLOCK = 128
# After this many points in a row that are invalid or taken, the few that are left are searched for directly.
PATIENCE = 512
LENGTH = 2**29


def sobol(task: Task, batch: Batch) -> Proposal:
    """Its state is its position. Without one it starts again, and passes over the points that are taken."""
    saved = task.state.get("position")
    position = saved if isinstance(saved, int) and 0 <= saved < LENGTH else 0
    patience = PATIENCE + (0 if position else len(task.observations) + len(task.pending))
    engine = qmc.Sobol(len(batch.space.axes), rng=task.observations.spec.seed or 0)
    start = position - position % BLOCK
    if start:
        engine.fast_forward(start)
    rng = np.random.default_rng(task.seed)
    unit, last_added = engine.random(BLOCK)[position - start :], position
    if batch.shared.any():
        values, good = batch.spread(np.vstack([unit, rng.random((BLOCK, unit.shape[1]))]))
        batch.settle_with_room(values[good], rng)
    while batch.missing and position - last_added < patience:
        # The nearest candidate, and the stock that is left, change with each point that is added.
        one_by_one = batch.rationed or batch.pool is not None
        values, good = batch.spread(unit[: 1 if batch.pool is not None else None])
        used = len(values)
        for row in np.flatnonzero(good).tolist():
            if batch.add(_cheapened(task, batch, values[row], unit[row])):
                last_added = position + row + 1
                if one_by_one or not batch.missing:
                    used = row + 1
                    break
        if batch.pool is not None and not good.any():
            break
        position += used
        unit = unit[used:] if used < len(unit) else engine.random(BLOCK if good.any() else PATIENCE)
    batch.fill(rng)
    return Proposal({"position": last_added})


def _cheapened(task: Task, batch: Batch, point: Floats, unit: Floats) -> Floats:
    """The point at a low fidelity, if it starts a campaign whose strategy can learn from that."""
    column, observations, share = batch.space.fidelity, task.observations, task.settings.start_target_share
    if column is None or observations.spec.strategy != "qnehvi" or not observations.starting or unit[column] < share:
        return point
    return next(iter(batch.cheaper(point, np.interp(unit[[column]], (share, 1), task.settings.start_heights))), point)

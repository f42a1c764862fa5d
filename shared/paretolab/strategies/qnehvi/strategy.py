"""Fill a batch: fit, settle what the batch shares, then pick one point at a time."""

import numpy as np
import torch

from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.base import Proposal, Task
from paretolab.strategies.qnehvi.acquisition import Acquisition
from paretolab.strategies.qnehvi.fidelity import Fidelities
from paretolab.strategies.qnehvi.search import Search
from paretolab.strategies.qnehvi.surrogate import Surrogate

SETTINGS = 8
"""How many settings of the `per_batch` parameters are compared."""
TRIAL_POINTS = 192
TRIAL_PICKS = 16


def propose(task: Task, batch: Batch, device: torch.device) -> Proposal:
    rng = np.random.default_rng(task.seed)
    earlier = len(batch.values)
    contextual = batch.pool is None and any(one.context for one in batch.space.spec.parameters)
    today = next(iter(batch.sample(1, rng)), None) if contextual else None
    with torch.inference_mode():
        model = Surrogate(task, device, rng)
        acquisition = Acquisition(model, np.vstack([task.pending, batch.values]), batch.missing, rng, today)
        search = Search(acquisition, batch, rng, acquisition.elite)
        if batch.shared.any() and batch.missing > 1 and len(search.values):
            search = Search(acquisition, batch, rng, np.vstack([acquisition.elite, _settle(search)]))
        fidelities = Fidelities(task, batch, acquisition)
        while batch.missing and search.pick(fidelities.choose):
            pass
        return Proposal(model.state, model.forecast(batch.values[earlier:]))


def _settle(search: Search) -> Floats:
    """Fix the `per_batch` parameters where a whole batch would gain most. Gives the points that showed it."""
    batch, rng = search.batch, search.rng
    ranked = search.values[search.leaders(len(search.values))]
    unit = batch.space.encode(ranked)
    # The best single point's setting, then the best point's among those that are unlike all the settings so far.
    distance = np.full(len(unit), np.inf)
    trials: list[tuple[int, Floats]] = []
    while len(trials) < SETTINGS and distance.max() > 0:
        row = int((distance >= min(distance.max(), 1) / 2).argmax())
        distance = np.minimum(distance, np.abs(unit - unit[row])[:, batch.shared].max(axis=1))
        chosen = np.concatenate(
            [np.arange(len(unit))[: TRIAL_POINTS // 2], rng.integers(len(unit), size=TRIAL_POINTS // 2)]
        )
        trials.append((row, np.where(batch.shared, unit[row], unit[chosen])))
    values, ok = batch.repair(np.vstack([moved for _, moved in trials]))
    candidates = np.vstack([ranked, values[ok]])
    settings = np.nan_to_num(candidates[:, batch.shared], nan=np.inf)
    groups = [candidates[np.isclose(settings, settings[row], rtol=1e-9, atol=0).all(axis=1)] for row, _ in trials]
    picks = min(batch.missing, TRIAL_PICKS)
    groups.sort(key=lambda group: -search.acquisition.batch_gain(group[: 2 * TRIAL_POINTS], picks))
    batch.settle_with_room(np.array([group[0] for group in groups]), rng)
    best: Floats = groups[0][:TRIAL_PICKS]
    return best

"""The default strategy: fit, settle what the batch shares, then pick the point with the most gain, one at a time."""

import numpy as np
import torch

from paretolab.acquisition.fidelity import FidelityChoice
from paretolab.acquisition.hypervolume import HypervolumeGain
from paretolab.acquisition.search import Search
from paretolab.analysis.forecasts import forecast
from paretolab.models.base import Posterior
from paretolab.models.default import DefaultModel
from paretolab.models.training import TrainingSet
from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.base import Proposal, Task


def fit(task: Task, device: torch.device, rng: np.random.Generator) -> tuple[TrainingSet, Posterior]:
    training = TrainingSet(task.observations, task.settings, rng, device)
    return training, (task.model or DefaultModel()).fit(training, task.state)


@torch.inference_mode()
def propose(task: Task, batch: Batch, device: torch.device) -> Proposal:
    rng, earlier = np.random.default_rng(task.seed), len(batch.values)
    today = next(iter(batch.sample(1, rng)), None) if batch.pool is None and batch.space.context.any() else None
    training, posterior = fit(task, device, rng)
    gain = HypervolumeGain(training, posterior, np.vstack([task.pending, batch.values]), batch.missing, today)
    search = Search(gain, batch, gain.elite)
    if batch.shared.any() and batch.missing > 1 and len(search.values):
        search = Search(gain, batch, np.vstack([gain.elite, _settle(search)]))
    fidelity = FidelityChoice(gain, batch, task.pending)
    while batch.missing and search.pick(fidelity.choose):
        pass
    return Proposal(posterior.state, forecast(training, posterior, batch.values[earlier:]))


def _settle(search: Search) -> Floats:
    """Fix the `per_batch` parameters where a whole batch would gain most. Gives the points that showed it."""
    batch, rng, settings = search.batch, search.rng, search.settings
    ranked, half = search.values[search.leaders(len(search.values))], settings.trial_candidates // 2
    unit = batch.space.encode(ranked)
    # The best single point's level, then the best point's among those that are unlike all the levels so far.
    distance = np.full(len(unit), np.inf)
    trials: list[tuple[int, Floats]] = []
    while len(trials) < settings.trial_batches and distance.max() > 0:
        row = int((distance >= min(distance.max(), 1) / 2).argmax())
        distance = np.minimum(distance, np.abs(unit - unit[row])[:, batch.shared].max(axis=1))
        chosen = np.concatenate([np.arange(len(unit))[:half], rng.integers(len(unit), size=half)])
        trials.append((row, np.where(batch.shared, unit[row], unit[chosen])))
    values, ok = batch.repair(np.vstack([moved for _, moved in trials]))
    candidates = np.vstack([ranked, values[ok]])
    levels = np.nan_to_num(candidates[:, batch.shared], nan=np.inf)
    groups = [candidates[np.isclose(levels, levels[row], rtol=1e-9, atol=0).all(axis=1)] for row, _ in trials]
    picks = min(batch.missing, settings.trial_picks)
    groups.sort(key=lambda group: -search.gain.of_batch(group[: 2 * settings.trial_candidates], picks))
    batch.settle_with_room(np.array([group[0] for group in groups]), rng)
    best: Floats = groups[0][: settings.trial_picks]
    return best

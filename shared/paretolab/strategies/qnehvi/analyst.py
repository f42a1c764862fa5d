"""Questions to the model that choose nothing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch

from paretolab.pareto import Floats
from paretolab.strategies.base import Explanation, Forecast, Task
from paretolab.strategies.qnehvi.surrogate import Surrogate, lab_moments

PROBES = 256


@dataclass(frozen=True)
class ModelAnalyst:
    device_for: Callable[[Task], torch.device]

    def _model(self, task: Task) -> Surrogate:
        return Surrogate(task, self.device_for(task), np.random.default_rng(task.seed))

    def forecast(self, task: Task, values: Floats) -> Forecast:
        return self._model(task).forecast(values)

    def explain(self, task: Task) -> dict[str, Explanation]:
        """For each measured outcome that has readings."""
        model, history = self._model(task), task.history
        importance = _importance(model, np.random.default_rng(task.seed))
        results = (~np.isnan(history.outcomes)).sum(axis=0)
        return {
            outcome.name: Explanation(importance[column], int(results[column]), *_errors(model, column))
            for column, outcome in enumerate(history.spec.measured)
            if results[column]
        }


def _importance(model: Surrogate, rng: np.random.Generator) -> list[Floats]:
    """Each parameter's share of the change in a prediction when its values are shuffled among the measured points."""
    history, scales = model.history, model.scales
    known = history.values[history.usable]
    if not len(known):
        return []
    probes, donors = known[rng.integers(len(known), size=(2, PROBES))]

    def predict(values: Floats) -> torch.Tensor:
        mean, _ = model.posterior.moments(model.features(values))
        return torch.stack([scale.backward(one[0]) / scale.spread for scale, one in zip(scales, mean, strict=True)])

    before = predict(probes)
    changes = [predict(np.where(swapped, donors, probes)) - before for swapped in np.eye(known.shape[1], dtype=bool)]
    effects = torch.stack(changes, dim=1).square().mean(dim=2).cpu().numpy()
    even = np.full(known.shape[1], 1 / known.shape[1])
    return [one / one.sum() if scale.varies and one.any() else even for scale, one in zip(scales, effects, strict=True)]


def _errors(model: Surrogate, column: int) -> tuple[float | None, float | None]:
    """R squared and the root mean square error, with each reading predicted from all the others."""
    scale, data = model.scales[column], model.fit.data
    rows = int(data.present[column].sum())
    if rows < 3 or not scale.varies:
        return None, None
    y, whitener = data.y[column, :rows, 0], model.posterior.whitener[column, :rows, :rows]
    variance = 1 / whitener.square().sum(dim=0)
    predicted, _ = lab_moments(scale, y - variance * (whitener.T @ (whitener @ y)), variance.sqrt())
    error = np.mean(np.square((predicted - scale.backward(y).cpu().numpy()) / scale.spread))
    return float(1 - error), float(np.sqrt(error) * scale.spread)

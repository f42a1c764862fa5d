"""Questions to the model that choose nothing."""

from dataclasses import dataclass

import numpy as np
import torch

from paretolab.pareto import Floats
from paretolab_optimiser.strategies.base import Explanation, Forecast, Task
from paretolab_optimiser.strategies.qnehvi import gp
from paretolab_optimiser.strategies.qnehvi.fitting import Fit
from paretolab_optimiser.strategies.qnehvi.surrogate import Surrogate, lab_moments

PROBES = 256


@dataclass(frozen=True)
class ModelAnalyst:
    device: torch.device

    def _model(self, task: Task) -> Surrogate:
        return Surrogate(task, self.device, np.random.default_rng(task.seed))

    def forecast(self, task: Task, values: Floats) -> Forecast:
        return self._model(task).forecast(values)

    def explain(self, task: Task) -> dict[str, Explanation]:
        """For each measured outcome that has readings."""
        model, history = self._model(task), task.history
        rng = np.random.default_rng(task.seed)
        results = (~np.isnan(history.outcomes)).sum(axis=0)
        return {
            outcome.name: Explanation(_importance(fit, history.space.feature_owner, rng), int(count), *_errors(fit))
            for outcome, fit, count in zip(history.spec.measured, model.fits, results, strict=False)
            if count
        }


def _importance(fit: Fit, owner: np.ndarray, rng: np.random.Generator) -> Floats:
    """Each parameter's share of the change in the prediction when its values are shuffled among the measured points."""
    hyper = gp.Hyper.of(fit.raw)
    weights = torch.cholesky_solve((fit.data.y - hyper.mean)[:, None], gp.factorise(fit.data, hyper))[:, 0]
    z = hyper.embed(fit.data.x)

    def predict(points: torch.Tensor) -> torch.Tensor:
        return fit.scale.backward(hyper.mean + hyper.amplitude * (gp.correlation(points, z) @ weights))

    probes, donors = z[torch.tensor(rng.integers(len(z), size=(2, PROBES)), device=z.device)]
    before, owners = predict(probes), torch.tensor(owner, device=z.device)
    after = torch.stack([predict(torch.where(owners == one, donors, probes)) for one in range(owner.max() + 1)])
    effects: Floats = ((after - before) / fit.scale.spread).square().mean(dim=1).cpu().numpy()
    return effects / effects.sum() if fit.scale.varies and effects.any() else np.full(len(effects), 1 / len(effects))


def _errors(fit: Fit) -> tuple[float | None, float | None]:
    """R squared and the root mean square error, with each reading predicted from all the others."""
    if len(fit.data.y) < 3 or not fit.scale.varies:
        return None, None
    hyper = gp.Hyper.of(fit.raw)
    precision = torch.cholesky_inverse(gp.factorise(fit.data, hyper))
    variance = 1 / precision.diagonal()
    predicted, _ = lab_moments(
        fit.scale, fit.data.y - variance * (precision @ (fit.data.y - hyper.mean)), variance.sqrt()
    )
    error = np.mean(np.square((predicted - fit.scale.backward(fit.data.y).cpu().numpy()) / fit.scale.spread))
    return float(1 - error), float(np.sqrt(error) * fit.scale.spread)

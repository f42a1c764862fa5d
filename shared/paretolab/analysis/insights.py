"""What moves each outcome, and how well it is modelled."""

import numpy as np
import torch

from paretolab.models.base import Posterior
from paretolab.models.training import WORKS, TrainingSet
from paretolab.pareto import Floats
from paretolab.wire import Insights, OutcomeInsight

SHUFFLED_POINTS = 256


def insights(training: TrainingSet, posterior: Posterior) -> Insights:
    """For each measured outcome that has readings."""
    outcomes = {}
    for name, shares in _importances(training, posterior).items():
        if name != WORKS and (results := training.outcomes[name].total):
            r2, rmse = _errors(posterior, name)
            importance = dict(zip(training.space.columns, shares.tolist(), strict=True))
            outcomes[name] = OutcomeInsight(
                importance=importance, results=results, r2=r2, rmse=rmse, likeness=posterior.likeness(name)
            )
    return Insights(outcomes=outcomes)


def _importances(training: TrainingSet, posterior: Posterior) -> dict[str, Floats]:
    """Each parameter's share of the change in a prediction when its values are shuffled among the measured points."""
    known, transforms = training.observations.values[training.observations.usable], posterior.transforms
    if not len(known):
        return {}
    points, donors = known[training.rng.integers(len(known), size=(2, SHUFFLED_POINTS))]

    def predict(values: Floats) -> torch.Tensor:
        pairs = zip(transforms.values(), posterior.moments(values)[0], strict=True)
        return torch.stack([transform.backward(mean[0]) / transform.spread for transform, mean in pairs])

    before = predict(points)
    changes = [predict(np.where(swapped, donors, points)) - before for swapped in np.eye(known.shape[1], dtype=bool)]
    effects = torch.stack(changes, dim=1).square().mean(dim=2).cpu().numpy()
    even = np.full(known.shape[1], 1 / known.shape[1])
    return {
        name: one / one.sum() if transforms[name].varies and one.any() else even
        for name, one in zip(transforms, effects, strict=True)
    }


def _errors(posterior: Posterior, outcome: str) -> tuple[float | None, float | None]:
    """R squared and the root mean square error, with each reading predicted from all the others."""
    transform, held_out = posterior.transforms[outcome], posterior.leave_one_out(outcome)
    if len(held_out[0]) < 3 or not transform.varies:
        return None, None
    readings, (predicted, _) = transform.backward(held_out[0]).cpu().numpy(), transform.lab_moments(*held_out[1:])
    error = np.mean(np.square((predicted - readings) / transform.spread))
    return float(1 - error), float(np.sqrt(error) * transform.spread)

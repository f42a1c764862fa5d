"""What a new reading would be, in lab units."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from paretolab.pareto import Floats
from paretolab.wire import Estimate
lazy from paretolab.models.base import Posterior
lazy from paretolab.models.limits import OutcomeLimits
lazy from paretolab.models.training import WORKS, TrainingSet


@dataclass(frozen=True)
class Forecast:
    """For some points. An outcome with no readings is left out."""

    mean: Mapping[str, Floats]
    sd: Mapping[str, Floats]
    success: Floats
    """The chance that the recipe works and meets every outcome constraint."""

    def estimates(self, point: int) -> dict[str, Estimate]:
        pairs = {name: (mean[point], self.sd[name][point]) for name, mean in self.mean.items()}
        return {name: Estimate(mean=mean, sd=sd) for name, (mean, sd) in pairs.items() if np.isfinite(mean + sd)}


def forecast(training: TrainingSet, posterior: Posterior, values: Floats) -> Forecast:
    mean, sd = posterior.predictive(values)
    means, sds = {}, {}
    for row, (name, transform) in enumerate(posterior.transforms.items()):
        if name != WORKS and training.knows(name):
            means[name], sds[name] = transform.lab_moments(mean[row, 0], sd[row, 0])
    return Forecast(means, sds, OutcomeLimits(training, posterior).log_chances(mean, sd).sum(0)[0].exp().cpu().numpy())

"""Recipes so close to a known one that, under the noise, running them would be a replicate that nobody asked for."""

import numpy as np
from scipy.spatial.distance import cdist

from paretolab.models.base import Posterior
from paretolab.models.training import WORKS, TrainingSet
from paretolab.pareto import Bools, Floats

NEGLIGIBLE = 1e-3


class NearRepeats:
    def __init__(self, training: TrainingSet, posterior: Posterior, pending: Floats) -> None:
        self._space, settings = (space := training.space), training.settings
        noise = dict(zip(posterior.transforms, posterior.noise.flatten().sqrt().tolist(), strict=True))
        least = min((sd for name, sd in noise.items() if name != WORKS), default=0.0)
        self._radius = min(settings.repeat_radius * least, settings.widest_repeat)
        # Any change of a category, or of the fidelity, makes another experiment.
        self._weights = np.where(space.categorical | (np.arange(len(space.axes)) == space.fidelity), 1e9, 1.0)
        self._known = self._places(np.vstack([training.in_use, pending]))

    def _places(self, values: Floats) -> Floats:
        return np.asarray(self._space.encode(values) * self._weights)

    def among(self, values: Floats) -> Bools:
        if self._radius < NEGLIGIBLE or not len(self._known) or self._space.categorical.all():
            return np.zeros(len(values), dtype=bool)
        return np.asarray(cdist(self._places(values), self._known, "chebyshev").min(axis=1) < self._radius)

    def take(self, values: Floats) -> None:
        self._known = np.vstack([self._known, self._places(values)])

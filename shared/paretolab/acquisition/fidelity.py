"""Whether a chosen recipe is run at the target fidelity, or more cheaply for what that teaches about the target."""

import math

import numpy as np

from paretolab.acquisition.hypervolume import HypervolumeGain
from paretolab.pareto import Floats
from paretolab.space import Batch


class FidelityChoice:
    def __init__(self, gain: HypervolumeGain, batch: Batch, pending: Floats) -> None:
        observations, share = gain.training.observations, gain.settings.target_share
        self.batch, self.gain, self.prices = batch, gain, observations.prices
        run = np.vstack([observations.values, pending])
        recent = batch.space.at_target_fidelity(run[-gain.settings.target_window :])
        self.due = math.ceil(share * batch.count + min(share * len(recent) - recent.sum(), 0))
        """So many of the first picks, which are the best, go to the target."""
        self.room = (observations.spec.budget or math.inf) - len(run)

    def choose(self, point: Floats) -> Floats:
        """The point at the fidelity where it is worth most for its cost."""
        batch, picked, settings = self.batch, len(self.batch.values), self.gain.settings
        cheap = batch.cheaper(point, np.array(settings.cheap_heights))
        if not len(cheap) or picked < self.due or self.room - picked <= settings.follow_ups:
            return point
        if not batch.affords(np.tile(point, (settings.follow_ups, 1))):
            return point
        options = np.vstack([point, cheap])
        prices = self.prices(options)
        if not prices[0]:
            return point
        best: Floats = options[(self.gain.by_fidelity(point, cheap) / (prices / prices[0]).clip(min=1e-6)).argmax()]
        return best

"""Whether a chosen recipe is run at the target fidelity, or more cheaply for what that teaches about the target."""

import math

import numpy as np

from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.base import Task
from paretolab.strategies.qnehvi.acquisition import Acquisition

HEIGHTS = np.array([0.0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.7])
AT_TARGET = 0.25
"""The least share of experiments at the target: only those can join the front."""
RECENT = 12
FOLLOW_UPS = 4
"""A cheap run is of use only while the budgets leave room for this many at the target."""


class Fidelities:
    def __init__(self, task: Task, batch: Batch, acquisition: Acquisition) -> None:
        self.batch, self.acquisition, self.prices = batch, acquisition, task.history.prices
        run = np.vstack([task.history.values, task.pending])
        recent = batch.space.at_target_fidelity(run[-RECENT:])
        self.due = math.ceil(AT_TARGET * batch.count + min(AT_TARGET * len(recent) - recent.sum(), 0))
        """So many of the first picks, which are the best, go to the target."""
        self.room = (task.history.spec.budget or math.inf) - len(run)

    def choose(self, point: Floats) -> Floats:
        """The point at the fidelity where it is worth most for its cost."""
        batch, picked = self.batch, len(self.batch.values)
        cheap = batch.cheaper(point, HEIGHTS)
        if not len(cheap) or picked < self.due or self.room - picked <= FOLLOW_UPS:
            return point
        if not batch.affords(np.tile(point, (FOLLOW_UPS, 1))):
            return point
        options = np.vstack([point, cheap])
        prices = self.prices(options)
        if not prices[0]:
            return point
        best: Floats = options[(self.acquisition.worth(point, cheap) / (prices / prices[0]).clip(min=1e-6)).argmax()]
        return best

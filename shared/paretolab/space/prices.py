"""What a recipe costs before it is run: by the campaign's formula, or as its measured costs suggest."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from paretolab.pareto import Floats
from paretolab.space.features import Features
from paretolab.space.rules import as_numbers
from paretolab.space.space import Space

type Prices = Callable[[Floats], Floats]
"""From values to (points,), none below 0."""

LATEST = 512
RIDGE = 0.1
REACH = np.log(100)
"""An expected cost stays within this factor of those that were measured."""
ROUNDING = 1e-9


class Funds(NamedTuple):
    """What is left of a `cost_budget`."""

    prices: Prices
    total: float
    spent: float

    def after(self, values: Floats) -> float:
        """What would be left. Rounding never costs the last experiment."""
        return self.total * (1 + ROUNDING) - self.spent - float(self.prices(values).sum())


def prices(space: Space, values: Floats, paid: Floats) -> Prices:
    """`paid` is the measured cost of each point, or NaN. Until one is above 0, every recipe is expected to be free."""
    if formula := space.cost:
        return lambda points: np.nan_to_num(formula(as_numbers(points)), posinf=0).clip(min=0)
    rows = np.flatnonzero(paid > 0)[-LATEST:]
    if not len(rows):
        return lambda points: np.zeros(len(points))
    # Costs tend to be products of factors, so their logarithm is regressed. It needs no torch, as the API must know it.
    features = Features(space, values[rows])
    inputs, logs = _inputs(space, features, values[rows]), np.log(paid[rows])
    centre, level = inputs.mean(axis=0), logs.mean()
    inputs -= centre
    slopes = inputs.T @ np.linalg.solve(inputs @ inputs.T + RIDGE * np.eye(len(rows)), logs - level)
    low, high = logs.min() - REACH, logs.max() + REACH
    return lambda points: np.exp((level + (_inputs(space, features, points) - centre) @ slopes).clip(low, high))


def _inputs(space: Space, features: Features, values: Floats) -> Floats:
    """The features and, for power laws, the logarithms of the parameters that are always positive."""
    lows = np.array([0.0 if axis.zero else axis.low for axis in space.axes])
    return np.hstack([features(values), np.log(np.fmax(values[:, lows > 0], lows[lows > 0]))])

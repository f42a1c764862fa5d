"""What the acquisition and the analyses ask of any model."""

from collections.abc import Mapping
from typing import Protocol, Self, runtime_checkable

import numpy as np
from torch import Tensor

from paretolab.models.training import TrainingSet
from paretolab.models.transforms import OutcomeTransform
from paretolab.pareto import Floats


class Posterior(Protocol):
    """What is believed of some outcomes. Points are `Space.values`; results are (outcomes, samples, points).

    A posterior begins with one sample, which is the belief itself. `sampler` makes one with many, and each `draw` tells
    those apart. A dimension along which nothing varies may have size 1.
    """

    state: dict[str, object]
    """Plain JSON, from which the next fit can start."""

    @property
    def transforms(self) -> Mapping[str, OutcomeTransform]:
        """By outcome, in the order of the first dimension: the map from lab units to the modelled scale."""

    def moments(self, values: Floats) -> tuple[Tensor, Tensor]:
        """The mean and standard deviation of the true values, given all that each sample has drawn."""

    def predictive(self, values: Floats) -> tuple[Tensor, Tensor]:
        """Those of a new reading, noise included."""

    @property
    def noise(self) -> Tensor:
        """(outcomes, 1, 1): the variance of a reading about its true value."""

    def sampler(self, samples: int, points: int) -> Self:
        """A copy with so many samples, and room to draw so many points."""

    def draw(self, values: Floats, rng: np.random.Generator) -> Tensor:
        """Sample the true values at these points, and condition each sample on its own."""

    def correlation(self, values: Floats) -> Tensor:
        """Of the first point's true value with a reading at each other point."""

    def leave_one_out(self, outcome: str) -> tuple[Tensor, Tensor, Tensor]:
        """Each recipe's mean reading, and the mean and sd that the other recipes give it. Empty if it cannot tell."""

    def likeness(self, outcome: str) -> dict[str, float]:
        """The outcome's correlation with that of each earlier campaign that it has learned from."""


@runtime_checkable
class Model(Protocol):
    def fit(self, training: TrainingSet, state: Mapping[str, object]) -> Posterior:
        """`state` is that of the last posterior. It may be empty, damaged, or from another model or spec."""

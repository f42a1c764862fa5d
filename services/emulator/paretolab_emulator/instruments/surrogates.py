"""Fitted models of one outcome, as plain arrays: features (points, features) -> (points,)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paretolab.pareto import Floats
from paretolab.spec import Spec
from paretolab_emulator.instruments.inputs import features

type Indices = NDArray[np.int32]


def matern(first: Floats, second: Floats) -> Floats:
    """The Matern 5/2 correlation of each pair of points, which are already divided by their length scales."""
    squared = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
    distance = np.sqrt(5 * squared.clip(0))
    correlation: Floats = (1 + distance + distance**2 / 3) * np.exp(-distance)
    return correlation


@dataclass(frozen=True)
class Process:
    """The mean of a Gaussian process. Its centres are spread over the search space: they are not the table's rows."""

    centres: Floats
    lengths: Floats
    weights: Floats
    offset: float

    def __call__(self, inputs: Floats) -> Floats:
        return np.asarray(matern(inputs / self.lengths, self.centres / self.lengths) @ self.weights + self.offset)


@dataclass(frozen=True)
class Ensemble:
    """The mean of networks that apply one hidden layer `depth` times. A layer is (networks, in + 1, out), bias last."""

    first: Floats
    hidden: Floats
    last: Floats
    depth: int

    def __call__(self, inputs: Floats) -> Floats:
        total = np.zeros(len(inputs))
        for first, hidden, last in zip(self.first, self.hidden.astype(float), self.last, strict=True):
            state = inputs @ first[:-1] + first[-1]
            for _ in range(self.depth):
                state = np.maximum(state @ hidden[:-1] + hidden[-1], 0)
            total += (state @ last[:-1] + last[-1])[:, 0]
        return total / len(self.first)


@dataclass(frozen=True)
class Trees:
    """A sum of trees. A node's `children` are for inputs up to, and above, its threshold; a leaf's are itself."""

    roots: Indices
    feature: Indices
    threshold: Floats
    children: Indices
    value: Floats
    depth: int
    offset: float

    def __call__(self, inputs: Floats) -> Floats:
        nodes = np.tile(self.roots, (len(inputs), 1))
        starts = np.arange(len(inputs))[:, None] * inputs.shape[1]
        for _ in range(self.depth):
            above = inputs.take(starts + self.feature.take(nodes)) > self.threshold.take(nodes)
            nodes = self.children.take(2 * nodes + above)
        total: Floats = self.value.take(nodes).sum(axis=1) + self.offset
        return total


Regressor = Process | Ensemble | Trees


@dataclass(frozen=True)
class Scatter:
    """How far a repeat lies from the mean of its set, given the features, that mean and the repeat's rank."""

    trees: Trees
    ranks: Floats
    """Evenly spaced quantiles of the table's ranks."""

    def __call__(self, inputs: Floats, mean: Floats, rank: Floats) -> Floats:
        return self.trees(np.column_stack([inputs, mean, rank]))

    def draw(self, luck: Floats) -> Floats:
        # Pairs have the ranks 1/2 and 1, which trees split at 3/4: a uniform rank would be low three times in four.
        ranks: Floats = self.ranks[(luck * len(self.ranks)).astype(int)]
        return ranks


@dataclass(frozen=True)
class Surrogate:
    mean: Regressor
    scatter: Scatter | None
    log: bool
    """Whether both parts are of the outcome's logarithm."""

    def __call__(self, inputs: Floats, rank: Floats | None = None) -> Floats:
        reading = self.mean(inputs)
        if self.scatter and rank is not None:
            reading = reading + self.scatter(inputs, reading, rank)
        return np.exp(reading) if self.log else reading


@dataclass(frozen=True)
class TableModel:
    """A surrogate for each measured outcome of a campaign."""

    surrogates: tuple[Surrogate, ...]

    def __call__(self, spec: Spec, values: Floats, luck: Floats | None = None) -> Floats:
        inputs = features(spec, values)
        columns = [
            one(inputs, one.scatter.draw(luck[:, n]) if one.scatter and luck is not None else None)
            for n, one in enumerate(self.surrogates)
        ]
        return np.column_stack(columns)

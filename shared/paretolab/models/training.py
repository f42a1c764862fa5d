"""The observations as a model takes them: the most telling rows of each outcome, with inputs in [0, 1]."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from paretolab.engine_settings import EngineSettings
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space.features import Features

WORKS = ""
"""The name of one more outcome, once a recipe has failed: 1 where it works, else -1. No real one can have this name."""


@dataclass(frozen=True)
class Readings:
    """One outcome's recipes, in lab units. Any first part has some of the best, the latest and a random spread."""

    values: Floats
    """(recipes, parameters)"""
    y: Floats
    """The mean of each recipe's replicates."""
    replicates: Floats
    """(2, readings): each single reading, and its sd as the lab stated it, else NaN."""
    recipe: NDArray[np.intp]
    """For each of those, its place in `values`."""
    total: int
    """How many readings there are in the whole history."""

    def __len__(self) -> int:
        return len(self.y)


def _pooled(observations: Observations, order: NDArray[np.intp], y: Floats, sd: Floats, most: int) -> Readings:
    """The first recipes in this order, each with all of its replicates."""
    measured = order[~np.isnan(y[order])]
    _, first, recipe = np.unique(observations.recipes[measured], return_index=True, return_inverse=True)
    place = first.argsort().argsort()[recipe]
    rows, place = measured[place < most], place[place < most]
    means = np.bincount(place, y[rows]) / np.bincount(place)
    values = observations.values[measured[np.sort(first)[:most]]]
    return Readings(values, means, np.array([y[rows], sd[rows]]), place, len(measured))


def _in_turns(ranking: NDArray[np.intp], rng: np.random.Generator) -> NDArray[np.intp]:
    turns = np.column_stack([ranking, np.arange(len(ranking))[::-1], rng.permutation(len(ranking))]).ravel()
    return turns[np.sort(np.unique(turns, return_index=True)[1])]


class TrainingSet:
    def __init__(
        self, observations: Observations, settings: EngineSettings, rng: np.random.Generator, device: torch.device
    ) -> None:
        self.observations, self.settings, self.rng, self.device = observations, settings, rng, device
        self.space, self.ranking = observations.space, observations.ranking(rng)
        order = _in_turns(self.ranking, rng)
        columns = {name: (y, observations.sd[name]) for name, y in observations.readings.items()}
        if (failed := observations.failed).any() or not columns:
            works = np.where(failed, -1.0, np.where(observations.usable, 1.0, np.nan))
            columns[WORKS] = works, np.where(failed, settings.fails_sd, settings.works_sd)
        self.outcomes = {
            name: _pooled(observations, order, *one, settings.training_rows) for name, one in columns.items()
        }

        self.earlier: dict[str, dict[str, Readings]] = {}
        """By campaign and outcome. Small campaigns leave their share of the rows to the larger ones."""
        room, campaigns = settings.earlier_rows, sorted(observations.earlier.items(), key=lambda one: len(one[1]))
        for done, (campaign, one) in enumerate(campaigns):
            order, most = _in_turns(one.ranking(rng, anywhere=True), rng), max(room // (len(campaigns) - done), 2)
            self.earlier[campaign] = {
                name: _pooled(one, order, y, one.sd[name], most) for name, y in one.readings.items()
            }
            room -= min(most, len(one))

    def knows(self, outcome: str) -> bool:
        """Whether this campaign or an earlier one has a reading of it."""
        return any(outcomes.get(outcome) for outcomes in (self.outcomes, *self.earlier.values()))

    @cached_property
    def limits(self) -> dict[str, tuple[float | None, float | None]]:
        """The least and the most that each constrained outcome may be."""
        limits = {one.name: (one.min, one.max) for one in self.space.spec.outcome_constraints}
        return limits | ({WORKS: (0.0, None)} if self.observations.failed.any() else {})

    @cached_property
    def layout(self) -> str:
        """Tells whether saved hyperparameters are for the same parameters."""
        parameters = [parameter.model_dump_json() for parameter in self.space.spec.parameters]
        return hashlib.sha256("".join([*parameters, *self.earlier]).encode()).hexdigest()[:16]

    @cached_property
    def in_use(self) -> Floats:
        """The values of all those rows."""
        return np.vstack([one.values for one in self.outcomes.values()])

    @cached_property
    def encoding(self) -> Features:
        return Features(self.space, self.in_use)

    @cached_property
    def _box(self) -> tuple[Floats, Floats]:
        features = self.encoding(self.in_use)
        low = features.min(axis=0, initial=0).clip(min=-self.settings.overhang)
        return low, features.max(axis=0, initial=1).clip(max=1 + self.settings.overhang) - low

    def features(self, values: Floats) -> Tensor:
        """(points, features): the encoding, shrunk so that rows outside the bounds fit in [0, 1] too."""
        low, span = self._box
        return self.tensor(((self.encoding(values) - low) / span).clip(0, 1))

    def tensor(self, array: object) -> Tensor:
        return torch.tensor(array, dtype=torch.float64, device=self.device)

"""The observations as a model takes them: the most telling rows of each outcome, with inputs in [0, 1]."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from paretolab.engine_settings import EngineSettings
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space.features import Features

WORKS = ""
"""The name of one more outcome, once a recipe has failed: 1 where it works, else -1. No real one can have this name."""


@dataclass(frozen=True)
class Readings:
    """One outcome's rows, in lab units. Any first part has some of the best, the latest and a random spread."""

    values: Floats
    """(rows, parameters)"""
    y: Floats
    sd: Floats
    """As the lab stated it, else NaN."""
    total: int
    """How many there are in the whole history."""


class TrainingSet:
    def __init__(
        self, observations: Observations, settings: EngineSettings, rng: np.random.Generator, device: torch.device
    ) -> None:
        self.observations, self.settings, self.rng, self.device = observations, settings, rng, device
        self.space, count = observations.space, len(observations)
        self.ranking = observations.ranking(rng)
        turns = np.column_stack([self.ranking, np.arange(count)[::-1], rng.permutation(count)]).ravel()
        order = turns[np.sort(np.unique(turns, return_index=True)[1])]

        columns = {name: (y, observations.sd[name]) for name, y in observations.readings.items()}
        if (failed := observations.failed).any() or not columns:
            works = np.where(failed, -1.0, np.where(observations.usable, 1.0, np.nan))
            columns[WORKS] = works, np.where(failed, settings.fails_sd, settings.works_sd)
        self.outcomes: dict[str, Readings] = {}
        for name, (y, sd) in columns.items():
            measured = order[~np.isnan(y[order])]
            rows = measured[: settings.training_rows]
            self.outcomes[name] = Readings(observations.values[rows], y[rows], sd[rows], len(measured))

    @cached_property
    def limits(self) -> dict[str, tuple[float | None, float | None]]:
        """The least and the most that each constrained outcome may be."""
        limits = {one.name: (one.min, one.max) for one in self.space.spec.outcome_constraints}
        return limits | ({WORKS: (0.0, None)} if self.observations.failed.any() else {})

    @cached_property
    def layout(self) -> str:
        """Tells whether saved hyperparameters are for the same parameters."""
        parameters = [parameter.model_dump_json() for parameter in self.space.spec.parameters]
        return hashlib.sha256("".join(parameters).encode()).hexdigest()[:16]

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

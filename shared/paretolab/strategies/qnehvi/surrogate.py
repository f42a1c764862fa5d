"""A campaign's model: one Gaussian process for each measured outcome, then one for whether a recipe works at all."""

import hashlib
import math
from functools import cached_property

import moocore
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Space
from paretolab.spec import OutcomeConstraint
from paretolab.strategies.base import Forecast, State, Task
from paretolab.strategies.qnehvi import gp
from paretolab.strategies.qnehvi.fitting import Readings, Saved, fit
from paretolab.strategies.qnehvi.kernel import FIDELITY_WARP, UNWARPED, WARP, Belief, beliefs
from paretolab.strategies.qnehvi.posterior import Posterior
from paretolab.strategies.qnehvi.scale import Scale

type Rows = NDArray[np.intp]

ROWS = 512
"""The most readings of one outcome that the model is conditioned on."""
RANKED = 4096
OVERHANG = 4.0
"""Rows further outside the bounds than this many ranges are treated as that far."""
WORKS_SD = 0.5
FAILS_SD = 0.3
"""Noise on the labels, 1 for works and -1 for fails. It keeps a sharp edge from making the model short-sighted, and is
less for failures, or the many successes just inside the edge would outvote the few failures just outside."""
GUESSED = 6.0
"""The hyperparameters rest on the same readings, so a forecast's variance grows by this, over their number."""
TAIL = 36.0
HERMITE = np.polynomial.hermite_e.hermegauss(24)
WORKS = ""
"""The state's key for the model of failures. No outcome can have this name."""


def size(history: Observations) -> int:
    """About how many numbers the models' covariance matrices hold."""
    return len(history.spec.measured) * min(len(history), ROWS) ** 2


def standing(history: Observations, rng: np.random.Generator) -> Rows:
    """The rows from best to worst: feasible ones by Pareto rank, then the others by their violation."""
    losses = history.losses[:, ~np.isnan(history.losses).all(axis=0)]
    rank = np.full(len(history), np.inf)
    violation = np.fmax(history.violations, 0)
    violation = (violation / np.maximum(violation.max(axis=0, initial=0), 1e-300)).sum(axis=1)
    rows = np.flatnonzero(history.admissible & history.usable & np.isfinite(losses).all(axis=1) & (violation == 0))
    if len(rows) and losses.size:
        places = losses[rows].argsort(axis=0).argsort(axis=0)
        if losses.shape[1] > 2 and len(rows) > RANKED:
            # Ranking is quadratic here, so keep the rows that come first under some weighting of their places.
            weighted = places @ rng.dirichlet(np.full(losses.shape[1], 0.5), 32).T
            rows = rows[(weighted - weighted.min(axis=0)).min(axis=1).argsort(kind="stable")[:RANKED]]
        rank[rows] = moocore.pareto_rank(losses[rows]) if losses.shape[1] > 1 else losses[rows, 0]
    return np.lexsort((rng.random(len(history)), violation, rank, ~(history.admissible & history.usable)))


def _warps(space: Space) -> list[Belief]:
    kinds = zip(space.feature_owner, space.feature_numeric, strict=True)
    return [FIDELITY_WARP if owner == space.fidelity else WARP if numeric else UNWARPED for owner, numeric in kinds]


def log_below(limit: Tensor) -> Tensor:
    """`log_ndtr` in a third of the time. Past `TAIL`, where `erfc` would underflow, it is off by under 0.03%."""
    near = limit.clamp_min(-TAIL)
    beyond = (near - limit).mul_(near + limit).mul_(0.5)
    return near.mul_(-(0.5**0.5)).erfc_().mul_(0.5).log_().add_(beyond)


def log_between(low: Tensor, high: Tensor) -> Tensor:
    """The log of the chance that a standard normal lies between two limits, accurate far into either tail."""
    upper = torch.special.log_ndtr(torch.minimum(high, -low))
    lower = torch.special.log_ndtr(torch.minimum(low, -high))
    chance: Tensor = upper + (-(lower - upper).expm1()).clamp_min(1e-300).log()
    return chance


class Surrogate:
    def __init__(self, task: Task, device: torch.device, rng: np.random.Generator) -> None:
        self.history = history = task.history
        self.device = device
        self.standing = standing(history, rng)
        # The best rows, the latest and a random spread take turns, so that any first part has some of each.
        turns = np.column_stack([self.standing, np.arange(len(history))[::-1], rng.permutation(len(history))]).ravel()
        order = turns[np.sort(np.unique(turns, return_index=True)[1])]

        outcomes = history.spec.measured
        names = [outcome.name for outcome in outcomes]
        self.columns = {name: column for column, name in enumerate(names)}
        limits = [(one.min, one.max) if isinstance(one, OutcomeConstraint) else (None, None) for one in outcomes]
        readings, sd = history.outcomes, history.sd
        self.can_fail = bool(history.failed.any())
        if self.can_fail or not outcomes:
            works = np.where(history.failed, -1.0, np.where(history.usable, 1.0, np.nan))
            readings, sd = (
                np.column_stack([readings, works]),
                np.column_stack([sd, np.where(history.failed, FAILS_SD, WORKS_SD)]),
            )
            names, limits = [*names, WORKS], [*limits, (0.0 if self.can_fail else None, None)]

        measured = [order[~np.isnan(column[order])] for column in readings.T]
        used = np.unique(np.concatenate([rows[:ROWS] for rows in measured]))
        features = history.space.features(history.values[used])
        self._low = features.min(axis=0, initial=0).clip(min=-OVERHANG)
        self._span = features.max(axis=0, initial=1).clip(max=1 + OVERHANG) - self._low
        prior = gp.Prior(*self.tensor(np.array(beliefs(_warps(history.space))).T.copy()))
        saved, told = task.state.get(self._layout), []
        for column, (name, every) in enumerate(zip(names, measured, strict=True)):
            rows = every[:ROWS]
            landmarks = [limit for limit in limits[column] if limit is not None]
            x = self._shrunk(features[used.searchsorted(rows)])
            earlier = Saved.read(saved.get(name) if isinstance(saved, dict) else None, len(prior.centre))
            told.append(Readings(x, readings[rows, column], sd[rows, column], len(every), landmarks, earlier))
        self.fit = fit(told, prior)
        self.scales, data = self.fit.scales, self.fit.data
        self.posterior = Posterior(self.fit.kernel, data)
        known = data.variance.masked_fill(~data.present, torch.nan).nanmedian(dim=1, keepdim=True).values
        self.noise = self.fit.kernel.noise + known.nan_to_num()
        fitted = zip(names, self.fit.saved, strict=True)
        self.state: State = {self._layout: {name: one.model_dump(mode="json") for name, one in fitted if one}}

        self.known = np.array([len(rows) > 0 for rows in measured])
        self.limited = [column for column, pair in enumerate(limits) if pair != (None, None) and self.known[column]]
        self._banded = any(None not in limits[column] for column in self.limited)
        ends = [self._ends(column, limits[column]) for column in self.limited]
        self.low, self.high = self.tensor(np.reshape(ends, (-1, 2)).T)[..., None, None]

    def _ends(self, column: int, limits: tuple[float | None, float | None]) -> Floats:
        given = np.array(limits, dtype=float)
        return np.where(np.isnan(given), [-np.inf, np.inf], self.scales[column].forward(given).clip(-1e12, 1e12))

    @cached_property
    def _layout(self) -> str:
        """Tells whether saved hyperparameters are for the same features."""
        parameters = [parameter.model_dump_json() for parameter in self.history.spec.parameters]
        return hashlib.sha256("".join(parameters).encode()).hexdigest()[:16]

    def tensor(self, array: Floats) -> Tensor:
        return torch.tensor(array, dtype=torch.float64, device=self.device)

    def _shrunk(self, features: Floats) -> Floats:
        return np.asarray(((features - self._low) / self._span).clip(0, 1))

    def features(self, values: Floats) -> Tensor:
        """The model's inputs: the space's features, shrunk so that rows outside the bounds fit in [0, 1] too."""
        return self.tensor(self._shrunk(self.history.space.features(values)))

    def log_feasible(self, mean: Tensor, sd: Tensor) -> Tensor:
        """The log of the chance of meeting each limit: (limited outcomes, worlds, points)."""
        mean, sd = mean[self.limited], sd[self.limited]
        low, high = (self.low - mean) / sd, (self.high - mean) / sd
        return log_between(low, high) if self._banded else log_below(torch.minimum(high, -low))

    def forecast(self, values: Floats) -> Forecast:
        """What a reading would be, noise included."""
        mean, sd = self.posterior.moments(self.features(values))
        readings = self.fit.data.present.sum(dim=1, keepdim=True).clamp_min(1)
        sd = ((sd.square() + self.noise) * (1 + GUESSED / readings)).sqrt()
        count = len(self.history.spec.measured)
        moments = np.full((2, len(values), count), np.nan)
        for column in np.flatnonzero(self.known[:count]):
            moments[..., column] = lab_moments(self.scales[column], mean[column, 0], sd[column, 0])
        return Forecast(moments[0], moments[1], self.log_feasible(mean, sd).sum(dim=0)[0].exp().cpu().numpy())


def lab_moments(scale: Scale, mean: Tensor, sd: Tensor) -> Floats:
    """The means and standard deviations in lab units, (2, points), of normals on the modelled scale."""
    nodes, weights = (mean.new_tensor(array) for array in HERMITE)
    weights /= math.sqrt(2 * math.pi)
    values = scale.backward(mean[:, None] + sd[:, None] * nodes)
    centre = values @ weights
    return torch.stack([centre, ((values - centre[:, None]).square() @ weights).sqrt()]).cpu().numpy()

"""The chance that a recipe works, and that its outcomes meet their limits."""

import numpy as np
import torch
from torch import Tensor

from paretolab.models.base import Posterior
from paretolab.models.training import WORKS, TrainingSet

TAIL = 36.0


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


class OutcomeLimits:
    """The limits on the modelled scales. An outcome with no readings is not held to its own. `WORKS` comes last."""

    def __init__(self, training: TrainingSet, posterior: Posterior) -> None:
        limits = {name: pair for name, pair in training.limits.items() if training.knows(name)}
        self.rows = [list(posterior.transforms).index(name) for name in limits]
        self.can_fail = WORKS in limits
        given = np.array(list(limits.values()), dtype=float).reshape(-1, 2)
        ends = np.reshape([posterior.transforms[n].forward(one) for n, one in zip(limits, given, strict=True)], (-1, 2))
        ends = np.where(np.isnan(given), [-np.inf, np.inf], ends.clip(-1e12, 1e12))
        self.low, self.high = training.tensor(ends.T)[..., None, None]
        self._two_sided = np.isfinite(given).all(axis=1).any()

    def met(self, outcomes: Tensor) -> Tensor:
        """(samples, points)"""
        limited = outcomes[self.rows]
        return torch.all((self.low <= limited) & (limited <= self.high), dim=0)

    def log_chances(self, mean: Tensor, sd: Tensor) -> Tensor:
        """Of meeting each limit: (limited outcomes, samples, points)."""
        mean, sd = mean[self.rows], sd[self.rows]
        low, high = (self.low - mean) / sd, (self.high - mean) / sd
        return log_between(low, high) if self._two_sided else log_below(torch.minimum(high, -low))

"""One Pareto front for each sample, and the hypervolume that a point would add to it.

Points are as `Objectives` gives them.
"""

import copy
from typing import Protocol, Self

import numpy as np
import torch
from scipy.stats import qmc
from torch import Tensor
from torch.nn.functional import pad

from paretolab.engine_settings import EngineSettings

CHUNK = 128


class Fronts(Protocol):
    def gain(self, points: Tensor) -> Tensor:
        """The hypervolume that each point would add in each sample: (samples, points)."""

    def plus(self, points: Tensor) -> Self:
        """These fronts with more points."""


class Staircases:
    """Two objectives, exactly: each front is sorted, with running areas, so that a gain is two binary searches."""

    def __init__(self, points: Tensor) -> None:
        right, order = points[0].sort(dim=1, descending=True, stable=True)
        top = points[1].gather(1, order).cummax(dim=1).values
        # Step i is as high as `top[i]` and ends on the left at `left[i]`. Step 0 is the floor right of all points.
        self.left, self.top = pad(right, (0, 1)), pad(top, (1, 0))
        self.area = pad((-self.left.diff(dim=1) * top).cumsum(dim=1), (1, 0))
        self.leftwards = -self.left

    def gain(self, points: Tensor) -> Tensor:
        width, height = points.contiguous()
        first = torch.searchsorted(self.leftwards, -width)
        last = (torch.searchsorted(self.top, height) - 1).clamp_min_(0)
        own = (width - self.left.gather(1, last)) * height
        covered = (width - self.left.gather(1, first)) * self.top.gather(1, first)
        covered += self.area.gather(1, last) - self.area.gather(1, first)
        return torch.where(last >= first, own - covered, 0).clamp_min_(0)

    def plus(self, points: Tensor) -> Self:
        corners = torch.stack([self.left[:, :-1], self.top[:, 1:]])
        return type(self)(torch.cat([corners, points], dim=2))


class Rays:
    """Any number of objectives: each front is how far it reaches along rays from the reference point.

    With m objectives and rays through points spread evenly over the far faces of the unit cube, the hypervolume is
    the mean of reach^m. Rays are denser where the front is, and weigh less there.
    """

    def __init__(self, points: Tensor, nadir: Tensor, settings: EngineSettings, rng: np.random.Generator) -> None:
        objectives, samples, _ = points.shape
        rays, share = settings.rays if objectives > 1 else 1, settings.outer_rays
        draws = points.new_tensor(qmc.Sobol(objectives + 1, rng=rng).random(samples * rays)).T
        face, draws = (draws[0] * objectives).long(), draws[1:].clamp_min(1e-6)
        knee = nadir.clamp(share, 0.98)[:, None]
        outer = draws < share
        spacing = torch.where(outer, knee / share, (1 - knee) / (1 - share))
        through = knee + (draws - share) * spacing
        on_face = torch.arange(objectives, device=points.device)[:, None] == face
        weight = spacing.masked_fill(on_face, 1).prod(dim=0) ** (1 / objectives)
        self.pace = (weight / through.masked_fill(on_face, 1)).float().view(objectives, samples, 1, rays)
        self.reach = self._furthest(torch.zeros_like(self.pace[0]), points)

    def _along(self, points: Tensor) -> Tensor:
        """(samples, points, rays): reach^m."""
        short = points.clamp_max(100).float()[..., None]
        reach = short[0] * self.pace[0]
        for value, pace in zip(short[1:], self.pace[1:], strict=True):
            torch.minimum(reach, value * pace, out=reach)
        power = reach.clone()
        for _ in short[1:]:
            power *= reach
        return power

    def _furthest(self, reach: Tensor, points: Tensor) -> Tensor:
        for start in range(0, points.shape[2], CHUNK):
            reach = torch.maximum(reach, self._along(points[..., start : start + CHUNK]).amax(dim=1, keepdim=True))
        return reach

    def gain(self, points: Tensor) -> Tensor:
        gains = [self._along(part).sub_(self.reach).relu_().mean(dim=2) for part in torch.split(points, CHUNK, dim=2)]
        return torch.cat(gains, dim=1).to(points.dtype)

    def plus(self, points: Tensor) -> Self:
        grown = copy.copy(self)
        grown.reach = self._furthest(self.reach, points)
        return grown


def empty(nadir: Tensor, settings: EngineSettings, rng: np.random.Generator) -> Fronts:
    """Fronts with no points yet. `nadir` is (objectives,): about where the front will begin."""
    nothing = nadir.new_zeros(len(nadir), settings.samples, 0)
    return Staircases(nothing) if len(nadir) == 2 else Rays(nothing, nadir, settings, rng)

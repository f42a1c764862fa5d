"""One Pareto front for each world, and the hypervolume that a point would add to it.

Points are merits, (objectives, worlds, points): more is better, 0 is the reference point and 1 about the best so far.
"""

import copy
from typing import Protocol, Self

import numpy as np
import torch
from scipy.stats import qmc
from torch import Tensor
from torch.nn.functional import pad

RAYS = 64
CHUNK = 128
OUTSKIRTS = 0.25
"""The largest share of an axis's rays that is spent between the reference point and the front."""


class Fronts(Protocol):
    def gain(self, merits: Tensor) -> Tensor:
        """The hypervolume that each point would add in each world: (worlds, points)."""

    def plus(self, merits: Tensor) -> Self:
        """These fronts with more points."""


class Staircases:
    """Two objectives, exactly: each front is sorted, with running areas, so that a gain is two binary searches."""

    def __init__(self, merits: Tensor) -> None:
        right, order = merits[0].sort(dim=1, descending=True, stable=True)
        top = merits[1].gather(1, order).cummax(dim=1).values
        # Step i is as high as `top[i]` and ends on the left at `left[i]`. Step 0 is the floor right of all points.
        self.left, self.top = pad(right, (0, 1)), pad(top, (1, 0))
        self.area = pad((-self.left.diff(dim=1) * top).cumsum(dim=1), (1, 0))
        self.leftwards = -self.left

    def gain(self, merits: Tensor) -> Tensor:
        width, height = merits.contiguous()
        first = torch.searchsorted(self.leftwards, -width)
        last = (torch.searchsorted(self.top, height) - 1).clamp_min_(0)
        own = (width - self.left.gather(1, last)) * height
        covered = (width - self.left.gather(1, first)) * self.top.gather(1, first)
        covered += self.area.gather(1, last) - self.area.gather(1, first)
        return torch.where(last >= first, own - covered, 0).clamp_min_(0)

    def plus(self, merits: Tensor) -> Self:
        corners = torch.stack([self.left[:, :-1], self.top[:, 1:]])
        return type(self)(torch.cat([corners, merits], dim=2))


class Rays:
    """Any number of objectives: each front is how far it reaches along rays from the reference point.

    With m objectives and rays through points spread evenly over the far faces of the unit cube, the hypervolume is
    the mean of reach^m. Rays are denser where the front is, and weigh less there.
    """

    def __init__(self, merits: Tensor, nadir: Tensor, rng: np.random.Generator, rays: int = RAYS) -> None:
        objectives, worlds, _ = merits.shape
        rays = rays if objectives > 1 else 1
        draws = merits.new_tensor(qmc.Sobol(objectives + 1, rng=rng).random(worlds * rays)).T
        face, draws = (draws[0] * objectives).long(), draws[1:].clamp_min(1e-6)
        knee = nadir.clamp(OUTSKIRTS, 0.98)[:, None]
        outer = draws < OUTSKIRTS
        spacing = torch.where(outer, knee / OUTSKIRTS, (1 - knee) / (1 - OUTSKIRTS))
        through = knee + (draws - OUTSKIRTS) * spacing
        on_face = torch.arange(objectives, device=merits.device)[:, None] == face
        weight = spacing.masked_fill(on_face, 1).prod(dim=0) ** (1 / objectives)
        self.pace = (weight / through.masked_fill(on_face, 1)).float().view(objectives, worlds, 1, rays)
        self.reach = self._furthest(torch.zeros_like(self.pace[0]), merits)

    def _along(self, merits: Tensor) -> Tensor:
        """(worlds, points, rays): reach^m."""
        short = merits.clamp_max(100).float()[..., None]
        reach = short[0] * self.pace[0]
        for merit, pace in zip(short[1:], self.pace[1:], strict=True):
            torch.minimum(reach, merit * pace, out=reach)
        power = reach.clone()
        for _ in short[1:]:
            power *= reach
        return power

    def _furthest(self, reach: Tensor, merits: Tensor) -> Tensor:
        for start in range(0, merits.shape[2], CHUNK):
            reach = torch.maximum(reach, self._along(merits[..., start : start + CHUNK]).amax(dim=1, keepdim=True))
        return reach

    def gain(self, merits: Tensor) -> Tensor:
        gains = [self._along(part).sub_(self.reach).relu_().mean(dim=2) for part in torch.split(merits, CHUNK, dim=2)]
        return torch.cat(gains, dim=1).to(merits.dtype)

    def plus(self, merits: Tensor) -> Self:
        grown = copy.copy(self)
        grown.reach = self._furthest(self.reach, merits)
        return grown


def empty(objectives: int, worlds: int, nadir: Tensor, rng: np.random.Generator) -> Fronts:
    """Fronts with no points yet. `nadir` is (objectives,): about where the front will begin."""
    nothing = nadir.new_zeros(objectives, worlds, 0)
    return Staircases(nothing) if objectives == 2 else Rays(nothing, nadir, rng)

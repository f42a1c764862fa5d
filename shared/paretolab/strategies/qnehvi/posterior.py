"""The fitted outcomes side by side, and possible worlds drawn from them. Values are on the modelled scale."""

import copy
import math

import numpy as np
import torch
from scipy.special import ndtri
from torch import Tensor
from torch.nn.functional import pad

from paretolab.checkpoints import checkpoint
from paretolab.strategies.qnehvi import gp
from paretolab.strategies.qnehvi.kernel import LEVEL_SD, NUGGET, Inputs, Kernel, Points

CELLS = 2**25
"""The most numbers to hold for conditioning on drawn points."""
BLOCK = 2**16
"""The numbers in one working array of a prediction: few enough to stay in the cache."""


def normals(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Independent standard normal rows, each with one draw from every one of as many equally likely strata."""
    strata = rng.permuted(np.broadcast_to(np.arange(shape[-1]), shape), axis=-1)
    return np.asarray(ndtri((strata + rng.uniform(1e-9, 1, shape)) / shape[-1]))


def _inverse(factor: Tensor) -> Tensor:
    identity = torch.eye(factor.shape[-1], dtype=factor.dtype, device=factor.device)
    inverse: Tensor = torch.linalg.solve_triangular(factor, identity, upper=False)
    return inverse


class Posterior:
    """Independent Gaussian processes.

    A posterior begins as one world, that of the data. `branch` makes many, which `draw` then tells apart.
    """

    def __init__(self, kernel: Kernel, data: gp.Data) -> None:
        self.kernel, self.rows = kernel, data.x.shape[1]
        self.points = kernel.points(Inputs.of(data.x))
        self.whitener = _inverse(gp.factorise(kernel, data))
        self.white = self.whitener @ data.y
        self.luck = self.white.new_zeros(len(self.white), 0, 1)
        """(outcomes, drawn points, worlds): what `white` is to the readings, this is to each world's draws."""

    def _project(self, x: Tensor) -> tuple[Points, Tensor, Tensor]:
        points, rows = self.kernel.points(Inputs.of(x)), self.rows
        known = Points(*(part[:, :rows] for part in self.points))
        # The product is a third quicker this way round.
        loadings = self.kernel.covariance(points, known) @ self.whitener[:, :rows, :rows].mT
        read, drawn = loadings.tensor_split([self.white.shape[1]], dim=2)
        return points, loadings.mT, (read @ self.white).mT.baddbmm(self.luck.mT, drawn.mT)

    def moments(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The means, (outcomes, worlds, points), and the standard deviations, (outcomes, 1, points)."""
        size = max(96, BLOCK // (len(self.white) * max(self.rows, x.shape[1])))
        means, variances = [], []
        for part in torch.split(x, size):
            checkpoint()
            points, loadings, mean = self._project(part)
            means.append(mean)
            variances.append(self.kernel.variance(points).sub_(loadings.square_().sum(dim=1, keepdim=True)))
        return torch.cat(means, dim=2), torch.cat(variances, dim=2).clamp_min_(1e-14).sqrt_()

    def _joint(self, points: Points, loadings: Tensor) -> Tensor:
        return self.kernel.covariance(points, points).baddbmm_(loadings.mT, loadings, alpha=-1)

    def revealed(self, x: Tensor) -> Tensor:
        """(outcomes, 1, points - 1): the correlation of the first point's true value with a reading at each other."""
        covariance = self._joint(*self._project(x)[:2])
        variance = covariance.diagonal(dim1=1, dim2=2)[:, None].clamp_min(1e-14)
        spread = (variance[..., :1] * (variance[..., 1:] + self.kernel.noise)).sqrt()
        return (covariance[:, :1, 1:] / spread).abs().clamp_max(1)

    def branch(self, worlds: int, points: int) -> Posterior:
        """A copy with so many worlds, and room to draw so many points, as far as memory allows."""
        room = max(0, min(points, math.isqrt(CELLS // len(self.white)) - self.rows))
        branched = copy.copy(self)
        branched.points = Points(*(pad(part, (0, 0, 0, room)) for part in self.points))
        branched.whitener = pad(self.whitener, (0, room, 0, room))
        branched.luck = self.luck.expand(-1, -1, worlds)
        return branched

    def draw(self, x: Tensor, rng: np.random.Generator) -> Tensor:
        """The points' true values in each world, (outcomes, worlds, points), to which the world is held from now on.

        Points for which there is no room get each world's mean.
        """
        (outcomes, _, worlds), room = self.luck.shape, self.whitener.shape[1]
        old, new = self.rows, min(self.rows + len(x), room)
        if new == old:
            return self.moments(x)[0]
        points, loadings, mean = self._project(x[: new - old])
        # Rounding can leave what little variance remains slightly negative, on the scale of the prior's.
        corner = gp.cholesky(self._joint(points, loadings), self.kernel.amplitude + LEVEL_SD**2, NUGGET)
        white = x.new_tensor(normals(rng, outcomes, new - old, worlds))
        inverse = _inverse(corner)
        self.whitener[:, old:new, :old] = -inverse @ (loadings.mT @ self.whitener[:, :old, :old])
        self.whitener[:, old:new, old:new] = inverse
        for known, part in zip(self.points, points, strict=True):
            known[:, old:new] = part
        self.luck, self.rows = torch.cat([self.luck, white], dim=1), new
        values = mean + (corner @ white).mT
        return values if new - old == len(x) else torch.cat([values, self.moments(x[new - old :])[0]], dim=2)

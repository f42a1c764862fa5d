"""The fitted outcomes side by side, and possible worlds drawn from them. Values are on the modelled scale."""

import copy
import math

import numpy as np
import torch
from scipy.special import ndtri
from torch import Tensor
from torch.nn.functional import pad

from paretolab_optimiser.strategies.qnehvi import gp

CELLS = 2**25
"""The most numbers to hold for conditioning on drawn points."""
NUGGET = 1e-11


def normals(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Independent standard normal rows, each with one draw from every one of as many equally likely strata."""
    strata = rng.permuted(np.broadcast_to(np.arange(shape[-1]), shape), axis=-1)
    return np.asarray(ndtri((strata + rng.uniform(1e-9, 1, shape)) / shape[-1]))


def _inverse(factor: Tensor) -> Tensor:
    identity = torch.eye(factor.shape[-1], dtype=factor.dtype, device=factor.device)
    inverse: Tensor = torch.linalg.solve_triangular(factor, identity, upper=False)
    return inverse


class Posterior:
    """Independent Gaussian processes. Those with fewer rows are padded with rows that count for nothing.

    A posterior begins as one world, that of the data. `branch` makes many, which `draw` then tells apart.
    """

    def __init__(self, data: list[gp.Data], raw: Tensor) -> None:
        self.hyper = gp.Hyper.of(raw[:, None])
        self.rows = max(1, *(len(one.y) for one in data))
        self.z = raw.new_zeros(len(data), self.rows, self.hyper.length.shape[-1])
        self.whitener = raw.new_zeros(len(data), self.rows, self.rows)
        self.white = raw.new_zeros(len(data), self.rows, 1)
        for index, one in enumerate(data):
            hyper, rows = gp.Hyper.of(raw[index]), len(one.y)
            self.z[index, :rows] = hyper.embed(one.x)
            self.whitener[index, :rows, :rows] = whitener = _inverse(gp.factorise(one, hyper))
            self.white[index, :rows, 0] = whitener @ (one.y - hyper.mean)

    def _project(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        z, rows = self.hyper.embed(x), self.rows
        loadings = (self.whitener[:, :rows, :rows] @ gp.correlation(self.z[:, :rows], z)).mul_(self.hyper.amplitude)
        return z, loadings, torch.baddbmm(self.hyper.mean, self.white[:, :rows].mT, loadings)

    def moments(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The means, (outcomes, worlds, points), and the standard deviations, (outcomes, 1, points)."""
        size = max(16, 2**18 // (len(self.z) * max(self.rows, x.shape[1])))
        means, explained = [], []
        for part in torch.split(x, size):
            _, loadings, mean = self._project(part)
            means.append(mean)
            explained.append(loadings.square_().sum(dim=1, keepdim=True))
        return torch.cat(means, dim=2), (self.hyper.amplitude - torch.cat(explained, dim=2)).clamp_min_(1e-14).sqrt_()

    def revealed(self, x: Tensor) -> Tensor:
        """(outcomes, 1, points - 1): the correlation of the first point's true value with a reading at each other."""
        z, loadings, _ = self._project(x)
        covariance = self.hyper.amplitude * gp.correlation(z, z) - loadings.mT @ loadings
        variance = covariance.diagonal(dim1=1, dim2=2)[:, None].clamp_min(1e-14)
        spread = (variance[..., :1] * (variance[..., 1:] + self.hyper.noise)).sqrt()
        return (covariance[:, :1, 1:] / spread).abs().clamp_max(1)

    def branch(self, worlds: int, points: int) -> "Posterior":
        """A copy with so many worlds, and room to draw so many points, as far as memory allows."""
        room = max(0, min(points, math.isqrt(CELLS // len(self.z)) - self.rows))
        branched = copy.copy(self)
        branched.z = pad(self.z, (0, 0, 0, room))
        branched.whitener = pad(self.whitener, (0, room, 0, room))
        branched.white = pad(self.white.expand(-1, -1, worlds), (0, 0, 0, room))
        return branched

    def draw(self, x: Tensor, rng: np.random.Generator) -> Tensor:
        """The points' true values in each world, (outcomes, worlds, points), to which the world is held from now on.

        Points for which there is no room get each world's mean.
        """
        old = self.rows
        new = min(old + len(x), self.z.shape[1])
        if new == old:
            return self.moments(x)[0]
        z, loadings, mean = self._project(x[: new - old])
        covariance = self.hyper.amplitude * gp.correlation(z, z) - loadings.mT @ loadings
        # Rounding can leave what little variance remains slightly negative, on the scale of the prior's.
        corner = gp.cholesky(covariance, self.hyper.amplitude[..., 0], NUGGET)
        white = x.new_tensor(normals(rng, len(z), new - old, self.white.shape[2]))
        inverse = _inverse(corner)
        self.whitener[:, old:new, :old] = -inverse @ (loadings.mT @ self.whitener[:, :old, :old])
        self.whitener[:, old:new, old:new] = inverse
        self.z[:, old:new], self.white[:, old:new], self.rows = z, white, new
        values = mean + (corner @ white).mT
        return values if new - old == len(x) else torch.cat([values, self.moments(x[new - old :])[0]], dim=2)

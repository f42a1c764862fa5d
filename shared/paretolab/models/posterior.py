"""Gaussian processes side by side, conditioned on their readings and then on what is sampled from them."""

import copy
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, Self, cast

import numpy as np
import torch
from scipy.special import ndtri
from torch import Tensor
from torch.nn.functional import pad

from paretolab.checkpoints import checkpoint
from paretolab.models.training import Readings
from paretolab.models.transforms import OutcomeTransform
from paretolab.pareto import Floats

CELLS = 2**25
"""The most numbers to hold for conditioning on drawn points."""
BLOCK = 2**16
"""The numbers in one working array of a prediction: few enough to stay in the cache."""
JITTERS = (1e-10, 1e-8, 1e-6, 1e-4)
NUGGET = 1e-11
"""The share of the prior variance that counts as noise, so that a factorisation outlives rounding."""
ABSENT = 1e30
"""The variance of a row that only pads a model to the size of the others."""
EXACT = 1e-30
"""That of a reading whose sd is stated as 0. No noise is learned on top of it."""

type Points = tuple[Tensor, ...]
"""Inputs as one process sees them. Each part is (models, points, anything)."""


class Process(Protocol):
    """A prior over functions, for each of some models."""

    noise: Tensor
    """(models, 1, 1): the variance that a reading has besides any that is known."""
    amplitude: Tensor
    """(models, 1, 1): about the prior variance. It scales the jitter."""

    def points(self, x: Tensor) -> Points:
        """`x` is (points, inputs), or (models, points, inputs)."""

    def covariance(self, a: Points, b: Points) -> Tensor:
        """(models, a, b)"""

    def variance(self, points: Points) -> Tensor:
        """(models, 1, points)"""

    def mean(self, points: Points) -> Tensor | float:
        """(models, 1, points)"""
        return 0.0

    def extra_variance(self, points: Points) -> Tensor:
        """(models, points or 1, 1): what the covariance of readings has on its diagonal besides."""
        return self.noise


def modelled_rows(readings: Readings, x: Tensor, transform: OutcomeTransform) -> Tensor:
    """(recipes, inputs + 3): the inputs, then the last three fields of `Data`."""
    (y, sd), recipe = readings.replicates, readings.recipe
    y, sd = transform.forward(y), sd * transform.slope(y)
    stated = sd[sd > 0]
    # A reading with no stated error is no better than the usual one.
    variance = np.nan_to_num(sd, nan=np.median(stated) if len(stated) else 0.0).clip(max=1e6) ** 2
    counts = np.bincount(recipe)
    if spare := len(y) - len(counts):
        # What the replicates scatter by, beyond what their stated errors explain. One more is taken to have agreed.
        scatter = np.square(y - (np.bincount(recipe, y) / counts)[recipe]) - variance * (1 - 1 / counts[recipe])
        variance += max(scatter.sum(), 0) / (spare + 1)
    weights = 1 / variance.clip(min=EXACT / 1e6)
    total = np.bincount(recipe, weights)
    known = np.where(
        np.bincount(recipe, sd == 0) * (total > 1 / EXACT), EXACT, np.bincount(recipe, variance > 0) / counts / total
    )
    mean = np.bincount(recipe, y * (weights / total[recipe]))
    return torch.cat([x, x.new_tensor(np.column_stack([mean, known, counts]))], dim=1)


class Data(NamedTuple):
    x: Tensor
    """(models, rows, inputs). Like the others, it may have one model that stands for all."""
    y: Tensor
    """(models, rows, 1): the mean of each recipe's readings, on the modelled scale."""
    variance: Tensor
    """(models, rows, 1): that mean's, as far as stated errors and replicates tell."""
    replicates: Tensor
    """(models, rows, 1)"""

    @classmethod
    def of(cls, tables: list[Tensor]) -> Self:
        """From each model's `modelled_rows`."""
        rows = max(1, *map(len, tables))
        padded = torch.stack([pad(table, (0, 0, 0, rows - len(table))) for table in tables])
        for table, own in zip(padded, tables, strict=True):
            table[len(own) :, -2] = ABSENT
        return cls(*padded.tensor_split([-3, -2, -1], dim=2))

    @property
    def noisy(self) -> Tensor:
        """(models, rows, 1): which rows get the learned noise."""
        return self.variance != EXACT

    @property
    def present(self) -> Tensor:
        """(models, rows, 1): which rows are readings, and not padding."""
        return self.variance < ABSENT

    def select(self, models: Tensor | list[int] | slice, rows: int | None = None) -> Self:
        return type(self)(*(part[models, :rows] for part in self))


def cholesky(matrix: Tensor, amplitude: Tensor, least: float = 0.0) -> Tensor:
    """Lower factors, each with as little jitter as it takes, relative to its `amplitude`. Raises if none is enough."""
    if not least and not (tried := torch.linalg.cholesky_ex(matrix)).info.any():
        return cast(Tensor, tried.L)
    matrix, diagonal = matrix.clone(), matrix.diagonal(dim1=1, dim2=2)
    jitter = torch.zeros_like(amplitude[:, 0])
    failures = torch.ones_like(jitter[:, 0])
    for more in (least, *JITTERS):
        jitter[failures > 0] = more
        matrix.diagonal(dim1=1, dim2=2).copy_(diagonal + jitter * amplitude[:, 0])
        factor: Tensor
        factor, failures = torch.linalg.cholesky_ex(matrix)
        if not failures.any():
            return factor
    raise FloatingPointError("the covariance is not positive definite")


def factorise(process: Process, data: Data) -> Tensor:
    """The Cholesky factors of the readings' covariances."""
    points = process.points(data.x)
    covariance = process.covariance(points, points)
    covariance.diagonal(dim1=1, dim2=2).add_((process.extra_variance(points) * data.noisy + data.variance)[..., 0])
    return cholesky(covariance, process.amplitude)


def stratified_normals(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Independent standard normal rows, each with one draw from every one of as many equally likely strata."""
    strata = rng.permuted(np.broadcast_to(np.arange(shape[-1]), shape), axis=-1)
    return np.asarray(ndtri((strata + rng.uniform(1e-9, 1, shape)) / shape[-1]))


def _inverse(factor: Tensor) -> Tensor:
    identity = torch.eye(factor.shape[-1], dtype=factor.dtype, device=factor.device)
    inverse: Tensor = torch.linalg.solve_triangular(factor, identity, upper=False)
    return inverse


class GaussianPosterior:
    """A `Posterior` with one independent process for each outcome."""

    def __init__(
        self,
        process: Process,
        data: Data,
        inputs: Callable[[Floats], Tensor],
        transforms: Mapping[str, OutcomeTransform],
        state: dict[str, object],
        widening: float = 0.0,
    ) -> None:
        """The variance of a forecast grows by `widening` over the number of readings."""
        self.process, self.data, self.inputs, self.transforms, self.state = process, data, inputs, transforms, state
        self.rows, self.points = data.x.shape[1], process.points(data.x)
        self.whitener = _inverse(factorise(process, data))
        """The inverse of the Cholesky factor, over the readings and then the drawn points."""
        self.white = self.whitener @ data.y
        self.base_samples = self.white.new_zeros(len(self.white), 0, 1)
        """(outcomes, drawn points, samples): what `white` is to the readings, this is to each sample's draws."""
        known = (
            (data.variance * data.replicates)
            .masked_fill(~data.present, torch.nan)
            .nanmedian(dim=1, keepdim=True)
            .values
        )
        self.noise = process.noise * (known != EXACT) + known.nan_to_num()
        self._widening = 1 + widening / data.present.sum(dim=1, keepdim=True).clamp_min(1)

    def _project(self, x: Tensor) -> tuple[Points, Tensor, Tensor]:
        """The points, their loadings on the whitened rows, and each sample's mean."""
        points, rows = self.process.points(x), self.rows
        known = tuple(part[:, :rows] for part in self.points)
        # The product is a third quicker this way round.
        loadings = self.process.covariance(points, known) @ self.whitener[:, :rows, :rows].mT
        read, drawn = loadings.tensor_split([self.white.shape[1]], dim=2)
        mean = (read @ self.white).mT + self.process.mean(points)
        return points, loadings.mT, mean.baddbmm(self.base_samples.mT, drawn.mT)

    def moments(self, values: Floats) -> tuple[Tensor, Tensor]:
        x, means, variances = self.inputs(values), [], []
        for part in torch.split(x, max(96, BLOCK // (len(self.white) * max(self.rows, x.shape[1])))):
            checkpoint()
            points, loadings, mean = self._project(part)
            means.append(mean)
            variances.append(self.process.variance(points) - loadings.square_().sum(dim=1, keepdim=True))
        return torch.cat(means, dim=2), torch.cat(variances, dim=2).clamp_min_(1e-14).sqrt_()

    def predictive(self, values: Floats) -> tuple[Tensor, Tensor]:
        mean, sd = self.moments(values)
        return mean, ((sd.square() + self.noise) * self._widening).sqrt()

    def _joint(self, points: Points, loadings: Tensor) -> Tensor:
        return self.process.covariance(points, points).baddbmm_(loadings.mT, loadings, alpha=-1)

    def correlation(self, values: Floats) -> Tensor:
        covariance = self._joint(*self._project(self.inputs(values))[:2])
        variance = covariance.diagonal(dim1=1, dim2=2)[:, None].clamp_min(1e-14)
        spread = (variance[..., :1] * (variance[..., 1:] + self.process.noise)).sqrt()
        return (covariance[:, :1, 1:] / spread).abs().clamp_max(1)

    def sampler(self, samples: int, points: int, sharers: int = 1) -> Self:
        """The room is as much of that as memory allows, which is shared among so many posteriors."""
        room = max(0, min(points, math.isqrt(CELLS // sharers // len(self.white)) - self.rows))
        sampler = copy.copy(self)
        sampler.points = tuple(pad(part, (0, 0, 0, room)) for part in self.points)
        sampler.whitener = pad(self.whitener, (0, room, 0, room))
        sampler.base_samples = self.base_samples.expand(-1, -1, samples)
        return sampler

    def draw(self, values: Floats, rng: np.random.Generator) -> Tensor:
        """Points for which there is no room get each sample's mean."""
        (models, _, samples), room = self.base_samples.shape, self.whitener.shape[1]
        old, new = self.rows, min(self.rows + len(values), room)
        if new == old:
            return self.moments(values)[0]
        points, loadings, mean = self._project(self.inputs(values[: new - old]))
        # Rounding can leave what little variance remains slightly negative, on the scale of the prior's.
        # That shows the size of the error. Were it only just cancelled, dividing by the rest would blow up later draws.
        joint = self._joint(points, loadings)
        variances = joint.diagonal(dim1=1, dim2=2)
        variances -= 10 * variances.amin(dim=1, keepdim=True).clamp_max(0)
        corner = cholesky(joint, self.process.amplitude, NUGGET)
        white = mean.new_tensor(stratified_normals(rng, models, new - old, samples))
        inverse = _inverse(corner)
        self.whitener[:, old:new, :old] = -inverse @ (loadings.mT @ self.whitener[:, :old, :old])
        self.whitener[:, old:new, old:new] = inverse
        for known, part in zip(self.points, points, strict=True):
            known[:, old:new] = part
        self.base_samples, self.rows = torch.cat([self.base_samples, white], dim=1), new
        drawn = mean + (corner @ white).mT
        return drawn if new - old == len(values) else torch.cat([drawn, self.moments(values[new - old :])[0]], dim=2)

    def held_out(self) -> tuple[Tensor, Tensor]:
        """(models, rows): the mean and standard deviation that the other rows give each."""
        variance = 1 / self.whitener.square().sum(dim=1)
        return self.data.y[..., 0] - variance * (self.whitener.mT @ self.white)[..., 0], variance.sqrt()

    def leave_one_out(self, outcome: str) -> tuple[Tensor, Tensor, Tensor]:
        model = list(self.transforms).index(outcome)
        rows, (mean, sd) = self.data.present[model, :, 0], self.held_out()
        return self.data.y[model, rows, 0], mean[model, rows], sd[model, rows]

    def likeness(self, outcome: str) -> dict[str, float]:
        return {}

"""The kernel of the averaged model: a Matérn 5/2 over the numbers, times (1 - share + share * k) for each category.

The product holds main effects and every order of interaction, with a few hyperparameters for a parameter however many
categories it has. Every hyperparameter is standard normal before the data, and is mapped to its range here.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from paretolab.engine_settings import Normal
from paretolab.models.posterior import Points, Process
from paretolab.models.smooth_kernel import exp_, half_squares
from paretolab.models.training import TrainingSet
from paretolab.pareto import Floats
from paretolab.space.axes import bounded

NOISE_FLOOR = 1e-5


class Hyperparameters[T](NamedTuple):
    signal: T
    noise: T
    length: T
    warp: T
    """Like the last, for each numeric parameter."""
    common_length: T
    category_share: T
    """For each categorical parameter."""
    trust: T
    """For each of those that has descriptors or structures: how much they count, against its identity alone."""
    view: T
    """For each of their views: the rate at which correlation falls with distance."""


class Pairs(NamedTuple):
    """What no hyperparameter changes of the covariance between two sets of points."""

    differ: Tensor
    """(plain categorical parameters, a x b): 1 where the categories differ."""
    described: list[tuple[Tensor, Tensor, Tensor, Tensor]]
    """For each other one: distances and identity between the categories that occur, and where each point's is."""


class Inputs:
    """Points as the kernel takes them: unit coordinates, then the indices of categories, then that of the campaign."""

    def __init__(self, training: TrainingSet, *, works: bool = False) -> None:
        """With `works`, the priors are those of whether a recipe works at all."""
        self.training, space, settings = training, training.space, training.settings
        self.numeric = np.flatnonzero(~space.categorical)
        self.described = space.distances
        plain = [column for column in np.flatnonzero(space.categorical).tolist() if column not in self.described]
        self.categorical, self.plain = [*plain, *self.described], len(plain)
        self.campaigns = 1 + len(training.earlier)
        self._pairs: dict[int, Pairs] | None = None
        self.views = [one.views for one in self.described.values()]

        length = settings.product_length._replace(mean=settings.product_length.mean + math.log(len(space.axes)) / 2)
        warps = [settings.fidelity_warp if one == space.fidelity else settings.product_warp for one in self.numeric]
        priors = Hyperparameters[list[Normal]](
            [settings.signal],
            [settings.noise],
            [length] * len(self.numeric),
            warps,
            [settings.works_length if works else settings.common_length],
            [settings.category_share] * len(self.categorical),
            [settings.trust] * len(self.views),
            [
                settings.view_rate._replace(mean=settings.view_rate.mean - math.log(n))
                for n in self.views
                for _ in range(n)
            ],
        )
        self.sizes = list(map(len, priors))
        self.mean, self.sd = training.tensor([one for part in priors for one in part]).T

    def __call__(self, values: Floats, campaign: int = 0) -> Tensor:
        space, reach = self.training.space, self.training.settings.overhang
        unit = [
            bounded(space.scales[column].encode(values[:, column])).clip(-reach, 1 + reach) for column in self.numeric
        ]
        # A parameter that does not apply has one more category.
        categories = np.nan_to_num(values[:, self.categorical], nan=-0.5)
        return self.training.tensor(np.column_stack([*unit, categories, np.full(len(values), campaign)]))

    @contextmanager
    def same_points(self) -> Iterator[None]:
        """While it lasts, sets of points that are equally large must be the same, and are compared only once."""
        self._pairs = {}
        try:
            yield
        finally:
            self._pairs = None

    def pairs(self, a: Tensor, b: Tensor) -> Pairs:
        """`a` and `b` are (points, categorical parameters)."""
        if self._pairs is None:
            return self._compare(a, b)
        if len(a) not in self._pairs:
            self._pairs[len(a)] = self._compare(a, b)
        return self._pairs[len(a)]

    def _compare(self, a: Tensor, b: Tensor) -> Pairs:
        differ = (a.T[: self.plain, :, None] != b.T[: self.plain, None]).flatten(1).to(a)
        described = []
        for column, distances in enumerate(self.described.values(), self.plain):
            (first, i), (second, j) = (_occurring(one[:, column].cpu().numpy()) for one in (a, b))
            same, known = first[:, None] == second, (first >= 0)[:, None] & (second >= 0)
            # A category that this campaign does not list is like no other.
            apart = np.where(
                known, distances(first.clip(0).astype(np.intp), second.clip(0).astype(np.intp)), 50.0 * ~same
            )
            places = (torch.as_tensor(one, device=a.device) for one in (i, j))
            described.append((a.new_tensor(apart).flatten(1), a.new_tensor(same), next(places), next(places)))
        return Pairs(differ, described)


def _occurring(categories: Floats) -> tuple[Floats, np.ndarray]:
    """The categories, and each point's place among them. Few points are not worth sorting."""
    return (
        np.unique(categories, return_inverse=True) if len(categories) > 16 else (categories, np.arange(len(categories)))
    )


class ProductKernel(Process):
    def __init__(self, inputs: Inputs, z: Tensor, noise_share: float = 1.0) -> None:
        """`z` is (models, hyperparameters). The noise is only `noise_share` of what they give."""
        self.inputs, self.level = inputs, inputs.training.settings.level_variance
        raw = torch.addcmul(inputs.mean, inputs.sd, z)
        self.raw, self.positive, self.share = (
            Hyperparameters[Tensor](*one.split_with_sizes(inputs.sizes, dim=1))
            for one in (raw, raw.exp(), raw.sigmoid())
        )
        noise = noise_share * self.positive.noise[..., None]
        self.amplitude, self.noise = self.positive.signal[..., None], noise + NOISE_FLOOR

    def points(self, x: Tensor) -> Points:
        """Warped and scaled numbers, and categories."""
        x, numbers = x[:1] if x.dim() == 3 else x[None], len(self.inputs.numeric)
        # An exponential warp, which goes on straight outside the range.
        rate, inside = self.raw.warp[:, None] + 1e-9, x[..., :numbers].clamp(0, 1)
        warped = (inside * rate).expm1_().div_(rate.expm1()).add_(x[..., :numbers] - inside)
        places = warped.div_((self.positive.length * self.positive.common_length)[:, None])
        return places, x[..., numbers:-1].expand(len(places), -1, -1)

    def covariance(self, a: Points, b: Points) -> Tensor:
        return self.pattern(a, b).add_(self.level)

    def pattern(self, a: Points, b: Points) -> Tensor:
        """The covariance without the doubt about the mean."""
        pairs, shape = self.inputs.pairs(a[1][0], b[1][0]), (len(self.noise), a[0].shape[1], b[0].shape[1])
        plain, described = self.share.category_share.tensor_split([self.inputs.plain], dim=1)
        if self.inputs.plain:
            product = exp_(torch.addmm(self.raw.signal, (-plain).log1p(), pairs.differ)).view(shape)
        else:
            product = self.amplitude.expand(shape).clone()
        if self.inputs.numeric.size:
            half = half_squares(a[0], b[0])
            distance = half.rsqrt().mul_(half).mul_(10**0.5)
            product.mul_(exp_(-distance)).mul_(distance.addcmul_(distance, distance, value=1 / 3).add_(1))
        rates = self.positive.view.split_with_sizes(self.inputs.views, dim=1)
        for index, (rate, (apart, same, i, j)) in enumerate(zip(rates, pairs.described, strict=True)):
            share, trust = described[:, index, None, None], self.share.trust[:, index, None, None]
            table = (
                torch.lerp(same, exp_(-rate @ apart).view(len(rate), *same.shape), trust).sub_(1).mul_(share).add_(1)
            )
            product *= table.index_select(2, j).index_select(1, i)
        return product

    def variance(self, points: Points) -> Tensor:
        return (self.amplitude + self.level).expand(-1, -1, points[0].shape[1])

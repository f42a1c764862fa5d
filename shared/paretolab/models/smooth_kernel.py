"""The kernel of the fitted model: polynomial main effects, plus a smooth surface, plus rough detail.

Everything is batched: the first dimension counts models. Outcomes have been scaled to variance 1.
"""

import math
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from paretolab.engine_settings import Prior
from paretolab.models.posterior import NUGGET, Points, Process
from paretolab.models.training import TrainingSet

EDGE = 1e-3
"""The warp keeps this far from the ends of a range, where its slope can be infinite."""
DEGREES = 3
"""Of the polynomial in each feature that is its main effect."""
LEVEL_SD = 2.0
"""Of the constant."""
FAR = 200.0
"""Correlations are 0 to the last digit at this half squared distance. Smaller numbers are slow on some processors."""


UNWARPED = Prior(0.0, 1e-3, 0.0, 0.0)


class Hyperparameters(NamedTuple):
    """The hyperparameters in their order. Up to `effect` there is one for each feature."""

    length: Tensor
    inner: Tensor
    outer: Tensor
    detail: Tensor
    effect: Tensor
    degree: Tensor
    smooth: Tensor
    rough: Tensor
    fineness: Tensor
    noise: Tensor

    @classmethod
    def of(cls, raw: Tensor) -> Hyperparameters:
        """Views of the last dimension."""
        features = (raw.shape[-1] - DEGREES - 4) // 5
        return cls(*torch.split(raw, [features] * 5 + [DEGREES, 1, 1, 1, 1], dim=-1))


def priors(training: TrainingSet) -> list[tuple[float, ...]]:
    """The fields of each `Prior`, in the order of `Hyperparameters`."""
    space, settings = training.space, training.settings
    own = [UNWARPED if categorical else settings.warp_prior for categorical in space.categorical]
    warps = [settings.fidelity_warp_prior if one == space.fidelity else own[one] for one in training.encoding.owner]
    count, size, length, degree = len(warps), math.log(len(warps)), settings.length_prior, settings.degree_prior
    # Distances grow with the root of the dimension, and the features share the main effects' variance.
    lengths = [replace(length, centre=size / 2 + length.centre)] * count
    degrees = [replace(degree, centre=degree.centre - size - settings.degree_decay * n) for n in range(DEGREES)]
    each = [*lengths, *warps, *warps, *[settings.detail_prior] * count, *[settings.effect_prior] * count]
    last = [settings.smooth_prior, settings.rough_prior, settings.fineness_prior, settings.noise_prior]
    return [(one.centre, one.width, one.low, one.high) for one in (*each, *degrees, *last)]


@cache
def _legendre() -> np.ndarray:
    """(powers, degrees): the polynomials of variance 1 on [0, 1]."""
    basis = (np.polynomial.Legendre.basis(degree + 1, domain=[0, 1]) for degree in range(DEGREES))
    powers = [(one * math.sqrt(2 * one.degree() + 1)).convert(kind=np.polynomial.Polynomial).coef for one in basis]
    return np.column_stack([np.pad(one, (0, DEGREES + 1 - len(one))) for one in powers])


class Inputs(NamedTuple):
    """Features, in the forms that no hyperparameter changes. The dimension of the models may be missing."""

    logs: Tensor
    """(models, points, features)"""
    polynomials: Tensor
    """(models, points, features x degrees)"""

    @classmethod
    def of(cls, x: Tensor) -> Inputs:
        powers = torch.linalg.vander(x.flatten(), N=DEGREES + 1).view(*x.shape, DEGREES + 1)
        return cls((x * (1 - 2 * EDGE) + EDGE).log_(), (powers @ x.new_tensor(_legendre())).flatten(-2))


def exp_(exponent: Tensor) -> Tensor:
    """In place. On some processors torch's `exp2` is three times quicker than its `exp`."""
    return exponent.mul_(1 / math.log(2)).exp2_()


def half_squares(a: Tensor, b: Tensor) -> Tensor:
    """Half of the squared distances."""
    lengths = a.square().sum(2, keepdim=True) + b.square().sum(2)[:, None]
    return lengths.baddbmm_(a, b.mT, beta=0.5, alpha=-1).clamp_(1e-30, FAR)


class SmoothKernel(Process):
    """The smooth surface is a squared exponential, the rough one a Matérn 5/2. They share Kumaraswamy warps."""

    def __init__(self, raw: Tensor) -> None:
        """`raw` is (models, hyperparameters): the logarithms that are fitted and saved."""
        parts = Hyperparameters.of(raw[:, None].exp())
        self.length, self.inner, self.outer = parts.length, parts.inner, parts.outer
        self.smooth, self.rough, self.noise = parts.smooth, parts.rough, parts.noise
        self.finer = parts.detail * parts.fineness
        self.effect_sd = (parts.effect[..., None] * parts.degree[..., None, :]).sqrt_().flatten(-2)
        self.amplitude = self.smooth + self.rough + LEVEL_SD**2

    def extra_variance(self, points: Points) -> Tensor:
        return self.noise + NUGGET * (self.smooth + self.rough)

    def points(self, x: Tensor | Inputs) -> Points:
        """The warped and scaled inputs, on whose distances the surfaces depend; and those of the main effects."""
        inputs = x if isinstance(x, Inputs) else Inputs.of(x)
        tail = exp_(exp_(inputs.logs * self.inner).neg_().add_(1).log_().mul_(self.outer))
        return tail.neg_().add_(0.5).div_(self.length), inputs.polynomials * self.effect_sd

    def surfaces(self, a: Tensor, b: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Between places: the smooth covariance, then the Matérn's scaled distance and its decay over that."""
        half = half_squares(a * self.finer, b * self.finer)
        distance = half.rsqrt().mul_(half).mul_(math.sqrt(10))
        return exp_(half_squares(a, b).neg_()).mul_(self.smooth), distance, exp_(-distance).mul_(self.rough)

    def covariance(self, a: Points, b: Points) -> Tensor:
        smooth, distance, decay = self.surfaces(a[0], b[0])
        smooth.addcmul_(distance.addcmul_(distance, distance, value=1 / 3).add_(1), decay)
        return smooth.baddbmm_(a[1], b[1].mT).add_(LEVEL_SD**2)

    def variance(self, points: Points) -> Tensor:
        return points[1].square().sum(2)[:, None].add_(self.amplitude)

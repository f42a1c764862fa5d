"""What is believed of an outcome before its readings: main effects, plus a smooth surface, plus rough detail.

Everything is batched: the first dimension counts models. Outcomes have been scaled to variance 1.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

EDGE = 1e-3
"""The warp keeps this far from the ends of a range, where its slope can be infinite."""
DEGREES = 3
"""Of the polynomial in each feature that is its main effect."""
LEVEL_SD = 2.0
"""Of the constant."""
NUGGET = 1e-11
"""The share of the surfaces' variance that counts as noise, so that a factorisation outlives rounding."""
FAR = 200.0
"""Correlations are 0 to the last digit at this half squared distance. Smaller numbers are slow on some processors."""


class Belief(NamedTuple):
    """A normal prior and a range, for the logarithm of a hyperparameter."""

    centre: float
    width: float
    low: float
    high: float


WARP = Belief(0.0, 0.32, -2.0, 2.0)
FIDELITY_WARP = Belief(0.0, 1.3, -3.0, 3.0)
"""Outcomes tend to change most over the cheapest stretch of a fidelity, as a learning curve does."""
UNWARPED = Belief(0.0, 1e-3, 0.0, 0.0)
DETAIL = Belief(0.0, 0.8, -6.0, 6.0)
"""How much finer the rough surface is than the smooth one along one feature, besides its `FINENESS` along all."""
EFFECT = Belief(0.0, 0.7, -12.0, 12.0)
SMOOTH = Belief(-0.5, 2.0, -14.0, 9.0)
ROUGH = Belief(-1.2, 2.0, -20.0, 7.0)
FINENESS = Belief(0.0, 1.0, -4.0, 4.0)
NOISE = Belief(-3.0, 3.0, -22.0, 1.0)


class Parts(NamedTuple):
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
    def of(cls, raw: Tensor) -> Parts:
        """Views of the last dimension."""
        features = (raw.shape[-1] - DEGREES - 4) // 5
        return cls(*torch.split(raw, [features] * 5 + [DEGREES, 1, 1, 1, 1], dim=-1))


def beliefs(warps: list[Belief]) -> list[Belief]:
    """In the order of `Parts`, given what is believed of each feature's warp."""
    count, size = len(warps), math.log(len(warps))
    # Distances grow with the root of the dimension, and the features share the main effects' variance.
    lengths = [Belief(size / 2 - 0.6, 0.8, -4.0, 6.0)] * count
    degrees = [Belief(-1.5 - size - 2.5 * degree, 3.0, -25.0, 3.0) for degree in range(DEGREES)]
    return [*lengths, *warps, *warps, *[DETAIL] * count, *[EFFECT] * count, *degrees, SMOOTH, ROUGH, FINENESS, NOISE]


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


class Points(NamedTuple):
    """Inputs as one kernel sees them."""

    places: Tensor
    """(models, points, features): warped and scaled, so that the surfaces depend on distance alone."""
    effects: Tensor
    """(models, points, features x degrees): the main effects' covariance is their inner product."""


def exp_(exponent: Tensor) -> Tensor:
    """In place. On some processors torch's `exp2` is three times quicker than its `exp`."""
    return exponent.mul_(1 / math.log(2)).exp2_()


def _half_squares(a: Tensor, b: Tensor) -> Tensor:
    """Half of the squared distances."""
    lengths = a.square().sum(2, keepdim=True) + b.square().sum(2)[:, None]
    return lengths.baddbmm_(a, b.mT, beta=0.5, alpha=-1).clamp_(1e-30, FAR)


class Kernel:
    """The smooth surface is a squared exponential, the rough one a Matérn 5/2. They share Kumaraswamy warps."""

    def __init__(self, raw: Tensor) -> None:
        """`raw` is (models, hyperparameters): the logarithms that are fitted and saved."""
        parts = Parts.of(raw[:, None].exp())
        self.length, self.inner, self.outer = parts.length, parts.inner, parts.outer
        self.smooth, self.rough, self.noise = parts.smooth, parts.rough, parts.noise
        self.finer = parts.detail * parts.fineness
        self.effect_sd = (parts.effect[..., None] * parts.degree[..., None, :]).sqrt_().flatten(-2)
        self.amplitude = self.smooth + self.rough

    def points(self, inputs: Inputs) -> Points:
        tail = exp_(exp_(inputs.logs * self.inner).neg_().add_(1).log_().mul_(self.outer))
        return Points(tail.neg_().add_(0.5).div_(self.length), inputs.polynomials * self.effect_sd)

    def surfaces(self, a: Tensor, b: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Between places: the smooth covariance, then the Matérn's scaled distance and its decay over that."""
        half = _half_squares(a * self.finer, b * self.finer)
        distance = half.rsqrt().mul_(half).mul_(math.sqrt(10))
        return exp_(_half_squares(a, b).neg_()).mul_(self.smooth), distance, exp_(-distance).mul_(self.rough)

    def covariance(self, a: Points, b: Points) -> Tensor:
        smooth, distance, decay = self.surfaces(a.places, b.places)
        smooth.addcmul_(distance.addcmul_(distance, distance, value=1 / 3).add_(1), decay)
        return smooth.baddbmm_(a.effects, b.effects.mT).add_(LEVEL_SD**2)

    def variance(self, points: Points) -> Tensor:
        """(models, 1, points)"""
        return points.effects.square().sum(2)[:, None].add_(self.amplitude + LEVEL_SD**2)

"""The scale on which an outcome is modelled: as it is, or with its tails drawn in, whichever the data prefer."""

import math
from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor

from paretolab.engine_settings import EngineSettings
from paretolab.limits import MAGNITUDE
from paretolab.pareto import Floats

type Asinh = tuple[float, float]
"""An asinh: its centre in lab units (past the readings: their nearest end), and its width in standard deviations."""

HERMITE = np.polynomial.hermite_e.hermegauss(24)


class OutcomeTransform:
    """A rising map from lab units to mean 0 and variance 1. Past the readings it goes on straight."""

    def __init__(self, readings: Floats, asinh: Asinh | None = None) -> None:
        self.asinh = asinh
        size = float(np.abs(readings).max(initial=0)) or 1.0
        spread = float(np.std(readings / size)) if len(readings) else 0.0
        self.varies = spread > 1e-14
        self.centre = float(readings.mean()) if len(readings) else 0.0
        self.spread = size * spread if self.varies else size
        if asinh:
            self.origin, self.width = float(np.clip(asinh[0], readings.min(), readings.max())), asinh[1] * self.spread
            bent = np.arcsinh((readings - self.origin) / self.width)
            self.low, self.high = float(bent.min()), float(bent.max())
            self.bent_centre, self.bent_spread = float(bent.mean()), float(bent.std())

    def shift(self, mean: float) -> None:
        """Give the readings this mean in place of 0."""
        if self.asinh:
            self.bent_centre -= mean * self.bent_spread
        else:
            self.centre -= mean * self.spread

    def borrow(self, earlier: list[Floats], own: int, settings: EngineSettings) -> None:
        """A few readings, and mostly good ones, say less of the spread than those of earlier campaigns do."""
        others = [OutcomeTransform(readings) for readings in earlier]
        spread = float(np.median([one.spread for one in others]))
        self.centre = self.centre if own else float(np.median([one.centre for one in others]))
        self.spread = (
            float(np.clip(spread, self.spread, settings.borrowed_spread * self.spread)) if self.varies else spread
        )

    def forward(self, values: Floats) -> Floats:
        if not self.asinh:
            return (values - self.centre) / self.spread
        offset = (values - self.origin) / self.width
        inside = np.clip(np.arcsinh(offset), self.low, self.high)
        bent: Floats = inside + (offset - np.sinh(inside)) / np.cosh(inside)
        return (bent - self.bent_centre) / self.bent_spread

    def slope(self, readings: Floats) -> Floats:
        if not self.asinh:
            return np.full_like(readings, 1 / self.spread)
        return 1 / (np.hypot(readings - self.origin, self.width) * self.bent_spread)

    def backward(self, modelled: Tensor) -> Tensor:
        if not self.asinh:
            return modelled * self.spread + self.centre
        bent = modelled * self.bent_spread + self.bent_centre
        inside = bent.clamp(self.low, self.high)
        up, beyond = inside.exp(), bent - inside
        return (up * (beyond + 1) + (beyond - 1) / up) * (self.width / 2) + self.origin

    def lab_moments(self, mean: Tensor, sd: Tensor) -> Floats:
        """The means and standard deviations in lab units, (2, points), of normals on the modelled scale."""
        nodes, weights = (mean.new_tensor(array) for array in HERMITE)
        weights /= math.sqrt(2 * math.pi)
        values = self.backward(mean[:, None] + sd[:, None] * nodes)
        centre = values @ weights
        return torch.stack([centre, ((values - centre[:, None]).square() @ weights).sqrt()]).cpu().numpy()


def likeliest_asinh(
    readings: Floats, limits: Iterable[float | None], factor: Tensor, settings: EngineSettings
) -> Asinh | None:
    """The asinh under which the readings are likeliest, given the Cholesky factor of their covariance.

    It is centred on either end of the readings, or on a limit.
    """
    plain = OutcomeTransform(readings)
    levels, level_of = np.unique(readings, return_inverse=True)
    if len(levels) < settings.asinh_levels:
        return None
    centres = [-MAGNITUDE, MAGNITUDE, *(limit for limit in limits if limit is not None)]
    options = [None, *((centre, width) for centre in centres for width in settings.asinh_widths)]
    standard = plain.forward(levels)
    bent = np.column_stack([OutcomeTransform(readings, asinh).forward(levels) for asinh in options])
    # Slopes between neighbours, not derivatives, or ties at a detection limit would reward an ever sharper asinh.
    slopes = np.gradient(bent, axis=0) / np.maximum(np.gradient(standard), 1e-300)[:, None]
    stretch = np.log(np.maximum(slopes, 1e-300))[level_of].sum(axis=0)

    columns = factor.new_tensor(np.column_stack([np.ones(len(readings)), bent[level_of]]))
    white = torch.linalg.solve_triangular(factor, columns, upper=False).cpu().numpy()
    level, white = white[:, :1], white[:, 1:]
    residual = np.square(white - level * (level.T @ white) / (level.T @ level)).sum(axis=0)
    likelihood = stretch - len(readings) / 2 * np.log(residual)
    likelihood[0] += settings.asinh_evidence
    return options[int(likelihood.argmax())]

"""The scale on which an outcome is modelled: as it is, or with its tails drawn in, whichever the data prefer."""

import numpy as np
import torch
from torch import Tensor

from paretolab.limits import MAGNITUDE
from paretolab.pareto import Floats

type Bend = tuple[float, float]
"""An asinh: its centre in lab units (past the readings: their nearest end), and its width in standard deviations."""

WIDTHS = (1.0, 0.3, 0.1, 0.03, 0.01)
EVIDENCE = 8.0
"""The log likelihood that a bend must gain over none."""


class Scale:
    """A rising map from lab units to mean 0 and variance 1. Past the readings it goes on straight."""

    def __init__(self, readings: Floats, bend: Bend | None = None) -> None:
        self.bend = bend
        size = float(np.abs(readings).max(initial=0)) or 1.0
        spread = float(np.std(readings / size)) if len(readings) else 0.0
        self.varies = spread > 1e-14
        self.centre = float(readings.mean()) if len(readings) else 0.0
        self.spread = size * spread if self.varies else size
        if bend:
            self.origin, self.width = float(np.clip(bend[0], readings.min(), readings.max())), bend[1] * self.spread
            bent = np.arcsinh((readings - self.origin) / self.width)
            self.low, self.high = float(bent.min()), float(bent.max())
            self.bent_centre, self.bent_spread = float(bent.mean()), float(bent.std())

    def forward(self, values: Floats) -> Floats:
        if not self.bend:
            return (values - self.centre) / self.spread
        offset = (values - self.origin) / self.width
        inside = np.clip(np.arcsinh(offset), self.low, self.high)
        bent: Floats = inside + (offset - np.sinh(inside)) / np.cosh(inside)
        return (bent - self.bent_centre) / self.bent_spread

    def slope(self, readings: Floats) -> Floats:
        if not self.bend:
            return np.full_like(readings, 1 / self.spread)
        return 1 / (np.hypot(readings - self.origin, self.width) * self.bent_spread)

    def backward(self, modelled: Tensor) -> Tensor:
        if not self.bend:
            return modelled * self.spread + self.centre
        bent = modelled * self.bent_spread + self.bent_centre
        inside = bent.clamp(self.low, self.high)
        up, beyond = inside.exp(), bent - inside
        return (up * (beyond + 1) + (beyond - 1) / up) * (self.width / 2) + self.origin


def choose(readings: Floats, landmarks: list[float], factor: Tensor) -> Bend | None:
    """The bend under which the readings are likeliest, given the Cholesky factor of their covariance.

    Bends are centred on either end of the readings, or on a landmark such as a limit.
    """
    plain = Scale(readings)
    levels, level_of = np.unique(readings, return_inverse=True)
    if len(levels) < 8:
        return None
    bends = [None, *((centre, width) for centre in (-MAGNITUDE, MAGNITUDE, *landmarks) for width in WIDTHS)]
    standard = plain.forward(levels)
    bent = np.column_stack([Scale(readings, bend).forward(levels) for bend in bends])
    # Slopes between neighbours, not derivatives, or ties at a detection limit would reward an ever sharper bend.
    slopes = np.gradient(bent, axis=0) / np.maximum(np.gradient(standard), 1e-300)[:, None]
    stretch = np.log(np.maximum(slopes, 1e-300))[level_of].sum(axis=0)

    columns = factor.new_tensor(np.column_stack([np.ones(len(readings)), bent[level_of]]))
    white = torch.linalg.solve_triangular(factor, columns, upper=False).cpu().numpy()
    level, white = white[:, :1], white[:, 1:]
    misfit = np.square(white - level * (level.T @ white) / (level.T @ level)).sum(axis=0)
    likelihood = stretch - len(readings) / 2 * np.log(misfit)
    likelihood[0] += EVIDENCE
    return bends[int(likelihood.argmax())]

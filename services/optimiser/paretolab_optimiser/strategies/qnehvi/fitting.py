"""Fit one outcome: from its saved hyperparameters where they still serve, and afresh now and then."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from linear_operator.utils.errors import NotPSDError
from pydantic import BaseModel, FiniteFloat, ValidationError
from torch import Tensor

from paretolab.pareto import Floats
from paretolab_optimiser.strategies.qnehvi import gp
from paretolab_optimiser.strategies.qnehvi.scale import Bend, Scale, choose

FIT_ROWS = 256
WARM_STEPS = 20
COLD_STEPS = 60
SHORTENINGS = (0.0, 1.5)
"""Cold starts, as log lengths below the prior's. From long lengths alone, fine detail is mistaken for noise."""
GROWTH = 1.2
"""A warm start can sit in a poor optimum, so a cold one competes with it whenever the data have grown by this much."""
NOISY = 0.018
"""With more than this share of the variance left as noise, a start from `_finer` competes too."""
FINER = 2.0
FINER_STEPS = 40


class Saved(BaseModel):
    """One outcome's part of the strategy's state."""

    raw: list[FiniteFloat]
    bend: tuple[FiniteFloat, FiniteFloat] | None
    cold_at: int
    """How many readings there were at the last cold start."""

    @classmethod
    def read(cls, content: object, features: int) -> "Saved | None":
        try:
            saved = cls.model_validate(content)
        except ValidationError:
            return None
        return saved if len(saved.raw) == 3 * features + 3 and (not saved.bend or saved.bend[1] > 0) else None


@dataclass(frozen=True)
class Readings:
    """One outcome's rows, the most telling first."""

    x: Tensor
    numeric: Tensor
    values: Floats
    sd: Floats
    total: int
    """How many there are in the whole history."""
    landmarks: list[float]

    def data(self, scale: Scale, rows: int | None = None) -> gp.Data:
        sd = self.sd * scale.slope(self.values)
        known = sd[~np.isnan(sd)]
        # A reading with no stated error is no better than the usual one.
        sd = np.nan_to_num(sd, nan=np.median(known) if len(known) else 0.0).clip(max=1e6)
        y, variance = self.x.new_tensor(np.stack([scale.forward(self.values), sd**2])[:, :rows])
        return gp.Data(self.x[:rows], y, variance, self.numeric)


@dataclass(frozen=True)
class Fit:
    scale: Scale
    data: gp.Data
    raw: Tensor
    saved: Saved | None


def fit(readings: Readings, saved: Saved | None) -> Fit:
    scale = Scale(readings.values)
    if not scale.varies:
        data = readings.data(scale)
        return Fit(scale, data, gp.Loss(data).centre, None)
    if saved:
        with suppress(NotPSDError):
            return _fit(readings, saved)
    return _fit(readings, None)


def _finer(raw: Tensor) -> Tensor:
    """A start that takes the noise for fine detail along the feature that matters most."""
    start = raw.clone()
    start[gp.Hyper.of(raw).length.argmin()] -= FINER
    start[-2] -= FINER
    return start


def _fit(readings: Readings, saved: Saved | None) -> Fit:
    scale = Scale(readings.values, saved.bend if saved else None)
    data = readings.data(scale, FIT_ROWS)
    fits = [gp.fit(data, data.x.new_tensor(saved.raw), WARM_STEPS)] if saved else []
    cold_at = saved.cold_at if saved else 0
    if not cold_at / GROWTH < readings.total < cold_at * GROWTH:
        for shortening in SHORTENINGS:
            start = gp.Loss(data).centre
            start[: len(data.numeric)] -= shortening
            fits.append(gp.fit(data, start, COLD_STEPS))
        cold_at = readings.total
    _, raw = min(fits, key=lambda one: one[0])
    if gp.Hyper.of(raw).noise > NOISY:
        _, raw = min([*fits, gp.fit(data, _finer(raw), FINER_STEPS)], key=lambda one: one[0])

    bend: Bend | None = choose(readings.values[:FIT_ROWS], readings.landmarks, gp.factorise(data, gp.Hyper.of(raw)))
    if bend != scale.bend:
        scale = Scale(readings.values, bend)
        _, raw = gp.fit(readings.data(scale, FIT_ROWS), raw, WARM_STEPS)
    return Fit(scale, readings.data(scale), raw, Saved(raw=raw.tolist(), bend=bend, cold_at=cold_at))

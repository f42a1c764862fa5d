"""Fit the outcomes: from their saved hyperparameters where those still serve, and afresh now and then."""

import math
from dataclasses import dataclass

import numpy as np
import torch
from pydantic import BaseModel, FiniteFloat, ValidationError
from torch import Tensor

from paretolab.pareto import Floats
from paretolab.strategies.qnehvi import gp
from paretolab.strategies.qnehvi.kernel import Kernel, Parts
from paretolab.strategies.qnehvi.scale import Bend, Scale, choose

FIT_ROWS = 256
FIT_CELLS = 2**17
"""Outcomes are fitted together as far as their rows times their features stay within this, which bounds the memory."""
WARM_STEPS = 6
COLD_STEPS = 20
SHORTENING = 0.7
"""A cold start's log lengths are this far below the prior's. From long ones, fine detail is mistaken for noise."""
GROWTH = 1.4
"""A warm start can sit in a poor optimum, so a cold one competes with it whenever the data have grown by this much."""
NOISY = 1e-3
"""With more than this share of the variance left as noise, the noise is searched for ripples."""
RUNS = 1.5
"""A ripple is suspected once neighbours' residuals agree in sign more than by chance, by so many standard errors."""
RIPPLE = 0.04
"""The length that it is first given, as a share of the feature's range."""


class Saved(BaseModel):
    """One outcome's part of the strategy's state."""

    raw: list[FiniteFloat]
    bend: tuple[FiniteFloat, FiniteFloat] | None
    cold_at: int
    """How many readings there were at the last cold start."""

    @classmethod
    def read(cls, content: object, size: int) -> Saved | None:
        try:
            saved = cls.model_validate(content)
        except ValidationError:
            return None
        return saved if len(saved.raw) == size and (not saved.bend or saved.bend[1] > 0) else None


@dataclass(frozen=True)
class Readings:
    """One outcome's rows, the most telling first."""

    x: Floats
    values: Floats
    sd: Floats
    total: int
    """How many there are in the whole history."""
    landmarks: list[float]
    saved: Saved | None

    def table(self, scale: Scale, rows: int) -> Floats:
        """(rows, features + 2): the features, the modelled value and its known variance, padded with absent rows."""
        sd = self.sd * scale.slope(self.values)
        known = sd[~np.isnan(sd)]
        # A reading with no stated error is no better than the usual one.
        sd = np.nan_to_num(sd, nan=np.median(known) if len(known) else 0.0).clip(max=1e6)
        table = np.zeros((rows, self.x.shape[1] + 2))
        table[:, -1] = gp.ABSENT
        table[: len(sd)] = np.column_stack([self.x, scale.forward(self.values), sd**2])
        return table


@dataclass(frozen=True)
class Fit:
    scales: list[Scale]
    data: gp.Data
    kernel: Kernel
    saved: list[Saved | None]


def _data(readings: list[Readings], scales: list[Scale], like: Tensor) -> gp.Data:
    rows = max(1, *(len(one.values) for one in readings))
    tables = like.new_tensor(np.stack([one.table(scale, rows) for one, scale in zip(readings, scales, strict=True)]))
    return gp.Data(tables[..., :-2], tables[..., -2:-1], tables[..., -1:])


class _Contest:
    """The best hyperparameters that each outcome has had so far."""

    def __init__(self, data: gp.Data, prior: gp.Prior) -> None:
        self.data, self.prior = data, prior
        self.raw = prior.centre.repeat(len(data.x), 1)
        self.loss = np.full(len(data.x), np.inf)

    def enter(self, starts: dict[int, Tensor], steps: int) -> None:
        together = max(1, FIT_CELLS // self.data.x[0, :FIT_ROWS].numel())
        for first in range(0, len(starts), together):
            outcomes = list(starts)[first : first + together]
            raws = torch.stack([starts[outcome] for outcome in outcomes])
            losses, fitted = gp.fit(self.data.select(outcomes, FIT_ROWS), self.prior, raws, steps)
            for outcome, loss, raw in zip(outcomes, losses.tolist(), fitted, strict=True):
                if loss < self.loss[outcome]:
                    self.loss[outcome], self.raw[outcome] = loss, raw

    def factors(self) -> Tensor:
        return gp.factorise(Kernel(self.raw), self.data.select(slice(None), FIT_ROWS))


def _rippled(raw: Tensor, x: Floats, residuals: Floats) -> Tensor | None:
    """A start that takes the noise for fine detail along one feature, if the residuals in its order suggest that."""
    signs, apart = np.sign(residuals)[x.argsort(axis=0)], np.diff(np.sort(x, axis=0), axis=0) > 0
    runs = (signs[1:] * signs[:-1] * apart).sum(axis=0) / np.sqrt(apart.sum(axis=0) + 1)
    if runs.max() <= RUNS:
        return None
    start, feature = raw.clone(), int(runs.argmax())
    parts = Parts.of(start)
    parts.fineness.fill_(-1)
    parts.detail.zero_()[feature] = parts.length[feature] - math.log(RIPPLE)
    parts.rough.copy_(parts.noise)
    parts.noise.sub_(3)
    return start


def _seek_ripples(contest: _Contest, readings: list[Readings], outcomes: list[int]) -> None:
    if noisy := [index for index in outcomes if Parts.of(contest.raw[index]).noise.exp() > NOISY]:
        weights = torch.cholesky_solve(contest.data.y[:, :FIT_ROWS], contest.factors())[..., 0].cpu().numpy()
        xs = {index: readings[index].x[:FIT_ROWS] for index in noisy}
        starts = {index: _rippled(contest.raw[index], x, weights[index, : len(x)]) for index, x in xs.items()}
        contest.enter({index: start for index, start in starts.items() if start is not None}, COLD_STEPS)


def _bends(contest: _Contest, readings: list[Readings], outcomes: list[int]) -> dict[int, Bend | None]:
    factors, bends = contest.factors(), {}
    for index in outcomes:
        values = readings[index].values[:FIT_ROWS]
        bends[index] = choose(values, readings[index].landmarks, factors[index, : len(values), : len(values)])
    return bends


def fit(readings: list[Readings], prior: gp.Prior) -> Fit:
    """An outcome whose readings do not vary keeps the prior."""
    scales = [Scale(one.values) for one in readings]
    varying = [index for index, scale in enumerate(scales) if scale.varies]
    saved = {index: one for index in varying if (one := readings[index].saved)}
    for index, one in saved.items():
        scales[index] = Scale(readings[index].values, one.bend)
    contest = _Contest(_data(readings, scales, prior.centre), prior)
    contest.enter({index: prior.centre.new_tensor(one.raw) for index, one in saved.items()}, WARM_STEPS)

    cold_at = {index: one.cold_at for index, one in saved.items() if contest.loss[index] < np.inf}
    stale = [index for index in varying if not 1 / GROWTH < cold_at.get(index, 0) / readings[index].total < GROWTH]
    cold_at |= {index: readings[index].total for index in stale}
    cold = prior.centre.clone()
    Parts.of(cold).length.sub_(SHORTENING)
    contest.enter(dict.fromkeys(stale, cold), COLD_STEPS)
    _seek_ripples(contest, readings, varying)

    if rebent := {i: bend for i, bend in _bends(contest, readings, varying).items() if bend != scales[i].bend}:
        for index, bend in rebent.items():
            scales[index], contest.loss[index] = Scale(readings[index].values, bend), np.inf
        contest.data = _data(readings, scales, prior.centre)
        contest.enter({index: contest.raw[index] for index in rebent}, WARM_STEPS)
    state = [
        Saved(raw=raw, bend=scales[index].bend, cold_at=cold_at[index]) if index in varying else None
        for index, raw in enumerate(contest.raw.tolist())
    ]
    return Fit(scales, contest.data, Kernel(contest.raw), state)

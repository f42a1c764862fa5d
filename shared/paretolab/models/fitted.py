"""The model for many results: hyperparameters at their likeliest, from the last fit and afresh now and then."""

import math
from collections.abc import Mapping
from typing import Self

import numpy as np
import torch
from pydantic import BaseModel, FiniteFloat, ValidationError
from torch import Tensor

from paretolab.engine_settings import EngineSettings
from paretolab.models.likelihood import Priors, maximise
from paretolab.models.posterior import ABSENT, Data, GaussianPosterior, factorise, modelled_rows
from paretolab.models.smooth_kernel import Hyperparameters, SmoothKernel, priors
from paretolab.models.training import WORKS, TrainingSet
from paretolab.models.transforms import OutcomeTransform, likeliest_asinh
from paretolab.pareto import Floats

FIT_CELLS = 2**17
"""Outcomes are fitted together as far as their rows times their features stay within this, which bounds the memory."""


class Saved(BaseModel):
    """One outcome's part of the state."""

    raw: list[FiniteFloat]
    asinh: tuple[FiniteFloat, FiniteFloat] | None
    cold_at: int
    """How many readings there were at the last cold start."""

    @classmethod
    def read(cls, content: object, name: str, size: int) -> Self | None:
        try:
            saved = cls.model_validate(content.get(name) if isinstance(content, dict) else None)
        except ValidationError:
            return None
        return saved if len(saved.raw) == size and (not saved.asinh or saved.asinh[1] > 0) else None


class _BestFits:
    """The best hyperparameters that each outcome has had so far, by its place in the data."""

    def __init__(self, data: Data, prior: Priors, settings: EngineSettings) -> None:
        self.data, self.prior, self.settings = data.select(slice(None), settings.fit_rows), prior, settings
        self.raw = prior.centre.repeat(len(data.x), 1)
        self.loss = np.full(len(data.x), np.inf)

    def restart(self, starts: dict[int, Tensor], steps: int) -> None:
        together = max(1, FIT_CELLS // self.data.x[0].numel())
        for first in range(0, len(starts), together):
            outcomes = list(starts)[first : first + together]
            raws = torch.stack([starts[outcome] for outcome in outcomes])
            losses, fitted = maximise(self.data.select(outcomes), self.prior, raws, steps, self.settings)
            for outcome, loss, raw in zip(outcomes, losses.tolist(), fitted, strict=True):
                if loss < self.loss[outcome]:
                    self.loss[outcome], self.raw[outcome] = loss, raw

    def factors(self) -> Tensor:
        return factorise(SmoothKernel(self.raw), self.data)

    def seek_ripples(self, outcomes: list[int]) -> None:
        """Try taking the noise for fine detail along one feature, where the residuals in its order come in runs."""
        if noisy := [i for i in outcomes if Hyperparameters.of(self.raw[i]).noise.exp() > self.settings.ripple_noise]:
            residuals, present = torch.cholesky_solve(self.data.y, self.factors())[..., 0], self.data.present[..., 0]
            runs = {i: _runs(*(one[i, present[i]].cpu().numpy() for one in (self.data.x, residuals))) for i in noisy}
            features = {i: int(one.argmax()) for i, one in runs.items() if one.max() > self.settings.ripple_runs}
            self.restart({i: self._rippled(i, feature) for i, feature in features.items()}, self.settings.cold_steps)

    def _rippled(self, outcome: int, feature: int) -> Tensor:
        start = self.raw[outcome].clone()
        parts = Hyperparameters.of(start)
        parts.fineness.fill_(-1)
        parts.detail.zero_()[feature] = parts.length[feature] - math.log(self.settings.ripple_length)
        parts.rough.copy_(parts.noise)
        parts.noise.sub_(3)
        return start


def _runs(x: Floats, residuals: Floats) -> Floats:
    """For each feature, by how many standard errors the signs of neighbours along it agree more than by chance."""
    signs, apart = np.sign(residuals)[x.argsort(axis=0)], np.diff(np.sort(x, axis=0), axis=0) > 0
    return np.asarray((signs[1:] * signs[:-1] * apart).sum(axis=0) / np.sqrt(apart.sum(axis=0) + 1))


class FittedPosterior(GaussianPosterior):
    evidence: float
    """By how much log likelihood a reading is likelier under the fit than as pure noise, on average."""


class FittedModel:
    """An outcome whose readings do not vary keeps the prior."""

    def fit(self, training: TrainingSet, state: Mapping[str, object]) -> FittedPosterior:
        settings, outcomes, names = training.settings, training.outcomes, list(training.outcomes)
        prior = Priors(*training.tensor(np.array(priors(training)).T.copy()))
        x = {name: training.features(one.values) for name, one in outcomes.items()}
        transforms = {name: OutcomeTransform(one.y) for name, one in outcomes.items()}
        varying = {index: name for index, name in enumerate(names) if transforms[name].varies}
        found = {i: Saved.read(state.get(training.layout), name, len(prior.centre)) for i, name in varying.items()}
        saved = {index: one for index, one in found.items() if one}
        transforms |= {names[i]: OutcomeTransform(outcomes[names[i]].y, one.asinh) for i, one in saved.items()}
        data = Data.of([modelled_rows(one, x[name], transforms[name]) for name, one in outcomes.items()])
        best = _BestFits(data, prior, settings)
        best.restart({index: training.tensor(one.raw) for index, one in saved.items()}, settings.warm_steps)

        cold_at = {index: one.cold_at for index, one in saved.items() if best.loss[index] < np.inf}
        shares = {index: cold_at.get(index, 0) / outcomes[name].total for index, name in varying.items()}
        stale = [
            index for index, share in shares.items() if not 1 / settings.cold_growth < share < settings.cold_growth
        ]
        cold_at |= {index: outcomes[names[index]].total for index in stale}
        cold = prior.centre.clone()
        Hyperparameters.of(cold).length.sub_(settings.cold_shortening)
        best.restart(dict.fromkeys(stale, cold), settings.cold_steps)
        best.seek_ripples(list(varying))

        factors, changed = best.factors(), {}
        for index, name in varying.items():
            y, limits = outcomes[name].y[: settings.fit_rows], training.limits.get(name, ())
            asinh = likeliest_asinh(y, limits, factors[index, : len(y), : len(y)], settings)
            if asinh != transforms[name].asinh:
                transforms[name], best.loss[index] = OutcomeTransform(outcomes[name].y, asinh), np.inf
                changed[index] = best.raw[index]
        if changed:
            data = Data.of([modelled_rows(one, x[name], transforms[name]) for name, one in outcomes.items()])
            best.data = data.select(slice(None), settings.fit_rows)
            best.restart(changed, settings.warm_steps)
        kept = {
            name: Saved(raw=best.raw[i].tolist(), asinh=transforms[name].asinh, cold_at=cold_at[i]).model_dump(
                mode="json"
            )
            for i, name in varying.items()
        }
        kernel, widening = SmoothKernel(best.raw), settings.forecast_widening
        posterior = FittedPosterior(kernel, data, training.features, transforms, {training.layout: kept}, widening)
        rows = best.data.present.sum(dim=(1, 2)).tolist()
        judged = [index for index, name in varying.items() if name != WORKS]
        # Padding adds half the logarithm of its variance to a loss.
        losses = [(best.loss[i] - (best.data.x.shape[1] - rows[i]) * math.log(ABSENT) / 2) / rows[i] for i in judged]
        posterior.evidence = 0.5 - float(np.mean(losses)) if losses else 0.0
        return posterior

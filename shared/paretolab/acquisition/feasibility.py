"""What a point's score loses for the risk that it breaks a limit, or that its recipe fails."""

import numpy as np
import torch
from torch import Tensor

from paretolab.models.base import Posterior
from paretolab.models.limits import OutcomeLimits
from paretolab.models.training import TrainingSet
from paretolab.pareto import Floats


class Feasibility(OutcomeLimits):
    def __init__(self, training: TrainingSet, posterior: Posterior, picks: int, mean: Tensor, sd: Tensor) -> None:
        """`mean` and `sd` are the moments at measured points that worked."""
        super().__init__(training, posterior)
        self.posterior, self.settings = posterior, (settings := training.settings)
        self.blur = 0.0
        """Added to the standard deviation of each limited outcome, so that near misses score well."""
        observations, recent = training.observations, settings.recent_results
        # The search seeks out the model's errors, so where an outcome is hard to model, most picks break its limit.
        broken = (observations.violations[observations.spec.initial_count :][-recent:] > 0).any(axis=1).sum() / recent
        self._constraint_power = settings.constraint_caution * broken**2
        self._failure_power = settings.failure_caution * (1 + int(observations.failed[-recent:].sum()))
        guarded = self.can_fail and mean.shape[2] > 0
        self._safe = float(self._margin(mean, sd).quantile(1 - settings.safe_share)) if guarded else -np.inf
        self._risks_left = 1 + picks // settings.picks_per_risk

    def _margin(self, mean: Tensor, sd: Tensor) -> Tensor:
        """By how many standard deviations each point is expected to work, over all samples."""
        variance = mean[-1].var(dim=0, correction=0) + sd[-1].square().mean(dim=0) + self.posterior.noise[-1, 0]
        margin: Tensor = (mean[-1].mean(dim=0) - self.low[-1, 0]) / variance.sqrt()
        return margin

    def log_weight(self, mean: Tensor, sd: Tensor, *, cautious: bool) -> Tensor:
        """(samples, points): the log of the chance of being feasible, lowered for caution."""
        if not self.rows:
            return torch.zeros_like(mean[0])
        chances = self.log_chances(mean, sd + self.blur)
        if self._constraint_power and cautious:
            chances[0] += self._constraint_power * (chances.sum(dim=0).logsumexp(dim=0) - np.log(mean.shape[1]))
        if self.can_fail:
            # The gain is often greatest just where recipes fail, and a failure teaches nothing else: so the chance of
            # working is taken over all samples, where no lucky one can vouch for a point, and weighs many times over.
            margin = self._margin(mean, sd)
            chances[-1] += self._failure_power * torch.special.log_ndtr(margin.clamp_min(self.settings.hopeless_margin))
            if self._risks_left <= 0:
                # Picks that cross an edge together all fail, and teach no more than one.
                chances[-1] -= self.settings.risk_penalty * (self._safe - margin).relu()
        return chances.sum(dim=0)

    def take(self, values: Floats) -> None:
        """Count those of the picks that are risky."""
        if self.can_fail:
            self._risks_left -= int((self._margin(*self.posterior.moments(values)) < self._safe).sum())

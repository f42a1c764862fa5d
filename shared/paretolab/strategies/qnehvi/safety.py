"""What a point's score loses for the risk that it breaks a limit, or that its recipe fails."""

import numpy as np
import torch
from torch import Tensor

from paretolab.pareto import Floats
from paretolab.strategies.qnehvi.surrogate import Surrogate

CAUTION = 7.0
"""The power of the chance that a recipe works. It is added once more for each failure among the `RECENT` results."""
RECENT = 24
WARINESS = 32.0
"""A further power of the chance of meeting the limits: this, times the squared share of recent results that broke one.

The search seeks out the model's errors, so where an outcome is hard to model, most picks would break its limit.
"""
HEDGED = 16
"""A larger batch is less wary: its picks would crowd into the one place that seems safe, and it can afford to hedge."""
SAFE_SHARE = 0.8
"""A point that is less sure to work than this share of the recipes that did work is a probe."""
PROBE_PRICE = 200.0
"""What each standard deviation of that shortfall takes off a log score, once a batch has had its probes."""
PICKS_PER_PROBE = 12
HOPELESS = 0.5
"""Below this margin, in standard deviations, caution grows no further: where all is risky, a batch still spreads."""


class Safety:
    def __init__(self, model: Surrogate, picks: int, mean: Tensor, sd: Tensor) -> None:
        """`mean` and `sd` are the moments at measured points that worked."""
        self.model, history = model, model.history
        self.blur = 0.0
        """Doubt that is added to each limited outcome, in its standard deviations, so that near misses score well."""
        broken = (history.violations[history.spec.initial_count :][-RECENT:] > 0).any(axis=1)
        self._wariness = WARINESS * (broken.sum() / RECENT) ** 2 * min(1, HEDGED / max(picks, 1)) ** 2
        self._caution = CAUTION * (1 + int(history.failed[-RECENT:].sum()))
        guarded = model.can_fail and mean.shape[2] > 0
        self._safe = float(self._margin(mean, sd).quantile(1 - SAFE_SHARE)) if guarded else -np.inf
        self._probes = 1 + picks // PICKS_PER_PROBE

    def _margin(self, mean: Tensor, sd: Tensor) -> Tensor:
        """By how many standard deviations each point is expected to work, from its moments in the worlds."""
        variance = mean[-1].var(dim=0, correction=0) + sd[-1, 0].square() + self.model.noise[-1, 0]
        margin: Tensor = (mean[-1].mean(dim=0) - self.model.low[-1, 0]) / variance.sqrt()
        return margin

    def log_chance(self, mean: Tensor, sd: Tensor, *, wary: bool) -> Tensor:
        """(worlds, points): the log of the chance of being feasible, lowered for caution."""
        if not self.model.limited:
            return torch.zeros_like(mean[0])
        log_feasible = self.model.log_feasible(mean, sd + self.blur)
        if self._wariness and wary:
            log_feasible[0] += self._wariness * (log_feasible.sum(dim=0).logsumexp(dim=0) - np.log(mean.shape[1]))
        if self.model.can_fail:
            # The gain is often greatest just where recipes fail, and a failure teaches nothing else: so the chance of
            # working is taken over all worlds, where no lucky one can vouch for a point, and weighs many times over.
            margin = self._margin(mean, sd)
            log_feasible[-1] += self._caution * torch.special.log_ndtr(margin.clamp_min(HOPELESS))
            if self._probes <= 0:
                # Picks that cross an edge together all fail, and teach no more than one.
                log_feasible[-1] -= PROBE_PRICE * (self._safe - margin).relu()
        return log_feasible.sum(dim=0)

    def take(self, values: Floats) -> None:
        """Count those of the picks that are probes."""
        if self.model.can_fail:
            margin = self._margin(*self.model.posterior.moments(self.model.features(values)))
            self._probes -= int((margin < self._safe).sum())

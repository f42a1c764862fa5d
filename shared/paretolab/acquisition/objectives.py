"""From sampled outcomes to objective values: how far a point lies beyond the reference, in units of the front."""

import numpy as np
import torch
from torch import Tensor

from paretolab import pareto
from paretolab.models.base import Posterior
from paretolab.models.training import TrainingSet
from paretolab.models.transforms import OutcomeTransform
from paretolab.pareto import Floats


class Objectives:
    """Tensors are (objectives, samples, points). More is better: 0 is the reference point, and 1 the best so far."""

    def __init__(self, training: TrainingSet, posterior: Posterior) -> None:
        self.training, self.transforms, self.goals = training, posterior.transforms, training.space.spec.objectives
        self.rows = {name: row for row, name in enumerate(self.transforms)}
        self.measured = sum(one.name in self.rows for one in self.goals)
        """So many of the posterior's first outcomes are all that the objectives need."""

    def losses(self, outcomes: Tensor, values: Floats) -> Tensor:
        """In lab units, and less is better."""
        computed = self.training.space.computed(values) if self.measured < len(self.goals) else {}
        losses = []
        for objective in self.goals:
            if objective.name in computed:
                value = self.training.tensor(computed[objective.name]).expand(outcomes.shape[1:])
            else:
                value = self.transforms[objective.name].backward(outcomes[self.rows[objective.name]])
            if objective.target is not None:
                value = (value - objective.target).abs()
            losses.append(-value if objective.goal == "max" else value)
        return torch.stack(losses).nan_to_num_(nan=1e200, posinf=1e200, neginf=1e200)

    def normalise_to(self, losses: Floats) -> None:
        """Set the reference, units and dead zone by the measured points' expected losses: (points, objectives)."""
        observations, settings, tensor = self.training.observations, self.training.settings, self.training.tensor
        seen: Floats = np.where(np.isfinite(observations.losses), observations.losses, np.nan)
        counted = np.where(observations.space.at_target_fidelity(observations.values)[:, None], seen, np.nan)
        seen = np.where(np.isnan(counted).all(axis=0), seen, counted)
        unmeasured = np.isnan(seen).all(axis=0)
        best: Floats = np.fmin.reduce(seen, axis=0, initial=np.nan)
        worst: Floats = np.fmax.reduce(seen, axis=0, initial=np.nan)
        span: Floats = np.where(worst > best, worst - best, np.where(unmeasured | (worst == 0), 1.0, np.abs(worst)))
        scales = [self.transforms.get(one.name) or OutcomeTransform(np.empty(0)) for one in self.goals]
        centres, spreads = np.array([(one.centre, one.spread) for one in scales]).T
        span = np.where(unmeasured, spreads, span)
        guess = pareto.losses(self.goals, centres) + settings.unmeasured_reference * spreads
        reference: Floats = np.where(unmeasured, guess, pareto.reference(self.goals, seen))
        reference = np.fmin(reference, worst + settings.furthest_reference * span)
        if settings.ease_thresholds and len(losses) and not (losses < reference).all(axis=1).any():
            nearest = losses[(np.maximum(losses - reference, 0) / span).sum(axis=1).argmin()]
            ease = np.clip((nearest - reference) / 2, 1e-3 * span, pareto.MARGIN * span)
            reference = np.where(nearest < reference, reference, nearest + ease)
        inside = losses[(losses < reference).all(axis=1)]
        front: Floats = inside[pareto.on_front(inside)] if len(inside) else (reference - span)[None]
        unit: Floats = np.maximum(reference - front.min(axis=0), 1e-3 * span)
        self.reference, self.unit = tensor(reference)[:, None, None], tensor(unit)[:, None, None]
        self.nadir = tensor((reference - front.max(axis=0)) / unit)

        # Doubt at the ends of the front, times a distant reference point, would draw most of every batch there.
        best = losses.min(axis=0) if len(losses) else best
        zone = settings.dead_zone * (len(self.goals) > 1) * spreads * [one.name in self.rows for one in self.goals]
        crowded = (losses <= best + zone).sum(axis=0) >= settings.dead_zone_crowd
        self._ideal = tensor((reference - np.where(unmeasured, reference, best)) / unit)[:, None, None]
        self._dead_zone = tensor(crowded * zone / unit)[:, None, None]

    def __call__(self, outcomes: Tensor, values: Floats) -> Tensor:
        settings = self.training.settings
        objectives: Tensor = (self.reference - self.losses(outcomes, values)).div_(self.unit)
        expected = objectives.mean(dim=1, keepdim=True).sub_(self._dead_zone, alpha=settings.dead_zone_overshoot)
        dead = torch.minimum((objectives - torch.maximum(expected, self._ideal)).relu_(), self._dead_zone)
        return objectives.sub_(dead, alpha=1 - settings.dead_zone_rate).clamp_(0, 1e12)

"""From modelled outcomes to merits: how far a point lies beyond the reference, in units of the front's extent."""

import numpy as np
import torch
from torch import Tensor

from paretolab import pareto
from paretolab.pareto import Floats
from paretolab.strategies.qnehvi.surrogate import Surrogate

DEAD_ZONE = 0.01
"""In standard deviations of an outcome: so much of a step past its best estimate counts only at the rate `LEAK`.

Doubt at the ends of the front, times a distant reference point, would otherwise draw most of every batch.
"""
CROWD = 4
"""An end of the front gets its dead zone once this many experiments lie there. Until then it may still be moving."""
LEAK = 1e-3
OVERSHOOT = 0.03
"""What the model expects of a point, less this share of the zone, counts in full: the zone discounts only luck."""
UNSEEN = 6.0
"""Where an objective has no data, its reference is this many prior standard deviations off."""
FAR = 100.0
"""A reference further off than this many ranges of the data would drown the gains in rounding."""


def losses_of(model: Surrogate, modelled: Tensor, values: Floats) -> Tensor:
    """(objectives, worlds, points), from the outcomes on their modelled scales."""
    objectives, columns = model.history.spec.objectives, model.columns
    computed = {} if all(one.name in columns for one in objectives) else model.history.space.computed(values)
    losses = []
    for objective in objectives:
        if (column := columns.get(objective.name)) is not None:
            outcome = model.scales[column].backward(modelled[column])
        else:
            outcome = model.tensor(computed[objective.name]).expand(modelled.shape[1:])
        if objective.target is not None:
            outcome = (outcome - objective.target).abs()
        losses.append(-outcome if objective.goal == "max" else outcome)
    return torch.stack(losses).nan_to_num_(nan=1e200, posinf=1e200, neginf=1e200)


class Frame:
    """The reference point, the unit of each axis and the dead zone."""

    def __init__(self, model: Surrogate, losses: Floats, dead_zone: float) -> None:
        """`losses` are those that the model expects of the measured points: (points, objectives)."""
        self.model, history, tensor = model, model.history, model.tensor
        objectives = history.spec.objectives
        seen = np.where(np.isfinite(history.losses), history.losses, np.nan)
        counted = np.where(history.space.at_target_fidelity(history.values)[:, None], seen, np.nan)
        seen = np.where(np.isnan(counted).all(axis=0), seen, counted)
        blind = np.isnan(seen).all(axis=0)
        best, worst = (edge.reduce(seen, axis=0, initial=np.nan) for edge in (np.fmin, np.fmax))
        span = np.where(worst > best, worst - best, np.where(blind | (worst == 0), 1.0, np.abs(worst)))
        centre = pareto.losses(objectives, np.zeros(len(span)))
        reference = np.where(blind, centre + UNSEEN, pareto.reference(objectives, seen))
        reference = np.fmin(reference, worst + FAR * span)
        if len(losses) and not (losses < reference).all(axis=1).any():
            # Nothing has reached the thresholds, so nothing has a gain to follow. Ease them to take in the nearest.
            nearest = losses[(np.maximum(losses - reference, 0) / span).sum(axis=1).argmin()]
            ease = np.clip((nearest - reference) / 2, 1e-3 * span, pareto.MARGIN * span)
            reference = np.where(nearest < reference, reference, nearest + ease)
        inside = losses[(losses < reference).all(axis=1)]
        front = inside[pareto.on_front(inside)] if len(inside) else (reference - span)[None]
        unit = np.maximum(reference - front.min(axis=0), 1e-3 * span)
        self.reference, self.unit = tensor(reference)[:, None, None], tensor(unit)[:, None, None]
        self.nadir = tensor((reference - front.max(axis=0)) / unit)
        best = losses.min(axis=0) if len(losses) else best
        spreads = {name: model.scales[column].spread for name, column in model.columns.items()}
        zone = dead_zone * np.array([spreads.get(one.name, 0.0) for one in objectives])
        crowded = (losses <= best + zone).sum(axis=0) >= CROWD
        self.ideal = tensor((reference - np.where(blind, reference, best)) / unit)[:, None, None]
        self.zone = tensor(crowded * zone / unit)[:, None, None]

    def merits(self, modelled: Tensor, values: Floats) -> Tensor:
        """(objectives, worlds, points), as the fronts take them."""
        merits: Tensor = (self.reference - losses_of(self.model, modelled, values)).div_(self.unit)
        start = torch.maximum(merits.mean(dim=1, keepdim=True).sub_(self.zone, alpha=OVERSHOOT), self.ideal)
        dead = torch.minimum((merits - start).relu_(), self.zone)
        return merits.sub_(dead, alpha=1 - LEAK).clamp_(0, 1e12)

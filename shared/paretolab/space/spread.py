"""Turning points that are even in the unit cube into points that are even in a region."""

import math
from functools import cached_property

import numpy as np

from paretolab.pareto import Bools, Floats
from paretolab.space.region import Region, ranks
from paretolab.space.rules import as_numbers

PROBES = 256
# While this share of the points meets the inequalities unaided, the others are simply passed over.
ENOUGH = 0.05


class Spreader:
    """Each point's fate depends on that point alone, so a sequence gives the same points however it is cut up."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._limits = [rule for rule in region.point_rules if not rule.equal and not rule.choice]

    def __call__(self, unit: Floats) -> tuple[Floats, Bools]:
        """Values, and which of them are valid."""
        values, good, unaided = self._place(unit)
        if unaided.all():
            return values, good
        if self._anchors is None:
            return values, good & unaided
        if len(self._anchors):
            # A repair ends on the boundary: move part of the way to another valid point.
            other = self._anchors[(_dice(unit, 1) * len(self._anchors)).astype(np.intp)]
            mixed = values + _dice(unit, 2)[:, None] * 0.6 * np.nan_to_num(other - values)
            mixed = np.where(self._numeric, mixed, values)
            inner, better = self._region.repair(as_numbers(mixed))
            better &= ~unaided
            values[better], good[better] = inner[better], True
        return values, good

    @cached_property
    def _numeric(self) -> Bools:
        return np.isin(np.arange(len(self._region.axes)), [j for rule in self._limits for j in rule.columns])

    @cached_property
    def _anchors(self) -> Floats | None:
        """Some valid points, if too few are valid unaided."""
        values, good, unaided = self._place(np.random.default_rng(0).random((PROBES, len(self._region.axes))))
        return None if (good & unaided).mean() >= ENOUGH else values[good]

    def _place(self, unit: Floats) -> tuple[Floats, Bools, Bools]:
        """Repaired values, which are valid, and which met the inequalities before their repair."""
        region = self._region
        unit, unused = self._pick_ingredients(unit)
        rough = np.where(unused, 0.0, region.decode(unit))
        start = region.snap(rough)
        idle = unused | np.isnan(start) | (region.low == region.high)
        idle |= (start == 0) & np.array([axis.zero for axis in region.axes])
        rough = np.where(idle, as_numbers(start), rough)
        shaped: set[int] = set()
        for rule in sorted(region.point_rules, key=lambda rule: not rule.equal):
            if rule.affine is not None and shaped.isdisjoint(rule.columns):
                with np.errstate(all="ignore"):
                    if self._fill_simplex(rough, unit, idle, rule.affine, rule.equal):
                        shaped.update(rule.columns)
        numbers, unaided = as_numbers(region.snap(rough)), np.ones(len(unit), dtype=bool)
        for rule in self._limits:
            unaided &= rule.holds(numbers, 1e-12)
        return *region.repair(rough), unaided

    def _pick_ingredients(self, unit: Floats) -> tuple[Floats, Bools]:
        """Leave out the lowest coordinates of each n-choose-k, and stretch the others over their whole range."""
        unit, unused = unit.copy(), np.zeros(unit.shape, dtype=bool)
        for columns, _, most in self._region.choices:
            optional = [column for column in columns if self._region.can_be_zero[column]]
            part = np.where(unused[:, optional], 0.0, unit[:, optional])
            dropped = ranks(part) >= most - (len(columns) - len(optional))
            cut = (part * dropped).max(axis=1, keepdims=True, initial=0.0)
            unit[:, optional] = np.where(dropped, 0.0, np.maximum(part - cut, 0) / (1 - cut))
            unused[:, optional] |= dropped
        return unit, unused

    def _fill_simplex(self, rough: Floats, unit: Floats, idle: Bools, affine: Floats, equal: bool) -> bool:
        """If a linear rule cuts a small corner off the box, put the points that break it evenly into that corner."""
        region, slopes = self._region, affine[:-1]
        columns = np.flatnonzero((slopes != 0) & (region.low < region.high))
        if not len(columns):
            return False
        low, high = np.array([region.axes[column].low for column in columns.tolist()]), region.high[columns]
        excess, slopes = rough @ slopes + affine[-1], slopes[columns]
        # An equality is reached from whichever corner is nearer.
        if equal and np.nan_to_num((region.low + region.high) / 2) @ affine[:-1] + affine[-1] < 0:
            excess, slopes = -excess, -slopes
        live = ~idle[:, columns]
        corner = np.where(live, np.where(slopes > 0, low, high), rough[:, columns])
        room = (rough[:, columns] - corner) @ slopes - excess
        # Exponentials over their sum are uniform on a simplex.
        weights = -np.log1p(-unit[:, columns]) * live
        count = live.sum(axis=1)
        radius = 1.0 if equal else _dice(unit, 0) ** (1 / np.maximum(count, 1))
        inside = corner + weights * (room * radius / weights.sum(axis=1))[:, None] / slopes
        sides = np.where(live, np.log(room[:, None] / np.abs(slopes * (high - low))), 0.0).sum(axis=1)
        small = sides < np.array([math.lgamma(n + 1) for n in range(len(columns) + 1)])[count]
        rows = np.flatnonzero(small & (equal | (excess > 0)) & np.isfinite(inside).all(axis=1))
        rough[np.ix_(rows, columns)] = inside[rows]
        return True


def _dice(unit: Floats, throw: int) -> Floats:
    """A further uniform number for each point, from the low digits of its coordinates."""
    return np.asarray(unit.sum(axis=1) * (1009, 7919, 104729)[throw] % 1)

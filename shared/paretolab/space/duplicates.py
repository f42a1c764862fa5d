"""When two recipes are the same: no value differs by more than the `rounding` of a number of its size.

`same_recipe` compares two. `RecipeSet` compares many at once, and takes the largest size that each parameter can have.
So a new suggestion is never what a report would take for an earlier one.
"""

import copy

import numpy as np
from numpy.typing import NDArray

from paretolab.pareto import Bools, Floats
from paretolab.space.axes import Axis, Grid, Listed
from paretolab.space.rules import TOLERANCE
from paretolab.space.space import Space
from paretolab.spec import Parameter, Spec
from paretolab.wire import Recipe

FAR = 1e15
ABSENT = -1.2345e9


def rounding(size: float) -> float:
    """How far a sheet or a controller may move a number of this size."""
    return TOLERANCE * abs(size)


def same_value(a: float | str | None, b: float | str, tolerance: float | None = None) -> bool:
    if a is None or isinstance(a, str) or isinstance(b, str):
        return a == b
    return abs(a - b) <= max(rounding(a), rounding(b), tolerance or 0)


def same_recipe(spec: Spec, known: Recipe, given: Recipe, *, as_run: bool) -> bool:
    """Values that only one of them has are passed over. `as_run` allows for what a rig does to a recipe."""

    def agrees(one: Parameter) -> bool:
        # A measured context, such as humidity, is never what was foreseen.
        if as_run and one.context and one.type != "categorical" and one.tolerance is None and one.target is None:
            return True
        return same_value(known[one.name], given[one.name], one.tolerance if as_run else None)

    return known == given or all(agrees(one) for one in spec.parameters if one.name in known and one.name in given)


class RecipeSet:
    """Points are duplicates if no `key` differs by more than 1. Sorting by a weighted sum of keys finds them."""

    def __init__(self, space: Space, compared: Bools) -> None:
        self._logs = [j for j, axis in enumerate(space.axes) if axis.log and axis.count == np.inf and compared[j]]
        self._scale = np.array([1 / _resolution(axis) for axis in space.axes]) * compared
        self._weights = np.random.default_rng(0).uniform(1, 2, len(space.axes))
        self._keys, self._sums = np.empty((0, len(space.axes))), np.empty(0)

    def _key(self, values: Floats) -> Floats:
        with np.errstate(all="ignore"):
            keys: Floats = values * self._scale
            for column in self._logs:
                keys[:, column] = np.log(np.maximum(values[:, column], 1e-300)) / TOLERANCE
            if not np.abs(keys).max(initial=0) <= FAR:
                keys = np.where(np.isnan(keys), ABSENT * (self._scale > 0), np.clip(keys, -FAR, FAR))
        return keys

    def including(self, values: Floats) -> RecipeSet:
        """A set with these points as well."""
        more, keys = copy.copy(self), self._key(values)
        sums = np.append(self._sums, keys @ self._weights)
        order = np.argsort(sums)
        more._keys, more._sums = np.vstack([self._keys, keys])[order], sums[order]
        return more

    def has(self, values: Floats) -> Bools:
        found = np.zeros(len(values), dtype=bool)
        if not len(self._sums):
            return found
        keys, window = self._key(values), 1.5 * self._weights.sum()
        sums = keys @ self._weights
        rows, places = np.arange(len(values)), np.searchsorted(self._sums, sums - window)
        while True:
            near = (places < len(self._sums)) & (self._sums.take(places, mode="clip") <= sums[rows] + window)
            rows, places = rows[near], places[near]
            if not len(rows):
                return found
            same = (np.abs(self._keys[places] - keys[rows]) <= 1).all(axis=1)
            found[rows[same]] = True
            rows, places = rows[~same], places[~same] + 1

    def groups(self, values: Floats) -> NDArray[np.intp]:
        """For each point, the first row that has its recipe."""
        keys = self._key(values)
        _, first, cell = np.unique((np.rint(keys) * self._weights).sum(axis=1), return_index=True, return_inverse=True)
        # Neighbours in that order may still be duplicates that were rounded apart.
        starts = np.append(True, (np.abs(np.diff(keys[first], axis=0)) > 1).any(axis=1))[: len(first)]
        return np.asarray(np.minimum.reduceat(first, np.flatnonzero(starts))[starts.cumsum() - 1][cell])

    def distinct(self, values: Floats) -> Floats:
        """These points in their order, less those that repeat an earlier one."""
        return values[np.unique(self.groups(values))]


def _resolution(axis: Axis) -> float:
    """The difference below which two values are one. Neighbouring levels, and a narrow range's ends, stay apart."""
    if axis.count == 1:
        return rounding(axis.low or 1.0)
    if isinstance(axis, Listed):
        gap = float(np.diff(axis.levels).min()) / 4
    else:
        gap = axis.step / 4 if isinstance(axis, Grid) else (axis.high - axis.low) * 1e-4
    size = max(abs(axis.low), abs(axis.high))
    return max(min(rounding(size), gap, axis.low / 4 if axis.zero else np.inf), size / FAR, 1e-300)

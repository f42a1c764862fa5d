"""Candidates that a lab has listed."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
lazy from scipy.spatial import KDTree

from paretolab.pareto import Bools, Floats
from paretolab.space.duplicates import RecipeSet
from paretolab.space.region import Region
from paretolab.space.rules import TOLERANCE
from paretolab.space.space import Space

NEIGHBOURS = (1, 8, 64, 512, 4096)
# Past this many values in a pool, an exact search is slow, and one nearly as near will do.
EXACT_SIZE = 100_000


def allowed(space: Space, region: Region, values: Floats) -> Bools:
    """Which candidates a request allows. They are the lab's own numbers, so its tolerance holds for equalities."""
    good, applies = region.obeys(values, TOLERANCE), space.applies(values)
    for column, axis in enumerate(region.axes):
        unknown = np.isnan(values[:, column]) & space.context[column]
        good &= unknown | ~applies[:, column] | space.near(column, axis, values[:, column])
    return good


class Pool:
    def __init__(self, space: Space, values: Floats, nothing: RecipeSet) -> None:
        self.values = values
        self._space, self._nothing = space, nothing

    @cached_property
    def members(self) -> RecipeSet:
        return self._nothing.including(self.values)

    @cached_property
    def _unit(self) -> Floats:
        return self._space.encode(self.values)

    @cached_property
    def _varies(self) -> Bools:
        return np.asarray(np.ptp(self._unit, axis=0) > 0)

    @cached_property
    def _tree(self) -> Any:
        return _tree(self._unit)

    @cached_property
    def _sorted(self) -> Floats:
        return np.sort(self._unit, axis=0)

    def quantiles(self, unit: Floats) -> Floats:
        """Even coordinates moved to where the candidates lie, one parameter at a time."""
        if not len(self.values):
            return unit
        return np.take_along_axis(self._sorted, (unit * len(self.values)).astype(np.intp), axis=0)

    def nearest(self, unit: Floats, is_open: Callable[[Floats], Bools]) -> tuple[Floats, Bools]:
        """The nearest open candidate to each point, and whether there is one."""
        if not len(self.values):
            return np.full(unit.shape, np.nan), np.zeros(len(unit), dtype=bool)
        unit = np.where(self._varies, unit, self._unit[0])
        roughness = 0 if self.values.size <= EXACT_SIZE else self._varies.sum() / 4
        chosen, left = np.zeros(len(unit), dtype=np.intp), np.arange(len(unit))
        for count in NEIGHBOURS:
            if len(left) and (count == 1 or len(left) * count <= 2 * len(self.values)):
                near = self._tree.query(unit[left], range(1, min(count, len(self.values)) + 1), eps=roughness)[1]
                good = is_open(self.values[near.ravel()]).reshape(near.shape)
                chosen[left] = near[np.arange(len(left)), good.argmax(axis=1)]
                left = left[~good.any(axis=1)]
        if len(left) and len(rows := np.flatnonzero(is_open(self.values))):
            chosen[left], left = rows[_tree(self._unit[rows]).query(unit[left], eps=roughness)[1]], left[:0]
        return self.values[chosen], ~np.isin(np.arange(len(unit)), left)


def _tree(unit: Floats) -> Any:
    return KDTree(unit, leafsize=32, balanced_tree=False)

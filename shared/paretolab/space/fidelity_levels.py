"""The fidelities that one request allows."""

from dataclasses import dataclass, replace

import numpy as np

from paretolab.pareto import Floats
from paretolab.space.axes import Axis, Listed
from paretolab.space.pool import allowed
from paretolab.space.region import Region
from paretolab.space.request import pinned
from paretolab.space.search import has_a_point
from paretolab.space.space import Space


@dataclass(frozen=True)
class FidelityLevels:
    column: int
    axis: Axis
    top: Floats
    """(1,): the fidelity nearest to the target."""

    @classmethod
    def of(cls, space: Space, region: Region, pool: Floats | None) -> FidelityLevels | None:
        """None where there is no fidelity to choose, or the request's constraints leave no point at the top."""
        if (column := space.fidelity) is None:
            return None
        axis = region.axes[column]
        if pool is not None and len(open_ := pool[allowed(space, region, pool), column]):
            axis = Listed(np.unique(open_))
        levels = cls(column, axis, axis.snap(np.array([space.spec.parameters[column].target], dtype=float)))
        return levels if axis.count > 1 and (pool is not None or has_a_point(levels.at_top(region))) else None

    def _with(self, region: Region, axis: Axis) -> Region:
        return replace(region, axes=[*region.axes[: self.column], axis, *region.axes[self.column + 1 :]])

    def at_top(self, region: Region) -> Region:
        return self._with(region, pinned(self.top[0]))

    def at_any(self, region: Region) -> Region:
        return self._with(region, self.axis)

    def at_heights(self, point: Floats, heights: Floats) -> Floats:
        """The point at each height: 1 is the top, and 0 the end of the range that is further from it."""
        top = self.axis.encode(self.top)[0]
        foot = float(top < 0.5)
        values = np.tile(point, (len(heights), 1))
        values[:, self.column] = self.axis.snap(self.axis.decode(foot + heights * (top - foot)))
        return values

"""What a model sees of each parameter."""

import numpy as np

from paretolab.pareto import Floats
from paretolab.space.axes import Axis, Interval
from paretolab.spec import Parameter


def bounded(unit: Floats) -> Floats:
    """Finite coordinates: the middle for what is unknown, and at most ten ranges outside."""
    return np.where(np.isnan(unit), 0.5, np.minimum(np.maximum(unit, -10.0), 11.0))


class Features:
    """One number for a numeric parameter; for a category, its scaled descriptors or else one column for each."""

    def __init__(self, parameter: Parameter, axis: Axis) -> None:
        self.numeric = parameter.type != "categorical"
        self._scale = Interval(axis.low, axis.high, parameter.log) if parameter.type == "discrete" else axis
        self._table = _descriptors(parameter)
        self.width = 1 if self.numeric else int(axis.count) if self._table is None else self._table.shape[1]

    def __call__(self, column: Floats) -> Floats:
        if self.numeric:
            return self._scale.encode(column)[:, None]
        if self._table is None:
            return np.asarray(column[:, None] == np.arange(self.width), dtype=float)
        return self._table[np.where(column >= 0, column, -1).astype(np.intp)]


def _descriptors(parameter: Parameter) -> Floats | None:
    """A row for each category, then their mean for one that is unknown. None if nothing tells them apart."""
    if parameter.descriptors is None:
        return None
    table = np.array([parameter.descriptors[str(value)] for value in parameter.values or ()], dtype=float)
    table = table[:, np.ptp(table, axis=0) > 0]
    if not table.size:
        return None
    table = (table - table.min(axis=0)) / np.ptp(table, axis=0)
    return np.vstack([table, table.mean(axis=0)])

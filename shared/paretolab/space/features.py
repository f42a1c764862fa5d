"""What a model sees of each parameter."""

from collections.abc import Callable

import numpy as np

from paretolab.pareto import Floats
from paretolab.space.axes import Interval, bounded
from paretolab.space.space import Space
from paretolab.spec import Parameter

ALWAYS_LISTED = 64
"""A parameter with more categories than this has a column only for each that is in use."""


class Features:
    """One column for a number; for a category, its scaled descriptors or else one column for each."""

    def __init__(self, space: Space, in_use: Floats) -> None:
        self._columns = [_encoder(space, column, values) for column, values in enumerate(in_use.T)]
        self.owner = np.repeat(np.arange(len(space.axes)), [encode(np.empty(0)).shape[1] for encode in self._columns])
        """The parameter of each column."""

    def __call__(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return bounded(np.hstack([encode(one) for encode, one in zip(self._columns, values.T, strict=True)]))


def _encoder(space: Space, column: int, in_use: Floats) -> Callable[[Floats], Floats]:
    parameter, axis = space.spec.parameters[column], space.axes[column]
    if parameter.type != "categorical":
        scale = Interval(axis.low, axis.high, parameter.log) if parameter.type == "discrete" else axis
        return lambda values: scale.encode(values)[:, None]
    if (table := _descriptors(parameter)) is not None:
        return lambda values: table[np.where(values >= 0, values, -1).astype(np.intp)]
    listed = np.arange(axis.count) if axis.count <= ALWAYS_LISTED else np.unique([0, *in_use[in_use >= 0]])
    return lambda values: np.asarray(values[:, None] == listed, dtype=float)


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

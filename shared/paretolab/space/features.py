"""What a model sees of each parameter."""

from collections.abc import Callable

import numpy as np

from paretolab.pareto import Floats
from paretolab.space.axes import bounded
from paretolab.space.categories import descriptor_table
from paretolab.space.space import Space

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
        return lambda values: space.scales[column].encode(values)[:, None]
    if (known := descriptor_table(parameter)) is not None:
        # The last row is for a category that is unknown.
        table = np.vstack([known, known.mean(axis=0)])
        return lambda values: table[np.where(values >= 0, values, -1).astype(np.intp)]
    listed = np.arange(axis.count) if axis.count <= ALWAYS_LISTED else np.unique([0, *in_use[in_use >= 0]])
    return lambda values: np.asarray(values[:, None] == listed, dtype=float)

"""Stored experiments as arrays, whatever their status. `Observations` are those of them that teach."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from paretolab.ledger.rows import MEASURED, TEACHING, ExperimentRow
from paretolab.observations import Observations
from paretolab.pareto import Bools, Floats
from paretolab.space import Space
from paretolab.wire import Recipe, Status

STATUSES: tuple[Status, ...] = get_args(Status)
FIELDS = ("id", "status", "parameters", "suggested", "outcomes", "sd", "held", "confirmed")
"""All that a history takes from an `ExperimentRow`."""
type ByOutcome = NDArray[Any]
"""A structured array, with a field for each of `spec.measured`."""


@dataclass(frozen=True)
class History:
    """Each array has one row for each experiment."""

    space: Space
    numbers: NDArray[np.intp]
    """The experiments' ids. Those of a whole campaign rise, but may have gaps."""
    status: NDArray[np.int8]
    """The place in `STATUSES`."""
    stated: Floats
    """(experiments, parameters): like `Space.values`, but a value stays where its parameter does not apply."""
    suggested: Floats
    """Like `stated`: what was asked for, where that differs. Else all NaN."""
    readings: ByOutcome
    """As stored, whatever the status."""
    sd: ByOutcome
    held: ByOutcome
    confirmed: ByOutcome
    holds_any: Bools
    """A reading is held back, perhaps that of an outcome which an edit has taken away."""

    @classmethod
    def of(cls, space: Space, experiments: Iterable[ExperimentRow]) -> History:
        return cls.of_fields(space, list(map(attrgetter(*FIELDS), experiments)))

    @classmethod
    def of_fields(cls, space: Space, rows: Sequence[Sequence[Any]]) -> History:
        """From the `FIELDS` of each experiment."""
        columns: list[list[Any]] = [[row[place] for row in rows] for place in range(len(FIELDS))]
        numbers, statuses, recipes, asked, outcomes, sd, held, confirmed = columns
        names = [outcome.name for outcome in space.spec.measured]
        suggested = np.full((len(rows), len(space.axes)), np.nan)
        if moved := {row: recipe for row, recipe in enumerate(asked) if recipe}:
            suggested[list(moved)] = _stated(space, list(moved.values()))

        def by_outcome(cells: Sequence[Any], kind: type) -> ByOutcome:
            table = np.zeros(len(cells), [(name, kind) for name in names])
            for name in names if kind is float or any(cells) else ():
                table[name] = [one.get(name, np.nan) if kind is float else name in one for one in cells]
            return table

        return cls(
            space,
            np.array(numbers, dtype=np.intp),
            np.array(list(map(STATUSES.index, statuses)), dtype=np.int8),
            _stated(space, recipes),
            suggested,
            readings=by_outcome(outcomes, float),
            sd=by_outcome(sd, float),
            held=by_outcome(held, bool),
            confirmed=by_outcome(confirmed, bool),
            holds_any=np.array(list(map(bool, held)), dtype=bool),
        )

    @property
    def arrays(self) -> list[NDArray[Any]]:
        return list(vars(self).values())[1:]

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays)

    def __len__(self) -> int:
        return len(self.status)

    def overlaid(self, newer: History) -> History:
        """A copy with these experiments replaced or added. Other threads may be reading the original."""
        numbers = np.concatenate([self.numbers, np.sort(newer.numbers[newer.numbers > self.numbers.max(initial=0)])])
        rows, size = np.searchsorted(numbers, newer.numbers), len(numbers)
        arrays: list[NDArray[Any]] = []
        for old, new in zip(self.arrays, newer.arrays, strict=True):
            array = np.empty((size, *old.shape[1:]), old.dtype)
            array[: len(old)], array[rows] = old, new
            arrays.append(array)
        return History(self.space, *arrays)

    def having(self, statuses: Collection[Status]) -> Bools:
        return np.array([status in statuses for status in STATUSES])[self.status]

    @property
    def teaching(self) -> NDArray[np.intp]:
        """The rows that a strategy learns from."""
        return np.flatnonzero(self.having(TEACHING))

    def observations(self, rows: NDArray[np.intp] | slice | None = None) -> Observations:
        """Of the `teaching` rows. Among any others, an experiment that measured nothing counts as failed."""
        rows = self.teaching if rows is None else rows
        failed, names = ~self.having(MEASURED)[rows], [outcome.name for outcome in self.space.spec.measured]
        readings = {name: np.where(self.held[name][rows] | failed, np.nan, self.readings[name][rows]) for name in names}
        sd = {name: self.sd[name][rows] for name in names}
        return Observations(self.space, applicable(self.space, self.stated[rows]), readings, sd, failed)


def applicable(space: Space, stated: Floats) -> Floats:
    """Stated values as `Space.values` gives them."""
    return np.where(space.applies(stated), stated, np.nan) if space.conditions else stated


def _stated(space: Space, recipes: Sequence[Recipe]) -> Floats:
    # Whether a value applies may depend on a context that was never reported, and is assumed later.
    values = space.values(recipes)
    for column, one in enumerate(space.spec.parameters):
        if one.when:
            values[:, column] = [space.number(column, r[one.name]) if one.name in r else np.nan for r in recipes]
    return values

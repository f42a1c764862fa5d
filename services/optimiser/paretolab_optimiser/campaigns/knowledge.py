"""Stored experiments as the arrays that strategies, fronts and budgets work on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from paretolab.observations import Observations
from paretolab.pareto import Bools, Floats
from paretolab.space import Space
from paretolab.wire import Recipe, Status
from paretolab_optimiser.store.rows import ExperimentRow, Facts, Readings

STATUSES: tuple[Status, ...] = get_args(Status)
MEASURED: tuple[Status, ...] = ("completed", "partial")
TEACHING: tuple[Status, ...] = (*MEASURED, "infeasible")


@dataclass(frozen=True)
class Knowledge:
    """One row for each experiment, under one spec."""

    numbers: NDArray[np.intp]
    """The experiments' ids. Those of a whole campaign rise, but may have gaps."""
    status: NDArray[np.int8]
    """The place in `STATUSES`."""
    stated: Floats
    """(experiments, parameters): like `Space.values`, but a value stays where its parameter does not apply."""
    suggested: Floats
    """Like `stated`: what was asked for, where that differs. Else all NaN."""
    outcomes: Floats
    """(experiments, `spec.measured`), like the next three: the readings as stored, whatever the status."""
    sd: Floats
    held: Bools
    confirmed: Bools
    holds_any: Bools
    """(experiments,): a reading is held back, perhaps that of an outcome which an edit has taken away."""

    @classmethod
    def of(cls, space: Space, experiments: Sequence[Facts | ExperimentRow]) -> Knowledge:
        names = [outcome.name for outcome in space.spec.measured]
        suggested = np.full((len(experiments), len(space.axes)), np.nan)
        if moved := {row: one.suggested for row, one in enumerate(experiments) if one.suggested}:
            suggested[list(moved)] = _stated(space, list(moved.values()))
        return cls(
            np.array([one.id for one in experiments], dtype=np.intp),
            np.array([STATUSES.index(one.status) for one in experiments], dtype=np.int8),
            _stated(space, [one.parameters for one in experiments]),
            suggested,
            _readings([one.outcomes for one in experiments], names),
            _readings([one.sd for one in experiments], names),
            _named([one.held for one in experiments], names),
            _named([one.confirmed for one in experiments], names),
            np.array([bool(one.held) for one in experiments], dtype=bool),
        )

    @classmethod
    def joined(cls, parts: Sequence[Knowledge]) -> Knowledge:
        return cls(*map(np.concatenate, zip(*(part.arrays for part in parts), strict=True)))

    @property
    def arrays(self) -> list[NDArray[Any]]:
        return list(vars(self).values())

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays)

    def __len__(self) -> int:
        return len(self.status)

    def overlaid(self, newer: Knowledge) -> Knowledge:
        """A copy with these experiments replaced or added. Other threads may be reading the original."""
        numbers = np.concatenate([self.numbers, np.sort(newer.numbers[newer.numbers > self.numbers.max(initial=0)])])
        rows, size, arrays = np.searchsorted(numbers, newer.numbers), len(numbers), []
        for old, new in zip(self.arrays, newer.arrays, strict=True):
            array = np.empty((size, *old.shape[1:]), old.dtype)
            array[: len(old)], array[rows] = old, new
            arrays.append(array)
        return Knowledge(*arrays)

    def having(self, statuses: Collection[Status]) -> Bools:
        return np.array([status in statuses for status in STATUSES])[self.status]

    @property
    def teaching(self) -> NDArray[np.intp]:
        """The rows that a strategy learns from."""
        return np.flatnonzero(self.having(TEACHING))

    def history(self, space: Space, rows: NDArray[np.intp] | slice) -> Observations:
        """An experiment that measured nothing counts as failed, so a strategy gets only the `teaching` rows."""
        failed = ~self.having(MEASURED)[rows]
        outcomes = np.where(self.held[rows] | failed[:, None], np.nan, self.outcomes[rows])
        return Observations.of_table(space, applicable(space, self.stated[rows]), outcomes, self.sd[rows], failed)


def applicable(space: Space, stated: Floats) -> Floats:
    """Stated values as `Space.values` gives them."""
    return np.where(space.applies(stated), stated, np.nan) if space.conditions else stated


def _stated(space: Space, recipes: list[Recipe]) -> Floats:
    # Whether a value applies may depend on a context that was never reported, and is assumed later.
    values = space.values(recipes)
    for column, one in enumerate(space.spec.parameters):
        if one.when:
            values[:, column] = [space.number(column, r[one.name]) if one.name in r else np.nan for r in recipes]
    return values


def _readings(rows: list[Readings], names: list[str]) -> Floats:
    cells = [row.get(name, np.nan) for row in rows for name in names]
    return np.array(cells, dtype=float).reshape(len(rows), len(names))


def _named(rows: list[list[str]], names: list[str]) -> Bools:
    table = np.zeros((len(rows), len(names)), dtype=bool)
    for row, listed in enumerate(rows):
        if listed:
            table[row] = [name in listed for name in names]
    return table

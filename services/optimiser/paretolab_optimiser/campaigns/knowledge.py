"""Stored experiments as the arrays that strategies and fronts work on."""

from collections.abc import Sequence

import numpy as np

from paretolab.pareto import Floats
from paretolab.wire import Status
from paretolab_optimiser.space import Space
from paretolab_optimiser.store.rows import ExperimentRow, Facts, Readings
from paretolab_optimiser.strategies.history import History

MEASURED: tuple[Status, ...] = ("completed", "partial")
TEACHING: tuple[Status, ...] = (*MEASURED, "infeasible")


def teaching(facts: Sequence[Facts]) -> list[Facts]:
    return [one for one in facts if one.status in TEACHING]


def _table(rows: list[Readings], names: list[str]) -> Floats:
    cells = [row.get(name, np.nan) for row in rows for name in names]
    return np.array(cells, dtype=float).reshape(len(rows), len(names))


def history_of(space: Space, experiments: Sequence[Facts | ExperimentRow]) -> History:
    """One row for each experiment. One that measured nothing counts as failed, so a strategy gets `teaching` ones."""
    names = [outcome.name for outcome in space.spec.measured]
    failed = np.array([one.status not in MEASURED for one in experiments], dtype=bool)
    outcomes = _table([one.outcomes for one in experiments], names)
    outcomes[failed] = np.nan
    for row, one in enumerate(experiments):
        if one.held:
            outcomes[row, [name in one.held for name in names]] = np.nan
    values = space.values([one.parameters for one in experiments])
    return History(space, values, outcomes, _table([one.sd for one in experiments], names), failed)

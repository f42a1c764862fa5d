"""What campaigns are run on: the emulator's instruments, design problems, and the EDBO+ grid as a pool."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import engineering
from benchmarks.harness import data_folder
from paretolab import pareto
from paretolab.flat import Row, to_results
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Space
from paretolab.spec import Objective, Parameter, Spec
from paretolab_emulator.catalogue import Catalogue
from paretolab_emulator.measuring import measure
from paretolab_emulator.wire import Conditions, Order, Shape

GRID, CLOGGED = "edbo", "zdt1-clogged"
type Measure = Callable[[list[Row], float | None, int], list[Row]]
"""Flat rows, noise and a seed, to the rows with their outcomes."""


@dataclass(frozen=True)
class Problem:
    space: Space
    measure: Measure
    reference: Floats
    """Where campaigns are scored from, as a loss."""
    front: Floats
    """The losses of points on the true, or best known, front."""
    best: float
    """That front's hypervolume."""
    pool: list[Row] | None = None


def values_of(space: Space, rows: Sequence[Row]) -> Floats:
    """A context that a row leaves out is at its target."""
    parameters = space.spec.parameters
    recipes = [{one.name: row.get(one.name, one.target) for one in parameters} for row in rows]
    return space.values([{name: x for name, x in one.items() if isinstance(x, str | int | float)} for one in recipes])


def history_of(space: Space, rows: Sequence[Row]) -> Observations:
    outcomes = np.array([[row.get(one.name) for one in space.spec.measured] for row in rows], dtype=float)
    return Observations.of_table(space, values_of(space, rows), outcomes)


@cache
def load_problem(name: str, dim: int | None = None, objectives: int | None = None) -> Problem:
    if name == GRID:
        return _grid()
    if name == CLOGGED:
        return _clogged(load_problem("zdt1-inside", dim))
    shape = Shape.model_validate({size: one for size, one in {"dim": dim, "objectives": objectives}.items() if one})
    rig = engineering.build(name) if name in engineering.FUNCTIONS else Catalogue(Path()).find(name, shape)
    spec, front = rig.spec_at_target, rig.front()

    def run(rows: list[Row], noise: float | None, seed: int) -> list[Row]:
        orders = [Order(parameters=one.parameters or {}) for one in to_results(spec, rows, require_outcomes=False)]
        results = measure(rig, orders, Conditions(noise=noise, seed=seed))
        return [{**row, **(one.outcomes or {}), "status": "completed"} for row, one in zip(rows, results, strict=True)]

    reference = np.array([front.reference[one.name] for one in spec.objectives], dtype=float)
    return Problem(
        Space(spec),
        run,
        pareto.losses(spec.objectives, reference),
        pareto.losses(spec.objectives, np.array(front.points)),
        front.hypervolume,
    )


def _clogged(problem: Problem, edge: float = 0.7) -> Problem:
    """Recipes fail past an edge in the first objective, which cuts off one end of the front."""

    def run(rows: list[Row], noise: float | None, seed: int) -> list[Row]:
        results = zip(rows, problem.measure(rows, noise, seed), strict=True)
        return [{**row, "status": "infeasible"} if float(str(one["f1"])) > edge else one for row, one in results]

    front = problem.front[problem.front[:, 0] <= edge]
    return Problem(problem.space, run, problem.reference, front, pareto.hypervolume(front, problem.reference).value)


def _grid() -> Problem:
    """The 1,728 measured reactions of Garrido Torres et al. (doi:10.26434/chemrxiv-2022-cljcp). It takes no noise."""
    table = pd.read_csv(data_folder() / "edbo_plus" / "experiments_yield_and_cost.csv")
    categories, numbers = ["base", "ligand", "solvent"], ["concentration", "temperature"]
    spec = Spec(
        parameters=[
            Parameter(name=name, type="discrete" if name in numbers else "categorical", values=sorted({*table[name]}))
            for name in categories + numbers
        ],
        objectives=[Objective(name="yield", goal="max"), Objective(name="cost", goal="min")],
    )
    space, pool = Space(spec), table[categories + numbers].to_dict("records")
    outcomes = table[["yield", "cost"]]
    known = dict(zip(map(tuple, values_of(space, pool)), outcomes.to_dict("records"), strict=True))

    def look_up(rows: list[Row], _noise: float | None, _seed: int) -> list[Row]:
        found = (known[tuple(values)] for values in values_of(space, rows))
        return [{**row, **result, "status": "completed"} for row, result in zip(rows, found, strict=True)]

    losses = pareto.losses(spec.objectives, outcomes.to_numpy())
    reference, front = pareto.reference(spec.objectives, losses), losses[pareto.on_front(losses)]
    return Problem(space, look_up, reference, front, pareto.hypervolume(front, reference).value, pool)

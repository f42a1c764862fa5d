"""pymoo's U-NSGA-III as Low et al. ran it: population = offspring = batch, with energy directions."""

import numpy as np
from pymoo.algorithms.moo.unsga3 import UNSGA3, comp_by_rank_and_ref_line_dist
from pymoo.core.mixed import MixedVariableDuplicateElimination, MixedVariableMating
from pymoo.core.population import Population
from pymoo.core.problem import Problem
from pymoo.core.termination import NoTermination
from pymoo.core.variable import Choice, Integer, Real, Variable
from pymoo.operators.selection.tournament import TournamentSelection
from pymoo.util.ref_dirs import get_reference_directions

from benchmarks.peers.box import Box, Suggest, Told
from paretolab.pareto import Floats


def build(box: Box, seed: int, batch: int) -> Suggest:
    objectives = len(box.reference)
    sizes = {"n_obj": objectives, "n_ieq_constr": len(box.spec.outcome_constraints) + len(box.inequalities)}
    names = [one.name for one in box.parameters]
    mixed = any(levels is not None for levels in box.levels)
    problem, operators = Problem(n_var=len(names), xl=box.low, xu=box.high, **sizes), {}
    if mixed:
        problem = Problem(vars={name: _variable(box, column) for column, name in enumerate(names)}, **sizes)
        twins = MixedVariableDuplicateElimination()
        mating = MixedVariableMating(TournamentSelection(comp_by_rank_and_ref_line_dist), eliminate_duplicates=twins)
        operators = {"mating": mating, "eliminate_duplicates": twins}
    # There must be a direction for each objective, and two parents.
    size = max(batch, objectives, 2)
    directions = get_reference_directions("energy", objectives, size, seed=seed)
    algorithm = UNSGA3(directions, pop_size=size, n_offsprings=batch, **operators)
    algorithm.setup(problem, termination=NoTermination(), seed=seed)
    running: list[Population] = []

    def suggest(told: Told) -> Floats:
        if not running:
            start = [dict(zip(names, point, strict=True)) for point in told.points] if mixed else told.points
            algorithm.initialization.sampling = Population.new(X=start)
            running.append(algorithm.ask())
        population = running.pop()
        population.set(F=told.losses, G=box.all_violations(told))
        algorithm.tell(infills=population)
        running.append(algorithm.ask())
        points = running[0].get("X")
        return np.array([[one[name] for name in names] for one in points] if mixed else points, dtype=float)

    return suggest


def _variable(box: Box, column: int) -> Variable:
    levels, bounds = box.levels[column], (box.low[column], box.high[column])
    if levels is None:
        return Real(bounds=bounds)
    return Integer(bounds=bounds) if box.parameters[column].type == "integer" else Choice(options=levels.tolist())

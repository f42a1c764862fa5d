"""The best known front of a fitted model: NSGA-II, 100 by 500, keeping the best of all that it tried."""

import numpy as np
from numpy.typing import NDArray
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.problem import Problem
from pymoo.problems.static import StaticProblem

from paretolab import pareto
from paretolab.errors import Invalid
from paretolab.pareto import Floats
from paretolab.spec import Spec
from paretolab_emulator.fitting.region import Region, spread
from paretolab_emulator.instruments.base import Response
from paretolab_emulator.measuring import saturate
from paretolab_emulator.wire import KnownFront

POPULATION = 100
GENERATIONS = 500
START = 2_048
KEPT = 500


class _Search:
    def __init__(self, spec: Spec, respond: Response, region: Region) -> None:
        self.spec, self.respond, self.region = spec, respond, region

    def evaluate(self, values: Floats) -> tuple[Floats, Floats]:
        """The objectives in lab units, and by how much each point breaks the outcome constraints."""
        readings = saturate(self.spec, self.respond(values))
        named = dict(zip((one.name for one in self.spec.measured), readings.T, strict=True))
        named |= self.region.space.computed(values)
        objectives = np.column_stack([named[one.name] for one in self.spec.objectives])
        breach = np.where(np.isfinite(objectives).all(axis=1), 0, np.inf)
        for one in self.spec.outcome_constraints:
            breach += np.abs(named[one.name] - named[one.name].clip(one.min, one.max))
        return objectives, breach

    def run(self, start: Floats, generations: int, *, constrained: bool) -> tuple[Floats, Floats]:
        """The values and the objectives of every acceptable point that was tried."""
        shape = Problem(n_var=start.shape[1], n_obj=len(self.spec.objectives), n_ieq_constr=1, xl=0, xu=1)
        algorithm = NSGA2(POPULATION, sampling=self.region.space.encode(start), eliminate_duplicates=False)
        algorithm.setup(shape, termination=("n_gen", generations), seed=0)
        tried = []
        while algorithm.has_next():
            population = algorithm.ask()
            values, valid = self.region.repair(population.get("X"))
            objectives, breach = self.evaluate(values)
            breach = np.where(valid & np.isfinite(breach), breach if constrained else 0, np.finfo(np.float32).max)
            losses = np.nan_to_num(pareto.losses(self.spec.objectives, objectives))
            algorithm.evaluator.eval(StaticProblem(shape, F=losses, G=breach[:, None]), population)
            algorithm.tell(population)
            tried.append((values[breach == 0], objectives[breach == 0]))
        return np.vstack([values for values, _ in tried]), np.vstack([objectives for _, objectives in tried])

    def best(self, objectives: Floats) -> NDArray[np.intp]:
        """Up to `KEPT` rows of the front, as far apart as can be, in the order of the first objective."""
        losses, rows = np.unique(pareto.losses(self.spec.objectives, objectives), axis=0, return_index=True)
        front = pareto.on_front(losses)
        losses, rows = losses[front], rows[front]
        if len(rows) <= KEPT:
            return rows
        losses = losses / np.where(np.ptp(losses, axis=0) > 0, np.ptp(losses, axis=0), 1)
        kept: list[int] = []
        distance, extremes = np.full(len(rows), np.inf), np.unique(losses.argmin(axis=0)).tolist()
        for _ in range(KEPT):
            kept.append(extremes.pop() if extremes else int(distance.argmax()))
            offsets: Floats = losses - losses[kept[-1]]
            distance = np.minimum(distance, np.square(offsets).sum(axis=1))
        return rows[np.sort(kept)]


def survey(spec: Spec, respond: Response, region: Region, generations: int) -> tuple[KnownFront, dict[str, float]]:
    """The front, and the range of each measured objective."""
    search, start = _Search(spec, respond, region), spread(region, START)
    values, objectives = search.run(start, generations, constrained=True)
    free = search.run(start, generations, constrained=False)[1] if spec.outcome_constraints else objectives
    if not len(free):
        raise Invalid("their formulas are not finite for any recipe", field="objectives")
    best = search.best(objectives)
    reference = pareto.reference(spec.objectives, pareto.losses(spec.objectives, free))
    volume = pareto.hypervolume(pareto.losses(spec.objectives, objectives[best]), reference)
    front = KnownFront(
        objectives=[one.name for one in spec.objectives],
        goals=[one.goal for one in spec.objectives],
        points=objectives[best].tolist(),
        parameters=region.space.recipes(values[best]),
        unconstrained=free[search.best(free)].tolist() if spec.outcome_constraints else None,
        reference=pareto.reference_in_lab_units(spec.objectives, reference),
        hypervolume=volume.value,
        approximate=volume.approximate,
        known="best",
    )
    spans = zip(spec.objectives, np.ptp(free, axis=0).tolist(), strict=True)
    return front, {one.name: span for one, span in spans if one in spec.measured}

"""The one adapter to pymoo: U-NSGA-III's survival, crossover and mutation, on plain arrays."""

import moocore
import numpy as np
from numpy.typing import NDArray
from pymoo.algorithms.moo.nsga3 import ReferenceDirectionSurvival
from pymoo.core.population import Population
from pymoo.core.problem import Problem
from pymoo.operators.crossover.sbx import SBX
from pymoo.operators.mutation.pm import PM

from paretolab.pareto import Floats

# pymoo makes an object of each individual, so it is shown only this many more than survive.
SPARE_CANDIDATES = 300

type Rows = NDArray[np.intp]


class Breeder:
    """Chooses `size` parents from unit coordinates, losses, and violations (0 for a feasible point)."""

    def __init__(self, unit: Floats, losses: Floats, violation: Floats, size: int, rng: np.random.Generator) -> None:
        self._rng = rng
        self._problem = Problem(n_var=unit.shape[1], n_obj=losses.shape[1], xl=0.0, xu=1.0)
        rows, self._niche, self._fitness = _candidates(losses, violation, size, rng), np.empty(0), np.empty(0)
        if len(rows):
            survival = ReferenceDirectionSurvival(_directions(losses.shape[1], size))
            candidates = Population.new(F=losses[rows], row=rows)
            survivors = survival.do(self._problem, candidates, n_survive=size, random_state=rng)
            rows, self._niche, rank, distance = survivors.get("row", "niche", "rank", "dist_to_niche")
            self._fitness = rank + distance / (1 + distance)
        others = rng.permutation(np.flatnonzero(violation > 0))
        others = others[np.argsort(violation[others], kind="stable")[: size - len(rows)]]
        rows = np.append(rows, others)
        self._niche, self._fitness = np.pad(self._niche, (0, len(others))), np.pad(self._fitness, (0, len(others)))
        self._violation, self._parents = violation[rows], Population.new(X=unit[rows])

    def _winners(self, count: int) -> Rows:
        """U-NSGA-III's tournament. pymoo's own ignores the seed when infeasible parents tie.

        The smaller violation wins; else, within a niche, the better rank and then distance; else the one drawn first.
        """
        size = len(self._violation)
        draws = np.concatenate([self._rng.permutation(size) for _ in range(2 * count // size + 1)])
        first, second = draws[: 2 * count].reshape(-1, 2).T
        closer = (self._niche[first] == self._niche[second]) & (self._fitness[second] < self._fitness[first])
        lead = self._violation[first] - self._violation[second]
        winners: Rows = np.asarray(np.where((lead > 0) | ((lead == 0) & closer), second, first))
        return winners

    def offspring(self, count: int) -> Floats:
        """(count, parameters), by the operators and settings of pymoo's U-NSGA-III."""
        couples = self._winners(count + count % 2).reshape(-1, 2)
        crossed = SBX(eta=30, prob=1.0).do(self._problem, self._parents, parents=couples, random_state=self._rng)
        mutated = PM(eta=20).do(self._problem, crossed, random_state=self._rng)
        return self._rng.permutation(np.asarray(mutated.get("X"), dtype=float))[:count]


def _candidates(losses: Floats, violation: Floats, size: int, rng: np.random.Generator) -> Rows:
    """The feasible rows of the leading fronts. A very large front is thinned, and keeps its ends."""
    left, rows = np.flatnonzero(violation == 0), np.empty(0, dtype=np.intp)
    while len(left) and len(rows) < size:
        leading = moocore.is_nondominated(losses[left], keep_weakly=True)
        front, left = left[leading], left[~leading]
        if len(front) > size + SPARE_CANDIDATES:
            ends = front[losses[front].argmin(axis=0)]
            front = np.union1d(ends, rng.choice(front, size + SPARE_CANDIDATES, replace=False))
        rows = np.append(rows, front)
    return rows


def _directions(objectives: int, count: int) -> Floats:
    """Directions that are spread over the simplex. pymoo's "energy" ones take a second to compute."""
    if objectives == 1:
        return np.ones((1, 1))
    if objectives == 2:
        return np.linspace([0.0, 1.0], [1.0, 0.0], count)
    corners = np.eye(objectives)
    options = np.vstack([corners, np.random.default_rng(0).dirichlet(np.full(objectives, 0.5), 8 * count)])
    chosen: list[Floats] = []
    distance = np.full(len(options), np.inf)
    for _ in range(max(count, objectives)):
        chosen.append(options[len(chosen) if len(chosen) < objectives else distance.argmax()])
        distance = np.minimum(distance, np.square(options - chosen[-1]).sum(axis=1))
    return np.array(chosen)

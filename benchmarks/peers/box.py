"""A problem as the peers see it. Points are (points, chosen parameters) in lab units; a category is its index."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from benchmarks.problems import Problem, values_of
from paretolab.flat import Row
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.spec import Parameter

PROJECTIONS = 10_000


class Told(NamedTuple):
    """The results of the last batch, in its order; at first, of the start."""

    points: Floats
    losses: Floats
    violations: Floats
    """Of the outcome constraints: 0 or less where they hold."""


type Suggest = Callable[[Told], Floats]


def _levels(parameter: Parameter) -> Floats | None:
    if parameter.type == "categorical":
        return np.arange(len(parameter.values or ()), dtype=float)
    if parameter.type == "discrete":
        return np.sort(np.array(parameter.values, dtype=float))
    return np.arange(parameter.min or 0.0, (parameter.max or 0.0) + 1) if parameter.type == "integer" else None


class Box:
    def __init__(self, problem: Problem) -> None:
        self.space, self.spec, self.reference = problem.space, problem.space.spec, problem.reference
        self.parameters = [one for one in self.spec.parameters if not one.context]
        if any(one.step or one.log or one.allow_zero or one.when or one.per_batch for one in self.parameters):
            raise SystemExit("peers are not set up for `step`, `log`, `allow_zero`, `when` or `per_batch`")
        self.levels = [_levels(one) for one in self.parameters]
        """None for a continuous parameter."""
        ends = [
            (one.min, one.max) if levels is None else levels[[0, -1]]
            for one, levels in zip(self.parameters, self.levels, strict=True)
        ]
        self.low, self.high = np.array(ends, dtype=float).T
        self._chosen = ~self.space.context
        self._targets = values_of(self.space, [{}])[0]
        self.pool = None if problem.pool is None else values_of(self.space, problem.pool)[:, self._chosen]
        self.inequalities, self.equalities = self._linear(equal=False), self._linear(equal=True)

    def _linear(self, *, equal: bool) -> Floats:
        """(constraints, parameters + 1): coefficients and a constant, whose sum is at most, or equal to, 0."""
        rows = []
        for rule in self.space.rules:
            if rule.affine is None or rule.total or self.space.context[rule.columns].any():
                raise SystemExit(f"peers take only linear constraints on chosen parameters, not {rule.text}")
            if rule.equal == equal:
                rows.append(rule.affine[np.append(self._chosen, True)])
        return np.reshape(rows, (-1, len(self.parameters) + 1))

    def told(self, history: Observations) -> Told:
        return Told(history.values[:, self._chosen], history.losses, history.violations)

    def excess(self, points: Floats) -> Floats:
        """(points, inequalities): 0 or less where they hold."""
        return np.asarray(points @ self.inequalities[:, :-1].T + self.inequalities[:, -1])

    def all_violations(self, told: Told) -> Floats:
        """For peers that know only constraints on results."""
        return np.hstack([told.violations, self.excess(told.points)])

    def untried(self, tried: Floats) -> Floats:
        """What is left of the pool."""
        assert self.pool is not None
        seen = set(map(tuple, tried))
        return self.pool[[tuple(point) not in seen for point in self.pool]]

    def project(self, points: Floats) -> Floats:
        """Onto the equalities, within the bounds: no search that only learns constraints would ever meet one."""
        normals, constants = self.equalities[:, :-1], self.equalities[:, -1]
        inverse = np.linalg.pinv(normals)
        for _ in range(PROJECTIONS):
            points = points.clip(self.low, self.high)
            error = points @ normals.T + constants
            if (np.abs(error) < 1e-9).all():
                break
            points = points - error @ inverse.T
        return points

    def rows(self, points: Floats) -> list[Row]:
        """The flat rows that are measured for a peer's points."""
        points = self.project(points)
        for column, levels in enumerate(self.levels):
            if levels is not None:
                points[:, column] = levels[np.abs(points[:, [column]] - levels).argmin(axis=1)]
        values = np.tile(self._targets, (len(points), 1))
        values[:, self._chosen] = points
        return [dict(recipe) for recipe in self.space.recipes(values)]

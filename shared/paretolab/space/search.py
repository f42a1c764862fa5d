"""Looking for valid points, by ever more thorough means."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from paretolab.errors import Invalid
from paretolab.pareto import Floats
from paretolab.space.exact import Program, listing
from paretolab.space.region import Region
from paretolab.space.rules import as_numbers
from paretolab.space.spread import Spreader

DRAWS = (1, 4, 16)
SMALL_GRID = 4096
SOLUTIONS = 8
QUICK_EFFORT = 2_000_000
FULL_EFFORT = 100_000_000


def valid_points(region: Region, count: int, rng: np.random.Generator, *, quick: bool = False) -> Iterator[Floats]:
    """Groups of valid points, with repeats, for a caller that stops once it has `count` that it likes."""
    if math.prod(float(axis.count) for axis in region.axes) > SMALL_GRID:
        spread = Spreader(region)
        for factor in DRAWS[:1] if quick else DRAWS:
            values, good = spread(rng.random((factor * min(count + 64, 1024) + count, len(region.axes))))
            yield values[good]
        if region.point_rules and not quick:
            program, corners = Program(region), np.empty((0, len(region.axes)))
            for _ in range(SOLUTIONS):
                if (solution := program.solve(rng)) is None:
                    return
                if not len(solution):
                    break
                corners = np.vstack([corners, solution])
                blends = rng.dirichlet(np.full(len(corners), 0.3), count + 64) @ corners
                values, good = region.repair(as_numbers(np.vstack([blends, solution])))
                yield values[good]
    if not (quick and region.continuous.any()):
        yield from map(rng.permutation, listing(region, QUICK_EFFORT if quick else FULL_EFFORT))


def require_a_point(region: Region) -> None:
    """Raise `Invalid` unless a valid point is found: a batch will be looked for in the same way."""
    if not has_a_point(region):
        if region.formulas and has_a_point(replace(region, formulas=[])):
            raise Invalid("no valid point was found at which every `formula` is a finite number", field="objectives")
        raise Invalid(
            "no point was found that satisfies all of the constraints, within the ranges and on the steps",
            code="infeasible_constraints",
            field="constraints",
            given=[rule.text for rule in region.rules],
        )


def has_a_point(region: Region) -> bool:
    rules = [rule.capped(rule.stock) if rule.total else rule for rule in region.rules]
    points = valid_points(replace(region, rules=rules), 1, np.random.default_rng(0))
    return not (rules or region.formulas) or any(map(len, points))

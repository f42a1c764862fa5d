"""The synthetic test problems, on the unit cube. Objectives are minimised; a constraint holds at or below 0."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
lazy from pymoo.problems import get_problem
lazy from pymoo.util.ref_dirs import get_reference_directions

from paretolab.errors import Invalid
from paretolab.pareto import Floats, hypervolume, on_front
from paretolab.spec import Objective, OutcomeConstraint, Parameter, Spec
from paretolab_emulator.instruments.base import Instrument
from paretolab_emulator.wire import Card, KnownFront, Shape, Summary

# A staircase of this many steps is within 5e-6 of the area under any of the curves.
CURVE_STEPS = 2**19
CURVE_SHOWN_EVERY = 2**8
SPHERE_SHOWN = 2_000
GOLDEN = (math.sqrt(5) - 1) / 2

ZDT = "Zitzler, Deb and Thiele, Evol. Comput. 8, 173 (2000)"
MW = "Ma and Wang, IEEE Trans. Evol. Comput. 23, 972 (2019)"


def _zdt_curve(height: Callable[[Floats], Floats], along: Floats) -> Floats:
    first = along**2  # The curves are steepest near 0.
    return np.column_stack([first, height(first)])


def _zdt3_height(first: Floats) -> Floats:
    height: Floats = 1 - np.sqrt(first) - first * np.sin(10 * np.pi * first)
    return height


def _arc(angle: Floats, radius: Floats | float = 1) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _mw7_curve(along: Floats) -> Floats:
    angle = along * np.pi / 2
    return _arc(angle, np.maximum(1, 1.15 - 0.2 * np.sin(4 * angle) ** 8))


def _mw5_curve(along: Floats) -> Floats:
    # Most of this front is single points, where the two inner constraints cross. No grid would land on them.
    crossings = np.cbrt(np.arange(1, 8) * np.pi / 6) / 2
    angle = np.sort(np.concatenate([along * np.pi / 2, crossings, np.pi / 2 - crossings]))
    wave = np.sin(6 * (np.pi / 2 - 2 * np.abs(angle - np.pi / 4)) ** 3)
    return _arc(angle, np.maximum(1 + 0.5 * wave, 1 - 0.45 * wave))


@dataclass(frozen=True)
class Problem:
    title: str
    source: str
    reference: float
    curve: Callable[[Floats], Floats] | None = None
    """From [0, 1] to the lower edge of the feasible objectives. None for a front on the unit sphere."""
    constraints: int = 0
    least_dim: int = 2
    inside: bool = False
    """Whether the inputs pass through `_from_inside` first."""


def _from_inside(values: Floats) -> Floats:
    """ZDT's inputs, from inputs whose best values lie well inside the cube and move along the front.

    The first two together give the place on the front, so that no objective is simply an input.
    """
    place = np.sin(np.pi / 2 * (0.6 * values[:, :1] + 0.4 * values[:, 1:2])) ** 2
    others = np.arange(values.shape[1] - 2)
    best = 0.25 + 0.5 * ((others + 1) * GOLDEN % 1) + 0.2 * (-1) ** others * (place - 0.5)
    return np.hstack([place, ((values[:, 2:] - best) / 0.85) ** 2])


PROBLEMS = {
    "zdt1": Problem("ZDT1: a convex front", ZDT, 11, partial(_zdt_curve, lambda first: 1 - np.sqrt(first))),
    "zdt2": Problem("ZDT2: a concave front", ZDT, 11, partial(_zdt_curve, lambda first: 1 - first**2)),
    "zdt3": Problem("ZDT3: a front in five pieces", ZDT, 11, partial(_zdt_curve, _zdt3_height)),
    "zdt3-botorch": Problem(
        "ZDT3 as BoTorch has it: the same front, far flatter away from it",
        f"{ZDT}, with the second objective divided by g",
        11,
        partial(_zdt_curve, _zdt3_height),
    ),
    "mw7": Problem("MW7: a narrow feasible band", MW, 1.2, _mw7_curve, constraints=2),
    "mw5": Problem("MW5: a front of isolated points", MW, 1.2, _mw5_curve, constraints=3, least_dim=3),
    "dtlz2": Problem("DTLZ2: a sphere in any number of objectives", "Deb, Thiele, Laumanns and Zitzler (2002)", 1.1),
}
PROBLEMS |= {
    f"{name}-inside": replace(
        PROBLEMS[name],
        title=f"{PROBLEMS[name].title}, reached inside the box",
        source=f"{ZDT}, with the inputs mixed and shifted",
        least_dim=3,
        inside=True,
    )
    for name in ("zdt1", "zdt2", "zdt3")
}


def summary(name: str) -> Summary:
    return Summary(name=name, title=PROBLEMS[name].title, kind="analytic")


def build(name: str, shape: Shape) -> Instrument:
    problem, dim = PROBLEMS[name], shape.dim
    count = 2 if problem.curve else shape.objectives
    if dim < (least := max(problem.least_dim, count)):
        raise Invalid(f"{name} with {count} objectives needs at least {least} inputs", field="dim", given=dim)
    inputs = dim - problem.inside
    function = get_problem(name.partition("-")[0], n_var=inputs, **({} if problem.curve else {"n_obj": count}))

    def evaluate(values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            readings: Floats = np.hstack(function.evaluate(values, return_values_of=["F", "G"]))
        if name == "zdt3-botorch":
            readings[:, 1] /= 1 + 9 * values[:, 1:].mean(axis=1)
        return readings

    def respond(values: Floats, luck: Floats | None = None) -> Floats:
        return evaluate(_from_inside(values) if problem.inside else values)

    spec = Spec(
        parameters=[Parameter(name=f"x{n + 1}", type="continuous", min=0, max=1) for n in range(dim)],
        objectives=[Objective(name=f"f{n + 1}", goal="min", threshold=problem.reference) for n in range(count)],
        outcome_constraints=[OutcomeConstraint(name=f"g{n + 1}", max=0) for n in range(problem.constraints)],
    )
    if problem.curve:
        # The other inputs only set the distance from the front, which is least or greatest with all at one end.
        edges = np.repeat([[0.0] * inputs, [1.0] * inputs], 1_001, axis=0)
        if problem.inside:
            edges[1_001:] = np.maximum(*(_from_inside(np.array([[0.5, 0.5] + [end] * (dim - 2)])) for end in (0, 1)))
        edges[:, 0] = np.tile(np.linspace(0, 1, 1_001), 2)
        ranges = np.ptp(evaluate(edges)[:, :count], axis=0).tolist()
    else:
        ranges = [1 + (dim - count + 1) / 4] * count
    card = Card(
        **summary(name).model_dump(),
        provenance=f"{problem.source}. Evaluated by pymoo.",
        ranges={objective.name: span for objective, span in zip(spec.objectives, ranges, strict=True)},
    )
    return Instrument(card, spec, respond, partial(_front, name, count))


@cache
def _front(name: str, count: int) -> KnownFront:
    problem = PROBLEMS[name]
    points, volume = _curve_front(problem.curve, problem.reference) if problem.curve else _sphere(count, problem)
    names = [f"f{n + 1}" for n in range(count)]
    return KnownFront(
        objectives=names,
        goals=["min"] * count,
        points=points.tolist(),
        unconstrained=_arc(np.linspace(0, np.pi / 2, 501)).tolist() if problem.constraints else None,
        reference=dict.fromkeys(names, problem.reference),
        hypervolume=volume,
        known="true",
    )


def _curve_front(curve: Callable[[Floats], Floats], reference: float) -> tuple[Floats, float]:
    points = curve(np.linspace(0, 1, CURVE_STEPS + 1))
    front = on_front(points)
    padded = np.pad(front, 1)
    ends_of_pieces = ~(padded[:-2] & padded[2:])
    shown = front & (ends_of_pieces | (np.arange(len(points)) % CURVE_SHOWN_EVERY == 0))
    return points[shown], hypervolume(points[front], np.full(2, reference)).value


def _sphere(count: int, problem: Problem) -> tuple[Floats, float]:
    divisions = max(n for n in range(1, SPHERE_SHOWN) if math.comb(n + count - 1, n) <= SPHERE_SHOWN)
    rays = get_reference_directions("das-dennis", count, n_partitions=divisions)
    ball = math.pi ** (count / 2) / math.gamma(count / 2 + 1)
    return rays / np.linalg.norm(rays, axis=1, keepdims=True), problem.reference**count - ball / 2**count

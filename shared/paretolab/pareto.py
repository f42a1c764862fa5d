"""Pareto arithmetic. A `loss` is an objective turned so that less is better; arrays are (points, objectives)."""

from collections.abc import Sequence
from typing import NamedTuple

import moocore
import numpy as np
from numpy.typing import NDArray

from paretolab.spec import Objective

type Floats = NDArray[np.float64]
type Bools = NDArray[np.bool_]

MARGIN = 0.1
RAYS = 2**16
# The largest front whose exact hypervolume takes well under a second, by the number of objectives.
EXACT_UP_TO = {1: np.inf, 2: np.inf, 3: np.inf, 4: 10_000, 5: 1_000, 6: 250, 7: 90, 8: 45, 9: 30}
EXACT_ALWAYS = 18


class Volume(NamedTuple):
    value: float
    approximate: bool


def _signs(objectives: Sequence[Objective]) -> Floats:
    return np.array([-1.0 if objective.goal == "max" else 1.0 for objective in objectives])


def losses(objectives: Sequence[Objective], values: Floats) -> Floats:
    """Objective values in lab units as losses: a target's is the distance from it."""
    turned: Floats = values * _signs(objectives)
    for column, objective in enumerate(objectives):
        if objective.target is not None:
            turned[..., column] = np.abs(values[..., column] - objective.target)
    return turned


def reference(objectives: Sequence[Objective], usable: Floats) -> Floats:
    """The reference point as a loss: each threshold, else the worst of the `usable` losses, worsened by a margin.

    NaN losses are skipped. An objective with no threshold and no loss gets NaN.
    """
    thresholds = np.array([objective.threshold for objective in objectives], dtype=float) * _signs(objectives)
    worst, best = np.fmax.reduce(usable, axis=0, initial=np.nan), np.fmin.reduce(usable, axis=0, initial=np.nan)
    span = np.where(worst > best, worst - best, np.where(worst != 0, np.abs(worst), 1.0))
    return np.asarray(np.where(np.isnan(thresholds), worst + MARGIN * span, thresholds))


def reference_in_lab_units(objectives: Sequence[Objective], point: Floats) -> dict[str, float | None]:
    values = (point * _signs(objectives) + 0.0).tolist()
    return {one.name: None if np.isnan(value) else value for one, value in zip(objectives, values, strict=True)}


def on_front(points: Floats, point: Floats | None = None) -> Bools:
    """Which losses nothing beats, among those that are no worse than the reference `point`. Ties all count."""
    front = np.ones(len(points), dtype=bool) if point is None else np.asarray((points <= point).all(axis=1))
    if front.any():
        front[front] = moocore.is_nondominated(points[front], keep_weakly=True)
    return front


def is_exact(count: int, objectives: int) -> bool:
    """Whether the hypervolume of a front of this size is computed exactly."""
    return count <= EXACT_UP_TO.get(objectives, EXACT_ALWAYS)


def hypervolume(points: Floats, point: Floats) -> Volume:
    """The volume between losses and the reference `point`: exact where that is quick, else estimated along rays."""
    inside = points[(points < point).all(axis=1)]
    if not len(inside):
        return Volume(0.0, False)
    front = inside[moocore.is_nondominated(inside)]
    # Powers of two scale without rounding, and keep many objectives of very different sizes in range.
    exponents = np.frexp(point - front.min(axis=0))[1]
    scaled, origin = np.ldexp(front - point, -exponents), np.zeros(len(point))
    exact = is_exact(*front.shape)
    if exact:
        volume = moocore.hypervolume(scaled, ref=origin)
    else:
        volume = moocore.hv_approx(scaled, ref=origin, nsamples=int(np.clip(2e8 / front.size, 1024, RAYS)))
    with np.errstate(over="ignore"):
        return Volume(float(min(np.ldexp(volume, exponents.sum()), np.finfo(float).max)), not exact)

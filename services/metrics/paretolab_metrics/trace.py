"""The hypervolume after each experiment. Points are losses, (points, objectives)."""

from bisect import bisect_left

import moocore
import numpy as np

from paretolab import pareto
from paretolab.pareto import Bools, Floats

# The most improving points whose every prefix can be measured exactly in a fraction of a second.
EXACT_STEPS = {3: 1_000, 4: 400, 5: 150, 6: 70, 7: 45, 8: 28, 9: 20}
EXACT_ALWAYS = 14
RAYS = (256, 2**15)
RAY_WORK = 6e7
BLOCK = 2**18


def hypervolume_trace(points: Floats, counts: Bools, reference: Floats) -> tuple[Floats, pareto.Volume, bool]:
    """The trace over the points that count, its last value, and whether the steps on the way are estimates."""
    trace = np.zeros(len(points))
    steps = np.flatnonzero(counts & (points < reference).all(axis=1))
    if not len(steps):
        return trace, pareto.Volume(0.0, False), False
    # With time as one more objective, what survives is what nothing earlier had beaten.
    steps = steps[moocore.is_nondominated(np.column_stack([points[steps], steps]))]
    # In the order of `/front`, so that even an estimate is the same number.
    final = pareto.hypervolume(points[steps[np.argsort(points[steps, 0], kind="stable")]], reference)
    room = reference - points[steps]
    room /= room.max(axis=0)
    width = points.shape[1]
    exact = width <= 2 or len(steps) <= EXACT_STEPS.get(width, EXACT_ALWAYS)
    if width <= 2:
        volumes = room[:, 0] if width == 1 else _staircase(room)
    elif exact:
        volumes = np.array([moocore.hypervolume(-room[: end + 1], ref=np.zeros(width)) for end in range(len(room))])
    else:
        volumes = _along_rays(room)
    trace[steps] = volumes / (volumes.max() or 1) * final.value
    trace[steps[-1]] = final.value
    return np.maximum.accumulate(trace), final, not exact


def _staircase(room: Floats) -> Floats:
    """The area of the union of the first boxes from the origin. No box lies inside an earlier one."""
    xs, ys = [0.0, np.inf], [np.inf, 0.0]
    gains = []
    for x, y in room.tolist():
        end = start = bisect_left(xs, x, 1)
        gain = (x - xs[start - 1]) * (y - ys[start])
        while ys[start - 1] <= y:
            start -= 1
            gain += (xs[start] - xs[start - 1]) * (y - ys[start])
        xs[start:end], ys[start:end] = [x], [y]
        gains.append(max(gain, 0.0))
    return np.cumsum(gains)


def _along_rays(room: Floats) -> Floats:
    """In proportion to the volumes: the mean over directions of how far the boxes reach, to the power of the width."""
    count, width = room.shape
    rays = int(np.clip(RAY_WORK / room.size, *RAYS))
    directions = np.abs(np.random.default_rng(0).normal(size=(width, rays)))
    slowness = (np.linalg.norm(directions, axis=0) / directions).astype(np.float32)
    reached, volumes = np.zeros(rays, dtype=np.float32), []
    for block in np.array_split(room.astype(np.float32), min(count, count * rays // BLOCK + 1)):
        reach = block[:, :1] * slowness[0]
        for column in range(1, width):
            np.minimum(reach, block[:, column, None] * slowness[column], out=reach)
        reach[0] = np.maximum(reach[0], reached)
        reach = np.maximum.accumulate(reach, axis=0)
        reached = reach[-1]
        volumes.append((reach**width).mean(axis=1, dtype=float))
    return np.concatenate(volumes)

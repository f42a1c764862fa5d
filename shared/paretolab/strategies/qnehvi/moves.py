"""Where to look next, from points that are known to be good. Everything is in unit coordinates."""

import numpy as np

from paretolab.pareto import Bools, Floats
from paretolab.space import Batch

SUITORS = 6
"""A mate is the nearest of so many, since the way between neighbours on a front stays near that front."""
REDRAWN = 0.12
"""The share of children whose mutations land anywhere in the range, often on its ends."""
PROBED = 32
"""The most parameters that one round of probes moves."""
FIRST_STEP = 0.03
REACH = 4.0
"""The longest move, in steps."""
STRIDES = np.array([0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.5])


def breed(parents: Floats, mates: Floats, batch: Batch, categorical: Bools, rng: np.random.Generator) -> Floats:
    """One child of each parent."""
    count, size = parents.shape
    suitors = mates[rng.integers(len(mates), size=(SUITORS, count))]
    distance = np.square(suitors - parents).sum(axis=2)
    nearest = suitors[np.where(distance > 0, distance, np.inf).argmin(axis=0), np.arange(count)]
    first, second = suitors[0], suitors[-1]
    kind, share, rate, length, boldness = rng.random((5, count, 1))
    toward = np.where(kind < 0.3, (nearest - parents) * (1.5 * share - 0.5), share * (first - second) / 2)
    children = parents + np.where(categorical | (kind > 0.5), 0, toward)
    crossed = (kind > 0.85) & (rng.random((count, size)) < share)
    children = np.where(crossed, first, children)

    redrawn = boldness > 1 - REDRAWN
    lots = np.where(batch.free, rng.random((count, size)), np.inf)
    mutated = (lots < rate ** np.where(redrawn, 1.5, 3)) | (lots == lots.min(axis=1, keepdims=True))
    # Half of the children that moved along the front are left there.
    mutated &= (kind > 0.5) | (boldness > 0.5)
    # A small step leaves a category or a coarse grid where it was.
    steps = np.where(batch.smooth, 0.7 * 10 ** (-2.5 * length), 0.7 * 10**-length) * rng.normal(size=(count, size))
    anywhere = rng.random((count, size))
    mutants = np.where(redrawn, 1.6 * anywhere - 0.3, children + steps)
    return np.where(mutated, np.where(categorical, anywhere, mutants), children).clip(0, 1)


class Climb:
    """Newton's method along each axis. It needs only scores, so its points can be repaired like any others."""

    def __init__(self, smooth: Bools, rng: np.random.Generator) -> None:
        self.smooth, self.rng = np.flatnonzero(smooth), rng
        self.step = np.full(len(smooth), FIRST_STEP)

    def probes(self, centre: Floats) -> Floats:
        """The centre, then a step down each axis, then a step up each."""
        self.centre, self.axes = centre, self.rng.permutation(self.smooth)[:PROBED]
        steps = np.diag(self.step)[self.axes]
        return np.vstack([centre, centre - steps, centre + steps]).clip(0, 1)

    def moves(self, scores: Floats) -> Floats:
        """Points along the way uphill, from the scores of the probes."""
        at, step = self.centre[self.axes], self.step[self.axes]
        down, up = np.minimum(at, step), np.minimum(1 - at, step)
        below, above = np.split(scores[1:], 2)
        with np.errstate(all="ignore"):
            behind, ahead = (scores[0] - below) / down, (above - scores[0]) / up
            behind, ahead = np.where(down > 1e-9, behind, ahead), np.where(up > 1e-9, ahead, behind)
            slope = (behind * up + ahead * down) / (up + down)
            move = np.nan_to_num(slope / np.maximum(2 * (behind - ahead) / (up + down), np.abs(slope) / REACH / step))
        self.step[self.axes] = np.clip(np.abs(move), step / 3, 0.2)
        way = np.zeros_like(self.centre)
        way[self.axes] = move
        points: Floats = self.centre + np.outer(STRIDES, way)
        return points.clip(0, 1)

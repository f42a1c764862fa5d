"""Where to look next, from points that are known to be good. Everything is in unit coordinates."""

import numpy as np

from paretolab.engine_settings import EngineSettings
from paretolab.pareto import Bools, Floats
from paretolab.space import Batch


def breed(parents: Floats, mates: Floats, batch: Batch, settings: EngineSettings, rng: np.random.Generator) -> Floats:
    """One child of each parent."""
    (count, size), categorical = parents.shape, batch.space.categorical
    options = mates[rng.integers(len(mates), size=(settings.mates, count))]
    distance = np.square(options - parents).sum(axis=2)
    nearest = options[np.where(distance > 0, distance, np.inf).argmin(axis=0), np.arange(count)]
    first, second = options[0], options[-1]
    kind, share, rate, length, boldness = rng.random((5, count, 1))
    toward = np.where(
        kind < settings.blend_share, (nearest - parents) * (1.5 * share - 0.5), share * (first - second) / 2
    )
    children = parents + np.where(categorical | (kind > settings.move_share), 0, toward)
    crossed = (kind > settings.uncrossed_share) & (rng.random((count, size)) < share)
    children = np.where(crossed, first, children)

    redrawn = boldness > 1 - settings.redrawn_share
    lots = np.where(batch.free, rng.random((count, size)), np.inf)
    mutated = (lots < rate ** np.where(redrawn, 1.5, 3)) | (lots == lots.min(axis=1, keepdims=True))
    # Half of the children that moved along the front are left there.
    mutated &= (kind > settings.move_share) | (boldness > 0.5)
    # A small step leaves a category or a coarse grid where it was.
    decades = np.where(batch.smooth, settings.mutation_decades, 1)
    steps = settings.largest_mutation * 10 ** (-decades * length) * rng.normal(size=(count, size))
    anywhere = rng.random((count, size))
    mutants = np.where(redrawn, 1.6 * anywhere - 0.3, children + steps)
    return np.where(mutated, np.where(categorical, anywhere, mutants), children).clip(0, 1)


class Climb:
    """Newton's method along each axis. It needs only scores, so its points can be repaired like any others."""

    def __init__(self, smooth: Bools, settings: EngineSettings, rng: np.random.Generator) -> None:
        self.smooth, self.settings, self.rng = np.flatnonzero(smooth), settings, rng
        self.step = np.full(len(smooth), settings.first_difference)

    def probes(self, centre: Floats) -> Floats:
        """The centre, then a step down each axis, then a step up each."""
        self.centre, self.axes = centre, self.rng.permutation(self.smooth)[: self.settings.climbed_axes]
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
            curvature = np.maximum(
                2 * (behind - ahead) / (up + down), np.abs(slope) / self.settings.longest_climb / step
            )
            move = np.nan_to_num(slope / curvature)
        self.step[self.axes] = np.clip(np.abs(move), step / 3, self.settings.largest_difference)
        way = np.zeros_like(self.centre)
        way[self.axes] = move
        points: Floats = self.centre + np.outer(self.settings.climb_strides, way)
        return points.clip(0, 1)

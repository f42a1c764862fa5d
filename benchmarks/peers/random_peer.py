"""Random choice: among a pool's untried rows, or among the points of the box that meet the constraints."""

import numpy as np

from benchmarks.peers.box import Box, Suggest, Told
from paretolab.pareto import Floats


def build(box: Box, seed: int, batch: int) -> Suggest:
    rng = np.random.default_rng(seed)
    shuffled: list[Floats] = []

    def from_pool(told: Told) -> Floats:
        if not shuffled:
            shuffled.append(rng.permutation(box.untried(told.points)))
        points, shuffled[0] = np.split(shuffled[0], [batch])
        return points

    def from_box(_: Told) -> Floats:
        points = np.empty((0, len(box.levels)))
        while len(points) < batch:
            columns = [
                rng.uniform(low, high, batch) if levels is None else rng.choice(levels, batch)
                for low, high, levels in zip(box.low, box.high, box.levels, strict=True)
            ]
            drawn = box.project(np.column_stack(columns))
            points = np.vstack([points, drawn[(box.excess(drawn) <= 0).all(axis=1)]])
        return points[:batch]

    return from_box if box.pool is None else from_pool

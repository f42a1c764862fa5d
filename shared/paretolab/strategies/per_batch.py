"""A parameter with one value for each batch gets few tries, so its first ones are spread on purpose."""

import numpy as np

from paretolab.engine_settings import EngineSettings
from paretolab.pareto import Floats
from paretolab.space import Batch

CANDIDATES = 256


def try_new_level(batch: Batch, tried: Floats, settings: EngineSettings, rng: np.random.Generator) -> None:
    """Settle each per-batch parameter that has had too few levels far from those, if the request allows one."""
    if not batch.shared.any() or not len(tried):
        return
    space = batch.space
    unit, wanting = space.encode(tried), {}
    for column in np.flatnonzero(batch.shared).tolist():
        axis = space.axes[column]
        listed = space.spec.parameters[column].values or axis.count <= settings.first_levels
        apart = 0.5 / axis.count if listed else settings.level_distance
        seen = np.unique(unit[~np.isnan(tried[:, column]), column])
        if _count_levels(seen, apart) < min(settings.first_levels, axis.count):
            wanting[column] = seen, apart
    if not wanting:
        return
    candidates = batch.sample(CANDIDATES, rng)
    unit, novelty = space.encode(candidates), np.zeros(candidates.shape)
    for column, (seen, apart) in wanting.items():
        distance = np.abs(unit[:, column, None] - seen).min(axis=1, initial=1.0)
        novelty[:, column] = np.where((distance >= apart) & ~np.isnan(candidates[:, column]), 1 + distance, 0)
    order = np.argsort(-novelty.sum(axis=1), kind="stable")[: novelty.any(axis=1).sum()]
    if len(order):
        batch.settle_with_room(np.where(novelty > 0, candidates, np.nan)[order], rng)


def _count_levels(rising: Floats, apart: float) -> int:
    count, last = 0, -np.inf
    for value in rising.tolist():
        if value - last >= apart:
            count, last = count + 1, value
    return count

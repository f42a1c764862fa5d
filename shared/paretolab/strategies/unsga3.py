"""U-NSGA-III, with a population that is rebuilt from the whole record for each batch."""

import numpy as np

from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.base import Proposal, Task
lazy from paretolab.strategies.genetics import Breeder

# A batch of one or two still needs parents to cross.
SMALLEST_POPULATION = 8
MATINGS = 12


def unsga3(task: Task, batch: Batch) -> Proposal:
    """The population is as large as the batch. It keeps no state, and adds nothing if there are no results."""
    if not len(task.observations):
        return Proposal({})
    rng = np.random.default_rng(task.seed)
    size = max(batch.count, SMALLEST_POPULATION)
    breeder = Breeder(*_individuals(task.observations), size, rng)
    levels = np.array([axis.count for axis in batch.space.axes])
    for mating in range(MATINGS):
        unit = breeder.offspring(size)
        # Small mutations never leave a category or a coarse step. Fresh draws do, the more so as matings repeat points.
        chance = (
            np.where(batch.space.categorical | (levels <= 8), 0.5 / len(levels), 0.0) + max(mating - 1, 0) / MATINGS / 2
        )
        unit = np.where(rng.random(unit.shape) < chance, rng.random(unit.shape), unit)
        if batch.shared.any():
            values, good = batch.repair(unit)
            batch.settle_with_room(values[good], rng)
        values, good = batch.repair(unit)
        for row in values[good]:
            batch.add(row)
        if not batch.missing:
            break
    return Proposal({})


def _individuals(observations: Observations) -> tuple[Floats, Floats, Floats]:
    """Each recipe once, with its replicates averaged: unit coordinates, losses, and violation (0 if feasible)."""
    unit = observations.space.encode(observations.values)
    first, recipe = np.unique(observations.recipes, return_inverse=True)

    def averaged(table: Floats) -> Floats:
        known, means = ~np.isnan(table), np.empty((len(first), table.shape[1]))
        with np.errstate(invalid="ignore"):
            for j, column in enumerate(np.where(known, table, 0.0).T):
                means[:, j] = np.bincount(recipe, column) / np.bincount(recipe, known[:, j])
        return means

    losses, excess = averaged(observations.losses), averaged(observations.violations)
    losses = losses[:, ~np.isnan(losses).all(axis=0)] if not np.isnan(losses).all() else np.zeros((len(first), 1))
    best, worst = np.nanmin(losses, axis=0), np.nanmax(losses, axis=0)
    # What was not measured counts as the worst seen.
    losses = np.nan_to_num((losses - best) / np.where(worst > best, worst - best, 1.0), nan=1.0)
    largest = np.fmax.reduce(np.abs(excess), axis=0, initial=1e-300)
    violation = np.nan_to_num(np.maximum(excess, 0) / largest, nan=1.0).sum(axis=1)
    failed = averaged(observations.failed[:, None].astype(float))[:, 0] >= 0.5
    violation += (excess.shape[1] + 1) * (~observations.admissible[first] + 2.0 * failed)
    return np.clip(unit[first], 0, 1), losses, violation

"""Find the best next point by evolving valid candidates, with the acquisition as their fitness."""

from collections.abc import Callable

import numpy as np

from paretolab.pareto import Floats
from paretolab_optimiser.space import Batch
from paretolab_optimiser.strategies.qnehvi.acquisition import Acquisition

SAMPLED = 128
FIRST_BROOD = 384
BROOD = 96
FIRST_GENERATIONS = 8
GENERATIONS = 5
THOROUGH_PICKS = 16
"""Later picks get one generation each: by then the candidates are well evolved."""
PARENTS = 32
LEADERS = 48
KEPT = 2048
WHOLE_POOL = 4096
"""A lab's pool of up to this many candidates is scored in full."""


def breed(parents: Floats, mates: Floats, batch: Batch, categorical: np.ndarray, rng: np.random.Generator) -> Floats:
    """One child of each parent, in unit coordinates."""
    count, size = parents.shape
    first, second = mates[rng.integers(len(mates), size=(2, count))]
    kind, share, rate, length = rng.random((4, count, 1))
    toward = np.where(kind < 0.25, first - parents, np.where(kind < 0.5, (first - second) / 2, 0))
    children = parents + np.where(categorical, 0, share * toward)
    crossed = (kind > 0.85) & (rng.random((count, size)) < share)
    children = np.where(crossed, first, children)

    lots = np.where(batch.free, rng.random((count, size)), np.inf)
    mutated = (lots < rate**2) | (lots == lots.min(axis=1, keepdims=True))
    # A small step leaves a category or a coarse grid where it was.
    steps = np.where(batch.smooth, 0.7 * 10 ** (-2.5 * length), 0.7 * 10**-length) * rng.normal(size=(count, size))
    mutants = np.where(categorical, rng.random((count, size)), children + steps)
    return np.where(mutated, mutants, children).clip(0, 1)


class Search:
    """Candidates with their scores. A score only falls as picks are taken, so only the leaders' are kept fresh."""

    def __init__(self, acquisition: Acquisition, batch: Batch, rng: np.random.Generator, seeds: Floats) -> None:
        self.acquisition, self.batch, self.rng = acquisition, batch, rng
        self.space = batch.space
        self.categorical = np.array([parameter.type == "categorical" for parameter in self.space.spec.parameters])
        self.values = np.empty((0, len(self.categorical)))
        self.scores = np.empty(0)
        self.fresh = np.empty(0, dtype=bool)
        self.seen: set[int] = set()
        self.complete = batch.pool is not None and len(batch.pool) <= WHOLE_POOL
        if batch.pool is not None and self.complete:
            self._admit(batch.pool)
        else:
            self._admit(batch.sample(SAMPLED if batch.pool is None else WHOLE_POOL, rng))
        self.elite = self.space.encode(seeds if len(seeds) else self.values).clip(0, 1)
        if len(self.elite) and not self.complete:
            parents = self.elite[rng.integers(len(self.elite), size=FIRST_BROOD)]
            self._offer(np.vstack([self.elite, breed(parents, self.elite, batch, self.categorical, rng)]))
        self.evolve(FIRST_GENERATIONS)
        if len(self.scores) and acquisition.lower_the_bar(self.best):
            self.scores = acquisition.score(self.values)
            self.evolve(FIRST_GENERATIONS)

    def _admit(self, values: Floats) -> None:
        new = []
        for row, point in enumerate(values):
            if (key := hash(point.tobytes())) not in self.seen:
                self.seen.add(key)
                new.append(row)
        self.values = np.vstack([self.values, values[new]])
        self.scores = np.concatenate([self.scores, self.acquisition.score(values[new])])
        self.fresh = np.concatenate([self.fresh, np.ones(len(new), dtype=bool)])

    def _offer(self, unit: Floats) -> None:
        values, ok = self.batch.repair(unit)
        self._admit(values[ok])

    def _keep(self, rows: np.ndarray) -> None:
        self.values, self.scores, self.fresh = self.values[rows], self.scores[rows], self.fresh[rows]

    def leaders(self, count: int) -> np.ndarray:
        return np.argsort(-self.scores, kind="stable")[:count]

    @property
    def best(self) -> Floats:
        point: Floats = self.values[self.scores.argmax()]
        return point

    def refresh(self) -> None:
        """Rescore leaders until the best score is fresh."""
        count = LEADERS
        while len(self.scores) and not self.fresh[self.scores.argmax()]:
            stale = self.leaders(count)
            stale = stale[~self.fresh[stale]]
            self.scores[stale], self.fresh[stale] = self.acquisition.score(self.values[stale]), True
            count *= 2

    def evolve(self, generations: int) -> None:
        for _ in range(0 if self.complete or not len(self.values) else generations):
            leaders = self.space.encode(self.values[self.leaders(PARENTS)])
            elite = self.elite[self.rng.integers(len(self.elite), size=PARENTS)]
            favoured = (self.rng.random(BROOD - BROOD // 4) ** 2 * len(leaders)).astype(int)
            parents = np.vstack([leaders[favoured], elite[self.rng.integers(PARENTS, size=BROOD // 4)]])
            self._offer(breed(parents, np.vstack([leaders, elite]), self.batch, self.categorical, self.rng))

    def pick(self, as_run: Callable[[Floats], Floats]) -> bool:
        """Add the best candidate that the batch admits, in the form that `as_run` gives it. False if there is none."""
        self.refresh()
        self.evolve(GENERATIONS if len(self.batch.values) < THOROUGH_PICKS else 1)
        while len(self.scores) or self._restock():
            self.refresh()
            point = self.best
            self._keep(self.leaders(WHOLE_POOL if self.complete else KEPT)[1:])
            if self.batch.add(as_run(point)):
                if self.batch.missing:
                    self.acquisition.take(point[None])
                    self.fresh[:] = False
                return True
            self._keep(np.flatnonzero(self.batch.admits(self.values)))
        return False

    def _restock(self) -> bool:
        self.seen.clear()
        values = self.batch.sample(SAMPLED, self.rng)
        self._admit(values[self.batch.admits(values)])
        return len(self.scores) > 0

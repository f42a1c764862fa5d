"""Find the best next point by evolving valid candidates, with the acquisition as their fitness."""

from collections.abc import Callable

import numpy as np

from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.qnehvi.acquisition import Acquisition
from paretolab.strategies.qnehvi.moves import Climb, breed

SAMPLED = 128
FIRST_BROOD = 384
BROOD = 48
PASSES = 5
"""The most for one pick. A pass is two generations, and a step of the climb."""
STALLED = 0.02
"""A pick needs no further pass once the last one raised the best log score by less than this."""
THOROUGH_PICKS = 16
"""Later picks get one pass each: by then the candidates are well evolved."""
FIRST_PASSES = 2
BLURS = (0.1, 0.03, 0.01)
"""Limits are first blurred by these, a pass each, or a feasible region far from the known ones would never be found."""
PARENTS = 32
LEADERS = 64
KEPT = 2048
WHOLE_POOL = 4096
"""A lab's pool of up to this many candidates is scored in full."""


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
        blurs = [*BLURS, 0.0] if self.space.spec.outcome_constraints and not self.complete else [0.0]
        acquisition.safety.blur = blurs[0]
        if batch.pool is not None and self.complete:
            self._admit(batch.pool)
        else:
            self._admit(batch.sample(SAMPLED if batch.pool is None else WHOLE_POOL, rng))
        self.elite = self.space.encode(seeds if len(seeds) else self.values).clip(0, 1)
        if len(self.elite) and not self.complete:
            parents = self.elite[rng.integers(len(self.elite), size=FIRST_BROOD)]
            self._offer(np.vstack([self.elite, breed(parents, self.elite, batch, self.categorical, rng)]))
        for blur in blurs[1:]:
            self.evolve(1)
            acquisition.safety.blur = blur
            rows = self.leaders(3 * LEADERS if blur else len(self.scores))
            self.scores[rows] = acquisition.score(self.values[rows])
        self.evolve(FIRST_PASSES)
        if len(self.scores) and acquisition.lower_the_bar(self.best):
            self.scores = acquisition.score(self.values)
            self.evolve(PASSES)

    def _admit(self, values: Floats) -> Floats:
        """Gives every point's score, and keeps those points that are new."""
        scores, new = self.acquisition.score(values), []
        for row, point in enumerate(values):
            if (key := hash(point.tobytes())) not in self.seen:
                self.seen.add(key)
                new.append(row)
        self.values = np.vstack([self.values, values[new]])
        self.scores = np.concatenate([self.scores, scores[new]])
        self.fresh = np.concatenate([self.fresh, np.ones(len(new), dtype=bool)])
        return scores

    def _offer(self, unit: Floats) -> Floats:
        """The scores of the nearest valid points: NaN where there is none."""
        values, ok = self.batch.repair(unit)
        scores = np.full(len(unit), np.nan)
        scores[ok] = self._admit(values[ok])
        return scores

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

    def _parents(self) -> Floats:
        return self.space.encode(self.values[self.leaders(PARENTS)])

    def _brood(self, leaders: Floats) -> Floats:
        """Mostly children of the leaders. The rest are the elite's, and keep the whole front in view."""
        elite = self.elite[self.rng.integers(len(self.elite), size=PARENTS)]
        favoured = (self.rng.random(BROOD - BROOD // 3) ** 2 * len(leaders)).astype(int)
        parents = np.vstack([leaders[favoured], elite[: BROOD // 3]])
        return breed(parents, np.vstack([leaders, elite]), self.batch, self.categorical, self.rng)

    def evolve(self, passes: int) -> None:
        climb = Climb(self.batch.smooth, self.rng)
        for _ in range(0 if self.complete or not len(self.values) else passes):
            before, leaders = self.scores.max(), self._parents()
            probed = self._offer(np.vstack([self._brood(leaders), climb.probes(leaders[0])]))[BROOD:]
            self._offer(np.vstack([self._brood(self._parents()), climb.moves(probed)]))
            if self.scores.max() < before + STALLED:
                return

    def pick(self, as_run: Callable[[Floats], Floats]) -> bool:
        """Add the best candidate that the batch admits, in the form that `as_run` gives it. False if there is none."""
        self.refresh()
        self.evolve(PASSES if len(self.batch.values) < THOROUGH_PICKS else 1)
        while len(self.scores) or self._restock():
            self.refresh()
            point = self.best
            self._keep(self.leaders(WHOLE_POOL if self.complete else KEPT)[1:])
            if self.batch.add(as_run(point)):
                if self.batch.missing:
                    self.acquisition.take(point[None])
                    self.elite = np.vstack([self.elite, self.space.encode(point[None])])
                    self.fresh[:] = False
                return True
            self._keep(np.flatnonzero(self.batch.admits(self.values)))
        return False

    def _restock(self) -> bool:
        self.seen.clear()
        values = self.batch.sample(SAMPLED, self.rng)
        self._admit(values[self.batch.admits(values)])
        return len(self.scores) > 0

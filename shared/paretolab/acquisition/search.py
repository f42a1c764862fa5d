"""Find the best next point by evolving valid candidates, with the acquisition as their fitness."""

from collections.abc import Callable

import numpy as np

from paretolab.acquisition.hypervolume import HypervolumeGain
from paretolab.acquisition.moves import Climb, breed
from paretolab.pareto import Floats
from paretolab.space import Batch


class Search:
    """Candidates with their scores. A score only falls as picks are taken, so only the leaders' are kept fresh."""

    def __init__(self, gain: HypervolumeGain, batch: Batch, seeds: Floats) -> None:
        self.gain, self.batch, self.space = gain, batch, batch.space
        self.rng, self.settings = rng, settings = gain.rng, gain.settings
        self.values = np.empty((0, len(self.space.axes)))
        self.scores = np.empty(0)
        self.fresh = np.empty(0, dtype=bool)
        self.seen: set[int] = set()
        self.complete = batch.pool is not None and len(batch.pool) <= settings.whole_pool
        # Without the blur, a thin feasible region far from the known ones would never be found.
        blurs = (
            [*settings.constraint_blurs, 0.0] if self.space.spec.outcome_constraints and not self.complete else [0.0]
        )
        gain.feasibility.blur = blurs[0]
        if batch.pool is not None and self.complete:
            self.values, self.scores = batch.pool, gain.score(batch.pool)
            self.fresh = np.ones(len(self.scores), dtype=bool)
        else:
            self._admit(batch.sample(settings.random_candidates if batch.pool is None else settings.whole_pool, rng))
        self.elite = self.space.encode(seeds if len(seeds) else self.values).clip(0, 1)
        if len(self.elite) and not self.complete:
            parents = self.elite[rng.integers(len(self.elite), size=settings.first_children)]
            self._offer(np.vstack([self.elite, breed(parents, self.elite, batch, settings, rng)]))
        for blur in blurs[1:]:
            self.evolve(1)
            gain.feasibility.blur = blur
            rows = self.leaders(3 * settings.rescored if blur else len(self.scores))
            self.scores[rows] = gain.score(self.values[rows])
        self.evolve(settings.first_passes)
        if len(self.scores) and gain.forget_front_if_it_beats(self.best):
            self.scores = gain.score(self.values)
            self.evolve(settings.passes)

    def _admit(self, values: Floats) -> Floats:
        """Gives every point's score, and keeps those points that are new."""
        scores, new = self.gain.score(values), []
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
        count = self.settings.rescored
        while len(self.scores) and not self.fresh[self.scores.argmax()]:
            stale = self.leaders(count)
            stale = stale[~self.fresh[stale]]
            self.scores[stale], self.fresh[stale] = self.gain.score(self.values[stale]), True
            count *= 2

    def _parents(self) -> Floats:
        return self.space.encode(self.values[self.leaders(self.settings.parents)])

    def _children(self, leaders: Floats) -> Floats:
        """Mostly children of the leaders. The rest are the elite's, and keep the whole front in view."""
        elite = self.elite[self.rng.integers(len(self.elite), size=self.settings.parents)]
        third = self.settings.children // 3
        favoured = (self.rng.random(self.settings.children - third) ** 2 * len(leaders)).astype(int)
        parents = np.vstack([leaders[favoured], elite[:third]])
        return breed(parents, np.vstack([leaders, elite]), self.batch, self.settings, self.rng)

    def evolve(self, passes: int) -> None:
        climb = Climb(self.batch.smooth, self.settings, self.rng)
        for _ in range(0 if self.complete or not len(self.values) else passes):
            before, leaders = self.scores.max(), self._parents()
            differences = self._offer(np.vstack([self._children(leaders), climb.probes(leaders[0])]))[
                self.settings.children :
            ]
            self._offer(np.vstack([self._children(self._parents()), climb.moves(differences)]))
            if self.scores.max() < before + self.settings.stall:
                return

    def pick(self, as_run: Callable[[Floats], Floats]) -> bool:
        """Add the best candidate that the batch admits, in the form that `as_run` gives it. False if there is none."""
        self.refresh()
        self.evolve(self.settings.passes if len(self.batch.values) < self.settings.thorough_picks else 1)
        while len(self.scores) or self._resample():
            self.refresh()
            point = self.best
            self._keep(self.leaders(self.settings.whole_pool if self.complete else self.settings.kept_candidates)[1:])
            if self.batch.add(as_run(point)):
                if self.batch.missing:
                    self.gain.take(point[None])
                    self.elite = np.vstack([self.elite, self.space.encode(point[None])])
                    self.fresh[:] = False
                return True
            self._keep(np.flatnonzero(self.batch.admits(self.values)))
        return False

    def _resample(self) -> bool:
        self.seen.clear()
        values = self.batch.sample(self.settings.random_candidates, self.rng)
        self._admit(values[self.batch.admits(values)])
        return len(self.scores) > 0

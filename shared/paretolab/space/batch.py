"""The batch under construction. Every point of every strategy gets in through `Batch.add`."""

import copy
from dataclasses import replace

import numpy as np

from paretolab.checkpoints import checkpoint
from paretolab.pareto import Bools, Floats
from paretolab.space.batch_totals import BatchTotals
from paretolab.space.duplicates import RecipeSet
from paretolab.space.fidelity_levels import FidelityLevels
from paretolab.space.pool import Pool, allowed
from paretolab.space.prices import Funds
from paretolab.space.region import Region
from paretolab.space.request import assumption, pinned, region_for
from paretolab.space.rules import Rule
from paretolab.space.search import require_a_point, valid_points
from paretolab.space.space import Space
from paretolab.space.spread import Spreader
from paretolab.wire import Ask, Recipe

LEVELS_TRIED = 12
RATIONED_LEVELS_TRIED = 4
PRICED = 256


class Batch:
    """Its arrays are replaced, never changed, so a shallow copy is a batch of its own.

    A fidelity is held at its target. A strategy that wants a point at another asks for it with `cheaper`.
    """

    def __init__(
        self,
        space: Space,
        ask: Ask,
        taken: Floats,
        pool: Floats | None = None,
        assumed: Recipe | None = None,
        funds: Funds | None = None,
    ) -> None:
        """`taken` may not be suggested again; only rows of `pool` may be; `assumed` fills in contexts."""
        self.space, self.count, self._funds = space, ask.count, funds
        self._whole = Region(space.axes, (), (), ())
        self._region = region_for(space, ask, assumed or {}, pooled=pool is not None)
        if pool is None and (ask.fixed or ask.bounds or ask.constraints):
            require_a_point(self._region)
        contexts = np.where(space.context, self._region.low, np.nan)
        compared = ~np.isnan(self._region.low)
        if pool is not None:
            for column in np.flatnonzero(space.context & (self._region.low < self._region.high)).tolist():
                contexts[column] = assumption(space, column, assumed or {})
            # A candidate with no context of its own is one experiment, under whatever conditions it is run.
            compared = ~(space.context & np.isnan(pool).any(axis=0))
            pool = np.where(np.isnan(pool), contexts, pool)
        self._nothing = self._added = RecipeSet(space, compared)
        self._taken = self._nothing.including(taken)
        self._pool = None if pool is None else Pool(space, pool[~self._taken.has(pool)], self._nothing)
        self._per_batch = np.array([parameter.per_batch for parameter in space.spec.parameters])
        self._totals = BatchTotals([rule for rule in self._region.rules if rule.total])
        self.values: Floats = np.empty((0, len(space.axes)))
        self._fidelities = FidelityLevels.of(space, self._region, pool)
        self._listed = self._pool if self._fidelities else None
        self._narrow(self._fidelities.at_top(self._region) if self._fidelities else self._region)

    def _narrow(self, region: Region) -> None:
        self._region = region
        self.free: Bools = (region.low < region.high) & ~self.space.context
        """Which parameters are still to be chosen."""
        self.smooth: Bools = self.free & region.continuous & (self._pool is None)
        """Which are worth a gradient step."""
        self.shared: Bools = self.free & self._per_batch
        """Which have one value for the batch, not yet settled."""
        if self._pool is not None:
            rows = self._pool.values
            self._pool = Pool(self.space, rows[allowed(self.space, region, rows)], self._nothing)
        self._reserve: Floats | None = None
        self._next: Region | None = None
        self._spreader: Spreader | None = None

    @property
    def missing(self) -> int:
        return self.count - len(self.values)

    @property
    def pool(self) -> Floats | None:
        """The candidates that are open to this request, those already added included."""
        return None if self._pool is None else self._pool.values

    @property
    def rationed(self) -> bool:
        """Whether each point that is added changes what the next may be, through a batch total."""
        return bool(self._totals.totals)

    @property
    def _open(self) -> Region:
        """Where the next point may be: each batch total becomes a cap that leaves room for the points after it."""
        if not self.rationed:
            return self._region
        if self._next is None:
            self._next = self._with(self._totals.rules(self._totals.caps(self.values, self._reserved(), self.count)))
        return self._next

    def _with(self, rules: list[Rule]) -> Region:
        return replace(self._region, rules=[*self._region.point_rules, *rules])

    def _reserved(self) -> Floats:
        """Thrifty points that would complete the batch within its totals."""
        if self._reserve is None:
            rng, wanted = np.random.default_rng(0), 4 * self.missing + 64
            self._reserve = self._totals.thrifty(
                lambda rules, known: self._find(self._with(rules), wanted, rng, known),
                self.values,
                max(self.missing, 1),
            )
        return self._reserve[~self._added.has(self._reserve)]

    def is_new(self, values: Floats) -> Bools:
        """Which points are duplicates of none that is taken or already added."""
        return ~(self._taken.has(values) | self._added.has(values))

    def _is_open(self, candidates: Floats) -> Bools:
        """For rows of the pool."""
        new = ~self._added.has(candidates)
        return new & allowed(self.space, self._open, candidates) if self.rationed else new

    def repair(self, unit: Floats) -> tuple[Floats, Bools]:
        """The nearest valid values, and for which points that gave a valid and new one."""
        if not (unit.min(initial=0) >= 0 and unit.max(initial=1) <= 1):
            unit = np.clip(np.nan_to_num(unit, nan=0.5), 0, 1)
        rough = self._whole.decode(unit)
        if self._pool is not None:
            return self._pool.nearest(self.space.encode(self._region.snap(rough)), self._is_open)
        values, good = self._open.repair(rough)
        return values, good & self.is_new(values)

    def spread(self, unit: Floats) -> tuple[Floats, Bools]:
        """Like `repair`, but points that are even in [0, 1) come out even among the valid ones."""
        if self._pool is not None:
            return self._pool.nearest(self._pool.quantiles(unit), self._is_open)
        self._spreader = self._spreader or Spreader(self._open)
        values, good = self._spreader(unit)
        return values, good & self.is_new(values)

    def sample(self, count: int, rng: np.random.Generator) -> Floats:
        """Valid, new and distinct values at random: `count` of them, or all that are left."""
        reserve = self._reserved() if self.rationed else self.values[:0]
        found = self._find(self._open, count, rng, reserve)
        if len(reserve) and len(found) < count:
            found = self._nothing.distinct(np.vstack([found, reserve[self.admits(reserve)]]))
        return found[:count]

    def _find(self, region: Region, count: int, rng: np.random.Generator, known: Floats) -> Floats:
        found, seen = known[:0], self._nothing.including(known)
        if self._pool is None:
            # With thrifty points known, or the stock spent, more are welcome but not worth a long search.
            quick = len(known) > 0 or (self.rationed and len(self.values) > 0 and self._reserve is not None)
            groups = valid_points(region, count, rng, quick=quick)
        else:
            rows = self._pool.values
            parts = np.array_split(rng.permutation(len(rows)), len(rows) // (2 * count + 4096) + 1)
            groups = (rows[part][allowed(self.space, region, rows[part])] for part in parts)
        for values in groups:
            found = self._nothing.distinct(np.vstack([found, values[self.is_new(values) & ~seen.has(values)]]))
            if len(found) >= count:
                break
        return found[:count]

    def admits(self, values: Floats) -> Bools:
        """The last check, on values as they will be sent, against the batch as it stands."""
        region = self._fidelities.at_any(self._open) if self._fidelities else self._open
        if self._pool is None:
            good = region.holds(values) & self.is_new(values)
        elif self._listed is None:
            good = self._pool.members.has(values) & self._is_open(values)
        else:
            good = self._listed.members.has(values) & allowed(self.space, region, values) & self.is_new(values)
        return good & (self._funds.prices(values) <= self._funds.after(self.values)) if self._funds else good

    def affords(self, values: Floats) -> bool:
        """Whether the cost budget covers all of these points, besides the batch's own."""
        return not self._funds or self._funds.after(np.vstack([self.values, values])) >= 0

    def _priced(self) -> Floats:
        """Where a recipe is sought that the cost budget still covers: always the same, so that all answers agree."""
        return self.sample(PRICED, np.random.default_rng(0)) if self._funds else self.values[:0]

    def lacks_funds(self) -> bool:
        """Whether recipes are left that the cost budget does not cover, and none was found that it does."""
        values = self._priced()
        return len(values) > 0 and not self.admits(values).any()

    def cheaper(self, values_row: Floats, heights: Floats) -> Floats:
        """The point at lower fidelities, as far as the batch admits them. See `FidelityLevels.at_heights`."""
        if not self._fidelities:
            return self.values[:0]
        values = self._fidelities.at_heights(values_row, heights)
        lower: Bools = values[:, self._fidelities.column] != self._fidelities.top
        return values[lower & self.admits(values)]

    def settle(self, values_row: Floats) -> None:
        """Fix the per-batch parameters at this point's values. One that is NaN there stays open."""
        settled = self.shared & ~np.isnan(values_row)
        if settled.any():
            axes = [pinned(values_row[j]) if settled[j] else axis for j, axis in enumerate(self._region.axes)]
            self._narrow(replace(self._region, axes=axes))

    def settle_with_room(self, values: Floats, rng: np.random.Generator) -> None:
        """Settle at the first of these points whose level can fill the batch, or else at the one with most room."""
        _, first = np.unique(np.nan_to_num(values[:, self.shared], nan=np.inf), axis=0, return_index=True)
        best, most = None, 0
        for row in values[np.sort(first)[: RATIONED_LEVELS_TRIED if self.rationed else LEVELS_TRIED]]:
            trial = copy.copy(self)
            trial.settle(row)
            room = len(trial._reserved() if self.rationed else trial.sample(self.missing, rng))
            if room > most:
                best, most = row, room
            if room == self.missing:
                break
        if best is not None:
            self.settle(best)

    def add(self, values_row: Floats) -> bool:
        """Add the point, if there is room and the batch admits it."""
        checkpoint()
        point = values_row[None]
        if not self.missing or not self.admits(point)[0]:
            return False
        self.values, self._added = np.vstack([self.values, point]), self._added.including(point)
        self.settle(values_row)
        if self.rationed:
            self._next = self._spreader = None
        return True

    def fill(self, rng: np.random.Generator) -> None:
        """Add random points until the batch is full, or no more are left."""
        if self.missing and self.shared.any():
            self.settle_with_room(self.sample(256, rng), rng)
        while self.missing:
            if not (sum(map(self.add, self.sample(self.missing, rng))) or sum(map(self.add, self._priced()))):
                return

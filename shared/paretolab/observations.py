"""What a campaign has learned so far, as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import moocore
import numpy as np
from numpy.typing import NDArray

from paretolab import pareto
from paretolab.pareto import Bools, Floats
from paretolab.space import Space
from paretolab.space.duplicates import RecipeSet
from paretolab.space.prices import Prices, prices
from paretolab.spec import Spec

RANKED = 4096


@dataclass(frozen=True)
class Observations:
    """The experiments that teach (completed, partial and infeasible ones), oldest first, in lab units."""

    space: Space
    values: Floats
    """(experiments, parameters), as `Space.values` gives them. They may lie outside the space."""
    readings: Mapping[str, Floats]
    """For each of `spec.measured`, by name. NaN: not measured, held back, or the recipe failed."""
    sd: Mapping[str, Floats]
    """Like `readings`: the standard deviations that the lab gave, else NaN."""
    failed: Bools
    """The recipe itself failed."""
    earlier: Mapping[str, Observations] = frozendict()
    """The campaigns to learn from, by name, in this one's space. They are on no front."""

    @classmethod
    def of_table(
        cls, space: Space, values: Floats, readings: Floats, sd: Floats | float = np.nan, failed: Bools | bool = False
    ) -> Self:
        """From arrays with a column for each of `spec.measured`."""
        names = [outcome.name for outcome in space.spec.measured]
        named = (dict(zip(names, np.broadcast_to(one, readings.shape).T, strict=True)) for one in (readings, sd))
        return cls(space, values, next(named), next(named), np.broadcast_to(failed, len(values)))

    @property
    def spec(self) -> Spec:
        return self.space.spec

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def usable(self) -> Bools:
        """Which experiments have something to learn about the outcomes from."""
        unread = np.isnan(np.array(list(self.readings.values()))).all(axis=0) if self.readings else False
        return np.asarray(~(self.failed | unread))

    @cached_property
    def recipes(self) -> NDArray[np.intp]:
        """For each experiment, the first that has its recipe."""
        return RecipeSet(self.space, np.ones(len(self.space.axes), dtype=bool)).groups(self.values)

    @cached_property
    def objectives(self) -> Floats:
        """(experiments, objectives): measured or computed, NaN where unknown."""
        columns = {**self.readings, **self.space.computed(self.values)}
        values = np.column_stack([columns[objective.name] for objective in self.spec.objectives])
        return np.where(self.usable[:, None], values, np.nan)

    @cached_property
    def losses(self) -> Floats:
        return pareto.losses(self.spec.objectives, self.objectives)

    @cached_property
    def reference(self) -> Floats:
        """The reference point, as a loss. The poor readings of cheap runs do not set it."""
        return pareto.reference(self.spec.objectives, self.losses[self.space.at_target_fidelity(self.values)])

    @cached_property
    def starting(self) -> bool:
        """Whether there are still too few results for a strategy to take over from Sobol points."""
        taught = any(one.usable.any() for one in self.earlier.values())
        return int(self.usable.sum()) < self.spec.results_needed(taught=taught)

    @cached_property
    def prices(self) -> Prices:
        return prices(self.space, self.values, self.readings.get(self.spec.cost_outcome or "", np.empty(0)))

    @cached_property
    def violations(self) -> Floats:
        """(experiments, outcome constraints): how far past its limits each is; 0 or less within them, NaN unknown."""
        constraints = self.spec.outcome_constraints
        readings = np.reshape([self.readings[one.name] for one in constraints], (len(constraints), len(self))).T
        low, high = np.array([[one.min, one.max] for one in constraints], dtype=float).reshape(-1, 2).T
        return np.asarray(np.fmax(low - readings, readings - high))

    @cached_property
    def admissible(self) -> Bools:
        """Which recipes are within the space, with each context at its target."""
        return self.space.contains(self.values) & self.space.on_target(self.values)

    @cached_property
    def feasible(self) -> Bools:
        """Which experiments count for the front."""
        return self.admissible & np.isfinite(self.losses).all(axis=1) & (self.violations <= 0).all(axis=1)

    def ranking(self, rng: np.random.Generator, *, anywhere: bool = False) -> NDArray[np.intp]:
        """The rows from best to worst: feasible ones by Pareto rank, then the others by their violation.

        Those outside the space come last, unless they count `anywhere`.
        """
        losses = self.losses[:, ~np.isnan(self.losses).all(axis=0)]
        counted = self.usable if anywhere else self.admissible & self.usable
        rank, violation = np.full(len(self), np.inf), np.fmax(self.violations, 0)
        violation = (violation / np.maximum(violation.max(axis=0, initial=0), 1e-300)).sum(axis=1)
        rows = np.flatnonzero(counted & np.isfinite(losses).all(axis=1) & (violation == 0))
        if len(rows) and losses.size:
            if losses.shape[1] > 2 and len(rows) > RANKED:
                # Ranking is quadratic here, so keep the rows that come first under some weighting of their places.
                weights = rng.dirichlet(np.full(losses.shape[1], 0.5), 32).T
                weighted = losses[rows].argsort(axis=0).argsort(axis=0) @ weights
                rows = rows[(weighted - weighted.min(axis=0)).min(axis=1).argsort(kind="stable")[:RANKED]]
            rank[rows] = moocore.pareto_rank(losses[rows]) if losses.shape[1] > 1 else losses[rows, 0]
        return np.lexsort((rng.random(len(self)), violation, rank, ~counted))

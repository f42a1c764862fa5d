"""What a campaign has learned so far, as arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paretolab import pareto
from paretolab.pareto import Bools, Floats
from paretolab.space import Space
from paretolab.space.prices import Prices, prices
from paretolab.spec import Spec


@dataclass(frozen=True)
class Observations:
    """The experiments that teach (completed, partial and infeasible ones), oldest first, in lab units."""

    space: Space
    values: Floats
    """(experiments, parameters), as `Space.values` gives them. They may lie outside the space."""
    outcomes: Floats
    """(experiments, `spec.measured`). NaN: not measured, held back, or the recipe failed."""
    sd: Floats
    """Like `outcomes`: the standard deviations that the lab gave, else NaN."""
    failed: Bools
    """The recipe itself failed."""

    @property
    def spec(self) -> Spec:
        return self.space.spec

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def usable(self) -> Bools:
        """Which experiments have something to learn about the outcomes from."""
        return ~self.failed & ((~np.isnan(self.outcomes)).any(axis=1) | (not self.spec.measured))

    @cached_property
    def objectives(self) -> Floats:
        """(experiments, objectives): measured or computed, NaN where unknown."""
        measured = dict(zip((outcome.name for outcome in self.spec.measured), self.outcomes.T, strict=True))
        columns = measured | self.space.computed(self.values)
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
        return int(self.usable.sum()) < max(self.spec.initial_count, 1)

    @cached_property
    def prices(self) -> Prices:
        measured = dict(zip((outcome.name for outcome in self.spec.measured), self.outcomes.T, strict=True))
        return prices(self.space, self.values, measured.get(self.spec.cost_outcome or "", np.empty(0)))

    @cached_property
    def violations(self) -> Floats:
        """(experiments, outcome constraints): how far past its limits each is; 0 or less within them, NaN unknown."""
        constraints = self.spec.outcome_constraints
        readings = self.outcomes[:, self.outcomes.shape[1] - len(constraints) :]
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

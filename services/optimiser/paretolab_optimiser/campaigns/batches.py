"""What a new batch depends on, and how its points become pending experiments."""

import time
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paretolab.errors import Conflict
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Batch, Space
from paretolab.space.prices import Funds
from paretolab.spec import Spec
from paretolab.strategies.base import State
from paretolab.wire import Ask, Estimate, Recipe
from paretolab_optimiser.campaigns import journal
from paretolab_optimiser.campaigns.checking import require_not_archived
from paretolab_optimiser.campaigns.knowledge import TEACHING, Knowledge, applicable
from paretolab_optimiser.campaigns.memory import memory
from paretolab_optimiser.campaigns.pool import candidates_of
from paretolab_optimiser.campaigns.spending import budget_left, cost_spent
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.numbering import count_experiments, last_numbers
from paretolab_optimiser.store.rows import ExperimentRow


def cost_budget_spent(spec: Spec) -> Conflict:
    detail = "what is left of the cost budget covers no further experiment; raise `cost_budget` to go on"
    return Conflict(detail, code="budget_spent", allowed=spec.cost_budget)


def require_active(ledger: Ledger) -> None:
    require_not_archived(ledger)
    if ledger.campaign.status == "paused":
        raise Conflict('the campaign is paused; set its `status` to "active" to go on', code="paused")


def allowance(ledger: Ledger, wanted: int) -> int:
    """How many of the wanted experiments the campaign may start now. Raises where that is none."""
    require_active(ledger)
    left = budget_left(ledger.spec, ledger.experiments.counts()) if ledger.spec.budget else None
    if left is not None and left <= 0:
        raise Conflict("the budget is spent; raise `budget` to go on", code="budget_spent", allowed=ledger.spec.budget)
    count = min(wanted, left or wanted)
    journal.require_room(ledger.campaign.size + count)
    return count


@dataclass(frozen=True)
class Situation:
    """A campaign at one revision, loaded so that a strategy can work on it outside any transaction."""

    space: Space
    revision: int
    known: Knowledge
    pool: Floats | None
    states: dict[str, State]

    @classmethod
    def load(cls, ledger: Ledger, *, with_pool: bool) -> Situation:
        states: dict[str, State] = {row.strategy: dict(row.state) for row in ledger.states.where()}
        pool = memory.pool(ledger) if with_pool else None
        return cls(ledger.space, ledger.campaign.revision, memory.knowledge(ledger), pool, states)

    @cached_property
    def history(self) -> Observations:
        return self.known.history(self.space, self.known.teaching)

    @cached_property
    def funds(self) -> Funds | None:
        budget = self.space.spec.cost_budget
        return Funds(self.history.prices, budget, cost_spent(self.history, self.known)) if budget else None

    @property
    def seed(self) -> int:
        """It depends on nothing but the campaign's record, so a restart changes no suggestion."""
        return int(np.random.SeedSequence([self.space.spec.seed or 0, len(self.known)]).generate_state(1)[0] >> 1)

    @cached_property
    def assumed(self) -> Recipe:
        """For each context: its target, else its latest known value."""
        assumed: Recipe = {}
        for column in np.flatnonzero(self.space.context).tolist():
            parameter, numbers = self.space.spec.parameters[column], self.known.stated[:, column]
            # A category that an edit took away is below 0.
            rows = np.flatnonzero(numbers >= (0 if parameter.type == "categorical" else -np.inf))
            if parameter.target is not None:
                assumed[parameter.name] = parameter.target
            elif len(rows):
                assumed[parameter.name] = self.space.recipes(self.known.stated[rows[-1:]])[0][parameter.name]
        return assumed

    def _values(self, stated: Floats, ask: Ask) -> Floats:
        """A context that was never reported is taken to be this batch's."""
        if self.assumed:
            # Text in place of a number is left for the batch to refuse.
            given = {n: v for n, v in ask.fixed.items() if isinstance(v, str) == isinstance(self.assumed.get(n), str)}
            contexts = self.space.values([{name: given.get(name, value) for name, value in self.assumed.items()}])
            stated = np.where(np.isnan(stated), contexts, stated)
        return applicable(self.space, stated)

    def pending(self, ask: Ask) -> Floats:
        return self._values(self.known.stated[self.known.having(["pending"])], ask)

    def batch(self, ask: Ask) -> Batch:
        """An empty batch. A recipe that was run or is running is taken; one that never gave a result is not."""
        known = self.known
        run = known.having(["pending", *TEACHING])
        taken = np.vstack([known.stated[run], known.suggested[run & ~np.isnan(known.suggested).all(axis=1)]])
        return Batch(self.space, ask, self._values(taken, ask), self.pool, self.assumed, self.funds)

    def guessed(self, ask: Ask) -> Recipe:
        """The contexts that a batch assumes without having been told."""
        open_ = (one.name for one in self.space.spec.parameters if one.context and one.target is None)
        return {name: self.assumed[name] for name in open_ if name in self.assumed and name not in ask.fixed}


@dataclass(frozen=True)
class Point:
    recipe: Recipe
    strategy: str
    predicted: Mapping[str, Estimate]


def add_pending(ledger: Ledger, suggestion: int, points: list[Point], unknown: Container[str]) -> None:
    """The `unknown` contexts are left out: a guess would teach the model something that nobody measured."""
    now, expire_after = time.time(), ledger.spec.expire_after
    candidates = candidates_of(ledger, [point.recipe for point in points])
    first = last_numbers(ledger).experiment + 1
    rows = [
        ExperimentRow(
            id=number,
            status="pending",
            parameters={
                n: v for n, v in point.recipe.items() if n not in unknown or (candidate and n in candidate.parameters)
            },
            created_at=now,
            predicted={name: (estimate.mean, estimate.sd) for name, estimate in point.predicted.items()},
            metadata=candidate.metadata if candidate else {},
            suggestion=suggestion,
            strategy=point.strategy,
            external_id=candidate.external_id if candidate else None,
            expires_at=None if expire_after is None else now + min(expire_after, 1e10),
        )
        for number, (point, candidate) in enumerate(zip(points, candidates, strict=True), first)
    ]
    ledger.experiments.add(rows)
    count_experiments(ledger, [row.id for row in rows], revision=ledger.campaign.revision + 1)

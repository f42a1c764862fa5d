"""All that a batch or a prediction depends on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from paretolab.campaign.spending import cost_spent
from paretolab.ledger.base import Ledger
from paretolab.ledger.earlier import Earlier
from paretolab.ledger.history import History, applicable
from paretolab.ledger.rows import TEACHING
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Batch, Space
from paretolab.space.prices import Funds
from paretolab.strategies.base import State
from paretolab.wire import Ask, Recipe


@dataclass(frozen=True)
class Snapshot:
    """A campaign at one revision, loaded so that a strategy can work on it outside any transaction."""

    revision: int
    history: History
    pool: Floats | None
    states: dict[str, State]
    earlier: Earlier

    @classmethod
    def load(cls, ledger: Ledger, *, with_pool: bool = True) -> Snapshot:
        states: dict[str, State] = {row.strategy: dict(row.state) for row in ledger.states.where()}
        pool = ledger.pool() if with_pool else None
        return cls(ledger.campaign.revision, ledger.history(), pool, states, ledger.earlier())

    @property
    def space(self) -> Space:
        return self.history.space

    @cached_property
    def observations(self) -> Observations:
        return replace(self.history.observations(), earlier=self.earlier)

    @cached_property
    def funds(self) -> Funds | None:
        if budget := self.space.spec.cost_budget:
            return Funds(self.observations.prices, budget, cost_spent(self.history, self.observations.prices))
        return None

    @property
    def seed(self) -> int:
        """It depends on nothing but the campaign's record, so a restart changes no suggestion."""
        return int(np.random.SeedSequence([self.space.spec.seed or 0, len(self.history)]).generate_state(1)[0] >> 1)

    @cached_property
    def assumed(self) -> Recipe:
        """For each context: its target, else its latest known value."""
        assumed: Recipe = {}
        for column in np.flatnonzero(self.space.context).tolist():
            parameter, numbers = self.space.spec.parameters[column], self.history.stated[:, column]
            # A category that an edit took away is below 0.
            rows = np.flatnonzero(numbers >= (0 if parameter.type == "categorical" else -np.inf))
            if parameter.target is not None:
                assumed[parameter.name] = parameter.target
            elif len(rows):
                assumed[parameter.name] = self.space.recipes(self.history.stated[rows[-1:]])[0][parameter.name]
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
        return self._values(self.history.stated[self.history.having(["pending"])], ask)

    def batch(self, ask: Ask) -> Batch:
        """An empty batch. A recipe that was run or is running is taken; one that never gave a result is not."""
        history = self.history
        run = history.having(["pending", *TEACHING])
        taken = np.vstack([history.stated[run], history.suggested[run & ~np.isnan(history.suggested).all(axis=1)]])
        return Batch(self.space, ask, self._values(taken, ask), self.pool, self.assumed, self.funds)

    def guessed(self, ask: Ask) -> Recipe:
        """The contexts that a batch assumes without having been told."""
        open_ = (one.name for one in self.space.spec.parameters if one.context and one.target is None)
        return {name: self.assumed[name] for name in open_ if name in self.assumed and name not in ask.fixed}

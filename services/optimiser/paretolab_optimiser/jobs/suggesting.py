"""The work of a suggestion: computing a batch outside any transaction, and storing it if it still holds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from paretolab.errors import Conflict
from paretolab.pareto import Floats
from paretolab.strategies.base import Strategy, Task
from paretolab.strategies.planner import Plan, is_starting, plan
from paretolab.wire import Ask
from paretolab_optimiser.campaigns.batches import Point, Situation, add_pending, allowance, cost_budget_spent
from paretolab_optimiser.campaigns.checking import as_text
from paretolab_optimiser.campaigns.memory import memory
from paretolab_optimiser.campaigns.pool import candidates_of
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import JobRow, StateRow


@dataclass(frozen=True)
class Draft:
    """A batch as it was computed, and what from."""

    situation: Situation
    ask: Ask
    plan: Plan | None
    """None where this worker lacks the strategy."""

    def finish(self, ledger: Ledger, job: JobRow) -> None:
        if self.plan is None:
            lifecycle.requeue(ledger, job, queue="gpu")
        elif ledger.campaign.revision != self.situation.revision and not self._holds(ledger, self.plan.values):
            lifecycle.requeue(ledger, job)
        elif not len(self.plan.values):
            if self.situation.batch(self.ask).lacks_funds():
                raise cost_budget_spent(ledger.spec)
            raise Conflict("every recipe that this request allows has been suggested or run", code="space_exhausted")
        else:
            self._store(ledger, job, self.plan)

    def _holds(self, ledger: Ledger, values: Floats) -> bool:
        """Whether the batch survives what happened meanwhile. New results alone do not void it."""
        pooled = ledger.campaign.pool_size > 0
        if ledger.spec != self.situation.space.spec or pooled != (self.situation.pool is not None):
            return False
        if not len(values) or allowance(ledger, len(values)) < len(values):
            return False
        if pooled and not all(candidates_of(ledger, ledger.space.recipes(values))):
            return False
        now = replace(self.situation, known=memory.knowledge(ledger))
        # The points meet the request's constraints already, and a search under them would hold the lock for seconds.
        batch = now.batch(self.ask.model_copy(update={"constraints": []}))
        return bool(batch.is_new(values).all()) and batch.affords(values)

    def _store(self, ledger: Ledger, job: JobRow, plan: Plan) -> None:
        guessed = self.situation.guessed(self.ask)
        points = map(Point, ledger.space.recipes(plan.values), plan.strategies, plan.predicted, strict=True)
        add_pending(ledger, job.id, list(points), unknown=guessed)
        states: dict[str, Any] = plan.states
        ledger.states.delete()
        ledger.states.add([StateRow(name, state) for name, state in states.items()])
        notices = [*job.notices, *plan.notices]
        notices += [
            f"{name} is not in `fixed`, so its last value is assumed: {as_text(last)}."
            for name, last in guessed.items()
        ]
        if self.ask.count < Ask.model_validate(job.request).count:
            notices.append(f"The budget leaves room for only {self.ask.count}.")
        if (funds := self.situation.funds) and ledger.spec.cost_outcome and not funds.prices(plan.values).any():
            notices.append("No cost has been measured yet, so this batch could not be held to the cost budget.")
        lifecycle.end(ledger, job, "ready", notices=notices, fallback=job.fallback or plan.fell_back)


def allowed_ask(ledger: Ledger, job: JobRow) -> Ask:
    ask = Ask.model_validate(job.request)
    return ask.model_copy(update={"count": allowance(ledger, ask.count)})


def draft_batch(strategies: Mapping[str, Strategy], situation: Situation, ask: Ask, *, fallback: bool) -> Draft:
    name: str = situation.space.spec.strategy
    if name not in strategies:
        if not fallback and not is_starting(situation.history):
            return Draft(situation, ask, None)
        name = "unsga3"
    task = Task(situation.history, situation.pending(ask), situation.seed, dict(situation.states))
    return Draft(situation, ask, plan(strategies, name, task, situation.batch(ask)))

"""The work of a suggestion: computing a batch outside any transaction, and storing it if it still holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from paretolab.errors import Conflict
from paretolab.wire import Ask
from paretolab_optimiser.campaigns.batches import Point, Situation, add_pending, allowance
from paretolab_optimiser.campaigns.pool import candidates_of
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import JobRow, StateRow
from paretolab_optimiser.strategies.base import Strategy
from paretolab_optimiser.strategies.planner import Plan, is_starting, plan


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
            return
        if ledger.campaign.revision != self.situation.revision and not self._holds(ledger, self.plan):
            lifecycle.requeue(ledger, job)
            return
        if not len(self.plan.values):
            raise Conflict("every recipe that this request allows has been suggested or run", code="space_exhausted")
        guessed = self.situation.guessed(self.ask)
        # A guess is not stored: it would teach the model something that nobody measured.
        recipes = [
            {n: v for n, v in one.items() if n not in guessed} for one in self.situation.space.recipes(self.plan.values)
        ]
        add_pending(ledger, job.id, list(map(Point, recipes, self.plan.strategies, self.plan.predicted)))
        states: dict[str, Any] = self.plan.states
        ledger.states.delete()
        ledger.states.add([StateRow(name, state) for name, state in states.items()])
        notices = [*job.notices, *self.plan.notices]
        notices += [
            f"{name} was not given in `fixed`, so its last value, {value}, is assumed."
            for name, value in guessed.items()
        ]
        if self.ask.count < Ask.model_validate(job.request).count:
            notices.append(f"The budget leaves room for only {self.ask.count}.")
        lifecycle.end(ledger, job, "ready", notices=notices, fallback=job.fallback or self.plan.fell_back)

    def _holds(self, ledger: Ledger, plan: Plan) -> bool:
        """Whether the batch survives what happened meanwhile. New results alone do not void it."""
        recipes = self.situation.space.recipes(plan.values)
        if not recipes or allowance(ledger, len(recipes)) < len(recipes):
            return False
        if ledger.campaign.pool_size and not all(candidates_of(ledger, recipes)):
            return False
        values = ledger.space.values(recipes)
        pool = values if ledger.campaign.pool_size else None
        now = Situation(ledger.space, ledger.campaign.revision, ledger.experiments.facts(), pool, {})
        contexts = {n: v for n, v in self.situation.guessed(self.ask).items() if n in recipes[0]}
        batch = now.batch(self.ask.model_copy(update={"count": len(recipes), "fixed": contexts | self.ask.fixed}))
        return all(batch.add(point) for point in values)


def allowed_ask(ledger: Ledger, job: JobRow) -> Ask:
    ask = Ask.model_validate(job.request)
    return ask.model_copy(update={"count": allowance(ledger, ask.count)})


def draft_batch(strategies: Mapping[str, Strategy], situation: Situation, ask: Ask, *, fallback: bool) -> Draft:
    name: str = situation.space.spec.strategy
    if name not in strategies:
        if not fallback and not is_starting(situation.history):
            return Draft(situation, ask, None)
        name = "unsga3"
    batch, pending = situation.batch(ask), situation.pending(ask)
    return Draft(
        situation, ask, plan(strategies, name, situation.history, pending, batch, situation.seed, situation.states)
    )

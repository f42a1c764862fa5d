"""Whether a batch may be made, and how its points become pending experiments."""

import time
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Any

from paretolab.campaign.learning import unused
from paretolab.campaign.ruled_out import ruled_out
from paretolab.campaign.snapshot import Snapshot
from paretolab.campaign.spending import budget_left
from paretolab.campaign.views import show_experiments
from paretolab.errors import Conflict
from paretolab.flat.layout import listed
from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import ExperimentRow, StateRow
from paretolab.results import journal
from paretolab.results.checking import as_text, require_not_archived
from paretolab.results.pool import candidates_of
from paretolab.spec import Spec
from paretolab.strategies.planner import Plan
from paretolab.wire import Ask, Estimate, Recipe, Suggestion


def plain_ask(spec: Spec, request: Ask) -> Ask:
    """The content of the request, with every category as text."""
    categorical = {one.name for one in spec.parameters if one.type == "categorical"}
    fixed = {name: as_text(value) if name in categorical else value for name, value in request.fixed.items()}
    bounds = {
        name: list(map(as_text, allowed)) if name in categorical and isinstance(allowed, list) else allowed
        for name, allowed in request.bounds.items()
    }
    return Ask(count=request.count, fixed=fixed, bounds=bounds, constraints=request.constraints)


def require_active(ledger: Ledger) -> None:
    require_not_archived(ledger)
    if ledger.campaign.status == "paused":
        raise Conflict('the campaign is paused; set its `status` to "active" to go on', code="paused")


def allowance(ledger: Ledger, wanted: int) -> int:
    """How many of the wanted experiments the campaign may start now. Raises where that is none."""
    require_active(ledger)
    left = budget_left(ledger.spec, ledger.counts()) if ledger.spec.budget else None
    if left is not None and left <= 0:
        raise Conflict("the budget is spent; raise `budget` to go on", code="budget_spent", allowed=ledger.spec.budget)
    count = min(wanted, left or wanted)
    journal.require_room(ledger.campaign.size + count)
    return count


@dataclass(frozen=True)
class Point:
    recipe: Recipe
    strategy: str
    predicted: Mapping[str, Estimate]


def add_pending(ledger: Ledger, suggestion: int, points: list[Point], unknown: Container[str]) -> None:
    """The `unknown` contexts are left out: a guess would teach the model something that nobody measured."""
    now, expire_after = time.time(), ledger.spec.expire_after
    candidates = candidates_of(ledger, [point.recipe for point in points])
    first = ledger.last_experiment() + 1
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
    ledger.count_experiments([row.id for row in rows], revision=ledger.campaign.revision + 1)


@dataclass(frozen=True)
class Draft:
    """A batch as it was computed, and what from."""

    snapshot: Snapshot
    wanted: int
    ask: Ask
    """With the count that the budget allows."""
    plan: Plan

    def holds(self, ledger: Ledger) -> bool:
        """Whether the batch survives what happened meanwhile. New results alone do not void it."""
        if ledger.campaign.revision == self.snapshot.revision:
            return True
        values, pooled = self.plan.values, ledger.campaign.pool_size > 0
        if ledger.spec != self.snapshot.space.spec or pooled != (self.snapshot.pool is not None):
            return False
        if not len(values) or allowance(ledger, len(values)) < len(values):
            return False
        if pooled and not all(candidates_of(ledger, ledger.space.recipes(values))):
            return False
        now = replace(self.snapshot, history=ledger.history())
        # The points meet the request's constraints already, and a search under them would hold the lock for seconds.
        batch = now.batch(self.ask.model_copy(update={"constraints": []}))
        return bool(batch.is_new(values).all()) and batch.affords(values)

    def store(self, ledger: Ledger, suggestion: int) -> list[str]:
        """Make the points pending, and keep the strategies' states. Returns the notices. Raises if it is empty."""
        plan, guessed = self.plan, self.snapshot.guessed(self.ask)
        if not len(plan.values):
            if self.snapshot.batch(self.ask).lacks_funds():
                detail = "what is left of the cost budget covers no further experiment; raise `cost_budget` to go on"
                raise Conflict(detail, code="budget_spent", allowed=ledger.spec.cost_budget)
            raise Conflict("every recipe that this request allows has been suggested or run", code="space_exhausted")
        points = map(Point, ledger.space.recipes(plan.values), plan.strategies, plan.predicted, strict=True)
        add_pending(ledger, suggestion, list(points), unknown=guessed)
        states: dict[str, Any] = plan.states
        ledger.states.delete()
        ledger.states.add([StateRow(name, state) for name, state in states.items()])
        notices = plan.notices + [
            f"{name} is not in `fixed`, so its last value is assumed: {as_text(last)}."
            for name, last in guessed.items()
        ]
        notices += unused(ledger.spec, self.snapshot.earlier)
        if self.ask.count < self.wanted:
            notices.append(f"The budget leaves room for only {self.ask.count}.")
        if (funds := self.snapshot.funds) and ledger.spec.cost_outcome and not funds.prices(plan.values).any():
            notices.append("No cost has been measured yet, so this batch could not be held to the cost budget.")
        return notices


def show_batch(ledger: Ledger, number: int, notices: list[str]) -> Suggestion:
    rows = ledger.experiments.where(suggestion=number)
    if any(row.status == "pending" for row in rows):
        require_active(ledger)
    if dropped := ruled_out(ledger, [row for row in rows if row.status == "cancelled"]):
        numbers = listed(row.id for row in dropped)
        notices = [*notices, f"Do not run these experiments, which an edit of the campaign has ruled out: {numbers}."]
    experiments = show_experiments(ledger.space, rows)
    return Suggestion(id=number, status="ready" if rows else "cancelled", notices=notices, experiments=experiments)

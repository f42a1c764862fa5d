"""The one interface of every strategy."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Batch

type State = dict[str, object]
"""What a strategy keeps between batches, as plain JSON. It can always be rebuilt, and may be from an older spec."""


@dataclass(frozen=True)
class Task:
    history: Observations
    pending: Floats
    """(points, parameters): the lab values of experiments that are still running."""
    seed: int
    """Differs from batch to batch; `history.spec.seed` is the campaign's own."""
    state: State


@dataclass(frozen=True)
class Forecast:
    """What a model expects of some points. `mean` and `sd` are (points, `spec.measured`), in lab units; NaN unknown."""

    mean: Floats
    sd: Floats
    success: Floats
    """(points,): the chance that the recipe works and meets every outcome constraint."""


@dataclass(frozen=True)
class Proposal:
    state: State
    forecast: Forecast | None = None
    """For the points that the strategy added, in their order."""


type Strategy = Callable[[Task, Batch], Proposal]
"""Adds points to the batch until it is full, or until it finds no more. It may raise: the planner then falls back."""


@dataclass(frozen=True)
class Explanation:
    """How well one outcome is modelled, and what moves it."""

    importance: Floats
    """(parameters,): shares that total 1."""
    results: int
    r2: float | None
    rmse: float | None


class Analyst(Protocol):
    """The read-only uses of the model. `Task.state` is the default strategy's."""

    def forecast(self, task: Task, values: Floats) -> Forecast: ...

    def explain(self, task: Task) -> dict[str, Explanation]: ...

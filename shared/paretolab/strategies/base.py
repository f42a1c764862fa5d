"""The one interface of every strategy."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from paretolab.analysis.forecasts import Forecast
from paretolab.engine_settings import DEFAULTS, EngineSettings
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.wire import Insights
lazy from paretolab.models.base import Model

type State = dict[str, object]
"""What a strategy keeps between batches, as plain JSON. It can always be rebuilt, and may be from an older spec."""
type OwnModel = Model | None
"""A dataclass would read the annotation, and load torch. An alias is not read."""


@dataclass(frozen=True)
class Task:
    observations: Observations
    pending: Floats
    """(points, parameters): the lab values of experiments that are still running."""
    seed: int
    """Differs from batch to batch; `observations.spec.seed` is the campaign's own."""
    state: State
    settings: EngineSettings = DEFAULTS
    model: OwnModel = None
    """In place of the default one."""


@dataclass(frozen=True)
class Proposal:
    state: State
    forecast: Forecast | None = None
    """For the points that the strategy added, in their order."""


type Strategy = Callable[[Task, Batch], Proposal]
"""Adds points to the batch until it is full, or until it finds no more. It may raise: the planner then falls back."""


class Analyst(Protocol):
    """The read-only uses of the model. `Task.state` is the default strategy's."""

    def forecast(self, task: Task, values: Floats) -> Forecast: ...

    def explain(self, task: Task) -> Insights: ...

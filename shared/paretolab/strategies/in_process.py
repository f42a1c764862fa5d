"""The engine inside a user's program. It loads torch only when a model is needed, and leaves its threads as found."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from threadpoolctl import threadpool_limits
lazy import torch

from paretolab.analysis.forecasts import Forecast
from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.base import Proposal, Strategy, Task
from paretolab.strategies.planner import CPU_STRATEGIES
from paretolab.wire import Insights
lazy from paretolab.strategies.gpu import Engine


class InProcess:
    def __init__(self, threads: int) -> None:
        self._threads = threads
        modelled = {name: partial(self._propose, name) for name in ("qnehvi", "qnehvi-botorch")}
        self.strategies: dict[str, Strategy] = {**CPU_STRATEGIES, **modelled}

    @contextmanager
    def _engine(self) -> Iterator[Engine]:
        before = torch.get_num_threads()
        try:
            engine = Engine(self._threads)
            with threadpool_limits(self._threads):
                yield engine
        finally:
            torch.set_num_threads(before)

    def _propose(self, name: str, task: Task, batch: Batch) -> Proposal:
        with self._engine() as engine:
            return engine.strategies[name](task, batch)

    def forecast(self, task: Task, values: Floats) -> Forecast:
        with self._engine() as engine:
            return engine.forecast(task, values)

    def explain(self, task: Task) -> Insights:
        with self._engine() as engine:
            return engine.explain(task)

"""What a worker computes with: its strategies and its device. Only the backend of a gpu worker loads torch."""

import gc
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from paretolab.observations import Observations
from paretolab.space import Batch, Space
from paretolab.spec import Objective, Parameter, Spec
from paretolab.strategies.base import Analyst, Strategy, Task
from paretolab.strategies.planner import CPU_STRATEGIES
from paretolab.wire import Ask
from paretolab_optimiser.store.rows import Queue
lazy from paretolab.strategies.gpu import Engine


@dataclass(frozen=True)
class Backend:
    strategies: Mapping[str, Strategy]
    device: str = "cpu"
    analyst: Analyst | None = None
    healthy: Callable[[], bool] = lambda: True
    """False once the device is broken for this process."""


def warm_backend(queue: Queue, threads: int) -> Backend:
    """Each strategy of the default path makes one small batch, so that no request waits for a library to load."""
    backend = Backend(CPU_STRATEGIES)
    if queue == "gpu":
        engine = Engine(threads)
        backend = Backend({**CPU_STRATEGIES, **engine.strategies}, engine.device, engine.analyst, engine.healthy)
    parameters = [Parameter(name=name, min=0, max=1) for name in "ab"]
    space = Space(Spec(parameters=parameters, objectives=[Objective(name=name, goal="min") for name in "yz"], seed=0))
    values = np.random.default_rng(0).random((8, 2))
    history = Observations.of_table(space, values, np.sin(5 * values))
    for name in backend.strategies.keys() - {"qnehvi-botorch"}:
        backend.strategies[name](Task(history, values[:0], 0, {}), Batch(space, Ask(count=2), values))
    # Only now, since it limits the libraries that are loaded.
    threadpool_limits(threads)
    # Else a job now and then waits while the collector walks through every object of those libraries.
    gc.freeze()
    return backend

"""What a worker is handed at its start. Only that of a gpu worker loads torch."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from threadpoolctl import threadpool_limits

from paretolab_optimiser.store.rows import Queue
from paretolab_optimiser.strategies.base import Analyst, Strategy
from paretolab_optimiser.strategies.planner import CPU_STRATEGIES


@dataclass(frozen=True)
class Toolkit:
    strategies: Mapping[str, Strategy]
    device: str = "cpu"
    analyst: Analyst | None = None
    healthy: Callable[[], bool] = lambda: True
    """False once the device is broken for this process."""


def warm_toolkit(queue: Queue, threads: int) -> Toolkit:
    toolkit = Toolkit(CPU_STRATEGIES)
    if queue == "gpu":
        from paretolab_optimiser.strategies.gpu import Engine

        engine = Engine(threads)
        engine.warm_up()
        toolkit = Toolkit({**CPU_STRATEGIES, **engine.strategies}, engine.device, engine.analyst, engine.healthy)
    threadpool_limits(threads)
    return toolkit

"""Other optimisers. Each module has `build(box, seed, batch) -> Suggest`, and is imported only when it is to run."""

from collections.abc import Callable
from importlib import import_module

from benchmarks.peers.box import Box
from benchmarks.problems import Problem, history_of
from paretolab.flat import Row

MODEL_BASED = ("botorch", "optuna", "ax")
PEERS = (*MODEL_BASED, "pymoo", "random")
type Step = Callable[[list[Row]], list[Row]]
"""Hand over the latest results, and get the next batch."""


def peer_step(name: str, problem: Problem, seed: int, batch: int) -> Step:
    box = Box(problem)
    suggest = import_module(f"benchmarks.peers.{name}_peer").build(box, seed, batch)
    return lambda results: box.rows(suggest(box.told(history_of(problem.space, results))))

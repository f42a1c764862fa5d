"""Time the same batches on the CPU and on a CUDA card, in one process.

    python -m benchmarks.cuda [--threads 1] [--repeats 3]

Each case is DTLZ2 with 12 inputs and random results, fitted from nothing. Times are medians over seeds, after one
batch to warm each device. `Distance` is how far the batch truly is from the front, on average (random: 0.83 with 3
objectives), so a device that is quick but wrong shows. The last column is where a worker with a card runs the job.
"""

import argparse
import time
from collections.abc import Iterator

import numpy as np
import torch
from pymoo.problems.many.dtlz import DTLZ2
from threadpoolctl import threadpool_limits

from benchmarks.harness import print_table
from paretolab.observations import Observations
from paretolab.space import Batch, Space
from paretolab.spec import Spec
from paretolab.strategies import qnehvi
from paretolab.strategies.base import Task
from paretolab.strategies.gpu import Engine
from paretolab.wire import Ask

INPUTS = 12
CASES = [
    *((results, objectives, 8) for objectives in (1, 2, 3, 6) for results in (30, 100, 250, 2000)),
    (30, 2, 96),
    (250, 2, 96),
    (250, 3, 96),
]
"""Results, objectives and the size of the batch."""


def case(problem: DTLZ2, results: int, count: int, seed: int) -> tuple[Task, Batch]:
    parameters = [{"name": f"x{place}", "min": 0, "max": 1} for place in range(INPUTS)]
    objectives = [{"name": f"f{place}", "goal": "min"} for place in range(problem.n_obj)]
    space = Space(Spec.model_validate({"parameters": parameters, "objectives": objectives, "seed": seed}))
    values = np.random.default_rng(seed).random((results, INPUTS))
    task = Task(Observations.of_table(space, values, problem.evaluate(values)), values[:0], seed, {})
    return task, Batch(space, Ask(count=count), values, None, None)


def measure(problem: DTLZ2, results: int, count: int, device: str, repeats: int) -> tuple[float, float]:
    """The median seconds and distance. A batch ends as arrays on the host, so the card has finished by then."""
    runs = []
    for seed in range(repeats):
        task, batch = case(problem, results, count, seed)
        start = time.perf_counter()
        qnehvi.propose(task, batch, torch.device(device))
        runs.append((time.perf_counter() - start, np.linalg.norm(problem.evaluate(batch.values), axis=1).mean() - 1))
    seconds, distance = np.median(runs, axis=0)
    return seconds, distance


def rows(engine: Engine, repeats: int) -> Iterator[list[object]]:
    for device in ("cpu", "cuda"):
        measure(DTLZ2(INPUTS, 2), 100, 8, device, 1)
    for results, objectives, count in CASES:
        problem = DTLZ2(INPUTS, objectives)
        cpu, cuda = (measure(problem, results, count, device, repeats) for device in ("cpu", "cuda"))
        figures = (f"{one:.2f}" for one in (cpu[0], cuda[0], cpu[0] / cuda[0], cpu[1], cuda[1]))
        yield [results, objectives, count, *figures, engine.device_for(case(problem, results, count, 0)[0])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    engine = Engine(given.threads)
    if engine.device != "cuda":
        raise SystemExit("there is no usable CUDA device")
    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}, {given.threads} threads\n")
    header = ["Results", "Objectives", "Batch", "CPU, s", "CUDA, s", "Times less", "Distance, CPU", "CUDA", "Runs on"]
    with threadpool_limits(given.threads):
        print_table(header, rows(engine, given.repeats))


if __name__ == "__main__":
    main()

"""Run whole campaigns: paretolab's strategies through HTTP, and other optimisers in this process.

    python -m benchmarks.campaigns runs.jsonl --problems zdt1 mw7 --contestants qnehvi optuna --seeds 5
    python -m benchmarks.campaigns runs.jsonl --suite confirm --seeds 10

For a seed, every contestant starts from paretolab's first Sobol batch, and has one thread. A point that breaks a
constraint is measured and spent, but counts for no front. Runs that the file already holds are skipped.
`benchmarks.tables` prints the results.
"""

import argparse
import hashlib
import itertools
import math
import time
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.harness import THREADS, hardware, own_server, versions
from benchmarks.peers import PEERS, peer_step
from benchmarks.problems import GRID, Problem, history_of, load_problem, values_of
from benchmarks.runs import Key, Run, Score, Setting, append_run, read_runs
from benchmarks.suite import SUITES
from paretolab import Client, Optimiser, pareto
from paretolab.client import RemoteCampaign
from paretolab.flat import Row
from paretolab.spec import StrategyName

STRATEGIES = get_args(StrategyName)


def score(problem: Problem, exact: list[Row]) -> Score:
    history = history_of(problem.space, exact)
    losses = np.unique(history.losses[history.feasible], axis=0)
    return Score(
        experiments=len(exact),
        hypervolume=pareto.hypervolume(losses, problem.reference).value,
        front=int(pareto.on_front(losses, problem.reference).sum()),
        feasible=int(history.feasible.sum()),
    )


def run_campaign(create: Callable[..., Optimiser | RemoteCampaign], key: Key, cap_seconds: float = math.inf) -> Run:
    """No round starts once the contestant has used `cap_seconds`: a peer, of CPU time.

    A peer that fails, as when it runs out of memory under `ulimit -v`, is recorded as far as it got.
    """
    problem, ours = load_problem(key.problem, key.dim, key.objectives), key.contestant in STRATEGIES
    campaign = create(problem.space.spec, seed=key.seed, strategy=key.contestant if ours else "sobol")
    if problem.pool:
        campaign.add_pool(problem.pool)
    rows = start = campaign.suggest(campaign.info.initial_count)

    def our_step(results: list[Row]) -> list[Row]:
        campaign.ingest(results)
        return campaign.suggest(key.batch)

    step = our_step if ours else peer_step(key.contestant, problem, key.seed, key.batch)
    exact = problem.measure(rows, 0, key.seed)
    scores, goal = [score(problem, exact)], problem.best * (key.stop_at or math.inf)
    seconds: list[float] = []
    cpu_seconds: list[float] = []
    spent, stopped_by = seconds if ours else cpu_seconds, None
    with threadpool_limits(THREADS):
        while len(seconds) < key.rounds and sum(spent) < cap_seconds and scores[-1].hypervolume < goal:
            results = problem.measure(rows, key.noise, key.seed)
            wall, cpu = time.perf_counter(), time.process_time()
            try:
                rows = step(results)
            except (MemoryError, RuntimeError) as error:
                if ours:
                    raise
                stopped_by = f"{type(error).__name__}: {error}"[:200]
                break
            seconds.append(round(time.perf_counter() - wall, 6))
            cpu_seconds.append(round(time.process_time() - cpu, 6))
            exact += problem.measure(rows, 0, key.seed)
            scores.append(score(problem, exact))
    return Run(
        key=key,
        best=problem.best,
        start=hashlib.sha256(values_of(problem.space, start).tobytes()).hexdigest()[:12],
        scores=scores,
        seconds=seconds,
        cpu_seconds=None if ours else cpu_seconds,
        made_by=Counter(str(one.strategy) for one in campaign.experiments()[len(start) :]),
        stopped_by=stopped_by,
        versions=versions(),
        hardware=hardware(),
    )


def run_missing(client: Client, path: Path, keys: list[Key], cap_seconds: float = math.inf) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    done = {run.key for run in read_runs(path)}
    for key in (key for key in keys if key not in done):
        run = run_campaign(client.create, key, cap_seconds)
        append_run(path, run)
        last = run.scores[-1]
        figures = f"gap {run.best - last.hypervolume:.3g} after {last.experiments} experiments"
        print(f"{key.problem}, {key.contestant}, seed {key.seed}: {figures}, {sum(run.seconds):.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="the JSON-lines file to add to")
    parser.add_argument("--problems", nargs="+", default=["zdt1"], help="see `benchmarks.problems`")
    parser.add_argument("--suite", choices=SUITES, help="in place of --problems and their sizes")
    parser.add_argument("--contestants", nargs="+", default=["qnehvi"], choices=[*STRATEGIES, *PEERS])
    parser.add_argument("--seeds", type=int, default=1, help="how many, from 0")
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--batch", type=int, default=8)
    parser.add_argument("--dim", type=int, help="the inputs of an analytic problem (default 8)")
    parser.add_argument("--objectives", type=int, help="those of dtlz2 (default 3)")
    parser.add_argument("--noise", type=float, help="as a share of each range (default: the instrument's own)")
    parser.add_argument("--stop-at", type=float, help="end a run at this share of the best hypervolume")
    parser.add_argument("--cap", type=float, default=math.inf, help="minutes after which a run starts no more rounds")
    given = parser.parse_args()
    if given.noise and GRID in given.problems:
        parser.error(f"{GRID} is a table of measurements, and takes no --noise")
    shared = {name: getattr(given, name) for name in ("rounds", "batch", "dim", "objectives", "noise", "stop_at")}
    settings = SUITES[given.suite] if given.suite else [Setting(problem=name, **shared) for name in given.problems]
    keys = [
        Key(contestant=contestant, seed=seed, **setting.model_dump())
        for seed, setting, contestant in itertools.product(range(given.seeds), settings, given.contestants)
    ]
    # The peers warn of every jitter and restart.
    warnings.simplefilter("ignore")
    with own_server() as server, Client(server.url, key="") as client:
        run_missing(client, given.file, keys, given.cap * 60)


if __name__ == "__main__":
    main()

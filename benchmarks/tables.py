"""Print Markdown tables from the files of `benchmarks.campaigns`.

    python -m benchmarks.tables runs.jsonl [more.jsonl ...] [--rounds 12]

Of two runs with one key, that of the later file counts. Times are compared only within a file.
"""

import argparse
import math
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median, stdev

import numpy as np

from benchmarks.harness import data_folder, print_table
from benchmarks.peers import MODEL_BASED
from benchmarks.runs import Key, Run, read_runs

PUBLISHED = {"zdt1": "ZDT1", "zdt2": "ZDT2", "zdt3-botorch": "ZDT3", "mw7": "MW7"}
"""The names in Low et al., whose ZDT3 is BoTorch's. They used 8 inputs and no noise."""
type Contests = dict[str, dict[str, list[Run]]]
"""Runs by setting, and by contestant."""


def setting(key: Key) -> str:
    options = {"inputs": key.dim, "objectives": key.objectives, "noise": key.noise}
    length = f"batches of {key.batch}, to {key.stop_at:.0%}" if key.stop_at else f"{key.rounds} x {key.batch}"
    return ", ".join([key.problem, *(f"{name} {one}" for name, one in options.items() if one is not None), length])


def contests(runs: Sequence[Run]) -> Contests:
    found: Contests = defaultdict(lambda: defaultdict(list))
    for run in {run.key: run for run in runs}.values():
        found[setting(run.key)][run.key.contestant].append(run)
    return found


def shortened(run: Run, rounds: int) -> Run:
    key = run.key.model_copy(update={"rounds": min(rounds, run.key.rounds)})
    times = {"seconds": run.seconds[:rounds], "cpu_seconds": run.cpu_seconds and run.cpu_seconds[:rounds]}
    return run.model_copy(update={"key": key, "scores": run.scores[: rounds + 1], **times})


def figure(number: float) -> str:
    return f"{number:,.0f}" if 100 <= abs(number) < 1e6 else f"{number:.3g}"


def spread(numbers: Sequence[float]) -> str:
    low, high = min(numbers), max(numbers)
    return figure(median(numbers)) + (f" ({figure(low)} to {figure(high)})" if low < high else "")


def standard_error(numbers: Sequence[float]) -> float:
    return stdev(numbers) / math.sqrt(len(numbers)) if len(numbers) > 1 else math.nan


def average(numbers: Sequence[float]) -> str:
    return f"{mean(numbers):.6g}" + (f" ± {standard_error(numbers):.2g}" if len(numbers) > 1 else "")


def volumes(runs: Sequence[Run]) -> list[float]:
    return [run.scores[-1].hypervolume for run in runs]


def seeds(runs: Sequence[Run]) -> str:
    numbers = sorted(run.key.seed for run in runs)
    return f"0 to {numbers[-1]}" if numbers[1:] and numbers == list(range(len(numbers))) else str(numbers)[1:-1]


def quality_rows(found: Contests) -> Iterator[list[object]]:
    for name, contest in found.items():
        for contestant, runs in contest.items():
            if not runs[0].key.stop_at:
                yield [
                    *(name, contestant, seeds(runs)),
                    spread([len(run.seconds) for run in runs]),
                    spread([run.best - run.scores[-1].hypervolume for run in runs]),
                    average(volumes(runs)),
                    spread([run.scores[-1].front for run in runs]),
                    spread([run.scores[-1].feasible for run in runs]),
                ]


def race_rows(found: Contests) -> Iterator[list[object]]:
    """A run that ended short of the goal counts with what it had spent, so its contestant's figures are too low."""
    for name, contest in found.items():
        for contestant, runs in contest.items():
            if share := runs[0].key.stop_at:
                spent = [run.scores[-1].experiments for run in runs]
                reached = sum(run.scores[-1].hypervolume >= share * run.best for run in runs)
                bound = "" if reached == len(runs) else "at least "
                yield [name, contestant, seeds(runs), reached, bound + spread(spent), bound + average(spent)]


def speed_up(runs: Sequence[Run], peer: Sequence[Run]) -> float:
    """The peer's median time over that of `runs`, in the rounds that every run of both finished.

    A peer counts only its CPU time, so that other work on the machine cannot flatter us.
    """
    rounds = min(len(run.seconds) for run in (*runs, *peer))
    theirs, own = (median(sum((run.cpu_seconds or run.seconds)[:rounds]) for run in side) for side in (peer, runs))
    return theirs / own if rounds else math.nan


def time_rows(found: Contests) -> Iterator[list[object]]:
    for name, contest in found.items():
        for contestant, runs in contest.items():
            ratios = [(speed_up(runs, contest[peer]), peer) for peer in MODEL_BASED if peer in contest]
            cpu = [sum(run.cpu_seconds) for run in runs if run.cpu_seconds is not None]
            yield [
                *(name, contestant),
                spread([len(run.seconds) for run in runs]),
                spread([sum(run.seconds) for run in runs]),
                spread(cpu) if cpu else "",
                f"{figure(min(ratios)[0])} ({min(ratios)[1]})" if ratios else "",
            ]


def verdict(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """By two standard errors of the difference between the means."""
    lead, margin = mean(ours) - mean(theirs), 2 * math.hypot(standard_error(ours), standard_error(theirs))
    if math.isnan(margin):
        return "too few seeds"
    return "level" if abs(lead) <= margin else "better" if lead > 0 else "WORSE"


def published(key: Key) -> list[float]:
    """The final hypervolumes of the paper's U-NSGA-III, if it ran this setting and its tables are at hand."""
    if key.problem not in PUBLISHED or key.dim not in (None, 8) or key.noise or not os.getenv("PARETOLAB_TEST_DATA"):
        return []
    path = data_folder() / "published_runs" / f"{PUBLISHED[key.problem]}_hvs_nsga3_{key.rounds}by{key.batch}.csv"
    return list(np.loadtxt(path, delimiter=",")[:, -1].tolist()) if path.exists() else []


def unsga3_rows(found: Contests) -> Iterator[list[object]]:
    for name, contest in found.items():
        if (runs := contest.get("unsga3")) and not runs[0].key.stop_at:
            others = {"pymoo": volumes(contest.get("pymoo", [])), "Low et al.": published(runs[0].key)}
            for other, theirs in others.items():
                if theirs:
                    yield [name, average(volumes(runs)), other, average(theirs), verdict(volumes(runs), theirs)]


def cautions(found: Contests) -> Iterator[str]:
    for name, contest in found.items():
        starts = {(run.key.seed, run.start) for runs in contest.values() for run in runs}
        if len(starts) > len(dict(starts)):
            yield f"- {name}: runs with one seed had different start points."
        for contestant, runs in contest.items():
            if others := sum(count for run in runs for maker, count in run.made_by.items() if maker != contestant):
                yield f"- {name}: {others} of {contestant}'s points came from another strategy."


def print_tables(files: dict[Path, list[Run]]) -> None:
    found = contests([run for runs in files.values() for run in runs])
    who, middle, volume = ["Setting", "Contestant"], "median (range)", "Hypervolume: mean ± SE"
    quality = [*who, "Seeds", "Rounds done", f"Gap: {middle}", volume, "On the front", "Feasible"]
    race = [*who, "Seeds", "Runs that got there", f"Experiments: {middle}", "Mean ± SE"]
    times = [*who, "Rounds done", f"Seconds: {middle}", "CPU seconds", "Times faster than the fastest model-based peer"]
    tables = [
        ("Quality", quality, quality_rows(found)),
        ("Experiments to reach a share of the best hypervolume", race, race_rows(found)),
        ("U-NSGA-III", ["Setting", volume, "Beside", "Theirs", "Ours, by two SE"], unsga3_rows(found)),
        *((f"Time: {path.name}", times, time_rows(contests(runs))) for path, runs in files.items()),
    ]
    for title, header, lines in tables:
        if rows := list(lines):
            print(f"## {title}\n")
            print_table(header, rows)
    machines = {
        f"- {run.hardware}; {', '.join(map(' '.join, run.versions.items()))}" for runs in files.values() for run in runs
    }
    print(*cautions(found), *sorted(machines), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, help="score only this many rounds, as beside a peer that was capped")
    given = parser.parse_args()
    print_tables(
        {path: [shortened(run, given.rounds or run.key.rounds) for run in read_runs(path)] for path in given.files}
    )


if __name__ == "__main__":
    main()

"""Our studies beside the runs that Low et al. published, as Markdown tables.

    PARETOLAB_TEST_DATA=DATA python -m benchmarks.paper paretolab-data/studies/*.json

DATA/published_runs holds the traces from github.com/andrelowky/CMOO-Algorithm-Development.
"""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import print_table

type Runs = dict[tuple[str, str, int], list[dict[str, Any]]]
BUDGET = 192
# The authors' name for each problem, and the area by which their min-max scaling divides a hypervolume.
PROBLEMS = {
    "zdt1": ("ZDT1", 1),
    "zdt2": ("ZDT2", 1),
    "zdt3-botorch": ("ZDT3", 1),
    "mw7": ("MW7", 1),
    "thin-film": ("thinfilm", (278.2362 - 187.7301) * (126.6256 - 0.2842)),
    "concrete-slump": ("concrete", 29 * (58.53 - 17.19)),
}
PUBLISHED = {"paper's qNEHVI": "qnehvi", "paper's U-NSGA-III": "nsga3"}
COLUMNS = ["qnehvi", "qnehvi-botorch", "paper's qNEHVI", "unsga3", "paper's U-NSGA-III"]


def our_runs(paths: Sequence[str]) -> tuple[Runs, dict[str, float]]:
    """The finished runs of the paper's shape by (problem, strategy, batch size), and each problem's best."""
    found: Runs = {}
    best: dict[str, float] = {}
    for path in paths:
        for problem, report in json.loads(Path(path).read_bytes()).items():
            for group in report["groups"] if problem in PROBLEMS else ():
                shaped = group["dimension"] == 8 or PROBLEMS[problem][1] != 1
                if shaped and group["experiments"][-1:] == [2 * (group["dimension"] + 1) + BUDGET]:
                    key = problem, group["label"], group["batch_size"]
                    found[key] = max(found.get(key, []), group["runs"], key=len)
                    best[problem] = report["true_hypervolume"] / PROBLEMS[problem][1]
    return found, best


def finals(ours: Runs, problem: str, column: str, size: int) -> list[float]:
    name, area = PROBLEMS[problem]
    if column not in PUBLISHED:
        return [run["hypervolume"] / area for run in ours.get((problem, column, size), [])]
    file = f"{name}_hvs_{PUBLISHED[column]}_{BUDGET // size}by{size}.csv"
    path = Path(os.environ["PARETOLAB_TEST_DATA"], "published_runs", file)
    return list(np.loadtxt(path, delimiter=",")[:, -1]) if path.exists() else []


def cell(values: Sequence[float]) -> str:
    spread = f" ± {np.std(values, ddof=1):.2g}" if len(values) > 1 else ""
    return f"{np.mean(values):.3f}{spread} ({len(values)})" if values else ""


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"### {title}\n")
    print_table(header, rows)


def main(paths: Sequence[str]) -> None:
    ours, best = our_runs(paths)
    print("Final hypervolume: mean ± SD (runs). Thin film and concrete are min-max scaled, as in the paper.")
    rows = [
        [one, f"{best[one]:.3f}" if one in best else "", *(cell(finals(ours, one, column, 8)) for column in COLUMNS)]
        for one in PROBLEMS
    ]
    table("24 batches of 8", ["Problem", "Best known", *COLUMNS], rows)
    columns = [column for column in COLUMNS if column != "qnehvi-botorch"]
    rows = [
        [one, str(size), *(cell(finals(ours, one, column, size)) for column in columns)]
        for one in PROBLEMS
        for size in (2, 4, 8, 16, 96)
    ]
    table("By batch size", ["Problem", "Batch", *columns], rows)
    shown = {
        "on_front": ".0f",
        "near_true_front": ".0f",
        "coverage": ".0%",
        "feasible_share": ".0%",
        "wasted_share": ".0%",
    }
    rows = [
        [one, column, *(format(np.mean([run["indicators"][name] for run in runs]), how) for name, how in shown.items())]
        for one in PROBLEMS
        for column in COLUMNS
        if (runs := ours.get((one, column, 8)))
    ]
    headers = ["On own front", "Near the true front", "True front reached", "Feasible", "Wasted"]
    table("What hypervolume hides, in 24 batches of 8", ["Problem", "Strategy", *headers], rows)


if __name__ == "__main__":
    if len(sys.argv) < 2 or "PARETOLAB_TEST_DATA" not in os.environ:
        sys.exit(__doc__)
    main(sys.argv[1:])

"""What each departure from plain qNEHVI is worth: the same seeds in this process, with it and without it.

    python -m benchmarks.ablation runs.jsonl [--departures ripple_noise repeat_radius]

A departure is run on the tuning problems and tables where it can act. Seeds are added until the standard error is
2.5%, or the effect is four standard errors. The same command resumes, and several can share one file.
"""

import argparse
import json
import math
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from benchmarks import lab_tables
from benchmarks.campaigns import run_campaign
from benchmarks.harness import data_folder, print_table
from benchmarks.ideal import ideal
from benchmarks.problems import CLOGGED, load_problem
from benchmarks.runs import Key, Setting
from benchmarks.suite import SUITES
from paretolab import Optimiser
from paretolab.engine_settings import DEFAULTS, EngineSettings


class Failures(Setting, frozen=True):
    """A setting that is judged by how many of its experiments fail."""


type Case = Setting | str
"""A setting, or the name of a table."""

ERROR, CLEAR, FEWEST_PAIRS = 0.025, 4, 24
SUITE: list[Case] = [one for one in SUITES["tune"] if one.rounds > 1]
LONG: list[Case] = [Setting(problem=name, batch=8, rounds=24) for name in ("zdt1", "zdt3", "zdt3-botorch")]
LONG_LIMITED: list[Case] = [Setting(problem="mw7", batch=8, rounds=24)]
TABLES: list[Case] = list(lab_tables.SETS["tune"])
LIMITED: list[Case] = [one for one in SUITES["tune"] if load_problem(one.problem).space.spec.outcome_constraints]
CLOGS: list[Case] = [Setting(problem=CLOGGED, batch=4, dim=3), Setting(problem=CLOGGED, batch=8, rounds=8)]
FAILURES: list[Case] = [Failures(problem=CLOGGED, batch=4, dim=3), Failures(problem=CLOGGED, batch=8, rounds=8)]
NOISY: list[Case] = [Setting(problem=name, batch=4, dim=3, noise=0.05) for name in ("zdt1", "zdt1-inside")]


class Departure(NamedTuple):
    off: Any
    cases: dict[str, list[Case]]


DEPARTURES = {
    "dead_zone": Departure(0.0, {"long": LONG, "suite": SUITE}),
    "explore_every": Departure(0, {"long": LONG, "suite": SUITE}),
    "ripple_noise": Departure(math.inf, {"suite": SUITE, "tables": TABLES}),
    "asinh_widths": Departure((), {"suite": SUITE, "tables": TABLES}),
    "repeat_radius": Departure(0.0, {"noisy": NOISY, "tables": TABLES}),
    "forget_unbeatable_front": Departure(False, {"suite": SUITE, "tables": TABLES}),
    "ease_thresholds": Departure(False, {"suite": SUITE, "tables": TABLES}),
    "constraint_caution": Departure(0.0, {"long, limits": LONG_LIMITED, "limits": LIMITED}),
    "constraint_blurs": Departure((), {"limits": LIMITED}),
    "failure_caution": Departure(0.0, {"clogs": CLOGS, "clogs, failed runs": FAILURES}),
    "risk_penalty": Departure(0.0, {"clogs": CLOGS, "clogs, failed runs": FAILURES}),
}


def loss(case: Case, seed: int, settings: EngineSettings) -> float:
    """On a table, the regret over random search's. Else the log of the shortfall.

    That is taken at the end of a long campaign, and is averaged over the later half of any other, to steady it.
    """
    create = partial(Optimiser, settings=settings)
    if isinstance(case, str):
        run = lab_tables.replay(create, lab_tables.Problem(data_folder() / "lab_tables" / case, seed), "smiles")
        return float(run["regret"] / run["random_regret"])
    scores = run_campaign(create, Key(contestant="qnehvi", seed=seed, **case.model_dump())).scores
    if isinstance(case, Failures):
        return scores[-1].experiments - scores[-1].feasible
    best, floor = ideal(case, case.rounds)
    counted = scores[-1:] if case in LONG + LONG_LIMITED else scores[len(scores) // 2 :]
    return float(np.mean([math.log(max(best - one.hypervolume, 0) + floor) for one in counted]))


class Runs:
    def __init__(self, path: Path) -> None:
        self.path, self.known = path, dict[tuple[str, int, str], float]()
        path.touch()

    def loss(self, case: Case, seed: int, without: str = "") -> float:
        if (key := (repr(case), seed, without)) not in self.known:
            self.known = {tuple(one[:3]): one[3] for one in map(json.loads, self.path.read_text("utf-8").splitlines())}
        if key not in self.known:
            self.known[key] = loss(
                case, seed, replace(DEFAULTS, **{without: DEPARTURES[without].off} if without else {})
            )
            with self.path.open("a", encoding="utf-8") as file:
                file.write(json.dumps([*key, self.known[key]]) + "\n")
        return self.known[key]


def worth(runs: Runs, name: str, cases: list[Case], most_pairs: int) -> list[object]:
    """How much more is missed without the departure: in all, and on the case where it matters most."""
    pairs, logs = np.empty((0, len(cases), 2)), type(cases[0]) is Setting
    while True:
        seed = len(pairs)
        pairs = np.append(pairs, [[[runs.loss(one, seed, without) for without in ("", name)] for one in cases]], axis=0)
        # A difference of logs is already a share.
        changes = pd.DataFrame(np.diff(pairs)[..., 0] / (1 if logs else pairs[..., 0].mean()))
        mean, error = changes.mean().mean(), np.linalg.norm(changes.sem()) / len(cases)
        settled = seed >= 2 and changes.size >= FEWEST_PAIRS and error <= max(ERROR, abs(mean) / CLEAR)
        if settled or changes.size >= most_pairs:
            break
    shown = math.expm1 if logs else float
    most = cases[int(changes.mean().abs().argmax())]
    where = f"{getattr(most, 'problem', most)}: {shown(changes.mean()[cases.index(most)]):+.0%}"
    return [changes.size, int((changes != 0).sum().sum()), f"{shown(mean):+.1%} ± {error:.1%}", where]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="of runs, one a line")
    parser.add_argument("--departures", nargs="+", choices=DEPARTURES, default=list(DEPARTURES), metavar="NAME")
    parser.add_argument("--most-pairs", type=int, default=400, help="at which to stop, whatever the error")
    given = parser.parse_args()
    runs = Runs(given.file)
    rows = (
        [name, label, *worth(runs, name, cases, given.most_pairs)]
        for name in given.departures
        for label, cases in DEPARTURES[name].cases.items()
    )
    print_table(["Switched off", "On", "Pairs", "That differ", "More missed", "Most"], rows)


if __name__ == "__main__":
    main()

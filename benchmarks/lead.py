"""Set `qnehvi` against the best peer on each setting: a Markdown table, and a chart.

    python -m benchmarks.lead runs.jsonl [more.jsonl ...] [--chart lead.svg]

A shortfall is the hypervolume of the best set of as many points less the one reached, plus a floor. Each peer is met
at the last round that it finished, unless that was short of half of them. The best peer is the one that we lead least.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
lazy import matplotlib as mpl
lazy from matplotlib.figure import Figure

from benchmarks.harness import print_table
from benchmarks.ideal import ideal
from benchmarks.peers import MODEL_BASED, PEERS
from benchmarks.runs import Run, Setting, read_runs
from benchmarks.tables import Contests, contests, figure, speed_up
from paretolab.pareto import Floats

OURS = "qnehvi"


class Match(NamedTuple):
    peer: str
    rounds: int
    ours: Floats
    """The shortfall of each seed."""
    theirs: float

    @property
    def ratio(self) -> float:
        return geometric_mean(self.ours) / self.theirs


def match(ours: list[Run], theirs: list[Run]) -> Match:
    rounds = min(len(run.seconds) for run in theirs)
    own, other = (np.array([run.scores[rounds].hypervolume for run in side]) for side in (ours, theirs))
    best, floor = ideal(Setting.model_validate(ours[0].key.model_dump()), rounds)
    # A greedy choice from a front that is only the best known can be beaten.
    bar = max(best, own.max(), other.max()) + floor
    return Match(theirs[0].key.contestant, rounds, bar - own, geometric_mean(bar - other))


def matches(contest: dict[str, list[Run]]) -> list[Match]:
    finished = [
        runs
        for name, runs in contest.items()
        if name in PEERS and all(2 * len(run.seconds) >= run.key.rounds for run in runs)
    ]
    return [match(contest[OURS], runs) for runs in finished] if OURS in contest else []


def rows(found: Contests, met: dict[str, list[Match]]) -> Iterator[list[object]]:
    for name, all_met in met.items():
        best, contest = max(all_met, key=lambda one: one.ratio), found[name]
        shown = {one.peer: f"{one.ratio:.2g}" for one in all_met}
        for one in all_met:
            if one.rounds < contest[OURS][0].key.rounds:
                shown[one.peer] += f" at {one.rounds}"
        shown[best.peer] = f"**{shown[best.peer]}**"
        timed = [contest[peer] for peer in MODEL_BASED if peer in contest and contest[peer][0].seconds]
        yield [
            name,
            *(shown.get(peer, "") for peer in (*MODEL_BASED, "pymoo")),
            len(contest[best.peer]),
            f"{(best.ours <= best.theirs).sum()} of {len(best.ours)}",
            figure(round(min(speed_up(contest[OURS], runs) for runs in timed), 1)) if timed else "",
        ]


def draw(best: dict[str, Match], path: Path) -> None:
    chart = Figure(figsize=(8, 1 + 0.28 * len(best)), layout="constrained")
    axes, ordered = chart.subplots(), sorted(best.items(), key=lambda item: -item[1].ratio)
    for place, (_, one) in enumerate(ordered):
        axes.plot(one.ours / one.theirs, [place] * len(one.ours), "|", color="grey")
        axes.plot(one.ratio, place, "o", color="tab:blue" if one.ratio <= 1 else "tab:red")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.axvline(0.5, color="black", linewidth=0.8, linestyle=":")
    axes.set_yticks(range(len(ordered)), [f"{name} ({one.peer})" for name, one in ordered])
    axes.set(xscale="log", xlabel="Our shortfall over the best peer's (ticks: our seeds)")
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": OURS}):
        chart.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--chart", type=Path)
    given = parser.parse_args()
    found = contests([run for path in given.files for run in read_runs(path)])
    met = {name: all_met for name, contest in found.items() if (all_met := matches(contest))}
    seeds = ["The best peer's seeds", "Our seeds level or ahead"]
    header = ["Setting", "BoTorch", "Optuna", "Ax", "pymoo", *seeds, "Times less time"]
    print_table(header, rows(found, met))
    best = {name: max(all_met, key=lambda one: one.ratio) for name, all_met in met.items()}
    mean = geometric_mean(one.ratio for one in best.values())
    print(f"Over {len(best)} settings, our shortfall is {mean:.2f} of the best peer's (geometric mean).")
    if given.chart:
        draw(best, given.chart)


if __name__ == "__main__":
    main()

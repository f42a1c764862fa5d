"""Time single batches that are large or hard: plates, many objectives, a constrained mixture, and the largest pool.

    python -m benchmarks.batches [hard optuna]

`hard` times each once, on a warm server with one thread for each worker. A campaign's first batch fits its model from
nothing. Memory is the worker's largest resident size, sampled while the batch is made. `optuna` sets batches of 96 and
of 1 beside Optuna's GPSampler, by the method of `benchmarks.campaigns`: on ZDT1, from the same 18 results.
"""

import argparse
import math
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np

from benchmarks.bench import Bench, own_bench, parse_parts, seconds
from benchmarks.campaigns import run_campaign
from benchmarks.harness import print_table
from benchmarks.runs import Key
from paretolab import limits
from paretolab.flat import Row

STOCKS = ["a", "b", "c", "d", "e"]
WELLS = 96
SINGLES = 48


def plates(bench: Bench) -> Iterator[list[str]]:
    dtlz2 = partial(bench.client.instrument, "dtlz2")
    for name, rig, results, count in (
        ("ZDT1", bench.zdt1, 18, WELLS),
        ("ZDT1", bench.zdt1, 200, WELLS),
        ("DTLZ2 with 3 objectives", dtlz2(objectives=3), 200, WELLS),
        ("DTLZ2 with 8 objectives", dtlz2(objectives=8, dim=10), 40, 4),
    ):
        campaign = bench.campaign(rig, results)
        yield bench.batch(f"{name}, {results} results: a batch of {count}", campaign, count)
    yield ["The same: its front", f"{seconds(campaign.front):.3f}", ""]


def constrained(bench: Bench) -> Iterator[list[str]]:
    plain = [*({"name": one, "min": 0, "max": 200} for one in STOCKS), {"name": "heat", "min": 30, "max": 70}]
    plate = [*(one | {"step": 5} for one in plain[:-1]), plain[-1] | {"per_batch": True}]
    rules = [f"{' + '.join(STOCKS)} == 200", f"nonzero({', '.join(STOCKS)}) <= 3"]
    objectives = [{"name": "signal", "goal": "max"}, {"name": "waste", "goal": "min"}]
    for name, parameters, constraints in (("6 continuous inputs", plain, []), ("A stepped mixture", plate, rules)):
        spec = {"parameters": parameters, "constraints": constraints, "objectives": objectives}
        campaign = bench.client.create(spec, seed=0, initial=96)
        # The model chooses a shared value only after three have been tried.
        for _ in range(3):
            campaign.ingest([row | _react(row) for row in campaign.suggest(32)])
        yield bench.batch(f"{name}, 96 results: a batch of {WELLS}", campaign, WELLS)


def pool(bench: Bench) -> Iterator[list[str]]:
    campaign, sheet = bench.campaign(bench.zdt1, 50), bench.sheet(bench.recipes(bench.zdt1, limits.POOL_ROWS))
    yield [f"A pool of {limits.POOL_ROWS:,}: upload as CSV", f"{seconds(partial(campaign.add_pool, sheet)):.3f}", ""]
    yield bench.batch("The same, 50 results: a batch of 8", campaign, 8)
    yield bench.batch("The same: another batch of 8", campaign, 8)


def _react(row: Row) -> Row:
    """Made-up chemistry, with a trade-off."""
    a, b, c, d, e, heat = np.array([row[name] for name in (*STOCKS, "heat")], dtype=float).tolist()
    signal = math.sqrt(a * (b + c * heat / 100)) / 60 * (1 + d / 100)
    return {"signal": signal, "waste": (3 * a + b + 2 * d + e / 2) / 200 + ((heat - 45) / 25) ** 2}


def beside_optuna(bench: Bench) -> Iterator[list[str]]:
    # Optuna warns of every experimental feature.
    warnings.simplefilter("ignore")
    for case, batch, rounds in (
        (f"A batch of {WELLS}", WELLS, 1),
        (f"A batch of 1: the mean of {SINGLES}", 1, SINGLES),
    ):
        keys = (Key(problem="zdt1", batch=batch, rounds=rounds, contestant=one, seed=0) for one in ("qnehvi", "optuna"))
        runs = [run_campaign(bench.client.create, key) for key in keys]
        if runs[0].made_by != {"qnehvi": batch * rounds}:
            raise RuntimeError(f"not whole qnehvi batches: {runs[0].made_by}")
        ours, theirs = (sum(run.seconds) / rounds for run in runs)
        gaps = (f"{run.best - run.scores[-1].hypervolume:.3g}" for run in runs)
        yield [case, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}", *gaps]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    given = parse_parts(parser, ["hard", "optuna"])
    with own_bench() as bench:
        if "hard" in given.parts:
            rows = chain(plates(bench), constrained(bench), pool(bench))
            print_table(["Case", "Seconds", "Worker's peak memory"], rows)
        if "optuna" in given.parts:
            header = ["Case", "`qnehvi`, seconds", "Optuna, seconds", "Times less", "`qnehvi`'s gap", "Optuna's gap"]
            print_table(header, beside_optuna(bench))


if __name__ == "__main__":
    main()

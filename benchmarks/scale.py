"""How the time of a round, and of every other request, grows with a campaign.

    python -m benchmarks.scale [growth requests] [--sizes 100 10000 100000]

All goes through HTTP to a warm server with SQLite, and one thread for each worker. A round runs from posting 8 results
to holding the next 8 points. Each campaign starts from random recipes: of ZDT1, or to compare objectives of DTLZ2.
A round of `sobol` is little more than what the service costs.
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.bench import Bench, own_bench, parse_parts, seconds, whole_batch
from benchmarks.harness import print_table
from paretolab import limits
from paretolab.client import RemoteCampaign, RemoteInstrument
from paretolab.flat import to_results
from paretolab.wire import Report

BATCH = 8
ROUNDS = 7
HISTORIES = (200, 1_000, 10_000)
ROOM = 100
"""What is left of a campaign's limit, for the rows that the timed requests add."""
QUICK_SECONDS = 0.2
FORMS_UP_TO = 10_000
"""The most rows to import in the forms that only differ in how they are read."""
READINGS = (
    *("/campaigns", "/campaigns/ID", "/campaigns/ID/versions", "/campaigns/ID/suggestions/1"),
    *("/campaigns/ID/experiments/1", "/campaigns/ID/experiments?limit=100", "/campaigns/ID/experiments?status=pending"),
    *("/campaigns/ID/experiments", "/campaigns/ID/experiments?format=csv", "/campaigns/ID/front"),
    *("/campaigns/ID/advice", "/campaigns/ID/export", "/reports/campaigns/ID", "/reports/campaigns/ID?format=html"),
    *("/campaigns/ID/progress", "/", "/dashboard/campaigns/ID", "/metrics", "/readyz"),
)
type Timings = Iterator[tuple[str, float]]


def rounds(bench: Bench, rig: RemoteInstrument, results: int, strategy: str) -> tuple[float, float, float]:
    """The seconds of the first batch and of the median round after it, and the worker's peak memory in MB."""
    campaign, times = bench.campaign(rig, results, strategy), []
    with bench.memory(campaign) as sizes:
        start = time.perf_counter()
        rows = whole_batch(campaign, BATCH)
        first = time.perf_counter() - start
        for _ in range(ROUNDS):
            measured = rig.measure(rows)
            start = time.perf_counter()
            campaign.ingest(measured)
            rows = whole_batch(campaign, BATCH)
            times.append(time.perf_counter() - start)
    return first, statistics.median(times), max(sizes)


def growth(bench: Bench) -> Iterator[list[str]]:
    dtlz2 = partial(bench.client.instrument, "dtlz2", dim=10)
    by_size = [(f"{results:,} results", bench.zdt1, results) for results in HISTORIES]
    by_objectives = [(f"{count} objectives", dtlz2(objectives=count), HISTORIES[0]) for count in (2, 6)]
    for strategy, cases in (
        ("sobol", by_size[:1]),
        ("qnehvi", by_size),
        ("unsga3", by_size),
        ("qnehvi", by_objectives),
    ):
        base = 0.0
        for case, rig, results in cases:
            first, median, memory = rounds(bench, rig, results, strategy)
            base = base or median
            yield [
                f"`{strategy}`, {case}",
                f"{median:.3f}",
                f"{median / base:.2f}",
                f"{first:.3f}",
                f"{memory:,.0f} MB",
            ]


def repeated(call: Callable[[], object]) -> float:
    """The median of three calls, or one that is slow."""
    first = seconds(call)
    return statistics.median([first, seconds(call), seconds(call)]) if first < QUICK_SECONDS else first


def imports(bench: Bench, campaign: RemoteCampaign, table: pd.DataFrame) -> Timings:
    """The first fills `campaign`."""

    def new() -> RemoteCampaign:
        return bench.campaign(bench.zdt1, 0)

    csv = bench.sheet(table)
    yield "Import them all: CSV", seconds(partial(campaign.report_sheet, csv))
    yield "The same sheet again", seconds(partial(campaign.report_sheet, csv))
    if len(table) <= FORMS_UP_TO:
        records, path = table.to_dict("records"), f"/campaigns/{new().id}/results"
        body = Report(results=to_results(bench.zdt1.spec, records)).model_dump_json(exclude_defaults=True)
        yield "Import: JSON", seconds(lambda: bench.server.http.post(path, content=body).raise_for_status())
        yield "Import: xlsx", seconds(partial(new().report_sheet, bench.sheet(table, "xlsx")))
        yield "Import: the client's `ingest`", seconds(partial(new().ingest, records))
        yield "Import: `paretolab report`", seconds(partial(bench.command, "report", new().id, csv))
    yield (
        "As many candidates: CSV",
        seconds(partial(new().add_pool, bench.sheet(bench.recipes(bench.zdt1, len(table))))),
    )


def changes(bench: Bench, campaign: RemoteCampaign) -> Timings:
    def exchange() -> None:
        bench.server.http.post(f"/campaigns/{campaign.id}/flat").raise_for_status()

    yield "The first `qnehvi` batch of 8", seconds(partial(whole_batch, campaign, BATCH))
    yield "Cancel it", seconds(partial(campaign.cancel, 1))
    yield "Another", seconds(partial(whole_batch, campaign, BATCH))
    yield "`POST /campaigns/ID/flat`", seconds(exchange)
    yield "Report 8 results", seconds(partial(campaign.ingest, bench.results(bench.zdt1, BATCH)))
    yield "Correct one", seconds(partial(campaign.correct, 1, status="excluded"))
    yield "Predict 8", seconds(partial(campaign.predict, bench.recipes(bench.zdt1, BATCH)))
    yield "Insights", seconds(campaign.insights)
    yield "The front by the model", seconds(partial(campaign.front, by="model"))


def readings(bench: Bench, campaign: RemoteCampaign) -> Timings:
    def get(path: str) -> None:
        bench.server.http.get(path.replace("ID", campaign.id)).raise_for_status()

    for path in READINGS:
        yield f"`GET {path}`", repeated(partial(get, path))
    yield "The client's `experiments`", repeated(campaign.experiments)
    for command in ("show", "front", "suggest"):
        yield f"`paretolab {command}`", repeated(partial(bench.command, command, campaign.id))
    for command in ("--help", "list"):
        yield f"`paretolab {command}`", repeated(partial(bench.command, command))
    out = Path(bench.server.folder) / f"{campaign.id}.csv"
    yield "`paretolab experiments --out`", seconds(partial(bench.command, "experiments", campaign.id, "--out", out))


def moves(bench: Bench, campaign: RemoteCampaign) -> Timings:
    copy = partial(bench.client.import_campaign, campaign.export(), name=f"a copy of {campaign.id}")
    yield "Import its archive", seconds(copy)
    threshold = {"name": campaign.info.objectives[0].name, "threshold": 5}
    yield "Edit a threshold", seconds(partial(campaign.edit, objectives=[threshold]))
    yield "Add an objective", seconds(partial(campaign.edit, objectives=[{"name": "another", "goal": "min"}]))


def requests(bench: Bench, sizes: Sequence[int]) -> Iterator[list[str]]:
    columns = []
    for size in sizes:
        campaign, table = bench.campaign(bench.zdt1, 0), bench.results(bench.zdt1, min(size, limits.EXPERIMENTS - ROOM))
        parts = imports(bench, campaign, table), *(part(bench, campaign) for part in (changes, readings, moves))
        columns.append(dict(timing for part in parts for timing in part))
    for case in dict.fromkeys(case for column in columns for case in column):
        yield [case, *(f"{column[case]:.3f}" if case in column else "" for column in columns)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", nargs="+", type=int, default=[100, 10_000, limits.EXPERIMENTS], help="for requests")
    given = parse_parts(parser, ["growth", "requests"])
    with own_bench() as bench:
        if "growth" in given.parts:
            header = ["Case", "A round, seconds", "Times the first case", "The first batch", "Worker's peak memory"]
            print_table(header, growth(bench))
        if "requests" in given.parts:
            print_table(["Seconds, by experiments", *(f"{n:,}" for n in given.sizes)], requests(bench, given.sizes))


if __name__ == "__main__":
    main()

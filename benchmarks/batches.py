"""Time single requests: large batches, constrained plates, pools, imports, and every reading endpoint.

    python -m benchmarks.batches [plates constrained pool imports sizes start-up] [--largest]

Each is timed once, on a warm server with one thread for each worker. A campaign's first batch fits its model from
nothing. Memory is the largest resident size of any worker, sampled while the batch is made.
"""

import argparse
import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks.harness import hardware, own_server, print_table, versions
from paretolab import Client, limits
from paretolab.client.campaign import RemoteCampaign
from paretolab.client.instrument import RemoteInstrument
from paretolab.flat import Row, to_results
from paretolab.sheets import CSV_TYPE, WORKBOOK_TYPE
from paretolab.wire import Report
from tests.servers import Server, run_paretolab

STOCKS = ["a", "b", "c", "d", "e"]
READINGS = (
    *("", "/versions", "/suggestions/1", "/experiments/1", "/experiments?limit=100", "/experiments"),
    *("/experiments?format=csv", "/front", "/advice", "/insights?wait=600", "/export"),
)


@dataclass(frozen=True)
class Timing:
    case: str
    seconds: float
    note: str = ""


def timed(case: str, call: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    call()
    return Timing(case, time.perf_counter() - start)


class Bench:
    def __init__(self, server: Server, client: Client) -> None:
        self.server, self.client = server, client
        self.rng = np.random.default_rng(0)
        self.zdt1 = client.instrument("zdt1")

    def recipes(self, rig: RemoteInstrument, count: int) -> pd.DataFrame:
        names = [one.name for one in rig.spec.parameters]
        return pd.DataFrame(self.rng.random((count, len(names))).round(6), columns=names)

    def results(self, rig: RemoteInstrument, count: int) -> pd.DataFrame:
        return pd.DataFrame(rig.measure(self.recipes(rig, count).to_dict("records"))).drop(columns="status")

    def sheet(self, table: pd.DataFrame, suffix: str = "csv") -> Path:
        path = Path(self.server.folder) / f"table.{suffix}"
        (table.to_csv if suffix == "csv" else table.to_excel)(path, index=False)
        return path

    def campaign(self, rig: RemoteInstrument, results: int) -> RemoteCampaign:
        campaign = self.client.create(rig.spec, seed=0)
        if results:
            campaign.report_sheet(self.sheet(self.results(rig, results)))
        return campaign

    def get(self, path: str) -> None:
        self.server.http.get(path).raise_for_status()

    def command(self, *arguments: object) -> None:
        run_paretolab(*arguments, url=self.server.url).check_returncode()

    def batch(self, case: str, campaign: RemoteCampaign, count: int) -> Timing:
        """A batch that is short, or that another strategy made, is no result."""
        workers, done, sizes = psutil.Process(self.server.process.pid).children(), threading.Event(), [0]

        def watch() -> None:
            while not done.wait(0.01):
                sizes.extend(worker.memory_info().rss for worker in workers)

        def ask() -> None:
            suggestion = campaign.ask(count)
            if [one.strategy for one in suggestion.experiments] != [campaign.info.strategy] * count:
                raise RuntimeError(f"{case}: not a whole {campaign.info.strategy} batch. {suggestion.notices}")

        threading.Thread(target=watch, daemon=True).start()
        try:
            seconds = timed(case, ask).seconds
        finally:
            done.set()
        # The largest worker is the one that holds torch, which only qNEHVI uses.
        return Timing(case, seconds, f"{max(sizes) / 1e6:,.0f} MB" if campaign.info.strategy == "qnehvi" else "")

    def plates(self, wells: int = 96) -> Iterator[Timing]:
        dtlz2 = partial(self.client.instrument, "dtlz2")
        for name, rig, results, count in (
            ("ZDT1", self.zdt1, 18, wells),
            ("ZDT1", self.zdt1, 200, wells),
            ("DTLZ2 with 3 objectives", dtlz2(objectives=3), 200, wells),
            ("DTLZ2 with 8 objectives", dtlz2(objectives=8, dim=10), 40, 4),
        ):
            campaign = self.campaign(rig, results)
            yield self.batch(f"{name}, {results} results: a batch of {count}", campaign, count)
        yield timed("The same: its front", campaign.front)

    def constrained(self, wells: int = 96) -> Iterator[Timing]:
        plain = [*({"name": one, "min": 0, "max": 200} for one in STOCKS), {"name": "heat", "min": 30, "max": 70}]
        plate = [*(one | {"step": 5} for one in plain[:-1]), plain[-1] | {"per_batch": True}]
        rules = [f"{' + '.join(STOCKS)} == 200", f"nonzero({', '.join(STOCKS)}) <= 3"]
        objectives = [{"name": "signal", "goal": "max"}, {"name": "waste", "goal": "min"}]
        timings = []
        for name, parameters, constraints in (("6 continuous inputs", plain, []), ("A stepped mixture", plate, rules)):
            spec = {"parameters": parameters, "constraints": constraints, "objectives": objectives}
            campaign = self.client.create(spec, seed=0, initial=96)
            # The model chooses a shared value only after three have been tried.
            for _ in range(3):
                campaign.ingest([row | _react(row) for row in campaign.suggest(32)])
            timings.append(self.batch(f"{name}, 96 results: a batch of {wells}", campaign, wells))
        first, second = timings
        yield first
        yield Timing(second.case, second.seconds, f"{second.note}; {second.seconds / first.seconds:.2f} times as long")

    def pool(self, rows: int = limits.POOL_ROWS) -> Iterator[Timing]:
        campaign, sheet = self.campaign(self.zdt1, 50), self.sheet(self.recipes(self.zdt1, rows))
        yield timed(f"A pool of {rows:,}: upload as CSV", partial(campaign.add_pool, sheet))
        yield self.batch("The same, 50 results: a batch of 8", campaign, 8)
        yield self.batch("The same: another batch of 8", campaign, 8)

    def imports(self, rows: int = 10_000) -> Iterator[Timing]:
        table, case = self.results(self.zdt1, rows), f"Import {rows:,} rows"
        records, csv = table.to_dict("records"), self.sheet(table)
        report = Report(results=to_results(self.zdt1.spec, records, require_outcomes=True))

        def post(campaign: str, media_type: str, body: bytes) -> None:
            path = f"/campaigns/{campaign}/results"
            self.server.http.post(path, content=body, headers={"Content-Type": media_type}).raise_for_status()

        for name, media_type, body in (
            ("CSV", CSV_TYPE, csv.read_bytes()),
            ("xlsx", WORKBOOK_TYPE, self.sheet(table, "xlsx").read_bytes()),
            ("JSON", "application/json", report.model_dump_json(exclude_defaults=True).encode()),
        ):
            yield timed(f"{case}: {name}", partial(post, self.campaign(self.zdt1, 0).id, media_type, body))
        yield timed(f"{case}: the client's `ingest`", partial(self.campaign(self.zdt1, 0).ingest, records))
        yield timed(f"{case}: `paretolab report`", partial(self.command, "report", self.campaign(self.zdt1, 0).id, csv))

    def sizes(self, counts: tuple[int, ...] = (100, 10_000)) -> Iterator[Timing]:
        for count in counts:
            # The batches below must fit within a campaign's limit.
            campaign, case = self.campaign(self.zdt1, min(count, limits.EXPERIMENTS - 24)), f"{count:,} experiments"
            yield self.batch(f"{case}: a `qnehvi` batch of 8", campaign, 8)
            yield self.batch(f"{case}: another `qnehvi` batch of 8", campaign, 8)
            campaign.edit(strategy="unsga3")
            yield self.batch(f"{case}: an `unsga3` batch of 8", campaign, 8)
            yield timed(f"{case}: predict 8", partial(campaign.predict, self.recipes(self.zdt1, 8).to_dict("records")))
            yield timed(f"{case}: `GET /campaigns`", partial(self.get, "/campaigns"))
            for path in READINGS:
                call = partial(self.get, f"/campaigns/{campaign.id}{path}")
                yield timed(f"{case}: `GET /campaigns/ID{path}`", call)
            yield timed(f"{case}: the client's `experiments`", campaign.experiments)
            yield timed(f"{case}: `paretolab front`", partial(self.command, "front", campaign.id))

    def start_up(self) -> Iterator[Timing]:
        for argument in ("--help", "list"):
            yield timed(f"`paretolab {argument}`", partial(self.command, argument))


def _react(row: Row) -> Row:
    """Made-up chemistry, with a trade-off."""
    a, b, c, d, e, heat = np.array([row[name] for name in (*STOCKS, "heat")], dtype=float).tolist()
    signal = math.sqrt(a * (b + c * heat / 100)) / 60 * (1 + d / 100)
    return {"signal": signal, "waste": (3 * a + b + 2 * d + e / 2) / 200 + ((heat - 45) / 25) ** 2}


def main() -> None:
    known = ["plates", "constrained", "pool", "imports", "sizes", "start-up"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=known, help="by default, all")
    parser.add_argument("--largest", action="store_true", help=f"also run sizes at {limits.EXPERIMENTS:,}")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(known):
        parser.error(f"{unknown.pop()} is not one of {', '.join(known)}")
    with own_server() as server, Client(server.url, key="") as client:
        bench = Bench(server, client)
        parts = [getattr(bench, name.replace("-", "_"))() for name in given.parts]
        if given.largest:
            parts.append(bench.sizes((limits.EXPERIMENTS,)))
        rows = ([one.case, f"{one.seconds:.3f}", one.note] for part in parts for one in part)
        print_table(["Case", "Seconds", "Worker's peak memory"], rows)
    print(f"{hardware()}; {', '.join(map(' '.join, versions().items()))}")


if __name__ == "__main__":
    main()

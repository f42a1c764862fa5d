"""A server with made-up campaigns on it, and the time and memory that its requests take."""

import argparse
import json
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks.harness import hardware, own_server, versions
from paretolab import Client
from paretolab.client import RemoteCampaign, RemoteInstrument
from paretolab.flat import Row, from_experiment
from tests.servers import Server, run_paretolab

MEASURED_AT_ONCE = 10_000


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def whole_batch(campaign: RemoteCampaign, count: int) -> list[Row]:
    """A batch that is short, or that another strategy made, is no result."""
    suggestion = campaign.ask(count)
    if [one.strategy for one in suggestion.experiments] != [campaign.info.strategy] * count:
        raise RuntimeError(f"not a whole {campaign.info.strategy} batch. {suggestion.notices}")
    return [from_experiment(one) for one in suggestion.experiments]


class Bench:
    def __init__(self, server: Server, client: Client) -> None:
        self.server, self.client = server, client
        self.rng = np.random.default_rng(0)
        self.zdt1 = client.instrument("zdt1")

    def recipes(self, rig: RemoteInstrument, count: int) -> pd.DataFrame:
        names = [one.name for one in rig.spec.parameters]
        return pd.DataFrame(self.rng.random((count, len(names))).round(6), columns=names)

    def results(self, rig: RemoteInstrument, count: int) -> pd.DataFrame:
        recipes = self.recipes(rig, count).to_dict("records")
        parts = (rig.measure(recipes[start : start + MEASURED_AT_ONCE]) for start in range(0, count, MEASURED_AT_ONCE))
        return pd.DataFrame([row for part in parts for row in part]).drop(columns="status")

    def sheet(self, table: pd.DataFrame, suffix: str = "csv") -> Path:
        path = Path(self.server.folder) / f"table.{suffix}"
        (table.to_csv if suffix == "csv" else table.to_excel)(path, index=False)
        return path

    def campaign(self, rig: RemoteInstrument, results: int, strategy: str = "qnehvi") -> RemoteCampaign:
        campaign = self.client.create(rig.spec, seed=0, strategy=strategy)
        if results:
            campaign.report_sheet(self.sheet(self.results(rig, results)))
        return campaign

    def command(self, *arguments: object) -> None:
        run_paretolab(*arguments, url=self.server.url).check_returncode()

    @contextmanager
    def memory(self, campaign: RemoteCampaign) -> Iterator[Sequence[float]]:
        """The resident size of the worker that serves the campaign, in MB, sampled until the block ends."""
        queue = "gpu" if campaign.info.strategy == "qnehvi" else "cpu"
        started = (json.loads(line) for line in self.server.log.read_text().splitlines() if "worker is ready" in line)
        worker = psutil.Process([line["pid"] for line in started if line["queue"] == queue][-1])
        done, sizes = threading.Event(), [worker.memory_info().rss / 1e6]

        def watch() -> None:
            while not done.wait(0.02):
                sizes.append(worker.memory_info().rss / 1e6)

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield sizes
        finally:
            done.set()

    def batch(self, case: str, campaign: RemoteCampaign, count: int) -> list[str]:
        """A row of a table: the case, the seconds of one batch, and the worker's peak memory."""
        with self.memory(campaign) as sizes:
            taken = seconds(lambda: whole_batch(campaign, count))
        return [case, f"{taken:.3f}", f"{max(sizes):,.0f} MB"]


@contextmanager
def own_bench() -> Iterator[Bench]:
    """At the end, the machine and the versions are printed."""
    with own_server() as server, Client(server.url, key="") as client:
        yield Bench(server, client)
    print(f"{hardware()}; {', '.join(map(' '.join, versions().items()))}")


def parse_parts(parser: argparse.ArgumentParser, known: list[str]) -> argparse.Namespace:
    """The arguments, with the `parts` to run."""
    parser.add_argument("parts", nargs="*", default=known, choices=known, help="by default, all")
    return parser.parse_args()

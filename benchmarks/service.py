"""What the service costs around the strategies, on SQLite with local workers and on PostgreSQL with Redis and RQ.

    python -m benchmarks.service [--seconds 15]

Needs Linux, redis-server and PostgreSQL's programs. The database, the workers and the load all share this machine.
"""

import argparse
import random
import re
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.harness import print_table
from benchmarks.load import offer, post
from paretolab.campaign.snapshot import Snapshot
from paretolab.settings import Settings
from paretolab.strategies.base import Task
from paretolab.strategies.planner import CPU_STRATEGIES, plan
from paretolab.wire import Ask
from paretolab_optimiser.store.store import Store
from tests.faults.audit import audit, breaches
from tests.faults.cluster import Cluster
from tests.faults.robots import SPEC, make_robots, measure, own_result, working
from tests.servers import Server, until

type Figures = dict[str, str]
HISTORY = 40
SUGGESTIONS = 60
RATE = 200
REPORTING_CAMPAIGNS = 20
CAMPAIGNS = 100
ROUNDS = 4


def new_campaign(server: Server, strategy: str) -> str:
    """The path of a campaign that is past its start."""
    rng = random.Random(1)
    path: str = (
        server.http.post("/campaigns", json=SPEC | {"strategy": strategy}).raise_for_status().headers["Location"]
    )
    server.http.post(f"{path}/results", json={"results": [own_result(rng) for _ in range(HISTORY)]}).raise_for_status()
    return path


def run_round(server: Server, path: str, count: int) -> float:
    """Ask, measure and report. Returns the seconds that the asking took."""
    start = time.perf_counter()
    reply = server.http.post(f"{path}/suggest", json={"count": count, "wait": 100})
    seconds, experiments = time.perf_counter() - start, reply.raise_for_status().json()["experiments"]
    rows = [{"experiment": one["id"], "outcomes": measure(one["parameters"])} for one in experiments]
    assert len(rows) == count, reply.text
    server.http.post(f"{path}/results", json={"results": rows}).raise_for_status()
    return seconds


def strategy_seconds(store: Store, path: str) -> float:
    """The time of the planner alone for the campaign's next point, on the same data and seed as the worker."""
    with store.read(path.rpartition("/")[2]) as ledger:
        snapshot = Snapshot.load(ledger, with_pool=False)
    task = Task(snapshot.observations, snapshot.pending(Ask()), snapshot.seed, dict(snapshot.states))
    batch = snapshot.batch(Ask())
    start = time.perf_counter()
    plan(CPU_STRATEGIES, "unsga3", task, batch)
    return time.perf_counter() - start


def added_time(server: Server, database: str) -> Figures:
    path = new_campaign(server, "unsga3")
    with closing(Store(database)) as store:
        pairs = [(strategy_seconds(store, path), run_round(server, path, 1)) for _ in range(SUGGESTIONS)]
    total, added = statistics.median(whole for _, whole in pairs), statistics.median(w - own for own, w in pairs)
    return {
        "A U-NSGA-III suggestion, end to end (median)": f"{1e3 * total:.1f} ms",
        "Of that, added by the service (median; target: under 30 ms)": f"{1e3 * added:.1f} ms",
    }


@contextmanager
def gpu_worker_busy(server: Server) -> Iterator[None]:
    """Two robots ask without a pause, so that one always waits while the other's batch is computed."""
    done = threading.Event()

    def ask(path: str) -> None:
        while not done.is_set():
            run_round(server, path, 8)

    with ThreadPoolExecutor() as pool:
        robots = [pool.submit(ask, new_campaign(server, "qnehvi")) for _ in range(2)]
        try:
            yield
        finally:
            done.set()
        for robot in robots:
            robot.result()


def result_rates(server: Server, seconds: float) -> Figures:
    rng, paths = random.Random(2), [new_campaign(server, "unsga3") for _ in range(REPORTING_CAMPAIGNS)]

    def reports(count: float) -> list[bytes]:
        return [post(f"{rng.choice(paths)}/results", {"results": [own_result(rng)]}) for _ in range(int(count))]

    paced, unpaced = reports(RATE * seconds), reports(RATE * seconds / 2)
    with gpu_worker_busy(server):
        steady, flood = offer(server.port, paced, RATE), offer(server.port, unpaced)
    stored = sum(server.http.get(path).json()["counts"]["completed"] - HISTORY for path in paths)
    assert stored == steady.accepted + flood.accepted
    centiles = statistics.quantiles(steady.latencies, n=100)
    return {
        f"Results accepted a second, of {RATE} offered, while a worker computes": (
            f"{steady.accepted / steady.seconds:.0f}"
        ),
        "Their latency, median": f"{1e3 * centiles[49]:.1f} ms",
        "Their latency, p99 (target: under 100 ms)": f"{1e3 * centiles[98]:.1f} ms",
        f"The most results accepted a second (target: {RATE} or more)": f"{flood.accepted / flood.seconds:.0f}",
        "Results refused": f"{steady.refused + flood.refused}",
    }


def many_campaigns(server: Server) -> Figures:
    robots, start = make_robots(CAMPAIGNS, [server.url], pace=0, seed=1, team_size=1, rounds=ROUNDS), time.monotonic()
    with working(robots):
        until(lambda: not any(robot.is_alive() for robot in robots))
    seconds = time.monotonic() - start
    assert not (found := breaches(audit(server.http, robots))), found
    return {
        f"Of {CAMPAIGNS} campaigns at once (a fifth on qNEHVI), those that ran all {ROUNDS} rounds": (
            f"{sum(robot.rounds == ROUNDS for robot in robots)}, in {seconds:.1f} s"
        )
    }


def peak_memory(server: Server) -> Figures:
    (kilobytes,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
    return {"The API process's peak memory (target: under 200 MB)": f"{int(kilobytes) * 1024 / 1e6:.0f} MB"}


def figures_of(server: Server, database: str, seconds: float) -> Figures:
    # First, because its audit is of everything in the database.
    many = many_campaigns(server)
    return added_time(server, database) | result_rates(server, seconds) | many | peak_memory(server)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=15, help="of results at a steady rate")
    seconds = parser.parse_args().seconds
    threadpool_limits(1)
    with tempfile.TemporaryDirectory() as scratch:
        with Server(scratch, "optimiser") as server:
            local = figures_of(server, Settings(data_dir=server.folder, database_url=None).database, seconds)
        with Cluster(Path(scratch), copies=1) as cluster:
            remote = figures_of(cluster.replicas[0], cluster.database, seconds)
    header = ["Measure", "SQLite, local workers", "PostgreSQL, Redis and RQ"]
    print_table(header, ((name, local[name], remote[name]) for name in local))


if __name__ == "__main__":
    main()

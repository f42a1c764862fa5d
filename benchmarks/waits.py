"""How long one campaign's large request holds up another campaign's results, on SQLite.

python -m benchmarks.waits [--rows 90000]
"""

import argparse
import itertools
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx

from benchmarks.harness import THREADS, print_table
from tests.servers import Server, run_paretolab

SPEC: dict[str, Any] = {
    "parameters": [{"name": "temp", "min": 40, "max": 140}, {"name": "time", "min": 1, "max": 60}],
    "objectives": [{"name": "conv", "goal": "max"}],
}
WIDE = SPEC | {"parameters": [{"name": f"m{n}", "min": 0, "max": 1} for n in range(180)]}
CONSTRAINTS = [f"m{n} * m{n + 1} + m{n + 2} ** 2 <= 0.05" for n in range(178)]
POOL = 200_000
CSV = {"Content-Type": "text/csv"}


def sheet(rows: int, *, measured: bool) -> str:
    rng = random.Random(rows)
    cells = ((rng.uniform(40, 140), rng.uniform(1, 60), rng.uniform(1, 99))[: 2 + measured] for _ in range(rows))
    return "\n".join(["temp,time" + ",conv" * measured, *(",".join(map(str, row)) for row in cells)])


def large_requests(server: Server, rows: int) -> Iterator[tuple[str, Callable[[], object]]]:
    http = httpx.Client(base_url=server.url, timeout=600, trust_env=False)

    def send(method: str, path: str, **options: Any) -> Callable[[], httpx.Response]:
        return lambda: http.request(method, path, **options).raise_for_status()

    wide, large, pool = (send("POST", "/campaigns", json=spec)().headers["Location"] for spec in (WIDE, SPEC, SPEC))
    results = send("POST", f"{large}/results", content=sheet(rows, measured=True), headers=CSV)
    yield f"A sheet of {rows:,} results", results
    yield "The same sheet again", results
    yield "Their front", send("GET", f"{large}/front")
    yield "A batch from them", send("POST", f"{large}/suggest", json={"wait": 300})
    context = {"parameters": [{"name": "time", "context": True}]}
    yield "An edit that renews their fingerprints", send("PATCH", large, json=context)
    exports: list[bytes] = []
    yield "Their export", lambda: exports.append(send("GET", f"{large}/export")().content)
    yield "Its import", send("POST", "/campaigns/import?name=copy", content=exports[0])
    yield f"A pool of {POOL:,}", send("POST", f"{pool}/pool", content=sheet(POOL, measured=False), headers=CSV)
    backup = ("backup", Path(server.folder, "backup.gz"), "--data-dir", server.folder)
    yield "A backup of all that", lambda: run_paretolab(*backup).check_returncode()
    yield "Emptying the pool", send("DELETE", f"{pool}/pool")
    yield "An edit that adds 178 curved constraints", send("PATCH", wide, json={"constraints": CONSTRAINTS})
    yield "A new campaign with those", send("POST", "/campaigns", json=WIDE | {"constraints": CONSTRAINTS})


def measured(server: Server, rows: int) -> Iterator[tuple[str, str, int, str]]:
    small, numbers = server.http.post("/campaigns", json=SPEC).headers["Location"], itertools.count()

    def report() -> float:
        result = {"parameters": {"temp": 40 + next(numbers) / 1e3, "time": 5}, "outcomes": {"conv": 20}}
        start = time.perf_counter()
        server.http.post(f"{small}/results", json={"results": [result]}).raise_for_status()
        return time.perf_counter() - start

    with ThreadPoolExecutor() as threads:
        for name, request in large_requests(server, rows):
            start, running, waits = time.perf_counter(), threads.submit(request), [report()]
            while not running.done():
                waits.append(report())
            running.result()
            yield name, f"{time.perf_counter() - start:.1f} s", len(waits), f"{max(waits):.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=90_000, help="of the sheet")
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder, Server(folder, "optimiser", threads=THREADS) as server:
        header = ["One campaign's request", "Takes", "Another's results meanwhile", "Longest wait (target: under 2 s)"]
        print_table(header, measured(server, rows))


if __name__ == "__main__":
    main()

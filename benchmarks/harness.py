"""What the benchmarks share: a server of their own, a record of the machine, and Markdown."""

import os
import platform
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path

import psutil

from tests.servers import Server

THREADS = 1
PACKAGES = ("paretolab", "torch", "botorch", "optuna", "greenlet", "ax-platform", "pymoo", "numpy", "scipy")


@contextmanager
def own_server() -> Iterator[Server]:
    """`paretolab serve` on a free port, keeping nothing."""
    with tempfile.TemporaryDirectory() as folder, Server(folder, threads=THREADS) as server:
        yield server


def data_folder() -> Path:
    if not (folder := os.environ.get("PARETOLAB_TEST_DATA")):
        raise SystemExit("PARETOLAB_TEST_DATA must name the folder of public tables")
    return Path(folder)


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    with suppress(OSError, subprocess.CalledProcessError):
        describe = ["git", "describe", "--always", "--dirty"]
        found["commit"] = subprocess.run(describe, capture_output=True, text=True, check=True).stdout.strip()
    for package in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            found[package] = metadata.version(package)
    return found


def hardware() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next(line for line in lines if line.startswith("model name")).partition(":")[2].strip()
    memory = psutil.virtual_memory().total / 2**30
    return f"{processor}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}, {THREADS} thread"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Rows are printed as they come."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()

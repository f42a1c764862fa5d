"""`paretolab demo`: a whole campaign over HTTP, on an emulator of a real lab."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paretolab_cli.lab.experiments import say_front
from paretolab_cli.lab.options import connect
from paretolab_cli.lab.output import say, titled

if TYPE_CHECKING:
    from paretolab.client import Client

INSTRUMENT = "thin-film"
START_SECONDS = 120
STOP_SECONDS = 10
_GOALS = {"min": "lower", "max": "raise", "target": "aim"}


def demo(
    rounds: Annotated[int, typer.Option(min=1, help="How many batches.")] = 12,
    batch: Annotated[int, typer.Option(min=1, help="Experiments in each.")] = 6,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    url: Annotated[str | None, typer.Option(help="Use this server, and leave the campaign on it.")] = None,
) -> None:
    """Optimise an emulated thin film over HTTP, and print the best trade-offs."""
    with connect(url) if url else _own_server() as client:
        _run(client, rounds, batch, seed)


def _run(client: "Client", rounds: int, batch: int, seed: int) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    rig = client.instrument(INSTRUMENT)
    campaign = client.create(rig.spec, seed=seed)
    goals = " and ".join(f"{_GOALS[one.goal]} {titled(one)}" for one in rig.spec.objectives)
    say(f"{rig.card().title}.")
    say(f"{rounds} batches of {batch} experiments, to {goals}.")
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True)) as progress:
        task = progress.add_task("experiments", total=rounds * batch)
        for number in range(rounds):
            rows = campaign.suggest(batch)
            campaign.ingest(rig.measure(rows, seed=seed + number))
            front = campaign.front()
            progress.update(task, advance=len(rows), description=f"experiments, {len(front.experiments)} on the front")
    say_front(campaign.info, front)


@contextmanager
def _own_server() -> Iterator["Client"]:
    """A client of a server that keeps nothing, and that knows none of the user's settings, database or keys."""
    from paretolab.client import Client

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("PARETOLAB_")}
    say("Starting a server of its own...", aside=True)
    with tempfile.TemporaryDirectory(prefix="paretolab-demo-", ignore_cleanup_errors=True) as folder:
        log = Path(folder) / "server.log"
        command = [sys.executable, "-m", "paretolab_cli", "serve", "--port", str(port), "--data-dir", folder]
        with log.open("wb") as output:
            server = subprocess.Popen(command, env=environment, stdout=output, stderr=subprocess.STDOUT)
        try:
            _await(server, port, log)
            with Client(f"http://127.0.0.1:{port}", key="", retry_for=STOP_SECONDS) as client:
                yield client
        finally:
            server.terminate()
            try:
                server.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                server.kill()
                server.wait()


def _await(server: "subprocess.Popen[bytes]", port: int, log: Path) -> None:
    from paretolab.errors import Unavailable

    give_up = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < give_up:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise Unavailable(f"the server did not start. Its log ends:\n{log.read_text(errors='replace')[-2000:]}")

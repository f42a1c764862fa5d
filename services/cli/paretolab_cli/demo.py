"""`paretolab demo`: a whole campaign over HTTP, on an emulator of a real lab."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paretolab_cli.lab.experiments import say_front
from paretolab_cli.lab.output import check_writable, say, titled, write_file
from paretolab_cli.own_server import STOP_SECONDS, own_server

if TYPE_CHECKING:
    from paretolab.client import Client, RemoteCampaign

INSTRUMENT = "thin-film"
_GOALS = {"min": "lower", "max": "raise", "target": "aim"}


def demo(
    rounds: Annotated[int, typer.Option(min=1, help="How many batches.")] = 12,
    batch: Annotated[int, typer.Option(min=1, help="Experiments in each.")] = 6,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    url: Annotated[str | None, typer.Option(help="Use this server, and leave the campaign on it.")] = None,
    report: Annotated[Path, typer.Option(help="Where to write the report.", dir_okay=False)] = Path("demo-report.html"),
) -> None:
    """Optimise an emulated thin film over HTTP, print the best trade-offs, and write a report."""
    from paretolab_cli.reporting import Reporter

    check_writable(report, force=True)
    with ExitStack() as stack:
        key = None
        if url is None:
            say("Starting a server of its own...", aside=True)
            folder = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="paretolab-demo-", ignore_cleanup_errors=True)
            )
            url, key = stack.enter_context(own_server(Path(folder))), ""
        client = stack.enter_context(Reporter(url, key=key, retry_for=STOP_SECONDS))
        campaign = _run(client, rounds, batch, seed)
        write_file(report, client.campaign_page(campaign.id, client.instrument(INSTRUMENT).front()), force=True)
    say(f"The report, with pictures: {report.resolve()}")


def _run(client: "Client", rounds: int, batch: int, seed: int) -> "RemoteCampaign":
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
    return campaign

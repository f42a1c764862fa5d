"""`paretolab demo`: a whole campaign over HTTP, on an emulator of a real lab."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from paretolab_cli.own_server import STOP_SECONDS, own_server
from paretolab_cli.printing import progress_bar, say, say_front, titled
from paretolab_cli.writing import Force, check_writable, write_file
lazy from paretolab.client import Client, RemoteCampaign

INSTRUMENT = "thin-film"
REPORT = Path("demo-report.html")
_GOALS = {"min": "lower", "max": "raise", "target": "aim"}


def demo(
    rounds: Annotated[int, typer.Option(min=1, help="How many batches.")] = 12,
    batch: Annotated[int, typer.Option(min=1, help="Experiments in each.")] = 6,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    url: Annotated[str | None, typer.Option(help="Use this server, and leave the campaign on it.")] = None,
    report: Annotated[Path, typer.Option(help="Where to write the report.", dir_okay=False)] = REPORT,
    force: Force = False,
) -> None:
    """Optimise an emulated thin film over HTTP, print the best trade-offs, and write a report."""
    # Only the demo's own earlier report is replaced unasked.
    force = force or report == REPORT
    check_writable(report, force=force)
    with ExitStack() as stack:
        key = None
        if url is None:
            say("Starting a server of its own...", aside=True)
            folder = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="paretolab-demo-", ignore_cleanup_errors=True)
            )
            url, key = stack.enter_context(own_server(Path(folder))), ""
        client = stack.enter_context(Client(url, key=key, retry_for=STOP_SECONDS))
        campaign = _run(client, rounds, batch, seed)
        write_file(report, campaign.report_page(client.instrument(INSTRUMENT).front()), force=force)
    say(f"The report, with pictures: {report.resolve()}")


def _run(client: Client, rounds: int, batch: int, seed: int) -> RemoteCampaign:
    rig = client.instrument(INSTRUMENT)
    campaign = client.create(rig.spec, seed=seed)
    goals = " and ".join(f"{_GOALS[one.goal]} {titled(one)}" for one in rig.spec.objectives)
    say(f"{rig.card().title}.")
    say(f"{rounds} batches of {batch} experiments, to {goals}.")
    with progress_bar() as progress:
        task = progress.add_task("experiments", total=rounds * batch)
        for number in range(rounds):
            rows = campaign.suggest(batch)
            campaign.ingest(rig.measure(rows, seed=seed + number))
            front = campaign.front()
            progress.update(task, advance=len(rows), description=f"experiments, {len(front.experiments)} on the front")
    say_front(campaign.info, front)
    return campaign

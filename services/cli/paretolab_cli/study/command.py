"""The command itself, which loads the rest only when it runs."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from paretolab_cli.own_server import STOP_SECONDS, own_server
from paretolab_cli.printing import say
lazy from paretolab.client import Client
lazy from paretolab_cli.study.conduct import conduct, load_table, rehearse
lazy from paretolab_cli.study.design import TableStudy, load_study

DEFAULT_OUT = Path("paretolab-data/studies")


def study(
    file: Annotated[Path, typer.Argument(help="A study, in YAML or JSON.")],
    quick: Annotated[bool, typer.Option("--quick", help="Run the file's quick form.")] = False,
    out: Annotated[Path, typer.Option(help="For the runs and the report.", file_okay=False)] = DEFAULT_OUT,
    parallel: Annotated[int, typer.Option(min=1, max=64, help="Runs at once.")] = 2,
    minutes: Annotated[float | None, typer.Option(min=0, help="Then stop, and report what there is.")] = None,
    url: Annotated[str | None, typer.Option(help="Use this server or cluster, and not servers of its own.")] = None,
) -> None:
    """Compare strategies on your own table of results, or on emulated instruments. The same command resumes."""
    design = load_study(file, quick=quick)
    stem = f"{file.stem}-quick" if quick else file.stem
    if isinstance(design, TableStudy):
        inputs, run = [file, file.parent / design.campaign], partial(rehearse, design, load_table(design, file.parent))
    else:
        inputs, run = [file], partial(conduct, design)
    if (report := out / f"{stem}.json").resolve() in [one.resolve() for one in inputs]:
        raise typer.BadParameter(f"the report would replace {report}; choose another folder", param_hint="--out")
    with ExitStack() as stack:
        if url:
            clients = [stack.enter_context(Client(url))] * parallel
        else:
            say("Starting servers of its own...", aside=True)
            # A server has one model worker. They share a database, so any of them can resume any run.
            urls = [stack.enter_context(own_server(out / "server", f"server-{n}.log")) for n in range(parallel)]
            clients = [stack.enter_context(Client(one, key="", retry_for=STOP_SECONDS)) for one in urls]
        run(clients, out, stem, minutes)

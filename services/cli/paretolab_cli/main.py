"""The `paretolab` command. Its modules import lazily, so that the program starts quickly."""

import io
import sys
from typing import Annotated
lazy from importlib.metadata import version

import typer

from paretolab_cli import database, emulate, keys, lab, serve
from paretolab_cli.demo import demo
from paretolab_cli.printing import say
from paretolab_cli.study.command import study
lazy from paretolab.errors import ParetolabError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (demo, study, serve.serve, serve.worker):
    app.command(rich_help_panel="Running")(command)
app.add_typer(lab.app)
app.add_typer(emulate.app, name="emulator", rich_help_panel="Running")
app.add_typer(keys.app, name="key", rich_help_panel="Administration")
for chore in (database.migrate, database.backup, database.restore):
    app.command(rich_help_panel="Administration")(chore)


def _say_version(wanted: bool) -> None:
    if wanted:
        say(f"paretolab {version('paretolab')}")
        raise typer.Exit


@app.callback()
def _program(
    _: Annotated[bool, typer.Option("--version", callback=_say_version, help="Print the release.")] = False,
) -> None:
    """A REST optimiser for self-driving labs."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, output that goes to a file or a pipe has no Greek letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="paretolab")
    except (ParetolabError, OSError) as error:
        for fault in error.faults if isinstance(error, ParetolabError) and len(error.faults) > 1 else [error]:
            for line in f"Error: {fault}".split("\n"):
                say(line, aside=True)
        raise SystemExit(1) from None

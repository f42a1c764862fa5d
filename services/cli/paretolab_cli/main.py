"""The `paretolab` command."""

import typer

from paretolab_cli import admin, emulate, lab, serve
from paretolab_cli.demo import demo
from paretolab_cli.study.command import study

app = typer.Typer(
    help="A REST optimiser for self-driving labs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (demo, study, serve.serve, serve.worker):
    app.command(rich_help_panel="Running")(command)
app.add_typer(lab.app)
app.add_typer(emulate.app, name="emulator", rich_help_panel="Running")
app.add_typer(admin.keys, name="key", rich_help_panel="Administration")
for chore in (admin.migrate, admin.backup, admin.restore):
    app.command(rich_help_panel="Administration")(chore)


def main() -> None:
    try:
        app(prog_name="paretolab")
    except Exception as error:
        # Imported only now, since pydantic would double the time that `--help` takes.
        from paretolab.errors import ParetolabError

        if not isinstance(error, ParetolabError | OSError):
            raise
        faults = error.faults if isinstance(error, ParetolabError) and len(error.faults) > 1 else [error]
        typer.echo("\n".join(f"Error: {fault}" for fault in faults), err=True)
        raise SystemExit(1) from None

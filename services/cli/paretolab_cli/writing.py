"""The files that commands write. None replaces another unasked."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from paretolab_cli.printing import counted, say
lazy from paretolab.errors import Conflict, Invalid
lazy from paretolab.sheets import write_experiments
lazy from paretolab.spec import Spec
lazy from paretolab.wire import Experiment


def _csv_name(path: Path | None) -> Path | None:
    if path and path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
        raise typer.BadParameter("the file is CSV, which any spreadsheet opens: end its name in .csv")
    return path


Out = Annotated[Path | None, typer.Option("--out", "-o", help="Write a CSV file.", dir_okay=False, callback=_csv_name)]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


def check_new(path: Path, *, force: bool) -> None:
    if path.exists() and not force:
        raise Conflict(f"{path} exists; choose another name, or replace it with --force")


def check_writable(path: Path | None, *, force: bool) -> None:
    """Refuse before any work is asked for: an old worklist may hold readings that are nowhere else."""
    if path is None:
        return
    check_new(path, force=force)
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Invalid(f"cannot write {path}: its folder does not exist, or it is read-only")


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(data)
    except OSError as error:
        raise Invalid(f"cannot write {path}: {error.strerror}") from None


def write_sheet(path: Path, spec: Spec, experiments: Sequence[Experiment], *, force: bool) -> None:
    write_file(path, write_experiments(spec, experiments), force=force)
    say(f"Wrote {counted(len(experiments), 'experiment')} to {path}.", aside=True)

"""What commands print and write. Users' text is never read as markup, or as a terminal's control codes."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from pydantic import BaseModel

    from paretolab.spec import Outcome, Parameter, Spec
    from paretolab.wire import Experiment

# A table that is squeezed into the terminal's width cuts digits off its numbers.
_UNCUT = 100_000


def say(text: str, *, aside: bool = False) -> None:
    """Print a line. An `aside` goes to standard error, clear of any data."""
    typer.echo(_printable(text), err=aside)


def say_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        say(f"note: {notice}", aside=True)


def say_json(reply: "BaseModel | Sequence[BaseModel]") -> None:
    many = isinstance(reply, Sequence)
    documents = [one.model_dump(mode="json") for one in (reply if isinstance(reply, Sequence) else [reply])]
    typer.echo(json.dumps(documents if many else documents[0], indent=2))


def say_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, header in enumerate(headers):
        numbers = any(isinstance(row[place], int | float) for row in rows)
        table.add_column(Text(_printable(header)), justify="right" if numbers else "left")
    for row in rows:
        table.add_row(*(Text(_printable(shown(value))) for value in row))
    Console(width=_UNCUT).print(table)


def say_experiments(spec: "Spec", experiments: "Sequence[Experiment]") -> None:
    """A table of experiments, without the columns that would be empty."""
    columns: dict[str, list[object]] = {
        "experiment": [one.id for one in experiments],
        "status": [one.status for one in experiments],
        "external_id": [one.external_id for one in experiments],
    }
    for parameter in spec.parameters:
        columns[titled(parameter)] = [one.parameters.get(parameter.name) for one in experiments]
    parameters = {parameter.name for parameter in spec.parameters}
    for outcome in outcomes_of(spec):
        if outcome.name not in parameters:
            columns[titled(outcome)] = [one.outcomes.get(outcome.name) for one in experiments]
    columns["(flags)"] = ["; ".join(one.flags) or None for one in experiments]
    used = {header: values for header, values in columns.items() if any(value is not None for value in values)}
    if experiments:
        say_table(list(used), zip(*used.values(), strict=True))
    else:
        say("No experiments.")


def outcomes_of(spec: "Spec") -> "list[Outcome]":
    return list({outcome.name: outcome for outcome in (*spec.objectives, *spec.measured)}.values())


def titled(named: "Parameter | Outcome") -> str:
    return f"{named.name} ({named.unit})" if named.unit else named.name


def shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e12 else f"{value:.6g}"
    return "" if value is None else str(value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_writable(path: Path | None, *, force: bool) -> None:
    """Refuse before any work is asked for: an old worklist may hold readings that are nowhere else."""
    from paretolab.errors import Conflict, Invalid

    if path is None:
        return
    if path.exists() and not force:
        raise Conflict(f"{path} exists; choose another name, or replace it with --force")
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Invalid(f"cannot write {path}: its folder does not exist, or it is read-only")


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    from paretolab.errors import Invalid

    try:
        with path.open("wb" if force else "xb") as file:
            file.write(data)
    except OSError as error:
        raise Invalid(f"cannot write {path}: {error.strerror}") from None


def write_sheet(path: Path, spec: "Spec", experiments: "Sequence[Experiment]", *, force: bool) -> None:
    from paretolab.sheets import write_experiments

    write_file(path, write_experiments(spec, experiments), force=force)
    say(f"Wrote {counted(len(experiments), 'experiment')} to {path}.", aside=True)


def _printable(text: str) -> str:
    text = "".join(one if one.isprintable() else repr(one)[1:-1] for one in text)
    # On Windows, output that goes to a file or a pipe has no Greek letters.
    return text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)

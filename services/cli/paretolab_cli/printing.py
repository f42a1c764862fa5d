"""What commands print. Users' text is never read as markup, or as a terminal's control codes."""

from collections.abc import Iterable, Sequence

import typer
lazy from pydantic import BaseModel
lazy from pydantic_core import to_json
lazy from rich import box
lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
lazy from rich.table import Table
lazy from rich.text import Text

lazy from paretolab.spec import Outcome, Parameter, Spec
lazy from paretolab.wire import Experiment, Front

# A table that is squeezed into the terminal's width cuts digits off its numbers.
_UNCUT = 100_000


def say(text: str, *, aside: bool = False) -> None:
    """Print a line. An `aside` goes to standard error, clear of any data."""
    typer.echo(_printable(text), err=aside)


def say_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        say(f"note: {notice}", aside=True)


def say_json(reply: BaseModel | Sequence[BaseModel]) -> None:
    """In ASCII, which every console and pipe carries unchanged."""
    typer.echo(to_json(reply, indent=2, ensure_ascii=True).decode())


def say_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, header in enumerate(headers):
        numbers = any(isinstance(row[place], int | float) for row in rows)
        table.add_column(Text(_printable(header)), justify="right" if numbers else "left")
    for row in rows:
        table.add_row(*(Text(_printable(shown(value))) for value in row))
    Console(width=_UNCUT).print(table)


def say_experiments(spec: Spec, experiments: Sequence[Experiment]) -> None:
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


def say_front(spec: Spec, best: Front) -> None:
    say_experiments(spec, best.experiments)
    volume = f"{'about ' if best.approximate else ''}{shown(best.hypervolume)}"
    reference = ", ".join(f"{name} {shown(value) or 'unknown'}" for name, value in best.reference.items())
    say(f"{counted(len(best.experiments), 'experiment')} on the front. Hypervolume {volume}, from {reference}.")


def outcomes_of(spec: Spec) -> list[Outcome]:
    return list({outcome.name: outcome for outcome in (*spec.objectives, *spec.measured)}.values())


def titled(named: Parameter | Outcome) -> str:
    return f"{named.name} ({named.unit})" if named.unit else named.name


def shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e12 else f"{value:.6g}"
    return "" if value is None else str(value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def progress_bar() -> Progress:
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
    return Progress(*columns, console=Console(stderr=True))


def _printable(text: str) -> str:
    return "".join(one if one.isprintable() else repr(one)[1:-1] for one in text)

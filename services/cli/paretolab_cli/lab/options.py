"""The arguments that commands share, and what they stand for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from paretolab.client import Client, RemoteCampaign
    from paretolab.flat.names import Column
    from paretolab.spec import Spec

Commands = dict[str, Callable[..., None]]

Campaign = Annotated[str, typer.Argument(help="The campaign's name or id.")]
Url = Annotated[str | None, typer.Option(help="The server. By default PARETOLAB_URL, or else http://127.0.0.1:8000.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
Out = Annotated[Path | None, typer.Option("--out", "-o", help="Write a CSV file.", dir_okay=False)]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]

# Short, since someone is waiting at a prompt to hear that no server is there.
RETRY_SECONDS = 3


def connect(url: str | None) -> "Client":
    from paretolab.client import Client

    return Client(url, retry_for=RETRY_SECONDS)


@contextmanager
def opened(campaign: str, url: str | None) -> Iterator["RemoteCampaign"]:
    with connect(url) as client:
        yield client.open(campaign)


def split_pair(pair: str, *, at_last: bool = False) -> tuple[str, str]:
    name, equals, value = pair.rpartition("=") if at_last else pair.partition("=")
    if not equals:
        raise typer.BadParameter(f"{pair!r} must be NAME=VALUE")
    return name.strip(), value.strip()


def named(spec: "Spec", pairs: list[str] | None, *parts: str) -> Iterator[tuple["Column", str]]:
    """The column and the text of each NAME=VALUE. Names are matched as headers are, and must be of these `parts`."""
    from paretolab.errors import Invalid
    from paretolab.flat.layout import listed
    from paretolab.flat.names import Fit, Names

    names = Names(spec)
    for name, text in map(split_pair, pairs or []):
        match = names.match(name)
        if match is None or match.fit is Fit.OTHER_UNIT or match.column.part not in parts:
            allowed = [header for header, column in names.columns.items() if column.part in parts]
            raise Invalid(f"must be one of {listed(allowed)}", field=name)
        yield match.column, text


def value_of(column: "Column", text: str) -> object:
    """A typed value, read as a sheet's cell is."""
    from paretolab.errors import Invalid
    from paretolab.sheets.cells import reader

    try:
        return reader(column, ".", stated=False)(text)
    except ValueError as error:
        raise Invalid(str(error), field=column.name) from None


def recipe_of(spec: "Spec", pairs: list[str] | None) -> dict[str, object]:
    return {column.name: value_of(column, text) for column, text in named(spec, pairs, "parameters")}

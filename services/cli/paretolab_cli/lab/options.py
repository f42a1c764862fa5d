"""The arguments that name a server and a campaign, and the way to them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

lazy from paretolab.client import Client, RemoteCampaign

type Commands = dict[str, Callable[..., None]]

Campaign = Annotated[str, typer.Argument(help="The campaign's name or id.")]
Url = Annotated[str | None, typer.Option(help="The server. By default PARETOLAB_URL, or else http://127.0.0.1:8000.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]

# Short, since someone is waiting at a prompt to hear that no server is there.
RETRY_SECONDS = 3


def connect(url: str | None) -> Client:
    return Client(url, retry_for=RETRY_SECONDS)


@contextmanager
def opened(campaign: str, url: str | None) -> Iterator[RemoteCampaign]:
    with connect(url) as client:
        yield client.open(campaign)

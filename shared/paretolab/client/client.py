"""The way in to a paretolab server."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import httpx
from pydantic import AliasPath, Field, RootModel

from paretolab.client.campaign import RemoteCampaign
from paretolab.client.connection import Connection
from paretolab.client.instrument import InstrumentList, InstrumentSummary, RemoteInstrument
from paretolab.errors import NotFound
from paretolab.fields import Reply
from paretolab.files import spec_fields
from paretolab.spec import Spec
from paretolab.wire import PAGE, Campaign, CampaignList

DEFAULT_URL = "http://127.0.0.1:8000"


class _Description(Reply):
    version: str = Field(validation_alias=AliasPath("info", "version"))


class Client:
    """A connection to the server at `url` (by default PARETOLAB_URL, or this machine), with `key` (PARETOLAB_KEY).

    A request that meets a dead connection or a busy server is sent again for up to `retry_for` seconds, and never acts
    twice. Refusals are raised as the errors of `paretolab.errors`.

    A key goes to another machine only by https, unless `allow_http` (PARETOLAB_ALLOW_HTTP=1) lets it go unencrypted.
    """

    def __init__(
        self, url: str | None = None, *, key: str | None = None, retry_for: float = 60, allow_http: bool | None = None
    ) -> None:
        url = url or os.environ.get("PARETOLAB_URL") or DEFAULT_URL
        key = os.environ.get("PARETOLAB_KEY", "") if key is None else key
        if allow_http is None:
            allow_http = os.environ.get("PARETOLAB_ALLOW_HTTP", "").strip().lower() in ("1", "true", "yes", "on")
        self._connection = Connection(url, key.strip(), retry_for, allow_http=allow_http)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def create(self, spec: Spec | Mapping[str, object] | str | Path, **changes: object) -> RemoteCampaign:
        """A new campaign from a spec or its file, or the one that already has this name and content.

        `changes` replace fields of the spec, as in `create("films.yaml", name="films-2", seed=7)`.
        """
        return self._campaign(self._connection.send("POST", "/campaigns", spec_fields(spec) | changes, once=True))

    def open(self, name_or_id: str) -> RemoteCampaign:
        """An existing campaign."""
        for campaign in self._connection.get(CampaignList, "/campaigns", {"name": name_or_id}).campaigns:
            return RemoteCampaign(self._connection, campaign)
        if re.fullmatch(r"[\w-]+", name_or_id):
            with suppress(NotFound):
                return self._campaign(self._connection.send("GET", f"/campaigns/{name_or_id}"))
        raise NotFound(f"no campaign has the name or id {name_or_id!r}", given=name_or_id)

    def campaigns(self, *, archived: bool = False) -> list[Campaign]:
        pages = self._connection.pages(CampaignList, "/campaigns", {"archived": archived, "limit": PAGE})
        return [one for page in pages for one in page.campaigns]

    def import_campaign(self, export: bytes, *, name: str | None = None) -> RemoteCampaign:
        """A copy of the campaign that `RemoteCampaign.export` gave, on this server or another."""
        return self._campaign(
            self._connection.send(
                "POST", "/campaigns/import", export, query={"name": name}, content_type="application/gzip", once=True
            )
        )

    def instruments(self) -> list[InstrumentSummary]:
        return self._connection.get(InstrumentList, "/instruments").instruments

    def instrument(
        self, name: str, *, dim: int | None = None, objectives: int | None = None, fidelity: bool = False
    ) -> RemoteInstrument:
        """One of the emulator's instruments. `dim` and `objectives` size an analytic problem.

        With `fidelity`, its campaign leaves the fidelity to the optimiser.
        """
        return RemoteInstrument(self._connection, name, {"dim": dim, "objectives": objectives}, fidelity=fidelity)

    def release(self) -> str:
        """The server's version of paretolab."""
        return self._connection.get(_Description, "/openapi.json").version

    def compare(self, request: Mapping[str, object]) -> dict[str, Any]:
        """The report that sets several runs side by side: the reply of `POST /reports/runs` to this body."""
        return self._connection.read(
            RootModel[dict[str, Any]], self._connection.send("POST", "/reports/runs", request)
        ).root

    def _campaign(self, response: httpx.Response) -> RemoteCampaign:
        return RemoteCampaign(self._connection, self._connection.read(Campaign, response))

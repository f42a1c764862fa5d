"""The optimiser, over HTTP, on behalf of a caller."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import httpx
from fastapi import Depends, Request
from pydantic import BaseModel

from paretolab import limits
from paretolab.errors import NotFound, Unavailable
from paretolab.logs import request_id
from paretolab.transport import key_header, read_reply, refusal_in, tls_context
from paretolab.web.guard import presented_key

TIMEOUT = httpx.Timeout(limits.WAIT_SECONDS + 30, connect=5)
PROBE_SECONDS = 3
type Query = Mapping[str, str | int]


def _silent(cause: object) -> Unavailable:
    detail = f"the optimiser does not answer at PARETOLAB_OPTIMISER_URL ({cause})"
    return Unavailable(detail, code="optimiser_unreachable")


class Link:
    """The connections of one process.

    Requests are async, and hold no thread while they wait: the optimiser may be in this process, and need them all.
    """

    def __init__(self, url: str) -> None:
        tls = tls_context(url)
        self.http = httpx.AsyncClient(
            base_url=url, timeout=TIMEOUT, verify=tls, trust_env=False, limits=httpx.Limits(max_connections=None)
        )
        self._probe = httpx.Client(base_url=url, timeout=PROBE_SECONDS, verify=tls, trust_env=False)
        self._recognised = False

    def readiness(self) -> dict[str, str]:
        # Not `/readyz`, which in one process would ask this again. These two need no thread on the other side.
        try:
            status = self._probe.get("/healthz").status_code
            if status != 200:
                raise _silent(f"status {status}")
            if not self._recognised and self._probe.options("/campaigns").status_code == NotFound.status:
                raise _silent("another service is there")
        except httpx.RequestError as error:
            raise _silent(type(error).__name__) from None
        self._recognised = True
        return {"optimiser": "answers"}


def campaign_path(campaign_id: str) -> str:
    if not re.fullmatch(r"[\w-]{1,64}", campaign_id, re.ASCII):
        raise NotFound("there is no such campaign", field="campaign", given=campaign_id[: limits.NAME_LENGTH])
    return f"/campaigns/{campaign_id}"


@dataclass(frozen=True)
class Optimiser:
    link: Link
    key: str | None

    async def send(
        self,
        method: str,
        path: str,
        query: Query | None = None,
        body: bytes | None = None,
        content_type: str = "application/json",
    ) -> httpx.Response:
        """The optimiser's reply, or its refusal raised."""
        headers = {"X-Request-ID": request_id.get() or "", "Content-Type": content_type} | key_header(self.key)
        try:
            response = await self.link.http.request(
                method, path, params=query, content=body, headers=httpx.Headers(headers, encoding="latin-1")
            )
        except httpx.RequestError as error:
            raise _silent(type(error).__name__) from None
        if response.is_success:
            return response
        raise refusal_in(response) or _silent(f"status {response.status_code}")

    async def get[M: BaseModel](self, model: type[M], path: str, query: Query | None = None) -> M:
        return read_reply(model, await self.send("GET", path, query), _silent("another service is there"))


async def _for_caller(request: Request) -> Optimiser:
    return Optimiser(request.app.state.optimiser_link, presented_key(request))


OptimiserDep = Annotated[Optimiser, Depends(_for_caller)]

"""Routers that refuse unknown query fields, and read JSON one way, whatever Content-Type a controller sends."""

import codecs
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Header, Path
from fastapi.routing import APIRoute
from pydantic_core import from_json
from starlette.requests import HTTPConnection

from paretolab.errors import SHOWN_CHARACTERS, Invalid, TooLarge

# Twice what the largest pool needs. Read as objects, 32 MB of empty ones take a gigabyte.
JSON_BRACKETS = 2_000_000


def root_of(connection: HTTPConnection) -> str:
    """The service's root, relative to this request's address. So links hold under any prefix and scheme of a proxy."""
    path: bytes = connection.scope["raw_path"]
    return "/".join([".."] * (path.count(b"/") - 1)) or "."


def read_json(body: bytes) -> Any:
    """A body's document. A bare `NaN` is let through, for the models to judge."""
    if body.count(b"{") + body.count(b"[") > JSON_BRACKETS:
        raise TooLarge(f"a JSON body may hold at most {JSON_BRACKETS:,} opening brackets", allowed=JSON_BRACKETS)
    try:
        return from_json(body.removeprefix(codecs.BOM_UTF8))
    except ValueError as error:
        raise Invalid(f"not valid JSON: {error}", code="invalid_json", field="body") from None


class _Parsed(Request):
    def __init__(self, request: Request, body: bytes) -> None:
        headers = [(name, value) for name, value in request.scope["headers"] if name != b"content-type"]
        request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)
        self._body, self._json = body, read_json(body) if body else None


class _StrictRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, known = super().get_route_handler(), self._query_names()

        async def handle_strictly(request: Request) -> Response:
            # Passed over, a `key` in the wrong place would double a batch, and a misspelt filter would list everything.
            if unknown := [name for name in request.query_params if name not in known]:
                raise Invalid("unknown in the query", field=unknown[0][:SHOWN_CHARACTERS], allowed=[*known])
            return await handle(_Parsed(request, await request.body()) if self.body_field else request)

        return handle_strictly

    def _query_names(self) -> list[str]:
        names = [one.alias for one in get_flat_params(self.dependant) if not isinstance(one.field_info, Path | Header)]
        return names + [one["name"] for one in (self.openapi_extra or {}).get("parameters", ())]


def json_router(tag: str) -> APIRouter:
    return APIRouter(route_class=_StrictRoute, tags=[tag])


def answers_with(media_type: str) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that can answer with something other than JSON."""
    return {200: {"content": {media_type: {}}}}

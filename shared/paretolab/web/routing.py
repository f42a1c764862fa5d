"""Routers whose JSON bodies are read one way, whatever Content-Type a controller sends."""

import codecs
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic_core import from_json

from paretolab.errors import Invalid, Problem
from paretolab.web.problems import MEDIA_TYPE


def read_json(body: bytes) -> Any:
    """A body's document. A bare `NaN` is let through, for the models to judge."""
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


class _JsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            return await handle(_Parsed(request, await request.body()))

        return handle_json if self.body_field else handle


def json_router(tag: str) -> APIRouter:
    refusal = {"model": Problem, "description": "A refusal", "content": {MEDIA_TYPE: {}}}
    return APIRouter(route_class=_JsonRoute, tags=[tag], responses={"4XX": refusal})

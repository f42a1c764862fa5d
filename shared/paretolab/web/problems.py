"""Every refusal and failure leaves as a problem document."""

import asyncio
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paretolab import limits
from paretolab.errors import Fault, Invalid, ParetolabError, TooLarge, Unavailable
from paretolab.web.routing import root_of

MEDIA_TYPE = "application/problem+json"
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


def problem_response(error: ParetolabError) -> Response:
    return Response(error.problem().model_dump_json(), error.status, HEADERS.get(error.status), MEDIA_TYPE)


def body_too_large() -> TooLarge:
    return TooLarge(f"a body may hold at most {limits.BODY_BYTES // 2**20} MB", allowed=limits.BODY_BYTES)


class UnavailableIfCancelled:
    """A stopping server cancels the requests that outlast its patience. It would answer 500, which nobody retries."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def noted(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self.app(scope, receive, noted)
        except asyncio.CancelledError:
            if started or scope["type"] != "http":
                raise
            await problem_response(Unavailable("the server is stopping: send the request again"))(scope, receive, send)


def handle_problems(app: FastAPI) -> None:
    @app.exception_handler(ParetolabError)
    async def refused(_: Request, error: ParetolabError) -> Response:
        return problem_response(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        # A location starts with "body", "query" or "path", which is worth saying only where nothing follows.
        faults = [Fault.from_pydantic(one | {"loc": one["loc"][1:] or one["loc"]}) for one in error.errors()]
        return problem_response(Invalid.listing(faults))

    @app.exception_handler(HTTPException)
    async def unroutable(request: Request, exception: HTTPException) -> Response:
        path = request.scope["raw_path"].decode("latin-1")
        if exception.status_code == HTTPStatus.NOT_FOUND and path.endswith("/") and path.strip("/"):
            # Starlette's own redirect is absolute, and would lose a proxy's prefix and scheme.
            query = request.scope["query_string"].decode("latin-1")
            return RedirectResponse(f"{root_of(request)}/{path.strip('/')}?{query}".removesuffix("?"))
        if exception.status_code == TooLarge.status:
            return problem_response(body_too_large())
        error = ParetolabError(exception.detail, code=HTTPStatus(exception.status_code).name.lower())
        error.status = exception.status_code
        response = problem_response(error)
        response.headers.update(exception.headers or {})
        return response

    @app.exception_handler(Exception)
    async def failed(_: Request, __: Exception) -> Response:
        return problem_response(ParetolabError("the service failed; its log has the cause"))

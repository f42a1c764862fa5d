"""A request id, a log line and a Prometheus sample for each request."""

import logging
import re
import secrets
import time

from prometheus_client import CollectorRegistry, Histogram
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paretolab.logs import request_id
from paretolab.web.guard import PROBES

log = logging.getLogger("paretolab.request")
PLAIN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


class Observer:
    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self.app = app
        self.seconds = Histogram(
            "paretolab_http_request_seconds", "Time to answer a request", ["route", "status"], registry=registry
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in PROBES:
            return await self.app(scope, receive, send)
        given = Headers(scope=scope).get("x-request-id", "")
        identity = given if PLAIN_ID.fullmatch(given) else secrets.token_hex(8)
        request_id.set(identity)
        status, start = 500, time.perf_counter()

        async def observed(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update({"X-Request-ID": identity, "X-Content-Type-Options": "nosniff"})
            await send(message)

        try:
            return await self.app(scope, receive, observed)
        finally:
            seconds = time.perf_counter() - start
            # The route's pattern, never the address as typed: that may hold a secret, and has no bound.
            route = f"{scope['method']} {scope['route'].path}" if "route" in scope and status != 405 else "unrouted"
            self.seconds.labels(route, status).observe(seconds)
            caller = scope.get("state", {}).get("caller")
            facts = {"status": status, "ms": round(seconds * 1e3, 1), "by": caller and caller.name}
            log.info(route, extra=facts | {"campaign": scope.get("state", {}).get("campaign")})

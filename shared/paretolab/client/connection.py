"""Requests that are safe to send again, and are."""

import json
import logging
import random
import time
import uuid
from collections.abc import Iterator, Mapping
from typing import Any

import httpx
from pydantic import BaseModel

from paretolab.errors import Invalid, ParetolabError, Problem, Unavailable
from paretolab.fields import jsonable
from paretolab.hosts import is_loopback
from paretolab.transport import key_header, read_reply, refusal_in, tls_context
from paretolab.wire import Page

log = logging.getLogger("paretolab.client")

type Query = Mapping[str, str | float | None]

MODEL_WAIT = 120.0
"""The longest that the server is asked to hold a request, while a model is fitted."""

_PASSING = (429, 502, 503, 504)
_TIMEOUT = httpx.Timeout(MODEL_WAIT + 30, connect=10)
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 5.0


class Connection:
    def __init__(self, url: str, key: str | None, retry_for: float, *, allow_http: bool) -> None:
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise Invalid("must be like http://127.0.0.1:8000", field="url", given=url)
        if key and not key_header(key):
            raise Invalid("holds characters that no key has", field="key")
        self.url = str(address.copy_with(userinfo=b""))
        if (key or address.userinfo) and address.scheme == "http" and not (allow_http or is_loopback(address.host)):
            fix = "use https or, on a network that you trust, set PARETOLAB_ALLOW_HTTP=1 (in Python, allow_http=True)"
            raise Invalid(f"the key would go to {address.host} unencrypted; {fix}", field="url", given=self.url)
        self._retry_for = retry_for
        self._http = httpx.Client(
            base_url=address,
            headers=key_header(key),
            timeout=_TIMEOUT,
            verify=tls_context(address),
            # A lab's proxy cannot reach this machine's loopback, and should not see its key.
            trust_env=not is_loopback(address.host),
        )

    def close(self) -> None:
        self._http.close()

    def get[M: BaseModel](self, model: type[M], path: str, query: Query | None = None) -> M:
        return self.read(model, self.send("GET", path, query=query))

    def pages[P: Page[Any]](self, model: type[P], path: str, query: Query) -> Iterator[P]:
        page = self.get(model, path, query)
        yield page
        while page.next is not None:
            yield (page := self.get(model, path, {**query, "after": page.next}))

    def read[M: BaseModel](self, model: type[M], response: httpx.Response) -> M:
        strange = ParetolabError(f"{self.url} does not answer as paretolab does", code="strange_reply")
        return read_reply(model, response, strange)

    def send(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        query: Query | None = None,
        content_type: str = "application/json",
        once: bool = False,
    ) -> httpx.Response:
        """The reply to a request, or its refusal raised. A request that must act `once` gets an idempotency key."""
        request = self._http.build_request(
            method,
            path,
            content=body if body is None or isinstance(body, bytes) else json.dumps(body, default=jsonable),
            params={name: value for name, value in (query or {}).items() if value is not None} or None,
            headers={"Content-Type": content_type} | ({"Idempotency-Key": uuid.uuid4().hex} if once else {}),
        )
        pause, give_up = _FIRST_PAUSE, None
        while True:
            try:
                response = self._http.send(request)
            except httpx.RequestError as cause:
                detail = f"no reply from {self.url}: {cause!r}. Is `paretolab serve` running there?"
                error: ParetolabError = Unavailable(detail, code="unreachable")
            else:
                if response.is_success:
                    return response
                error = refusal_in(response) or self._foreign_refusal(response)
                if response.status_code not in _PASSING:
                    raise error
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    pause = max(pause, float(asked))
            # Counted from the first failure: a long wait that ends in a dropped reply still gets its retries.
            give_up = give_up or time.monotonic() + self._retry_for
            if time.monotonic() + pause > give_up:
                raise error
            log.info("%s %s will be sent again: %s", method, path, error)
            time.sleep(pause * random.SystemRandom().uniform(1, 1.25))
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _foreign_refusal(self, response: httpx.Response) -> ParetolabError:
        status, title = response.status_code, response.reason_phrase
        detail = f"{self.url} answered {status} {title}"
        problem = Problem(title=title, status=503 if status in (502, 504) else status, code="http", detail=detail)
        return ParetolabError.from_problem(problem)

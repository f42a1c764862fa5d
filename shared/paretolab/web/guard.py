"""Who may ask: keys where there are any, else loopback only; and never a page of another site."""

from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from paretolab import limits
from paretolab.errors import Forbidden, ParetolabError, Unauthorised
from paretolab.hosts import is_loopback
from paretolab.keys import Caller, Keyring, Role
from paretolab.web.problems import body_too_large, problem_response
from paretolab.web.routing import root_of

PROBES = ("/healthz", "/readyz")
ANYONE = Caller(name=None, role="admin")
LOGIN = "/login"
KEY_COOKIE = "paretolab_key"
_PROXIED = ("forwarded", "x-forwarded-for", "x-real-ip")


def presented_key(connection: HTTPConnection) -> str | None:
    """The secret that came with a request: in its header, else in the dashboard's cookie."""
    scheme, _, secret = connection.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else connection.cookies.get(KEY_COOKIE)


def remember_key(connection: HTTPConnection, response: Response, secret: str) -> None:
    """Have the browser present this key until it closes. No script reads it, and no other site sends it."""
    # Behind a proxy that ends TLS, only the Origin says how the browser came.
    secure = connection.headers.get("origin", str(connection.url)).startswith("https:")
    # With no path, it goes to the folder of the login page: not to the other sites that share a proxy's host.
    response.set_cookie(KEY_COOKIE, secret, path=None, httponly=True, samesite="strict", secure=secure)


def forget_key(response: Response) -> None:
    response.set_cookie(KEY_COOKIE, max_age=0, path=None)


def _authority(url: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(url)
        return parts.hostname or "", parts.port
    except ValueError:
        return "", None


class Guard:
    """Identifies the caller before any body is read. Paths under `public` need no key."""

    def __init__(self, app: ASGIApp, keyring: Keyring | None, public: tuple[str, ...]) -> None:
        self.app, self.keyring, self.public = app, keyring, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] not in PROBES:
            connection = HTTPConnection(scope)
            try:
                self._admit(connection)
            except ParetolabError as error:
                browsing = connection.headers.get("accept", "").startswith("text/html") and scope["method"] == "GET"
                if isinstance(error, Unauthorised) and browsing and LOGIN in self.public:
                    return await RedirectResponse(root_of(connection) + LOGIN, 303)(scope, receive, send)
                return await problem_response(error)(scope, receive, send)
        return await self.app(scope, receive, send)

    def _admit(self, connection: HTTPConnection) -> None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        keyring = self.keyring if self.keyring and self.keyring.in_use else None
        # A proxy may change the Host, or drop its port. No page can forge this header.
        own_page = keyring is not None and connection.headers.get("sec-fetch-site") == "same-origin"
        if origin is not None and not own_page and _authority(origin) != _authority(f"//{host}"):
            raise Forbidden("requests from the pages of other sites are refused", code="foreign_origin", given=origin)
        if keyring is None:
            # A page can reach loopback under a name of its own, by DNS rebinding.
            if not is_loopback(_authority(f"//{host}")[0]):
                raise Forbidden("without keys, the Host must be loopback", code="foreign_host", given=host)
            # A proxy opens loopback to the world, and may well rewrite the Host.
            if any(name in connection.headers for name in _PROXIED):
                raise Forbidden("without keys, requests through a proxy are refused", code="foreign_host")
            connection.state.caller = ANYONE
        elif not connection.scope["path"].startswith(self.public):
            connection.state.caller = keyring.find(presented_key(connection) or "")
            if connection.state.caller is None:
                raise Unauthorised("send a valid key, as `Authorization: Bearer <key>`")
        length = connection.headers.get("content-length", "")
        if length.isdecimal() and int(length) > limits.BODY_BYTES:
            raise body_too_large()


class _Needs:
    def __init__(self, role: Role) -> None:
        self.role = role

    async def __call__(self, request: Request) -> Caller:
        caller: Caller = request.state.caller
        caller.require(self.role)
        return caller


Viewer = Annotated[Caller, Depends(_Needs("viewer"))]
Robot = Annotated[Caller, Depends(_Needs("robot"))]
Admin = Annotated[Caller, Depends(_Needs("admin"))]

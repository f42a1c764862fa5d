"""One app for any set of services, so that each has the same paths alone as beside the others."""

import mimetypes
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from importlib.metadata import version

import anyio
from fastapi import APIRouter, FastAPI, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import PlainTextResponse
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.registry import Collector
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from paretolab import limits
from paretolab.errors import Unavailable
from paretolab.fields import Reply
from paretolab.keys import Keyring
from paretolab.web.guard import Guard
from paretolab.web.observe import Observer
from paretolab.web.openapi import Examples, describe
from paretolab.web.problems import UnavailableIfCancelled, handle_problems

PUBLIC = ("/docs", "/openapi.json", "/static-offline-docs/")
READY_SECONDS = 4


@dataclass(frozen=True)
class Service:
    name: str
    routers: Sequence[APIRouter]
    state: Mapping[str, object] = field(default_factory=dict)
    """What its routes find on `app.state`."""
    running: Callable[[], AbstractAsyncContextManager[object]] = nullcontext
    """Entered before the first request, and left after the last."""
    stopping: Callable[[], object] = lambda: None
    """Called when the server begins to stop, while requests may still be open."""
    readiness: Callable[[], Mapping[str, str]] = dict
    """The condition of what it depends on. Raises `Unavailable` where it cannot serve."""
    collectors: Sequence[Collector] = ()
    public: tuple[str, ...] = ()
    """Prefixes of the paths that need no key."""
    examples: Examples = field(default_factory=Examples)


class Health(Reply):
    status: str
    checks: dict[str, str] = {}


def create_app(services: Sequence[Service], keyring: Keyring | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for service in services:
                await stack.enter_async_context(service.running())
            yield

    # On Windows the registry may call these plain text, and a browser would then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    title = "paretolab " + ", ".join(service.name for service in services)
    app = FastAPIOffline(
        title=title,
        version=version("paretolab"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        servers=[{"url": "."}],
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    registry = CollectorRegistry(auto_describe=False)
    ProcessCollector(registry=registry)
    for service in services:
        for name, value in service.state.items():
            setattr(app.state, name, value)
        for router in service.routers:
            app.include_router(router)
        for collector in service.collectors:
            registry.register(collector)

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        """With relative addresses, which hold under a proxy's prefix."""
        return get_swagger_ui_html(
            title=title,
            openapi_url="./openapi.json",
            swagger_js_url="static-offline-docs/swagger-ui-bundle.js",
            swagger_css_url="static-offline-docs/swagger-ui.css",
            swagger_favicon_url="static-offline-docs/favicon.png",
        )

    @app.get("/healthz", tags=["operations"])
    async def healthz() -> Health:
        """The process answers."""
        return Health(status="ok")

    def checks() -> dict[str, str]:
        if keyring:
            keyring.refresh()
        return {name: condition for service in services for name, condition in service.readiness().items()}

    @app.get("/readyz", tags=["operations"])
    async def readyz() -> Health:
        """The service can do its work; 503, with the cause, where it cannot."""
        # With a limiter of its own it gets a thread even when requests that hang have taken all the others.
        with anyio.move_on_after(READY_SECONDS):
            found = await anyio.to_thread.run_sync(checks, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(1))
            return Health(status="ready", checks=found)
        raise Unavailable(f"the database, or another part that it needs, gave no answer in {READY_SECONDS} s")

    @app.get("/metrics", tags=["operations"], response_class=PlainTextResponse)
    def metrics() -> Response:
        """Figures for Prometheus."""
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    handle_problems(app)
    describe(app, [service.examples for service in services])
    public = PUBLIC + tuple(prefix for service in services for prefix in service.public)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=limits.BODY_BYTES)
    app.add_middleware(Guard, keyring=keyring, public=public)
    app.add_middleware(UnavailableIfCancelled)
    app.add_middleware(Observer, registry=registry)
    return app

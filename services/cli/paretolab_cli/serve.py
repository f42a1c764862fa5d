"""`paretolab serve` and `paretolab worker`."""

import gc
import importlib
import logging
import signal
import socket
import sys
from typing import Annotated, Literal

import typer
lazy import uvicorn

from paretolab_cli.printing import say
from paretolab_cli.settings import DataDir, load_settings
lazy from paretolab.errors import Forbidden, Unavailable
lazy from paretolab.hosts import is_loopback
lazy from paretolab.keys import Keyring
lazy from paretolab.logs import log_as_json
lazy from paretolab.web.app import create_app
lazy from paretolab_optimiser.jobs.rq_worker import serve_queue

log = logging.getLogger(__name__)
SERVICES = {
    "optimiser": "paretolab_optimiser.api.service",
    "emulator": "paretolab_emulator.api",
    "metrics": "paretolab_metrics.api",
}
# Windows's default loop closes the listening socket for good when a client hangs up while it is being accepted.
LOOP = "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"


def serve(
    service: Annotated[
        Literal["optimiser", "emulator", "metrics"] | None, typer.Argument(help="Only this one. Default: all three.")
    ] = None,
    host: Annotated[str, typer.Option(help="Any other address than loopback needs keys.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    data_dir: DataDir = None,
) -> None:
    """Run the services. With no PARETOLAB_REDIS_URL, the optimiser starts its own workers."""
    own_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    own_url = f"http://[{own_host}]:{port}" if ":" in own_host else f"http://{own_host}:{port}"
    settings = load_settings(data_dir=data_dir, optimiser_url=None if service else own_url)
    log_as_json(settings.log_level)
    keyring = Keyring(settings.keys_path, required=settings.keys_file is not None)
    if not keyring.in_use and not is_loopback(host):
        raise Forbidden(f"to listen on {host}, first make a key: `paretolab key new NAME --role admin`")
    # Bound first, so that a port in use is refused before any worker starts or any lease is touched.
    listener = _listen(host, port)
    services = [
        importlib.import_module(SERVICES[name]).service(settings) for name in ([service] if service else SERVICES)
    ]
    config = uvicorn.Config(
        create_app(services, keyring),
        loop=LOOP,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="on",
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    folder = settings.data_dir.resolve()
    if sys.stderr.isatty():
        say(f"paretolab is starting on {own_url}; its API is described at {own_url}/docs", aside=True)
        say(f"Its data folder is {folder}", aside=True)
    else:
        log.info("the server is starting", extra={"url": own_url, "data_dir": str(folder), "keys": keyring.in_use})
    # A large upload makes a million small objects, and by default a third of its time goes to looking for cycles.
    gc.freeze()
    gc.set_threshold(50_000)
    # Beside a thread that computes, a small request waits this long for the GIL each time it touches the database.
    sys.setswitchinterval(0.0005)

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            for one in services:
                one.stopping()
            await super().shutdown(sockets)

    Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Unavailable(f"cannot listen: {error.strerror}. Choose another --port or --host") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def worker(
    queue: Annotated[Literal["gpu", "cpu"], typer.Option(help="gpu runs qNEHVI, with CUDA where there is one.")],
    data_dir: DataDir = None,
) -> None:
    """Serve one Redis queue until SIGTERM."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))

    settings = load_settings(data_dir=data_dir)
    log_as_json(settings.log_level)
    serve_queue(settings, queue)

"""A server that a command starts for itself."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

START_SECONDS = 120
STOP_SECONDS = 10


@contextmanager
def own_server(folder: Path, log_name: str = "server.log") -> Iterator[str]:
    """The address of a server with its data in `folder`, which knows none of the user's settings, database or keys."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("PARETOLAB_")}
    folder.mkdir(parents=True, exist_ok=True)
    log = folder / log_name
    command = [sys.executable, "-m", "paretolab_cli", "serve", "--port", str(port), "--data-dir", str(folder)]
    with log.open("wb") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=subprocess.STDOUT)
    try:
        _await(server, port, log)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


def _await(server: "subprocess.Popen[bytes]", port: int, log: Path) -> None:
    from paretolab.errors import Unavailable

    give_up = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < give_up:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise Unavailable(f"the server did not start. Its log ends:\n{log.read_text(errors='replace')[-2000:]}")

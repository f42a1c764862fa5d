"""A server that a command starts for itself."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

lazy from paretolab.errors import Unavailable

START_SECONDS = 300
STOP_SECONDS = 10


@contextmanager
def own_server(folder: Path, log_name: str = "server.log") -> Iterator[str]:
    """The address of a server with its data in `folder`, which knows none of the user's settings, database or keys."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder.mkdir(parents=True, exist_ok=True)
    with _running(["serve", "--port", str(port), "--data-dir", str(folder)], folder / log_name) as server:
        if _listens(server, port):
            yield f"http://127.0.0.1:{port}"
            return
    log = (folder / log_name).read_text("locale", errors="replace")
    raise Unavailable(f"the server did not start. Its log ends:\n{log[-2000:]}")


@contextmanager
def _running(arguments: list[str], log: Path) -> Iterator[subprocess.Popen[bytes]]:
    """After the block, the program and its workers are gone, even if this process was told to end."""
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("PARETOLAB_")}
    command = [sys.executable, "-m", "paretolab_cli", *arguments]
    with log.open("wb", buffering=0) as output:
        handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
        server = subprocess.Popen(command, bufsize=0, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        # The pipe ends with the last worker. On Windows they outlive the server a little, and hold its files open.
        copying = threading.Thread(target=shutil.copyfileobj, args=(server.stdout, output), daemon=True)
        copying.start()
        try:
            yield server
        finally:
            server.terminate()
            copying.join(STOP_SECONDS)
            server.kill()
            server.wait()
            signal.signal(signal.SIGTERM, handler)


def _listens(server: subprocess.Popen[bytes], port: int) -> bool:
    give_up = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < give_up:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        time.sleep(0.1)
    return False

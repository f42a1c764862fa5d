"""Real processes on free loopback ports: the product's own, Redis and PostgreSQL."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest
import redis

PARETOLAB = [sys.executable, "-m", "paretolab_cli"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, seconds=90, ignoring=()):
    """The first true value of `condition`. The limit only keeps a broken test from hanging."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        with suppress(*ignoring):
            if value := condition():
                return value
        time.sleep(0.02)
    raise TimeoutError(f"{condition} did not come true")


def environment(**settings):
    """The caller's environment, with only these `PARETOLAB_*` settings."""
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PARETOLAB_")}
    return plain | {f"PARETOLAB_{name.upper()}": str(value) for name, value in settings.items()}


def run_paretolab(*arguments, **settings):
    command = [*PARETOLAB, *map(str, arguments)]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=120)


def program(name, *folders):
    """A server's program. CI must have it; elsewhere its tests are skipped."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


class Process:
    """A program that can be started, killed and started again. As a context manager it runs for the block."""

    stop_signal = signal.SIGTERM
    logs = set()

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = [*map(str, command)], Path(log), options
        self.process = None

    def is_ready(self):
        return True

    def launch(self):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self.logs.add(self.log)
        with self.log.open("ab") as log:
            self.log_start = log.tell()
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)
        return self

    def await_ready(self):
        def ready():
            assert self.process.poll() is None, self.log.read_text()[-4000:]
            return self.is_ready()

        until(ready, ignoring=(httpx.TransportError, redis.ConnectionError, psycopg.OperationalError))
        return self

    def start(self):
        return self.launch().await_ready()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        if self.process and self.process.poll() is None:
            psutil.Process(self.process.pid).resume()
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.kill()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()


class Server(Process):
    """`paretolab serve`, with its data in `folder`."""

    def __init__(self, folder, *arguments, **settings):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        command = [*PARETOLAB, "serve", *arguments, "--port", self.port, "--data-dir", folder]
        super().__init__(command, self.folder / f"server-{self.port}.log", env=environment(**settings))

    def is_ready(self):
        return self.http.get("/readyz").status_code == 200


class QueueWorker(Process):
    """`paretolab worker`."""

    numbers = itertools.count()

    def __init__(self, folder, queue, **settings):
        command = [*PARETOLAB, "worker", "--queue", queue, "--data-dir", folder]
        super().__init__(command, Path(folder) / f"{queue}-{next(self.numbers)}.log", env=environment(**settings))

    def is_ready(self):
        return b"a worker is ready" in self.log.read_bytes()[self.log_start :]


class Redis(Process):
    """A Redis that keeps nothing, so that it restarts empty."""

    password = "redis-secret"

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}/0"
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", "", "--requirepass", self.password]
        super().__init__([program("redis-server"), *options, "--dir", folder], Path(folder) / "redis.log")

    def is_ready(self):
        with redis.Redis.from_url(self.url, retry=None) as client:
            return client.ping()


class Postgres(Process):
    password = "postgres-secret"
    stop_signal = signal.SIGINT

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb, postgres = program("initdb", *debian), program("postgres", *debian)
        # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
        self.folder, self.port, self.names = (
            Path(tempfile.mkdtemp(prefix="paretolab-pg-")),
            free_port(),
            itertools.count(),
        )
        options = {"cwd": self.folder}
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
            options["user"] = "postgres"
        (self.folder / "password").write_text(self.password)
        setup = [initdb, "-D", "data", "-U", "lab", "--pwfile", "password", "-A", "scram-sha-256", "-E", "UTF8", "-N"]
        subprocess.run(setup, check=True, capture_output=True, **options)
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__(command, self.folder / "postgres.log", **options)

    def url_of(self, database):
        return f"postgresql://lab:{self.password}@127.0.0.1:{self.port}/{database}"

    def is_ready(self):
        psycopg.connect(self.url_of("postgres")).close()
        return True

    def new_database(self):
        name = f"lab{next(self.names)}"
        with psycopg.connect(self.url_of("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)

    def __exit__(self, *_):
        # The data are thrown away, so they need no last checkpoint.
        self.stop_signal = signal.SIGQUIT
        self.stop()
        shutil.rmtree(self.folder)

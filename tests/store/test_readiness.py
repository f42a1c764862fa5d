"""`/readyz` says whether a result would be stored."""

import sqlite3
import sys
from contextlib import closing

import psutil
import psycopg
import pytest
import sqlalchemy as sa

from tests.lab import Lab, refusal, row
from tests.servers import Server, free_port, until


def without_workers(folder, url):
    """Its Redis is away, which is no reason to be unready."""
    return Server(folder, "optimiser", database_url=url, redis_url=f"redis://127.0.0.1:{free_port()}")


@pytest.mark.skipif(sys.platform != "linux", reason="needs another process's limits")
def test_sqlite_is_not_ready_while_it_is_locked_or_cannot_grow(tmp_path):
    file = tmp_path / "lab.db"
    with without_workers(tmp_path, f"sqlite:///{file}") as server:
        with closing(sqlite3.connect(file, isolation_level=None, timeout=30)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "no answer" in refusal(server.http.get("/readyz"), 503)["detail"]
        until(server.is_ready)

        lab, process = Lab(server.http), psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (file.stat().st_size, usual[1]))
        replies = (lab.send(row(n / 100, 0.5, 1, 1, metadata={"log": "x" * 9000})) for n in range(100))
        assert 503 in (reply.status_code for reply in replies)
        assert refusal(server.http.get("/readyz"), 503)["code"] == "database_unavailable"
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert server.is_ready()


def test_postgresql_is_not_ready_while_it_is_silent_or_read_only(postgres, tmp_path):
    url = postgres.new_database()
    with without_workers(tmp_path, url) as server:
        main = psutil.Process(postgres.process.pid)
        main.suspend()
        try:
            for session in main.children():
                session.suspend()
            assert "no answer" in refusal(server.http.get("/readyz"), 503)["detail"]
        finally:
            for one in (*main.children(), main):
                one.resume()
        until(server.is_ready)

        name = sa.make_url(url).database
        with psycopg.connect(postgres.url_of("postgres"), autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        assert "read-only" in refusal(server.http.get("/readyz"), 503)["detail"]

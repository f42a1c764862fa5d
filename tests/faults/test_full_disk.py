import random
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.faults.robots import SPEC, own_result
from tests.servers import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs tmpfs or another process's limits")
ROOM = 64 * 1024


@pytest.fixture
def disk(tmp_path):
    """A folder, which is a small disk of its own where mounting is allowed."""
    folder = tmp_path / "disk"
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder], capture_output=True)
    yield folder
    if folder.is_mount():
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def nearly_full(database, server):
    """Leave the server only `ROOM` more bytes: by filling its disk, or else by a limit on the size of its files."""
    if database.parent.is_mount():
        ballast = database.with_name("ballast")
        ballast.write_bytes(bytes(psutil.disk_usage(str(database.parent)).free - ROOM))
        yield
        ballast.unlink()
    else:
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (database.stat().st_size + ROOM, usual[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


def test_a_full_disk_gives_an_error_and_all_is_whole_once_there_is_room(tmp_path, disk):
    rng, database = random.Random(1), disk / "lab.db"
    reports = [[own_result(rng) for _ in range(5)] for _ in range(50)]
    with Server(tmp_path, "optimiser", database_url=f"sqlite:///{database}") as server:
        path = server.http.post("/campaigns", json=SPEC | {"strategy": "sobol"}).headers["Location"]

        def send(rows):
            return server.http.post(f"{path}/results", json={"results": rows})

        def stored():
            return [one["outcomes"] for one in server.http.get(f"{path}/experiments").json()["experiments"]]

        def outcomes(reports):
            return [row["outcomes"] for rows in reports for row in rows]

        assert send(reports[0]).status_code == 200
        with nearly_full(database, server):
            replies = [send(rows) for rows in reports]
            taken = [rows for rows, reply in zip(reports, replies, strict=True) if reply.status_code == 200]
            refusals = {(reply.status_code, reply.json()["code"]) for reply in replies if reply.status_code != 200}
            assert refusals == {(503, "database_unavailable")}
            assert stored() == outcomes(taken)

        assert {send(rows).status_code for rows in reports} == {200}
        assert stored() == outcomes(taken) + outcomes(rows for rows in reports if rows not in taken)
        assert len(server.http.post(f"{path}/suggest", json={"wait": 60}).json()["experiments"]) == 1
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

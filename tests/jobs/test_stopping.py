"""Servers and workers that are told to stop, and a card that does not work."""

import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.jobs.sites import computing, job
from tests.lab import Lab, answer
from tests.servers import Redis, Server, until


def test_a_stopping_server_gives_open_requests_a_status_that_robots_retry(tmp_path):
    # With no worker, the batch is never ready.
    with Redis(tmp_path) as redis, Server(tmp_path, "optimiser", redis_url=redis.url) as server:
        lab = Lab(server.http)
        with ThreadPoolExecutor() as pool, socket.create_connection(("127.0.0.1", server.port), 60) as upload:
            upload.sendall(
                f"POST {lab.path}/results HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{{".encode()
            )
            waiting = pool.submit(lab.post, "/suggest", {"count": 1200, "wait": 50})
            until(lambda: server.http.get(f"{lab.path}/suggestions/1").status_code == 202)
            server.process.send_signal(signal.SIGTERM)
            assert answer(waiting.result(), 202)["id"] == 1
            assert upload.recv(100).startswith(b"HTTP/1.1 503")


def test_a_waiting_request_that_a_restore_has_lost_is_queued_again_under_a_new_number(tmp_path):
    with Redis(tmp_path) as redis, Server(tmp_path, "optimiser", redis_url=redis.url) as server:
        lab = Lab(server.http)
        with (
            closing(sqlite3.connect(tmp_path / "paretolab.db")) as live,
            closing(sqlite3.connect(":memory:")) as backup,
        ):
            live.backup(backup)
            with ThreadPoolExecutor() as pool:
                waiting = pool.submit(lab.post, "/suggest", {"count": 2, "wait": 50})
                until(lambda: server.http.get(f"{lab.path}/suggestions/1").status_code == 202)
                backup.backup(live)
                assert answer(waiting.result(), 202)["id"] == 2


def test_sigterm_lets_the_job_finish_while_redis_is_down(remote):
    remote.revive()
    lab, process = computing(remote), remote.workers["gpu"].process
    remote.redis.kill()
    try:
        process.send_signal(signal.SIGTERM)
        assert process.wait(90) == 0
    finally:
        remote.redis.start()
    assert (job(remote, lab).state, job(remote, lab).attempt) == ("ready", 1)
    assert [one["strategy"] for one in lab.experiments(status="pending")] == ["qnehvi"] * 200


def test_a_gpu_worker_whose_card_is_unusable_says_so_and_uses_the_cpu():
    # torch is told of a card that it cannot see, so each operation on that card really fails.
    code = """if True:
        import os; os.environ["CUDA_VISIBLE_DEVICES"] = ""
        import torch; torch.cuda.is_available = lambda: True
        from paretolab_optimiser.jobs.backend import warm_backend
        backend = warm_backend("gpu", 1)
        print(backend.device, backend.healthy())
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, "the GPU is unusable, so the CPU is used" in done.stderr) == ("cpu True\n", True), done.stderr

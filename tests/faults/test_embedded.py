"""`paretolab serve` on its own: SQLite and local workers."""

import random
import time

import psutil

from tests.faults.audit import audit, breaches
from tests.faults.robots import await_batches, make_robots, working
from tests.servers import Server, until


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_killing_the_server_or_its_workers_loses_nothing_and_a_retry_gets_the_same_batch(tmp_path):
    rng = random.Random(1)
    with Server(tmp_path) as server:
        robots = make_robots(6, [server.url], pace=0.05, seed=1)
        with working(robots):
            for victim in ("server", "workers", "server"):
                await_batches(robots, time.monotonic())
                time.sleep(rng.uniform(0, 0.5))
                workers = workers_of(server)
                assert len(workers) == 2
                if victim == "workers":
                    for worker in workers:
                        worker.kill()
                else:
                    server.kill()
                    server.start()
                until(lambda workers=workers: all(map(has_ended, workers)), ignoring=(psutil.NoSuchProcess,))
            await_batches(robots, time.monotonic())
        assert breaches(audit(server.http, robots)) == {}
        assert min(robot.rounds for robot in robots) >= 3

"""The separate services on one machine, and the ways in which each can fail."""

import signal
import time
from contextlib import ExitStack

import httpx
import psutil
import psycopg

from paretolab.settings import Settings
from tests.faults.robots import Span
from tests.servers import Postgres, QueueWorker, Redis, Server, run_paretolab, until

AIM_SECONDS = 2


def _restart(process):
    """As a restart policy does. The one exit that is in order is that of a start while the database is away."""

    def started():
        if process.process.poll() is not None:
            last_words = process.log.read_text().splitlines()[-1]
            assert last_words.startswith("Error: the database is unavailable"), last_words
            process.launch()
        return process.is_ready()

    process.launch()
    until(started, ignoring=[httpx.TransportError])


class Cluster(ExitStack):
    """PostgreSQL, Redis, and `copies` each of the optimiser, the cpu worker and the gpu worker."""

    def __init__(self, folder, copies=2, **settings):
        super().__init__()
        self.folder, self.copies, self.settings = folder, copies, settings
        self.lease_seconds = settings.get("lease_seconds", Settings.model_fields["lease_seconds"].default)

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _start(self):
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis(self.folder))
        self.database = self.postgres.new_database()
        settings = self.settings | {"database_url": self.database, "redis_url": self.redis.url}
        self.replicas = [Server(self.folder, "optimiser", **settings) for _ in range(self.copies)]
        self.workers = {
            QueueWorker(self.folder, queue, **settings): queue for queue in ("cpu", "gpu") for _ in range(self.copies)
        }
        for process in (*self.replicas, *self.workers):
            self.callback(process.launch().stop)
        self.await_ready()

    def await_ready(self):
        for process in (*self.replicas, *self.workers):
            process.await_ready()

    def late_attempts(self):
        """How often a worker came back with a batch for a job that had been given to another."""
        return sum(worker.log.read_text().count("came too late") for worker in self.workers)

    def _attempts(self, worker):
        """The attempts that are running on the worker's queue."""
        query = "SELECT campaign_id, id, attempt FROM jobs WHERE state = 'running' AND queue = %s"
        with psycopg.connect(self.database) as connection:
            return set(connection.execute(query, [self.workers[worker]]))

    def _aim(self, worker):
        """Wait a little for the worker to be in the middle of a job, which is when a fault hurts."""
        process = psutil.Process(worker.process.pid)

        def computing():
            return process.status() == psutil.STATUS_RUNNING and self._attempts(worker)

        try:
            return until(computing, AIM_SECONDS, ignoring=[psycopg.OperationalError])
        except TimeoutError:
            return set()

    def restore_backup(self):
        """Put a backup in the database's place, with every process running. The span is what it may have lost."""
        start, spare = time.monotonic(), self.postgres.new_database()
        live, restored = (url.rpartition("/")[2] for url in (self.database, spare))
        file = self.folder / f"{restored}.gz"
        run_paretolab("backup", file, database_url=self.database).check_returncode()
        run_paretolab("restore", file, database_url=spare).check_returncode()
        with psycopg.connect(self.postgres.url_of("postgres"), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {live} WITH (FORCE)")
            connection.execute(f"ALTER DATABASE {restored} RENAME TO {live}")
        return Span(start, time.monotonic())

    # Each fault returns the moment at which it struck, once the part is back.

    def kill_replica(self, replica):
        replica.kill()
        struck = time.monotonic()
        _restart(replica)
        return struck

    def stop_replica(self, replica):
        replica.process.terminate()
        struck = time.monotonic()
        replica.process.wait(30)
        _restart(replica)
        return struck

    def kill_worker(self, worker):
        self._aim(worker)
        return self.kill_replica(worker)

    def freeze_worker(self, worker):
        """It wakes once its job has been taken from it, and the database is there to be written to."""
        attempts = self._aim(worker)
        process, struck = psutil.Process(worker.process.pid), time.monotonic()
        process.suspend()
        time.sleep(self.lease_seconds)
        until(lambda: not attempts & self._attempts(worker), ignoring=[psycopg.OperationalError])
        process.resume()
        return struck

    def empty_redis(self, redis):
        redis.kill()
        struck = time.monotonic()
        time.sleep(0.5)
        redis.start()
        return struck

    def crash_postgres(self, postgres):
        """An immediate shutdown writes no checkpoint, so the next start recovers from the log."""
        postgres.process.send_signal(signal.SIGQUIT)
        postgres.process.wait()
        struck = time.monotonic()
        postgres.start()
        return struck

"""Workers of the optimiser's own, for one machine with no Redis: a supervised process for each queue."""

import json
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from paretolab.errors import NotFound, Unavailable
from paretolab.logs import log_as_json
from paretolab.settings import Settings
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.jobs.queues import QUEUES, JobQueue
from paretolab_optimiser.jobs.waiters import Waiters
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.rows import JobId, Queue
from paretolab_optimiser.store.store import Store
lazy from paretolab_optimiser.jobs.backend import warm_backend
lazy from paretolab_optimiser.jobs.worker import Worker

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

log = logging.getLogger(__name__)
START_SECONDS = 300
SILENT_LEASES = 3


def _serve(queue: Queue, settings: Settings, pipe: Connection) -> None:
    """A worker's process. It takes job ids from the pipe, and sends `room`, `pulse`, and jobs that are due or ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    log_as_json(settings.log_level)

    turn = threading.Lock()

    def send(message: object) -> None:
        with turn:
            pipe.send_bytes(json.dumps(message).encode())

    backend = warm_backend(queue, settings.threads)
    worker = Worker(settings, queue, backend, lambda queue, job: send([queue, *job]), lambda job: send(["ended", *job]))

    def messages() -> Iterator[JobId | None]:
        while True:
            send(["room", *worker.in_hand])
            while not pipe.poll(1):
                yield None
            yield JobId(*json.loads(pipe.recv_bytes()))

    with closing(worker), suppress(EOFError, ConnectionError), worker.heartbeating(lambda: send("pulse")):
        worker.serve(messages())


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)


class _Supervisor:
    """Feeds one worker, and replaces it when it dies or freezes."""

    def __init__(self, queue: Queue, settings: Settings, job_queue: JobQueue) -> None:
        self._queue, self._settings, self._job_queue = queue, settings, job_queue
        self._turn = threading.Lock()
        self._waiting: dict[JobId, None] = {}
        self._room: Connection | None = None
        """The worker's pipe, while it waits for another job."""
        self._in_hand: list[JobId] = []
        self._stopped = threading.Event()
        self._process: multiprocessing.process.BaseProcess | None = None
        self.started = threading.Event()
        """Set once the first worker is warm, or has died trying."""
        self.thread = threading.Thread(target=self._supervise, name=f"{queue}-supervisor", daemon=True)

    def offer(self, job: JobId | None = None, *, room: Connection | None = None) -> None:
        """Take note of a job or of a worker that has room for one, and bring the two together."""
        with self._turn:
            if job:
                self._waiting[job] = None
            self._room = room or self._room
            if self._room and self._waiting:
                job = min(self._waiting, key=lambda one: one.kind != "suggestion")
                del self._waiting[job]
                self._in_hand.append(job)
                with suppress(OSError):
                    self._room.send_bytes(json.dumps(job).encode())
                self._room = None

    def _supervise(self) -> None:
        context = multiprocessing.get_context("spawn")
        while not self._stopped.is_set():
            pipe, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(self._queue, self._settings, theirs), daemon=True)
            process.start()
            self._process = process
            theirs.close()
            with suppress(EOFError, OSError):
                self._listen(pipe)
            with self._turn:
                jobs, self._room, self._in_hand = self._in_hand, None, []
            process.kill()
            process.join()
            pipe.close()
            self.started.set()
            if not self._stopped.is_set():
                log.warning("a worker ended, and is replaced", extra={"queue": self._queue, "exit": process.exitcode})
                for job in jobs:
                    self._release(job)
                self._stopped.wait(0.5)

    def _listen(self, pipe: Connection) -> None:
        patience: float = START_SECONDS
        while not self._stopped.is_set() and pipe.poll(patience):
            patience = SILENT_LEASES * self._settings.lease_seconds
            match json.loads(pipe.recv_bytes()):
                case ["room", *jobs]:
                    self._in_hand = [JobId(*job) for job in jobs]
                    self.offer(room=pipe)
                    self.started.set()
                case ["ended", *job]:
                    self._job_queue.waiters.wake(JobId(*job))
                case [queue, *job]:
                    self._job_queue.enqueue(queue, JobId(*job))

    def _release(self, job_id: JobId) -> None:
        """A worker that is known to be dead need not be waited for until its lease runs out."""
        with suppress(Unavailable, NotFound), self._job_queue.lock(job_id.campaign) as ledger:
            if job := ledger.jobs.first(kind=job_id.kind, id=job_id.id, state="running", queue=self._queue):
                lifecycle.lose_attempt(ledger, job, "its worker died")

    def stop(self) -> None:
        self._stopped.set()
        if self._process:
            self._process.kill()
        self.thread.join(5)


class LocalWorkers:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.waiters = Waiters()
        self.job_queue = JobQueue(store, self.enqueue, settings.lease_seconds, self.waiters)
        self._supervisors = {queue: _Supervisor(queue, settings, self.job_queue) for queue in QUEUES}

    def enqueue(self, queue: Queue, job: JobId) -> None:
        self._supervisors[queue].offer(job)

    def condition(self) -> dict[str, str]:
        return {"queue": "local"}

    @contextmanager
    def running(self) -> Iterator[None]:
        """The workers are warm when this is entered."""
        # The workers of an earlier run ended with it. If another server holds a lease, the fence keeps it safe.
        with suppress(Unavailable), self.job_queue.store.writing() as connection:
            overview.end_leases(connection)
        for supervisor in self._supervisors.values():
            supervisor.thread.start()
        try:
            for supervisor in self._supervisors.values():
                supervisor.started.wait()
            yield
        finally:
            for supervisor in self._supervisors.values():
                supervisor.stop()

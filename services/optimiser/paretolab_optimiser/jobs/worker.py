"""Claim, compute, finish: the one way in which a job is run, by local workers and RQ workers alike."""

import logging
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from paretolab.errors import NotFound, ParetolabError, Unavailable
from paretolab.logs import request_id
from paretolab.settings import Settings
from paretolab_optimiser.campaigns.batches import Situation
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.jobs.analysing import Answer, analyse
from paretolab_optimiser.jobs.backend import Backend
from paretolab_optimiser.jobs.periodic import repeating
from paretolab_optimiser.jobs.queues import Enqueue, JobQueue
from paretolab_optimiser.jobs.suggesting import Draft, allowed_ask, draft_batch
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.migrate import migrate
from paretolab_optimiser.store.rows import JobId, JobRow, Queue, WorkerRow
from paretolab_optimiser.store.store import Store

log = logging.getLogger(__name__)
type Step = Callable[[Ledger, JobRow], object]
READERS_YIELD_SECONDS = 10


class Worker:
    def __init__(
        self,
        settings: Settings,
        queue: Queue,
        backend: Backend,
        enqueue: Enqueue,
        ended: Callable[[JobId], None] | None = None,
    ) -> None:
        """`ended` is told of each job whose end this worker has put on disk."""
        self.id, self.queue, self.backend = secrets.token_hex(8), queue, backend
        self._settings, self._ended = settings, ended
        self._store = Store(settings.database, stall_seconds=settings.lease_seconds)
        self._job_queue = JobQueue(self._store, enqueue, settings.lease_seconds)
        self._running: tuple[JobId, JobRow] | None = None
        migrate(self._store)

    def close(self) -> None:
        self._store.close()

    def run(self, job_id: JobId) -> None:
        """Run the job if it is this worker's to claim. Where the database is away, the lease brings the job back."""
        with suppress(Unavailable, NotFound):
            if job := self._claim(job_id):
                self._running = job_id, job
                try:
                    self._attempt(job_id, job)
                finally:
                    self._running = None

    def _claim(self, job_id: JobId) -> JobRow | None:
        with self._job_queue.lock(job_id.campaign) as ledger:
            if job_id.kind != "suggestion" and overview.suggestions_wait(ledger.connection, self.queue):
                # Robots go first, and the sweeper enqueues this again; but not for ever.
                job = ledger.jobs.first(kind=job_id.kind, id=job_id.id)
                if job and time.time() < job.created_at + READERS_YIELD_SECONDS:
                    return None
            return lifecycle.claim(ledger, job_id, self.queue, self._settings.lease_seconds)

    def _attempt(self, job_id: JobId, job: JobRow) -> None:
        request_id.set(job.request_id)
        try:
            work = self._compute(job_id, job)
            # With a broken device the planner falls back; another worker can do better.
            stored = self._fenced(job_id, job, work.finish if self.backend.healthy() else _lost("its GPU failed"))
        except Unavailable:
            raise
        except ParetolabError as error:
            refusal = error
            stored = self._fenced(job_id, job, lambda ledger, held: lifecycle.refuse(ledger, held, refusal))
        except Exception as error:
            log.exception("a job crashed")
            stored = self._fenced(job_id, job, _lost(f"its worker raised {type(error).__name__}"))
        seconds = round(time.time() - (job.started_at or 0), 3)
        facts = {"campaign": job_id.campaign, "kind": job.kind, "job": job.id, "queue": self.queue, "seconds": seconds}
        log.info("an attempt ended" if stored else "an attempt came too late, and was dropped", extra=facts)

    def _compute(self, job_id: JobId, job: JobRow) -> Draft | Answer:
        with self._store.read(job_id.campaign) as ledger:
            ask = allowed_ask(ledger, job) if job.kind == "suggestion" else None
            situation = Situation.load(ledger, with_pool=ask is not None)
        if ask:
            return draft_batch(self.backend.strategies, situation, ask, fallback=job.fallback)
        assert self.backend.analyst, "read-only jobs go to the gpu queue"
        return analyse(self.backend.analyst, situation, job)

    def _fenced(self, job_id: JobId, job: JobRow, step: Step) -> bool:
        """Take the step, unless the job was given to another attempt meanwhile."""
        with self._job_queue.lock(job_id.campaign) as ledger:
            if held := lifecycle.holding(ledger, job):
                step(ledger, held)
        if self._ended and job_id in ledger.jobs.ended:
            self._ended(job_id)
        return held is not None

    def _beat(self) -> None:
        if running := self._running:
            if time.time() > (running[1].started_at or 0) + self._settings.job_seconds:
                # Nothing else stops a computation that hangs inside a library.
                log.critical("a job passed PARETOLAB_JOB_SECONDS, so its worker exits")
                os._exit(1)
            self._fenced(*running, lambda ledger, job: lifecycle.renew(ledger, job, self._settings.lease_seconds))
        with self._store.writing() as connection:
            overview.note_worker(connection, WorkerRow(self.id, self.queue, self.backend.device, time.time()))

    @contextmanager
    def heartbeating(self, pulse: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Meanwhile the worker is listed as alive, and the lease of its job is renewed. `pulse` follows each beat."""

        def beat() -> None:
            with suppress(Unavailable):
                self._beat()
            pulse()

        self._beat()
        log.info("a worker is ready", extra={"queue": self.queue, "device": self.backend.device, "pid": os.getpid()})
        try:
            with repeating("heartbeat", beat, self._settings.lease_seconds / 3):
                yield
        finally:
            with suppress(Unavailable), self._store.writing() as connection:
                overview.forget_worker(connection, self.id)


def _lost(cause: str) -> Step:
    return lambda ledger, job: lifecycle.lose_attempt(ledger, job, cause)

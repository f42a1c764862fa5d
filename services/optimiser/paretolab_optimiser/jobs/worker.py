"""Claim, compute, finish: the one way in which a job is run, by local workers and RQ workers alike."""

import logging
import os
import secrets
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress

from paretolab.checkpoints import Interrupted, at_checkpoints
from paretolab.errors import NotFound, ParetolabError, Unavailable
from paretolab.logs import request_id
from paretolab.optimiser import Optimiser
from paretolab.settings import Settings
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.jobs.backend import Backend
from paretolab_optimiser.jobs.computing import Step, compute
from paretolab_optimiser.jobs.periodic import repeating
from paretolab_optimiser.jobs.queues import Enqueue, JobQueue
from paretolab_optimiser.jobs.scheduler import JOBS_AT_ONCE, SLICE_SECONDS, Scheduler, Share
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.migrate import migrate
from paretolab_optimiser.store.rows import JobId, JobRow, Queue, WorkerRow
from paretolab_optimiser.store.store import Store, StoredCampaign

log = logging.getLogger(__name__)
READERS_YIELD_SECONDS = 10
WATCH_SECONDS = 0.5
"""How often a running job's row is read, to see whether it was cancelled."""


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
        self.scheduler = Scheduler()
        self.in_hand: list[JobId] = []
        self.stopping = False
        """Set from anywhere, to take no further job."""
        migrate(self._store)

    def close(self) -> None:
        self._store.close()

    def serve(self, messages: Iterator[JobId | None]) -> None:
        """Take a message whenever there is room for a job, until `stopping`. Then finish the jobs in hand."""

        def run(job_id: JobId, share: Share) -> None:
            try:
                self.run(job_id, share)
            except Exception:
                log.exception("a job could not be claimed or finished")
            finally:
                self.in_hand.remove(job_id)

        with ThreadPoolExecutor(JOBS_AT_ONCE, "job") as threads:
            while not self.stopping:
                if self.scheduler.await_room(SLICE_SECONDS) and not self.stopping and (job_id := next(messages)):
                    self.in_hand.append(job_id)
                    threads.submit(run, job_id, self.scheduler.add())

    def run(self, job_id: JobId, share: Share | None = None) -> None:
        """Run the job if it is this worker's to claim. Where the database is away, the lease brings the job back."""
        share = share or self.scheduler.add()
        try:
            with suppress(Unavailable, NotFound):
                if job := self._claim(job_id):
                    with self._watching(job_id, job, share):
                        self._attempt(job_id, job, share)
        finally:
            self.scheduler.remove(share)

    def _claim(self, job_id: JobId) -> JobRow | None:
        with self._job_queue.lock(job_id.campaign) as ledger:
            if job_id.kind != "suggestion" and overview.suggestions_wait(ledger.connection, self.queue):
                # Robots go first, and the sweeper enqueues this again; but not for ever.
                job = ledger.jobs.first(kind=job_id.kind, id=job_id.id)
                if job and time.time() < job.created_at + READERS_YIELD_SECONDS:
                    return None
            return lifecycle.claim(ledger, job_id, self.queue, self._settings.lease_seconds)

    def _attempt(self, job_id: JobId, job: JobRow, share: Share) -> None:
        request_id.set(job.request_id)
        try:
            finish = self._compute(job_id, job, share)
            # With a broken device the planner falls back; another worker can do better.
            ended = self._fenced(job_id, job, finish if self._check_device() else _lost("its GPU failed"))
        except Interrupted:
            ended = None
        except Unavailable:
            raise
        except ParetolabError as error:
            refusal = error
            ended = self._fenced(job_id, job, lambda ledger, held: lifecycle.refuse(ledger, held, refusal))
        except Exception as error:
            log.exception("a job crashed")
            self._check_device()
            ended = self._fenced(job_id, job, _lost(f"its worker raised {type(error).__name__}"))
        seconds = round(time.time() - (job.started_at or 0), 3)
        facts = {"campaign": job_id.campaign, "kind": job.kind, "job": job.id, "queue": self.queue, "seconds": seconds}
        outcome = {True: "ended", False: "came too late, and was dropped", None: "was no longer wanted, and stopped"}
        log.info("an attempt %s", outcome[ended], extra=facts)

    def _check_device(self) -> bool:
        """Some CUDA errors last until the process ends, so a worker whose device broke makes way for a new one."""
        if not (healthy := self.backend.healthy()):
            self.stopping = True
        return healthy

    def _compute(self, job_id: JobId, job: JobRow, share: Share) -> Step:
        campaign = StoredCampaign(self._store, job_id.campaign)
        with at_checkpoints(lambda: self.scheduler.checkpoint(share)):
            return compute(Optimiser.on(campaign, self.backend.strategies, self.backend.analyst), job)

    def _fenced(self, job_id: JobId, job: JobRow, step: Step) -> bool:
        """Take the step, unless the job was given to another attempt meanwhile."""
        with self._job_queue.lock(job_id.campaign) as ledger:
            if held := lifecycle.holding(ledger, job):
                step(ledger, held)
        if self._ended and job_id in ledger.jobs.ended:
            self._ended(job_id)
        return held is not None

    def _watching(self, job_id: JobId, job: JobRow, share: Share) -> AbstractContextManager[None]:
        """Meanwhile the job's lease is renewed, and it is interrupted if it is cancelled or given to another attempt.

        Each job has a thread for this, so that the wait for one campaign's lock costs no other its lease.
        """
        lease = self._settings.lease_seconds

        def watch() -> None:
            if share.seconds > self._settings.job_seconds:
                # Nothing else stops a computation that hangs inside a library.
                log.critical("a job passed PARETOLAB_JOB_SECONDS, so its worker exits")
                os._exit(1)
            with self._store.read(job_id.campaign) as ledger:
                held = lifecycle.holding(ledger, job)
            if held is None:
                share.interrupted = True
            elif (held.due_at or 0) < time.time() + lease * 2 / 3:
                self._fenced(job_id, job, lambda ledger, held: lifecycle.renew(ledger, held, lease))

        return repeating("watcher", watch, min(WATCH_SECONDS, lease / 6))

    def _beat(self) -> None:
        with self._store.writing() as connection:
            overview.note_worker(connection, WorkerRow(self.id, self.queue, self.backend.device, time.time()))

    @contextmanager
    def heartbeating(self, pulse: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Meanwhile the worker is listed as alive. `pulse` follows each beat."""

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

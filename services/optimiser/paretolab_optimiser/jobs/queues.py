"""The queues. They carry only the ids of jobs, so a message that is lost or doubled does no harm."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from paretolab_optimiser.jobs.waiters import Waiters
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import JobId, Queue
from paretolab_optimiser.store.store import Store

QUEUES: tuple[Queue, ...] = ("gpu", "cpu")


class Enqueue(Protocol):
    def __call__(self, queue: Queue, job: JobId) -> None:
        """Tell the queue's workers of a job. It never raises: the sweeper enqueues the job again."""


class Transport(Protocol):
    """Local workers, or Redis."""

    waiters: Waiters

    def enqueue(self, queue: Queue, job: JobId) -> None: ...

    def condition(self) -> dict[str, str]: ...

    def running(self) -> AbstractContextManager[None]: ...


@dataclass(frozen=True)
class JobQueue:
    """The record of the jobs, and the way to tell workers of them."""

    store: Store
    enqueue: Enqueue
    lease_seconds: float
    waiters: Waiters = field(default_factory=Waiters)

    @contextmanager
    def lock(self, campaign_id: str, *, wait: bool = True) -> Iterator[Ledger]:
        """Like `Store.lock`. After the commit, it sends the jobs that were enqueued, and announces ended ones."""
        with self.store.lock(campaign_id, wait=wait) as ledger:
            yield ledger
        for queue, job in ledger.jobs.enqueued:
            self.enqueue(queue, job)
        for job in ledger.jobs.ended:
            self.waiters.wake(job)

    async def wait_for(self, job: JobId, seconds: float) -> None:
        await self.waiters.wait(self.store, job, seconds)

"""The sweeper makes up for all that can be lost: messages, workers, and time. Every API replica runs one."""

import time
from contextlib import AbstractContextManager, suppress

from paretolab.errors import NotFound
from paretolab.results.journal import expire_overdue
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.jobs.periodic import repeating
from paretolab_optimiser.jobs.queues import JobQueue
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.ledger import Ledger

PERIOD_SECONDS = 0.25


def _sweep_campaign(ledger: Ledger, now: float) -> None:
    expire_overdue(ledger)
    unfinished = ledger.jobs.unfinished()
    claimable = lifecycle.claimable(unfinished)
    for job in unfinished:
        if job.deadline is not None and job.deadline <= now:
            if job.queue == "gpu":
                lifecycle.fall_back(ledger, job, "the request's deadline passed")
            else:
                ledger.jobs.change(job, deadline=now + 1)
        elif job.due_at is not None and job.due_at <= now:
            if job.state == "running":
                lifecycle.lose_attempt(ledger, job, "its worker fell silent")
                continue
            ledger.jobs.change(job, due_at=lifecycle.next_enqueue_at(job.created_at))
            if job in claimable:
                ledger.jobs.enqueue(job)


def sweep(job_queue: JobQueue) -> None:
    job_queue.store.end_stalled()
    with job_queue.store.reading() as connection:
        due = overview.campaigns_due(connection, time.time())
    for campaign_id in due:
        # A campaign that is locked, perhaps by a frozen process, must not hold up the others.
        with suppress(NotFound), job_queue.lock(campaign_id, wait=False) as ledger:
            _sweep_campaign(ledger, time.time())


def sweeping(job_queue: JobQueue) -> AbstractContextManager[None]:
    return repeating("sweeper", lambda: sweep(job_queue), PERIOD_SECONDS)

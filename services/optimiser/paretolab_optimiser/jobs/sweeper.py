"""The sweeper makes up for all that can be lost: messages, workers, and time. Every API replica runs one."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from paretolab.errors import NotFound, Unavailable
from paretolab_optimiser.campaigns.journal import expire_overdue
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.jobs.queues import Board
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.ledger import Ledger

log = logging.getLogger(__name__)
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
            ledger.jobs.change(job, due_at=lifecycle.next_ring(job.created_at))
            if job in claimable:
                ledger.jobs.call(job)


def sweep(board: Board) -> None:
    board.store.end_stalled()
    with board.store.reading() as connection:
        due = overview.campaigns_due(connection, time.time())
    for campaign_id in due:
        # A campaign that is locked, perhaps by a frozen process, must not hold up the others.
        with suppress(NotFound), board.lock(campaign_id, wait=False) as ledger:
            _sweep_campaign(ledger, time.time())


@contextmanager
def sweeping(board: Board) -> Iterator[None]:
    stop = threading.Event()

    def run() -> None:
        pause = PERIOD_SECONDS
        while not stop.wait(pause):
            pause = PERIOD_SECONDS
            try:
                sweep(board)
            except Unavailable:
                pause = 1
            except Exception:
                log.exception("a sweep failed")
                pause = 1

    thread = threading.Thread(target=run, name="sweeper", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(5)

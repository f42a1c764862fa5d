"""A worker that serves one Redis queue, and stays warm.

RQ's own workers run one job at a time. They also write to Redis when told to stop, which fails the job in hand if
Redis is away.
"""

import signal
import time
from collections.abc import Iterator
from contextlib import closing

from paretolab.errors import Unavailable
from paretolab.settings import Settings
from paretolab_optimiser.jobs.backend import warm_backend
from paretolab_optimiser.jobs.remote import RemoteQueues
from paretolab_optimiser.jobs.worker import Worker
from paretolab_optimiser.store.rows import JobId, Queue

BUSY_POLL_SECONDS = 0.1


def _messages(queues: RemoteQueues, worker: Worker) -> Iterator[JobId | None]:
    """Only an idle worker blocks on the queue, so Redis gives a job to a busy one only when none is idle."""
    while True:
        busy = worker.scheduler.busy
        try:
            job = queues.dequeue(worker.queue, block=not busy)
        except Unavailable:
            job = None
            time.sleep(1)
        if job and worker.stopping:
            queues.enqueue(worker.queue, job)
            job = None
        elif busy and not job:
            time.sleep(BUSY_POLL_SECONDS)
        yield job


def serve_queue(settings: Settings, queue: Queue) -> None:
    """Work until SIGTERM or Ctrl+C, which let the jobs in hand finish. Ctrl+C after that ends them."""
    queues = RemoteQueues(settings)
    worker = Worker(settings, queue, warm_backend(queue, settings.threads), queues.enqueue, queues.announce_end)

    def stop(*_: object) -> None:
        worker.stopping = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    with closing(worker), worker.heartbeating():
        worker.serve(_messages(queues, worker))
    if not worker.backend.healthy():
        raise Unavailable("the GPU failed, so this worker exits; its jobs are queued again", code="device_failed")

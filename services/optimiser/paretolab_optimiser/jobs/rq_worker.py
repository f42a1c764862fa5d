"""A worker that serves one Redis queue, and stays warm."""

import logging
import time
from contextlib import closing, suppress

import rq
from pydantic import ValidationError
from redis import RedisError
from rq.exceptions import DeserializationError, StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from paretolab.errors import Unavailable
from paretolab.settings import Settings
from paretolab_optimiser.jobs.backend import warm_backend
from paretolab_optimiser.jobs.remote import JOB_ID, RemoteQueues, connect
from paretolab_optimiser.jobs.worker import Worker
from paretolab_optimiser.store.rows import Queue

log = logging.getLogger(__name__)


class _Listener(rq.SimpleWorker):
    """RQ's forking worker loses every cache, and hangs once torch has started its threads."""

    max_connection_wait_time = 2.0
    told_to_stop = False

    def __init__(self, worker: Worker, settings: Settings) -> None:
        # RQ blocks for `worker_ttl` less 15 s at a time, which bounds how long a dead connection goes unnoticed.
        super().__init__([worker.queue], connection=connect(settings), serializer=JSONSerializer, worker_ttl=20)
        self._worker = worker

    def subscribe(self) -> None:
        """Take no commands from Redis: joining that thread holds up a stop for a minute."""

    def handle_warm_shutdown_request(self) -> None:
        self.told_to_stop = True

    def execute_job(self, job: Job, queue: rq.Queue) -> None:
        """A message is only a job's id: the function that it names is never imported, and SQL holds the outcome."""
        self.set_state(WorkerStatus.BUSY)
        try:
            job_id = JOB_ID.validate_python(job.args)
        except DeserializationError, ValidationError:
            job_id = None
            log.warning("a message was not a job's id, and is dropped")
        with self.connection.pipeline() as pipeline:
            pipeline.delete(job.key)
            pipeline.lrem(queue.intermediate_queue_key, 1, job.id)
            pipeline.execute()
        if job_id:
            self._worker.run(job_id)
        if not self._worker.backend.healthy():
            raise StopRequested
        self.set_state(WorkerStatus.IDLE)


def serve_queue(settings: Settings, queue: Queue) -> None:
    """Work until SIGTERM, which lets the job in hand finish. RQ gives up when Redis goes away, so start it again."""
    queues = RemoteQueues(settings)
    worker = Worker(settings, queue, warm_backend(queue, settings.threads), queues.enqueue, queues.announce_end)
    with closing(worker), worker.heartbeating(), suppress(StopRequested):
        while worker.backend.healthy():
            listener = None
            try:
                listener = _Listener(worker, settings)
                listener.work(logging_level="WARNING")
            except RedisError as error:
                log.warning("Redis is unavailable", extra={"cause": type(error).__name__})
            if listener and listener.told_to_stop:
                return
            time.sleep(1)
        raise Unavailable("the GPU failed, so this worker exits; its job is queued again", code="device_failed")

"""The queues in Redis, for workers on any machine."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import rq
from pydantic import TypeAdapter, ValidationError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.client import PubSub
from redis.retry import Retry
from rq.exceptions import DequeueTimeout, DeserializationError
from rq.job import Job
from rq.serializers import JSONSerializer

from paretolab.errors import Invalid, Unavailable
from paretolab.settings import Settings
from paretolab_optimiser.jobs.periodic import repeating
from paretolab_optimiser.jobs.queues import QUEUES
from paretolab_optimiser.jobs.waiters import Waiters
from paretolab_optimiser.store.rows import JobId, Queue

log = logging.getLogger(__name__)
PREFIX = "paretolab-"
"""RQ's names are global in a Redis database, which other programs may use too."""
MESSAGE_SECONDS = 3600
JOB_ID = TypeAdapter(JobId)
ENDS = "paretolab:ended"
"""The channel on which workers tell every replica of the jobs that they ended."""
LISTEN_SECONDS = 0.25
BLOCK_SECONDS = 1


def connect(settings: Settings, reply_seconds: float = 1) -> Redis:
    """A connection that fails at once: nothing waits for Redis, since the sweeper enqueues the job again."""
    address = settings.redis_url.get_secret_value() if settings.redis_url else ""
    try:
        return Redis.from_url(
            address, socket_connect_timeout=1, socket_timeout=reply_seconds, retry=Retry(NoBackoff(), 1)
        )
    except ValueError:
        raise Invalid("must be redis://:PASSWORD@HOST:PORT/DB", field="PARETOLAB_REDIS_URL") from None


def _unavailable(error: RedisError) -> Unavailable:
    log.warning("Redis is unavailable", extra={"cause": type(error).__name__})
    return Unavailable("Redis is unavailable")


class RemoteQueues:
    def __init__(self, settings: Settings) -> None:
        self._redis, self.waiters = connect(settings), Waiters()
        self._blocking = connect(settings, BLOCK_SECONDS + 4)
        self._queues = {
            name: rq.Queue(PREFIX + name, connection=self._redis, serializer=JSONSerializer) for name in QUEUES
        }

    def enqueue(self, queue: Queue, job: JobId) -> None:
        """However often a job is enqueued while it waits, it keeps one place in the list."""
        line = self._queues[queue]
        name = "-".join(map(str, [line.name, *job]))
        try:
            # A message expires, but RQ leaves its id in the list. The oldest are at the front.
            while (first := line.get_job_ids(0, 1)) and not Job.exists(first[0], self._redis):
                line.remove(first[0])
            if line.get_job_position(name) is None:
                line.enqueue("paretolab.job", *job, job_id=name, job_timeout=-1, result_ttl=0, ttl=MESSAGE_SECONDS)
                self._redis.expire(line.key, MESSAGE_SECONDS)
        except RedisError as error:
            _unavailable(error)

    def dequeue(self, queue: Queue, *, block: bool) -> JobId | None:
        """A message is only a job's id: the function that it names is never imported, and SQL holds the outcome."""
        line, seconds = self._queues[queue], BLOCK_SECONDS if block else None
        try:
            if found := rq.Queue.dequeue_any([line], seconds, self._blocking, serializer=JSONSerializer):
                # RQ keeps a second list, of the ids that workers took. The leases do its work.
                self._redis.delete(found[0].key, line.intermediate_queue_key)
                return JOB_ID.validate_python(found[0].args)
        except DequeueTimeout:
            pass
        except DeserializationError, ValidationError:
            log.warning("a message was not a job's id, and is dropped")
        except RedisError as error:
            raise _unavailable(error) from None
        return None

    def announce_end(self, job: JobId) -> None:
        with suppress(RedisError):
            self._redis.publish(ENDS, JOB_ID.dump_json(job))

    def _receive_end(self, channel: PubSub) -> None:
        try:
            if not channel.subscribed:
                channel.subscribe(ENDS)
            message = channel.get_message(ignore_subscribe_messages=True, timeout=LISTEN_SECONDS)
        except RedisError:
            channel.reset()
            raise Unavailable("Redis is unavailable") from None
        if message:
            with suppress(ValidationError):
                self.waiters.wake(JOB_ID.validate_json(message["data"]))

    def condition(self) -> dict[str, str]:
        try:
            self._redis.ping()
        except RedisError as error:
            return {"queue": f"Redis is unavailable ({type(error).__name__}): suggestions wait, results are stored"}
        return {"queue": "ok"}

    @contextmanager
    def running(self) -> Iterator[None]:
        with self._redis.pubsub() as channel, repeating("listener", lambda: self._receive_end(channel), 0):
            yield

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
from rq.serializers import JSONSerializer

from paretolab.errors import Invalid, Unavailable
from paretolab.settings import Settings
from paretolab_optimiser.jobs.periodic import repeating
from paretolab_optimiser.jobs.queues import QUEUES
from paretolab_optimiser.jobs.waiters import Waiters
from paretolab_optimiser.store.rows import JobId, Queue

log = logging.getLogger(__name__)
MESSAGE_SECONDS = 3600
JOB_ID = TypeAdapter(JobId)
ENDS = "paretolab:ended"
"""The channel on which workers tell every replica of the jobs that they ended."""
LISTEN_SECONDS = 0.25


def connect(settings: Settings) -> Redis:
    """A connection that fails at once: nothing waits for Redis, since the sweeper enqueues the job again."""
    address = settings.redis_url.get_secret_value() if settings.redis_url else ""
    try:
        return Redis.from_url(address, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1))
    except ValueError:
        raise Invalid("must be redis://:PASSWORD@HOST:PORT/DB", field="PARETOLAB_REDIS_URL") from None


class RemoteQueues:
    def __init__(self, settings: Settings) -> None:
        self._redis, self.waiters = connect(settings), Waiters()
        self._queues = {name: rq.Queue(name, connection=self._redis, serializer=JSONSerializer) for name in QUEUES}

    def enqueue(self, queue: Queue, job: JobId) -> None:
        try:
            self._queues[queue].enqueue("paretolab.job", *job, job_timeout=-1, result_ttl=0, ttl=MESSAGE_SECONDS)
        except RedisError as error:
            log.warning("Redis is unavailable", extra={"cause": type(error).__name__})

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

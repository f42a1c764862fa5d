"""What a long-running service keeps, in Redis, in its cache and in its counters."""

from contextlib import closing

import redis
import rq

from paretolab.settings import Settings
from paretolab_optimiser.api.figures import QueueFigures
from paretolab_optimiser.jobs import lifecycle, requests
from paretolab_optimiser.jobs.remote import RemoteQueues
from paretolab_optimiser.store.rows import JobId
from tests.jobs.sites import started
from tests.servers import Redis


def test_another_programs_jobs_in_the_same_redis_are_left_alone(remote):
    remote.revive()
    with redis.Redis.from_url(remote.redis.url) as connection:
        queues = [rq.Queue(name, connection=connection) for name in ("cpu", "gpu")]
        theirs = [[queue.enqueue("os.getcwd").id] for queue in queues]
        started(remote).suggest()
        assert [[job.id for job in queue.jobs] for queue in queues] == theirs


def test_redis_holds_a_waiting_job_once_and_in_its_place_and_no_expired_id(tmp_path):
    with Redis(tmp_path) as server, closing(redis.Redis.from_url(server.url)) as connection:
        queues, jobs = RemoteQueues(Settings(redis_url=server.url)), [JobId("a", "suggestion", n) for n in range(5)]
        for job in jobs[:3]:
            queues.enqueue("cpu", job)
        for key in connection.keys("rq:job:*"):
            connection.expire(key, 0)
        for job in (jobs[3], jobs[4], jobs[3], jobs[3]):
            queues.enqueue("cpu", job)
        assert [connection.llen(key) for key in connection.keys("rq:queue:*")] == [2]
        assert [queues.dequeue("cpu", block=False) for _ in range(3)] == [jobs[3], jobs[4], None]
        assert connection.keys() == [b"rq:queues"]


def test_the_cache_of_forecasts_keeps_only_the_newest_that_fit(scene):
    def kept(count, size):
        for number in range(count):
            job = scene.do(requests.ask_model, "predictions", [{"x": number / count, "y": size / 1e6}], None)
            scene.do(lambda ledger, job=job: lifecycle.end(ledger, job, "ready", result="0" * size))
        return [job.id for job in scene.do(lambda ledger: ledger.jobs.where(kind="predictions"))]

    assert kept(7, 860_000) == [4, 5, 6, 7]
    assert kept(103, 10) == list(range(11, 111))


def test_no_counter_falls_when_a_job_moves_between_the_queues(scene):
    def failures():
        [family] = (one for one in QueueFigures(scene.job_queue).collect() if one.name == "paretolab_failures")
        return [sample.value for sample in family.samples]

    scene.ask(key="k")
    seen = []
    for _ in range(6):
        scene.claim_and_die()
        del scene.messages[1:]
        seen.append(failures())
    scene.ask(key="k")
    assert [*seen, failures()] == [[1, 0], [2, 0], [3, 0], [3, 1], [3, 2], [3, 3], [3, 3]]

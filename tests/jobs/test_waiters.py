"""A waiting request, with polls so far apart that only word of the job's end can wake it."""

import asyncio
from contextlib import closing

import pytest
import redis

from paretolab.settings import Settings
from paretolab.strategies.planner import CPU_STRATEGIES
from paretolab_optimiser.jobs import requests
from paretolab_optimiser.jobs.backend import Backend
from paretolab_optimiser.jobs.queues import JobQueue
from paretolab_optimiser.jobs.remote import ENDS, RemoteQueues
from paretolab_optimiser.jobs.waiters import Waiters
from paretolab_optimiser.jobs.worker import Worker
from tests.servers import Redis, until

NEVER = 3600


@pytest.fixture
def asked(scene):
    scene.job_queue = JobQueue(scene.job_queue.store, scene.job_queue.enqueue, 15, Waiters(NEVER))
    scene.ask(key="k")
    return scene, scene.messages[0][1]


def wait(job_queue, job, meanwhile=lambda: None):
    async def both():
        waiting = asyncio.create_task(job_queue.wait_for(job, NEVER))
        await asyncio.sleep(0)
        await asyncio.to_thread(meanwhile)
        await asyncio.wait_for(waiting, 60)

    asyncio.run(both())


def test_a_worker_wakes_the_request_once_its_batch_is_on_disk(asked):
    site, job = asked
    seen = []

    def ended(job):
        with site.job_queue.store.read(site.id) as ledger:
            seen.append(ledger.counts()["pending"])
        site.job_queue.waiters.wake(job)

    backend = Backend(CPU_STRATEGIES | {"qnehvi": CPU_STRATEGIES["sobol"]})
    with closing(Worker(site.settings, "gpu", backend, site.job_queue.enqueue, ended)) as worker:
        wait(site.job_queue, job, lambda: worker.run(job))
    assert seen == [1]


def test_word_of_an_end_reaches_a_replica_through_a_redis_that_came_late_or_restarted(asked, tmp_path):
    site, job = asked
    server = Redis(tmp_path)
    replica, worker = (RemoteQueues(Settings(redis_url=server.url)) for _ in range(2))
    replica.waiters = Waiters(NEVER)
    job_queue = JobQueue(site.job_queue.store, replica.enqueue, 15, replica.waiters)

    def tell():
        with redis.Redis.from_url(server.url) as client:
            until(lambda: client.publish(ENDS, "not a job"))
        worker.announce_end(job)

    with replica.running():
        for _ in range(2):
            worker.announce_end(job)
            with server:
                wait(job_queue, job, tell)


def test_a_poll_finds_an_end_of_which_no_word_came(asked):
    site, job = asked
    deaf = JobQueue(site.job_queue.store, site.job_queue.enqueue, 15)
    wait(deaf, job, lambda: site.do(requests.cancel_suggestion, 1, None))
    assert site.batch().status == "cancelled"


def test_a_cancellation_wakes_the_request_and_one_that_comes_later_does_not_wait(asked):
    site, job = asked
    wait(site.job_queue, job, lambda: site.do(requests.cancel_suggestion, 1, None))
    wait(site.job_queue, job)
    assert site.batch().status == "cancelled"


def test_word_of_an_earlier_end_does_not_release_a_job_that_was_queued_again(asked):
    site, job = asked
    site.job_queue.waiters.wake(job)
    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(site.job_queue.wait_for(job, NEVER), 0.1))

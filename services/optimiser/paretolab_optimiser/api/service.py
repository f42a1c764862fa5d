"""The optimiser as a service: its routes, its database, its queues and its sweeper."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import replace

from paretolab.settings import Settings
from paretolab.web.app import Service
from paretolab_optimiser.api import campaigns, experiments, flat, model, progress, suggestions, uploads
from paretolab_optimiser.api.examples import EXAMPLES
from paretolab_optimiser.api.figures import QueueFigures
from paretolab_optimiser.jobs.local import LocalWorkers
from paretolab_optimiser.jobs.queues import QUEUES, JobQueue, Transport
from paretolab_optimiser.jobs.sweeper import sweeping
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.health import require_writable
from paretolab_optimiser.store.migrate import migrate, require_current
from paretolab_optimiser.store.store import Store
lazy from paretolab_optimiser.jobs.remote import RemoteQueues


def _queues(settings: Settings, store: Store) -> Transport:
    if settings.redis_url is None:
        return LocalWorkers(settings, store)
    # Imported only here, so that one machine needs nothing of RQ, which is written for POSIX.

    return RemoteQueues(settings)


def service(settings: Settings) -> Service:
    with closing(Store(settings.database)) as migrating:
        migrate(migrating)
    store = Store(settings.database)
    queues = _queues(settings, store)
    job_queue = JobQueue(store, queues.enqueue, settings.lease_seconds, queues.waiters)

    @asynccontextmanager
    async def running() -> AsyncIterator[None]:
        # The sweeper has connections of its own: requests that wait for a frozen process can take all the others.
        with (
            closing(store),
            closing(Store(settings.database)) as own,
            queues.running(),
            sweeping(replace(job_queue, store=own)),
        ):
            yield

    def readiness() -> dict[str, str]:
        """Only the database decides: with no queue or no worker, results must still be taken."""
        require_current(store)
        require_writable(store)
        with store.reading() as connection:
            workers = overview.live_workers(connection, time.time() - settings.lease_seconds)
        devices = {queue: ", ".join(one.device for one in workers if one.queue == queue) for queue in QUEUES}
        return {"database": "ok", **queues.condition(), **{f"{q}_workers": on or "none" for q, on in devices.items()}}

    return Service(
        "optimiser",
        [module.router for module in (uploads, suggestions, campaigns, experiments, progress, model, flat)],
        state={"job_queue": job_queue},
        running=running,
        stopping=queues.waiters.release_all,
        readiness=readiness,
        collectors=[QueueFigures(job_queue)],
        examples=EXAMPLES,
    )

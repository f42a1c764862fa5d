"""Requests that wait for a job. Word of its end wakes them. In case that is lost, they also poll its row."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from paretolab_optimiser.store.rows import JobId
from paretolab_optimiser.store.store import Store

POLL_SECONDS = 0.25


class Waiters:
    def __init__(self, poll_seconds: float = POLL_SECONDS) -> None:
        self._poll_seconds = poll_seconds
        self._loop: asyncio.AbstractEventLoop | None = None
        self._events: dict[asyncio.Event, JobId] = {}
        self._lately: deque[JobId] = deque(maxlen=256)
        self._stopping = False

    def wake(self, job: JobId) -> None:
        """Say that the job's end is on disk. For any thread."""
        self._lately.append(job)
        if self._loop:
            # The loop is closed while the server stops.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._set, job)

    def release_all(self) -> None:
        """The server is stopping, so no request waits any longer. For the event loop's thread."""
        self._stopping = True
        for event in self._events:
            event.set()

    def _set(self, job: JobId) -> None:
        for event in (event for event, awaited in self._events.items() if awaited == job):
            event.set()

    async def wait(self, store: Store, job: JobId, seconds: float) -> None:
        """Until the job has ended, or the time is up. No connection is held in between."""
        self._loop, ended, start = asyncio.get_running_loop(), asyncio.Event(), time.monotonic()
        self._events[ended] = job
        # A quick job may have ended before its request got here. Its row must say so, since a failed one is reused.
        pause = 0 if job in self._lately.copy() else self._poll_seconds
        try:
            while not self._stopping and (left := start + seconds - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(ended.wait(), min(pause, left))
                if ended.is_set() or not await asyncio.to_thread(store.is_unfinished, *job):
                    return
                pause = self._poll_seconds
        finally:
            del self._events[ended]

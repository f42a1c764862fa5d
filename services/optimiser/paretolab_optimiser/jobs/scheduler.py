"""How the jobs of one worker share its time. Each has a thread, and pauses at the engine's checkpoints.

Threads that all ran at once would slow a small job many times over, in their contest for the interpreter's lock.
"""

import threading
import time
from dataclasses import dataclass, field

from paretolab.checkpoints import Interrupted

JOBS_AT_ONCE = 6
ALONE_SECONDS = 0.3
"""A job that is this quick has its worker to itself, so that short jobs end in the order in which they came."""
PRIORITY_SECONDS = 2
"""Until a job has run so long, it goes before those that have run longer. After that, all take equal turns."""
SLICE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 1
"""So no job starves, even behind one that is stuck between two checkpoints."""


@dataclass(eq=False)
class Share:
    """One job's share of the worker's time."""

    resumed_at: float = field(default_factory=time.monotonic)
    earlier_seconds: float = 0
    paused: bool = False
    interrupted: bool = False
    """Set from any thread, to end the job at its next checkpoint."""

    @property
    def seconds(self) -> float:
        """How long the job has run, without its pauses."""
        return self.earlier_seconds + (0 if self.paused else time.monotonic() - self.resumed_at)


class Scheduler:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._shares: list[Share] = []

    @property
    def busy(self) -> bool:
        return bool(self._shares)

    def await_room(self, seconds: float) -> bool:
        """Whether another job may start. It waits up to `seconds` for that."""

        def has_room() -> bool:
            return len(self._shares) < JOBS_AT_ONCE and all(one.seconds >= ALONE_SECONDS for one in self._shares)

        with self._changed:
            return self._changed.wait_for(has_room, seconds)

    def add(self) -> Share:
        with self._changed:
            self._shares.append(share := Share())
        return share

    def remove(self, share: Share) -> None:
        with self._changed:
            self._shares.remove(share)
            self._changed.notify_all()

    def _next(self) -> Share:
        return min(self._shares, key=lambda one: (min(one.seconds, PRIORITY_SECONDS), one.resumed_at))

    def checkpoint(self, share: Share) -> None:
        """Once the job's slice is over, wait for its next turn."""
        if time.monotonic() >= share.resumed_at + SLICE_SECONDS:
            with self._changed:
                share.earlier_seconds, share.paused = share.seconds, True
                self._changed.notify_all()
                self._changed.wait_for(lambda: share.interrupted or self._next() is share, LONGEST_PAUSE_SECONDS)
                share.resumed_at, share.paused = time.monotonic(), False
        if share.interrupted:
            raise Interrupted

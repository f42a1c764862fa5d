"""Places in a long computation at which whoever runs it may pause it or end it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_callback: ContextVar[Callable[[], object] | None] = ContextVar("checkpoint", default=None)


class Interrupted(BaseException):
    """Raised by a callback to end the computation. It is no `Exception`, so no fallback takes it for a failure."""


def checkpoint() -> None:
    """The engine calls this between its steps, many times a second."""
    if callback := _callback.get():
        callback()


@contextmanager
def at_checkpoints(callback: Callable[[], object]) -> Iterator[None]:
    """Run `callback` at each checkpoint that this thread passes within the block."""
    token = _callback.set(callback)
    try:
        yield
    finally:
        _callback.reset(token)

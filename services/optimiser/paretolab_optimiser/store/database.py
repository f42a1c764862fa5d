"""Transactions, on SQLite or PostgreSQL."""

import logging
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import sqlalchemy as sa

from paretolab.errors import Unavailable
from paretolab_optimiser.store.engines import (
    LOCK_SECONDS,
    parse_url,
    postgresql_begin,
    postgresql_engine,
    sqlite_engine,
)

log = logging.getLogger(__name__)
# An overflow connection is closed after each use, and opening one costs as much as ten requests.
POOLING = frozendict(pool_size=12, max_overflow=0)
NOT_PERMITTED = "42501"
# `idle_in_transaction_session_timeout` is not enough: a client that stops inside a pipeline counts as active.
_END_STALLED = sa.text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND xact_start IS NOT NULL
    AND wait_event_type = 'Client'
    AND state_change < now() - make_interval(secs => substring(application_name FROM '^paretolab ([0-9.]+)$')::float)
""")


def cause_of(error: sa.exc.SQLAlchemyError) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _is_not_permitted(error: sa.exc.SQLAlchemyError) -> bool:
    return getattr(getattr(error, "orig", None), "sqlstate", None) == NOT_PERMITTED


def unavailable(cause: str) -> Unavailable:
    log.warning("the database is unavailable", extra={"cause": cause})
    return Unavailable(f"the database is unavailable: {cause}", code="database_unavailable")


@contextmanager
def explained() -> Iterator[None]:
    """Errors that are no fault of the statement become `Unavailable`."""
    try:
        yield
    except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
        faulty = isinstance(error, sa.exc.IntegrityError | sa.exc.ProgrammingError | sa.exc.DataError)
        if faulty and not _is_not_permitted(error):
            raise
        raise unavailable(cause_of(error)) from None


@contextmanager
def in_turn(lock: threading.Lock) -> Iterator[None]:
    if not lock.acquire(timeout=LOCK_SECONDS):
        raise unavailable(f"another write has taken over {LOCK_SECONDS} s")
    try:
        yield
    finally:
        lock.release()


class Database:
    def __init__(self, address: str, *, stall_seconds: float = 120) -> None:
        """On PostgreSQL, a transaction of this process that is silent for `stall_seconds` is dropped."""
        url = parse_url(address)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._ends_stalled = not self.is_sqlite
        # SQLite's own wait is a sleep that grows; threads that queue here go as soon as their turn comes.
        self._turn = threading.Lock()
        if self.is_sqlite:
            self._engine, self._unpooled = sqlite_engine(url, **POOLING), sqlite_engine(url, poolclass=sa.NullPool)
            # A read that turns into a write fails at once, whatever the timeout: so a write takes the lock first.
            self._begin_read, self._begin_write = "BEGIN", "BEGIN IMMEDIATE"
        else:
            self._engine = postgresql_engine(url, stall_seconds, **POOLING)
            self._begin_read = postgresql_begin("REPEATABLE READ", stall_seconds)
            self._begin_write = postgresql_begin("READ COMMITTED", stall_seconds)

    @contextmanager
    def _transaction(self, begin: str, own: sa.Connection | None) -> Iterator[sa.Connection]:
        with explained(), nullcontext(own) if own else self._engine.connect() as connection, connection.begin():
            connection.exec_driver_sql(begin)
            yield connection

    def reading(self, own: sa.Connection | None = None) -> AbstractContextManager[sa.Connection]:
        """One consistent view. Keep it short: on SQLite it holds up every commit."""
        return self._transaction(self._begin_read, own)

    @contextmanager
    def writing(self, own: sa.Connection | None = None) -> Iterator[sa.Connection]:
        """A transaction that is on disk when the block ends. Keep it short: on SQLite it holds up every other."""
        with (
            in_turn(self._turn) if self.is_sqlite else nullcontext(),
            self._transaction(self._begin_write, own) as connection,
        ):
            yield connection

    def end_stalled(self) -> None:
        """Free the locks of our processes that froze in a transaction. Each one's limit is in its session's name."""
        if not self._ends_stalled:
            return
        with self.reading() as connection:
            try:
                connection.execute(_END_STALLED)
            except sa.exc.ProgrammingError as error:
                if not _is_not_permitted(error):
                    raise
                self._ends_stalled = False
                log.warning("only idle transactions will be timed out", extra={"cause": cause_of(error)})

    def close(self) -> None:
        self._engine.dispose()

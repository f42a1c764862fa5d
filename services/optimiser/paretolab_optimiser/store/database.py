"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

import sqlalchemy as sa
from pydantic_core import from_json, to_json

from paretolab.errors import Invalid, Unavailable

log = logging.getLogger(__name__)
LOCK_SECONDS = 30
CONNECTIONS = 12
# `idle_in_transaction_session_timeout` is not enough: a client that stops inside a pipeline counts as active.
_END_STALLED = sa.text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND xact_start IS NOT NULL
    AND wait_event_type = 'Client'
    AND state_change < now() - make_interval(secs => substring(application_name FROM '^paretolab ([0-9.]+)$')::float)
""")


def _serialise(document: object) -> str:
    return to_json(document, inf_nan_mode="null").decode()


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # WAL can corrupt a database before SQLite 3.51.3. EXTRA also syncs the journal's removal, which is the commit.
    for pragma in ("journal_mode=DELETE", "synchronous=EXTRA", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _create_private(file: Path) -> None:
    """Else any account on the machine could read the campaigns without a key. The journal takes the file's mode."""
    file.parent.mkdir(parents=True, exist_ok=True)
    # A file that exists is never opened: closing it would drop the locks that SQLite holds in this process.
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)


def _parse(address: str) -> sa.URL:
    try:
        url = sa.make_url(address)
    except sa.exc.ArgumentError, ValueError:
        url = sa.URL.create("")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise Invalid("must be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME", field="PARETOLAB_DATABASE_URL")


class Database:
    def __init__(self, address: str, *, stall_seconds: float = 120) -> None:
        """On PostgreSQL, `end_stalled` drops a transaction of this process that is silent for `stall_seconds`."""
        url = _parse(address)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        arguments: dict[str, object]
        if self.is_sqlite:
            _create_private(Path(url.database or ""))
            arguments = {"timeout": LOCK_SECONDS, "isolation_level": None}
        else:
            options = " ".join([f"-c lock_timeout={LOCK_SECONDS}s", *url.normalized_query.get("options", ())])
            arguments = {"connect_timeout": 5, "options": options, "application_name": f"paretolab {stall_seconds:.3f}"}
        self._engine = sa.create_engine(
            url,
            connect_args=arguments,
            # An overflow connection is closed after each use, and opening one costs as much as ten requests.
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_pre_ping=not self.is_sqlite,
            json_serializer=_serialise,
            json_deserializer=from_json,
            hide_parameters=True,
        )
        self._snapshots = self._engine
        # SQLite's own wait is a sleep that grows; threads that queue here go as soon as their turn comes.
        self._turn: AbstractContextManager[object] = threading.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            sa.event.listen(self._engine, "connect", _prepare_sqlite)
        else:
            self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def _transaction(self, engine: sa.Engine, begin: str) -> Iterator[sa.Connection]:
        try:
            with engine.begin() as connection:
                if self.is_sqlite:
                    connection.exec_driver_sql(begin)
                yield connection
        except sa.exc.IntegrityError, sa.exc.ProgrammingError, sa.exc.DataError:
            raise
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            log.warning("the database is unavailable", extra={"cause": cause})
            raise Unavailable(f"the database is unavailable: {cause}", code="database_unavailable") from None

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """One consistent view. Keep it short: on SQLite it holds up every commit."""
        return self._transaction(self._snapshots, "BEGIN")

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is on disk when the block ends."""
        # On SQLite a read that turns into a write fails at once, whatever the timeout: so take the lock first.
        with self._turn, self._transaction(self._engine, "BEGIN IMMEDIATE") as connection:
            yield connection

    def end_stalled(self) -> None:
        """Free the locks of our processes that froze in a transaction. Each one's limit is in its session's name."""
        if not self.is_sqlite:
            with self.reading() as connection:
                connection.execute(_END_STALLED)

    def close(self) -> None:
        self._engine.dispose()

"""How each kind of database is connected to, and how a transaction begins there."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from pydantic_core import from_json, to_json

from paretolab.errors import Invalid

if TYPE_CHECKING:
    import psycopg

LOCK_SECONDS = 30
# Without these, a network that falls silent holds a request for a quarter of an hour. The URL may set others.
NETWORK = frozendict(
    connect_timeout=5, keepalives_idle=5, keepalives_interval=2, keepalives_count=5, tcp_user_timeout=15_000
)


def parse_url(address: str) -> sa.URL:
    try:
        url = sa.make_url(address)
    except sa.exc.ArgumentError, ValueError:
        url = sa.URL.create("")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise Invalid("must be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME", field="PARETOLAB_DATABASE_URL")


def _serialise(document: object) -> str:
    return to_json(document, inf_nan_mode="null").decode()


def _engine(url: sa.URL, arguments: dict[str, object], **pooling: Any) -> sa.Engine:
    json: dict[str, Any] = {"json_serializer": _serialise, "json_deserializer": from_json}
    return sa.create_engine(url, connect_args=arguments, hide_parameters=True, **json, **pooling)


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


def sqlite_engine(url: sa.URL, **pooling: Any) -> sa.Engine:
    _create_private(Path(url.database or ""))
    engine = _engine(url, {"timeout": LOCK_SECONDS, "isolation_level": None}, **pooling)
    sa.event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_postgresql(connection: psycopg.Connection, _: object) -> None:
    # A pooler such as PgBouncer greets with a process id of its own making. Behind one, each transaction may get
    # another session, which knows none of our prepared statements.
    if connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,):
        connection.prepare_threshold = None


def postgresql_engine(url: sa.URL, stall_seconds: float, **pooling: Any) -> sa.Engine:
    arguments: dict[str, object] = {name: value for name, value in NETWORK.items() if name not in url.query}
    arguments |= {"autocommit": True, "client_encoding": "utf8", "application_name": f"paretolab {stall_seconds:.3f}"}
    engine = _engine(url, arguments, pool_pre_ping=True, **pooling)
    sa.event.listen(engine, "connect", _prepare_postgresql, insert=True)
    return engine


def postgresql_begin(isolation: str, stall_seconds: float) -> str:
    """The limits belong to the transaction, since a pooler takes no start-up options and keeps no session."""
    return (
        f"BEGIN ISOLATION LEVEL {isolation}; SET LOCAL lock_timeout = '{LOCK_SECONDS}s';"
        f" SET LOCAL idle_in_transaction_session_timeout = {min(round(1000 * stall_seconds), 2**31 - 1)}"
    )

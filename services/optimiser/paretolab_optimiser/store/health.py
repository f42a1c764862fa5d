"""Whether a database can keep results: asked when a process starts, and by `/readyz`."""

import secrets

import sqlalchemy as sa

from paretolab_optimiser.store import schema
from paretolab_optimiser.store.database import Database, unavailable
from paretolab_optimiser.store.rows import WorkerRow

# SQL_ASCII stores the bytes that it is given.
ENCODINGS = ("UTF8", "SQL_ASCII")
# More than a usual report needs: a nearly full disk still takes a write that fits in the file's free pages.
PROBE_BYTES = 64 * 1024
_SETTINGS = sa.text("SELECT current_setting('server_encoding'), current_setting('transaction_read_only')")
_FORBIDDEN = sa.text("""
    SELECT min(name) FROM unnest(CAST(:tables AS text[])) name, unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) needed
    WHERE NOT has_table_privilege(name, needed)
""")


def require_settings(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql":
        encoding, read_only = connection.execute(_SETTINGS).one()
        if encoding not in ENCODINGS:
            fix = "make one with `createdb --encoding UTF8 --template template0`, and move any data with pg_dump"
            raise unavailable(f"its encoding is {encoding}, which cannot hold every name and unit; {fix}")
        if read_only == "on":
            raise unavailable("it is read-only; PARETOLAB_DATABASE_URL must name a primary that takes writes")


def require_rights(connection: sa.Connection) -> None:
    tables = [str(name) for name in schema.metadata.tables]
    if connection.dialect.name == "postgresql" and (table := connection.scalar(_FORBIDDEN, {"tables": tables})):
        fix = "its owner must GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA to this role"
        raise unavailable(f"permission denied for table {table}; {fix}")


def require_writable(database: Database) -> None:
    """Commit a real write, which leaves nothing behind."""
    probe = WorkerRow(secrets.token_hex(8), "cpu", " " * PROBE_BYTES, 0)
    with database.writing() as connection:
        require_rights(connection)
        connection.execute(schema.workers.insert(), vars(probe))
        connection.execute(schema.workers.delete().filter_by(id=probe.id))

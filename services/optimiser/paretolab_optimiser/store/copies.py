"""A private copy of a campaign, so that long work on SQLite holds no lock. A file has only one, for all campaigns.

The copy is a set of temporary tables. SQLite looks there first for a table's name, so a ledger works on them as on the
real ones. Rows go each way by `INSERT ... SELECT`, which is quick and needs no Python.
"""

import sqlalchemy as sa

from paretolab_optimiser.store import schema

_TABLES = [schema.campaigns, *(table for table in schema.metadata.sorted_tables if "campaign_id" in table.c)]
_CAMPAIGN = "SELECT * FROM main.campaigns WHERE id = ?"
_CACHE_KB = 32_000


class OutdatedError(Exception):
    """Somebody else has changed what was copied."""


def _listed(columns: sa.Index | sa.PrimaryKeyConstraint, prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{column.name}"' for column in columns.columns)


class Copy:
    """The connection must be its own, and be closed afterwards. The caller begins and ends each transaction."""

    def __init__(self, connection: sa.Connection, campaign_id: str | None) -> None:
        self._run, self._id = connection.exec_driver_sql, campaign_id
        self._campaign: object = None
        self._sizes: dict[str, int] = {}
        # A changed row is deleted and inserted again, and that may be the campaign's own.
        for pragma in ("foreign_keys=OFF", f"main.cache_size=-{_CACHE_KB}", f"temp.cache_size=-{_CACHE_KB}"):
            self._run(f"PRAGMA {pragma}")
        connection.commit()

    def take(self, *, catalogue: bool) -> None:
        """Copy the campaign's rows. With `catalogue`, also every campaign's own row, so that their names are known."""
        self._campaign = self._run(_CAMPAIGN, (self._id,)).first()
        for table in _TABLES:
            wanted = "campaign_id = ?" if table is not schema.campaigns else f"id = ? OR {catalogue}"
            self._run(f"CREATE TEMP TABLE {table} AS SELECT * FROM main.{table} WHERE {wanted}", (self._id,))

    def track(self) -> None:
        """Index the copy, and from now on note which of its rows are changed or deleted."""
        for table in _TABLES:
            key = table.primary_key
            self._run(f"CREATE UNIQUE INDEX temp.{table}_key ON {table} ({_listed(key)})")
            for index in table.indexes:
                self._run(f"CREATE {'UNIQUE' * index.unique} INDEX temp.{index.name} ON {table} ({_listed(index)})")
            self._sizes[table.name] = self._run(f"SELECT count(*) FROM temp.{table}").scalar_one()
            self._run(f"CREATE TEMP TABLE old_{table} AS SELECT 0 AS place, {_listed(key)} FROM temp.{table} LIMIT 0")
            note = f"INSERT INTO old_{table} VALUES (OLD.rowid, {_listed(key, 'OLD.')})"
            for event in ("UPDATE", "DELETE"):
                self._run(f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON temp.{table} BEGIN {note}; END")

    def merge(self) -> None:
        """Write the copy's changes to the real tables."""
        if self._run(_CAMPAIGN, (self._id,)).first() != self._campaign:
            raise OutdatedError
        for table in _TABLES:
            key, size = _listed(table.primary_key), self._sizes[table.name]
            self._run(f"DELETE FROM main.{table} WHERE ({key}) IN (SELECT {key} FROM old_{table})")
            changed = f"rowid <= {size} AND rowid IN (SELECT place FROM old_{table})"
            try:
                for wanted in (changed, f"rowid > {size}"):
                    self._run(f"INSERT INTO main.{table} SELECT * FROM temp.{table} WHERE {wanted}")
            except sa.exc.IntegrityError:
                # A name or a key was taken meanwhile.
                raise OutdatedError from None

"""One campaign's rows of one table, as frozen classes. Statements are cached, since they are slow to build."""

import inspect
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import batched, starmap
from operator import attrgetter
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from paretolab.ledger.base import Table

type Select = sa.Select[*tuple[Any, ...]]
# Below the 32,766 values that SQLite takes in one statement.
CHUNK = 10_000


def select_rows(table: sa.Table, row: Callable[..., object]) -> Select:
    """A query whose columns are the arguments of `row`."""
    return sa.select(*(table.c[name] for name in inspect.signature(row).parameters))


@cache
def select_own(table: sa.Table, row: Callable[..., object], *equal: str, among: str | None = None) -> Select:
    values: dict[str, Any] = {"campaign_id": sa.bindparam("owner")} | {name: sa.bindparam(name) for name in equal}
    query = select_rows(table, row).filter_by(**values)
    return query.where(table.c[among].in_(sa.bindparam("among", expanding=True))) if among else query


@cache
def _insert(table: sa.Table, unless_there_on: str | None) -> sa.Insert:
    if unless_there_on is None:
        return table.insert()
    return (sqlite.insert(table) if unless_there_on == "sqlite" else postgresql.insert(table)).on_conflict_do_nothing()


@cache
def _update(table: sa.Table) -> sa.Update:
    return table.update().where(*(key == sa.bindparam(f"key_{key.name}") for key in table.primary_key))


class Rows[R](Table[R]):
    def __init__(self, table: sa.Table, row: Callable[..., R], connection: sa.Connection, campaign_id: str) -> None:
        self.table, self.row, self.connection, self.campaign_id = table, row, connection, campaign_id

    def execute(self, statement: sa.Executable, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, {"owner": self.campaign_id, **values})

    def fetch(self, query: Select, **values: object) -> list[R]:
        return list(starmap(self.row, self.execute(query, **values).all()))

    def _in_order(self, rows: list[R]) -> list[R]:
        # With ORDER BY, SQLite walks the whole campaign by its primary key rather than use the index that fits.
        return sorted(rows, key=attrgetter(*self.table.primary_key.c.keys()[1:]))

    def where(self, **equal: object) -> list[R]:
        return self._in_order(self.fetch(select_own(self.table, self.row, *equal), **equal))

    def among(self, column: str, values: Collection[object], **equal: object) -> list[R]:
        query, chunks = select_own(self.table, self.row, *equal, among=column), batched(values, CHUNK, strict=False)
        return self._in_order([row for chunk in chunks for row in self.fetch(query, among=chunk, **equal)])

    def _walk(self, query: Select) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.execute(query.order_by(*self.table.primary_key).execution_options(yield_per=CHUNK))

    def stream(self) -> Iterator[R]:
        """Every row, without holding them all."""
        return starmap(self.row, self._walk(select_own(self.table, self.row)))

    def column(self, name: str) -> Iterator[Any]:
        return iter(self._walk(select_own(self.table, self.row).with_only_columns(self.table.c[name])).scalars())

    def add(self, rows: Sequence[R], *, unless_there: bool = False) -> None:
        insert = _insert(self.table, self.connection.dialect.name if unless_there else None)
        for chunk in batched(rows, CHUNK, strict=False):
            self.connection.execute(insert, [{"campaign_id": self.campaign_id, **vars(row)} for row in chunk])

    def save(self, rows: Sequence[R]) -> None:
        names = {key.name: f"key_{key.name}" for key in self.table.primary_key}
        values = ({"campaign_id": self.campaign_id, **vars(row)}.items() for row in rows)
        if rows:
            self.connection.execute(_update(self.table), [{names.get(n, n): v for n, v in one} for one in values])

    def delete(self, *conditions: sa.ColumnElement[bool]) -> None:
        self.connection.execute(self.table.delete().filter_by(campaign_id=self.campaign_id).where(*conditions))

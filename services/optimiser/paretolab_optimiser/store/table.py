"""One campaign's rows of one table, as frozen classes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

# Below the 32,766 values that SQLite takes in one statement.
CHUNK = 10_000


def select_rows[R: DataclassInstance](table: sa.Table, row: type[R]) -> sa.Select[*tuple[Any, ...]]:
    """A query whose columns are the arguments of `row`."""
    return sa.select(*(table.c[field.name] for field in fields(row)))


class Mapped[R: DataclassInstance]:
    """A table, the class of its rows, and their statements. Building a statement costs more than running it."""

    def __init__(self, table: sa.Table, row: type[R]) -> None:
        self.table = table
        self.row: Callable[..., R] = row
        self.keys = [column for column in table.primary_key if column.name != "campaign_id"]
        self.owned = table.c.campaign_id == sa.bindparam("owner")
        self.select = select_rows(table, row).where(self.owned)
        self.insert: sa.Insert = table.insert()
        self.insert_new: dict[str, sa.Insert] = {
            "sqlite": sqlite.insert(table).on_conflict_do_nothing(),
            "postgresql": postgresql.insert(table).on_conflict_do_nothing(),
        }
        self.update = table.update().where(self.owned, *(key == sa.bindparam(f"key_{key.name}") for key in self.keys))
        self._queries: dict[tuple[str | None, tuple[str, ...]], sa.Select[*tuple[Any, ...]]] = {}

    def query(self, among: str | None, equal: tuple[str, ...]) -> sa.Select[*tuple[Any, ...]]:
        if (among, equal) not in self._queries:
            query = self.select.where(*(self.table.c[name] == sa.bindparam(name) for name in equal))
            if among:
                query = query.where(self.table.c[among].in_(sa.bindparam("among", expanding=True)))
            self._queries[among, equal] = query
        return self._queries[among, equal]


class Rows[R: DataclassInstance]:
    def __init__(self, mapped: Mapped[R], connection: sa.Connection, campaign_id: str) -> None:
        self.mapped, self.connection, self.campaign_id = mapped, connection, campaign_id

    def execute(self, statement: sa.Executable, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.connection.execute(statement, {"owner": self.campaign_id, **values})

    def _fetch(self, query: sa.Select[*tuple[Any, ...]], **values: object) -> list[R]:
        return [self.mapped.row(*row) for row in self.execute(query, **values).all()]

    def _in_order(self, rows: list[R]) -> list[R]:
        # With ORDER BY, SQLite walks the whole campaign by its primary key rather than use the index that fits.
        return sorted(rows, key=lambda row: [getattr(row, key.name) for key in self.mapped.keys])

    def where(self, **equal: object) -> list[R]:
        """The rows whose columns have these values, in the order of their keys."""
        return self._in_order(self._fetch(self.mapped.query(None, tuple(equal)), **equal))

    def first(self, **equal: object) -> R | None:
        return next(iter(self.where(**equal)), None)

    def among(self, column: str, values: Collection[object], **equal: object) -> list[R]:
        """The rows whose `column` has one of `values`, in the order of their keys."""
        query, listed = self.mapped.query(column, tuple(equal)), list(values)
        chunks = (listed[start : start + CHUNK] for start in range(0, len(listed), CHUNK))
        return self._in_order([row for chunk in chunks for row in self._fetch(query, among=chunk, **equal)])

    def stream(self) -> Iterator[R]:
        """Every row, without holding them all."""
        query = self.mapped.select.order_by(*self.mapped.keys).execution_options(yield_per=CHUNK)
        return (self.mapped.row(*row) for row in self.execute(query))

    def column(self, name: str) -> Iterator[Any]:
        """One column of every row, without holding them all."""
        query = sa.select(self.mapped.table.c[name]).where(self.mapped.owned).order_by(*self.mapped.keys)
        return iter(self.execute(query.execution_options(yield_per=CHUNK)).scalars())

    def add(self, rows: Sequence[R], *, unless_there: bool = False) -> None:
        insert = self.mapped.insert_new[self.connection.dialect.name] if unless_there else self.mapped.insert
        for start in range(0, len(rows), CHUNK):
            values = [{"campaign_id": self.campaign_id, **vars(row)} for row in rows[start : start + CHUNK]]
            self.connection.execute(insert, values)

    def save(self, rows: Sequence[R]) -> None:
        if rows:
            names = {key.name: f"key_{key.name}" for key in self.mapped.keys}
            values = [{names.get(name, name): value for name, value in vars(row).items()} for row in rows]
            self.connection.execute(self.mapped.update, [row | {"owner": self.campaign_id} for row in values])

    def delete(self, *conditions: sa.ColumnElement[bool]) -> None:
        self.execute(self.mapped.table.delete().where(self.mapped.owned, *conditions))

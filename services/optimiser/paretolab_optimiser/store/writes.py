"""Tables that log each write, so that a process with a copy of one need read only what has changed since."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from paretolab.ledger.rows import CandidateRow, ExperimentRow
from paretolab_optimiser.store import schema
from paretolab_optimiser.store.table import CHUNK, Rows

_write, _owner, _part = schema.writes.c, sa.bindparam("owner", type_=sa.Text), sa.bindparam("name", type_=sa.Text)
_OWN = (_write.campaign_id == _owner) & (_write.part == _part)
_NEXT = sa.select(sa.func.coalesce(sa.func.max(_write.number), 0) + 1).where(_OWN).scalar_subquery()
_LOG = schema.writes.insert().values(campaign_id=_owner, part=_part, number=_NEXT).inline()
_MARKS = sa.select(_write.number, _write.token).where(_OWN)
_LAST = _MARKS.order_by(_write.number.desc()).limit(1)
_FROM = _MARKS.add_columns(_write.ids).where(_write.number >= sa.bindparam("first")).order_by(_write.number)


class Mark(NamedTuple):
    """One write. The token is random, because a number is used again after a rollback or a restored backup."""

    number: int
    token: str


class Logged[Numbered: ExperimentRow | CandidateRow](Rows[Numbered]):
    def add(self, rows: Sequence[Numbered], *, unless_there: bool = False) -> None:
        super().add(rows, unless_there=unless_there)
        self._log([row.id for row in rows])

    def save(self, rows: Sequence[Numbered]) -> None:
        super().save(rows)
        self._log([row.id for row in rows])

    def delete(self, *conditions: sa.ColumnElement[bool]) -> None:
        super().delete(*conditions)
        self._log(None)

    def _log(self, ids: list[int] | None) -> None:
        """None stands for any of the rows."""
        if ids != []:
            listed = ids if ids and len(ids) <= CHUNK else None
            self.execute(_LOG, name=self.table.name, token=secrets.token_hex(8), ids=listed)

    def since(self, mark: Mark | None) -> tuple[Mark | None, set[int] | None]:
        """The last write, and the ids of the rows that were written after `mark`: None where that is not known."""
        name = self.table.name
        writes = self.execute(_FROM, name=name, first=mark.number).all() if mark else []
        if not writes or writes[0][:2] != mark:
            last = self.execute(_LAST, name=name).first()
            return Mark(*last) if last else None, None
        later = [ids for _, _, ids in writes[1:]]
        return Mark(*writes[-1][:2]), None if None in later else set().union(*later)

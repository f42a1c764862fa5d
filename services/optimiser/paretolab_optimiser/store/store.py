"""The way in to the campaigns."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

import sqlalchemy as sa

from paretolab.checkpoints import at_checkpoints
from paretolab.errors import NotFound
from paretolab.ledger.rows import CampaignRow
from paretolab_optimiser.store import numbering, schema
from paretolab_optimiser.store.copies import Copy, OutdatedError
from paretolab_optimiser.store.database import Database, explained, in_turn
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import UNFINISHED, Kind
from paretolab_optimiser.store.table import select_rows

SHORT_SECONDS = 0.25
TRIES_ON_A_COPY = 5
_campaign = schema.campaigns.c
_ALL = select_rows(schema.campaigns, CampaignRow)
_HEADINGS = sa.select(_campaign.id, _campaign.name, _campaign.status).order_by(_campaign.created_at, _campaign.id)
_ONE = _ALL.where(_campaign.id == sa.bindparam("id"))
_LOCKED = _ONE.with_for_update()
_IF_FREE = _ONE.with_for_update(skip_locked=True)
_JOB_STATE = sa.select(schema.jobs.c.state).filter_by(
    campaign_id=sa.bindparam("owner"), kind=sa.bindparam("kind"), id=sa.bindparam("id")
)


class Heading(NamedTuple):
    id: str
    name: str | None
    status: str


def _open(connection: sa.Connection, query: sa.Executable, campaign_id: str) -> Ledger:
    # PostgreSQL takes no NUL, and every id is alphanumeric.
    row = connection.execute(query, {"id": campaign_id}).first() if campaign_id.isalnum() else None
    if row is None:
        raise NotFound("there is no campaign with this id", field="campaign", given=campaign_id[:200])
    return Ledger(connection, CampaignRow(*row))


def all_campaigns(connection: sa.Connection, **equal: str) -> list[Ledger]:
    """The campaigns whose columns have these values, oldest first."""
    query = _ALL.filter_by(**equal).order_by(_campaign.created_at, _campaign.id)
    return [Ledger(connection, CampaignRow(*row)) for row in connection.execute(query).all()]


def add_campaign(connection: sa.Connection, campaign: CampaignRow) -> Ledger:
    connection.execute(schema.campaigns.insert(), vars(campaign))
    return Ledger(connection, campaign)


def _mark_new_numbers(ledger: Ledger) -> None:
    if numbering.stored_numbers(ledger) != (ledger.opened.last_experiment, ledger.opened.last_suggestion):
        numbering.leave_mark(ledger)


class _TooLongError(Exception):
    pass


@contextmanager
def _briefly(connection: sa.Connection) -> Iterator[None]:
    """On SQLite: interrupt any statement that still runs after `SHORT_SECONDS`."""
    driver, end = connection.connection.driver_connection, time.monotonic() + SHORT_SECONDS
    assert driver
    driver.set_progress_handler(lambda: time.monotonic() > end, 10_000)
    try:
        yield
    except sa.exc.OperationalError as error:
        if getattr(error.orig, "sqlite_errorname", None) == "SQLITE_INTERRUPT":
            raise _TooLongError from None
        raise
    finally:
        driver.set_progress_handler(None, 0)


class Store(Database):
    def __init__(self, address: str, *, stall_seconds: float = 120) -> None:
        super().__init__(address, stall_seconds=stall_seconds)
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._finding_turn = threading.Lock()

    def _turn_at(self, campaign_id: str) -> threading.Lock:
        """This process's writers of one campaign queue here, where they hold no connection and outdate no copy."""
        with self._finding_turn:
            return self._turns.setdefault(campaign_id, threading.Lock())

    @contextmanager
    def read(self, campaign_id: str) -> Iterator[Ledger]:
        with self.reading() as connection:
            yield _open(connection, _ONE, campaign_id)

    @contextmanager
    def lock(self, campaign_id: str, *, wait: bool = True) -> Iterator[Ledger]:
        """The campaign, for one writer at a time. All that was written is on disk when the block ends.

        Without `wait`, PostgreSQL takes a campaign that is locked for one that is not there.
        """
        with in_turn(self._turn_at(campaign_id)) if wait else nullcontext(), self.writing() as connection:
            ledger = _open(connection, _LOCKED if wait else _IF_FREE, campaign_id)
            yield ledger
        _mark_new_numbers(ledger)

    def change[T](self, campaign_id: str, work: Callable[[Ledger], T], *, long: bool = False) -> T:
        """Like `lock`, for work that may take long, and changes no job. It may be run again: only its last run counts.

        On SQLite it is done on a copy if it is known to be `long`, or turns out so.
        """

        def run(connection: sa.Connection) -> tuple[Ledger, T]:
            ledger = _open(connection, _LOCKED, campaign_id)
            return ledger, work(ledger)

        with in_turn(self._turn_at(campaign_id)):
            ledger, result = self._commit(campaign_id, run, long=long)
        _mark_new_numbers(ledger)
        return result

    def _commit[T](self, campaign_id: str, work: Callable[[sa.Connection], T], *, long: bool) -> T:
        if self.is_sqlite:
            if not long:
                with suppress(_TooLongError), self.writing() as connection, _briefly(connection):
                    return work(connection)
            with suppress(OutdatedError):
                return self._on_a_copy(campaign_id, work)
        with self.writing() as connection:
            return work(connection)

    def add[T](self, work: Callable[[sa.Connection], T]) -> T:
        """Like `lock_catalogue`, for long work that adds campaigns. It may be run again, as for `change`."""
        if self.is_sqlite:
            with suppress(OutdatedError):
                return self._on_a_copy(None, work)
        with self.lock_catalogue() as connection:
            return work(connection)

    def look[T](self, campaign_id: str, work: Callable[[Ledger], T]) -> T:
        """Like `read`, for work that may take long. If it does, on SQLite, it starts again under `read_long`."""
        if self.is_sqlite:
            with suppress(_TooLongError), self.read(campaign_id) as ledger, _briefly(ledger.connection):
                return work(ledger)
        with self.read_long(campaign_id) as ledger:
            return work(ledger)

    @contextmanager
    def read_long(self, campaign_id: str) -> Iterator[Ledger]:
        """Like `read`, but it holds up nobody. On SQLite it first copies the campaign."""
        copying = self._copy(campaign_id, catalogue=False) if self.is_sqlite else nullcontext((None, None))
        with copying as (own, _), self.reading(own) as connection:
            yield _open(connection, _ONE, campaign_id)

    @contextmanager
    def _copy(self, campaign_id: str | None, *, catalogue: bool) -> Iterator[tuple[sa.Connection, Copy]]:
        with explained(), self._unpooled.connect() as connection:
            copy = Copy(connection, campaign_id)
            with self.reading(connection):
                copy.take(catalogue=catalogue)
            with self.reading(connection):
                copy.track()
            yield connection, copy

    def _on_a_copy[T](self, campaign_id: str | None, work: Callable[[sa.Connection], T]) -> T:
        # Only another process can outdate the copy: as a rule a worker, which soon runs out of the campaign's jobs.
        for _ in range(TRIES_ON_A_COPY):
            with suppress(OutdatedError), self._copy(campaign_id, catalogue=True) as (connection, copy):
                with self.reading(connection):
                    result = work(connection)
                with self.writing(connection):
                    copy.merge()
                return result
        raise OutdatedError

    def headings(self, name: str | None = None) -> list[Heading]:
        """Of every campaign, or of the one with this name. Oldest first."""
        with self.reading() as connection:
            return list(map(Heading._make, connection.execute(_HEADINGS.filter_by(name=name) if name else _HEADINGS)))

    def is_unfinished(self, campaign_id: str, kind: Kind, number: int) -> bool:
        """What a waiting request polls: one short statement."""
        with self.reading() as connection:
            return connection.scalar(_JOB_STATE, {"owner": campaign_id, "kind": kind, "id": number}) in UNFINISHED

    @contextmanager
    def lock_catalogue(self) -> Iterator[sa.Connection]:
        """For one writer at a time, of those that add campaigns, name them or change the tables."""
        with self.writing() as connection:
            if not self.is_sqlite:
                connection.execute(sa.text("SELECT pg_advisory_xact_lock(hashtext('paretolab'))"))
            yield connection


@dataclass(frozen=True)
class StoredCampaign:
    """The library's `Storage`, for one campaign of a store."""

    store: Store
    id: str

    def look[T](self, work: Callable[[Ledger], T], *, long: bool = False) -> T:
        # A job must not be paused while it has a transaction open.
        with at_checkpoints(lambda: None):
            if not long:
                return self.store.look(self.id, work)
            with self.store.read_long(self.id) as ledger:
                return work(ledger)

    def change[T](self, work: Callable[[Ledger], T], *, long: bool = False) -> T:
        return self.store.change(self.id, work, long=long)

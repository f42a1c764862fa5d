"""The way in to the campaigns."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from paretolab.errors import NotFound
from paretolab_optimiser.store import numbering, schema
from paretolab_optimiser.store.database import Database
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import UNFINISHED, CampaignRow, Kind
from paretolab_optimiser.store.table import select_rows

_campaign = schema.campaigns.c
_ALL = select_rows(schema.campaigns, CampaignRow)
_ONE = _ALL.where(_campaign.id == sa.bindparam("id"))
_LOCKED = _ONE.with_for_update()
_IF_FREE = _ONE.with_for_update(skip_locked=True)
_JOB_STATE = sa.select(schema.jobs.c.state).filter_by(
    campaign_id=sa.bindparam("owner"), kind=sa.bindparam("kind"), id=sa.bindparam("id")
)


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


class Store(Database):
    @contextmanager
    def read(self, campaign_id: str) -> Iterator[Ledger]:
        with self.reading() as connection:
            yield _open(connection, _ONE, campaign_id)

    @contextmanager
    def lock(self, campaign_id: str, *, wait: bool = True) -> Iterator[Ledger]:
        """The campaign, for one writer at a time. All that was written is on disk when the block ends.

        Without `wait`, PostgreSQL takes a campaign that is locked for one that is not there.
        """
        with self.writing() as connection:
            ledger = _open(connection, _LOCKED if wait else _IF_FREE, campaign_id)
            before = numbering.stored_numbers(ledger)
            yield ledger
            numbered = connection.in_transaction() and numbering.stored_numbers(ledger) != before
        if numbered:
            numbering.leave_mark(ledger)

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

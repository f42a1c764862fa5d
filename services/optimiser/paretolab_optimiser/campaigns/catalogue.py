"""Creating campaigns, each once."""

import time
from collections.abc import Callable
from dataclasses import replace

import sqlalchemy as sa

from paretolab.campaign.edits import first_row, seeded
from paretolab.campaign.learning import Find, copy_earlier, find_none
from paretolab.campaign.views import show_campaign
from paretolab.errors import key_reused
from paretolab.ledger.base import space_of
from paretolab.ledger.rows import VersionRow
from paretolab.spec import Spec
from paretolab.wire import Campaign
from paretolab_optimiser.campaigns.receipts import content_digest
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.numbering import start_numbers
from paretolab_optimiser.store.store import Store, StoredCampaign, add_campaign, all_campaigns
from paretolab_optimiser.store.transaction import name_taken


def readable(store: Store, may_see: Callable[[str, str | None], bool]) -> Find:
    """Hidden campaigns are left out before any name is compared, so nothing tells them from those that do not exist."""

    def find(name: str) -> list[StoredCampaign]:
        seen = (one for one in store.headings() if may_see(one.id, one.name))
        return [StoredCampaign(store, one.id) for one in seen if name in (one.id, one.name)]

    return find


def _known(connection: sa.Connection, name: str | None, key: str | None) -> Ledger | None:
    found = (key and all_campaigns(connection, key=key)) or (name and all_campaigns(connection, name=name))
    return found[0] if found else None


def create_campaign(store: Store, spec: Spec, key: str | None, by: str | None, find: Find = find_none) -> Campaign:
    """A new campaign, or the one that has this name or key and the same content."""
    new = replace(first_row(spec), key=key, digest=content_digest(spec.model_dump(exclude_defaults=True)))
    # A large spec is slow to read, so that is done before any transaction needs it.
    space_of(new.spec)
    # A repeat is answered whatever has become of the campaigns in `learn_from`.
    with store.reading() as connection:
        ledger = _known(connection, spec.name, key)
    if ledger is None:
        earlier = copy_earlier(spec, find)
        with store.lock_catalogue() as connection:
            if (ledger := _known(connection, spec.name, key)) is None:
                ledger = add_campaign(connection, replace(new, created_at=time.time()))
                ledger.versions.add([VersionRow(1, new.spec, ledger.campaign.created_at, by)])
                ledger.earlier_rows.add(earlier)
                start_numbers(ledger)
    if ledger.campaign.digest != new.digest:
        if key and ledger.campaign.key == key:
            raise key_reused(key)
        if seeded(spec, ledger.spec.seed) != ledger.spec:
            raise name_taken(spec.name, ", with other content")
    return store.look(ledger.campaign.id, show_campaign)

"""Creating campaigns, each once."""

import time
from dataclasses import replace

from paretolab.campaign.edits import first_row, seeded
from paretolab.campaign.views import show_campaign
from paretolab.errors import key_reused
from paretolab.ledger.base import space_of
from paretolab.ledger.rows import VersionRow
from paretolab.spec import Spec
from paretolab.wire import Campaign
from paretolab_optimiser.campaigns.receipts import content_digest
from paretolab_optimiser.store.numbering import start_numbers
from paretolab_optimiser.store.store import Store, add_campaign, all_campaigns
from paretolab_optimiser.store.transaction import name_taken


def create_campaign(store: Store, spec: Spec, key: str | None, by: str | None) -> Campaign:
    """A new campaign, or the one that has this name or key and the same content."""
    new = replace(first_row(spec), key=key, digest=content_digest(spec.model_dump(exclude_defaults=True)))
    # A large spec is slow to read, so that is done before any transaction needs it.
    space_of(new.spec)
    with store.lock_catalogue() as connection:
        known = (key and all_campaigns(connection, key=key)) or (
            spec.name and all_campaigns(connection, name=spec.name)
        )
        ledger = known[0] if known else add_campaign(connection, replace(new, created_at=time.time()))
        if not known:
            ledger.versions.add([VersionRow(1, new.spec, ledger.campaign.created_at, by)])
            start_numbers(ledger)
    if ledger.campaign.digest != new.digest:
        if key and ledger.campaign.key == key:
            raise key_reused(key)
        if seeded(spec, ledger.spec.seed) != ledger.spec:
            raise name_taken(spec.name, ", with other content")
    return store.look(ledger.campaign.id, show_campaign)

"""Taking in campaigns from an archive."""

import hashlib
import io
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import IO

import sqlalchemy as sa
from pydantic import ValidationError

from paretolab import limits
from paretolab.campaign.edits import new_id
from paretolab.campaign.learning import require_fit
from paretolab.campaign.views import show_campaign, show_versions
from paretolab.errors import Conflict, Invalid
from paretolab.ledger.base import space_of, spec_text
from paretolab.ledger.earlier import Earlier
from paretolab.ledger.rows import CampaignRow
from paretolab.results.checking import Checker
from paretolab.wire import Campaign
from paretolab_optimiser.campaigns.receipts import content_digest
from paretolab_optimiser.store.archive import damaged, read_archive, write_archive
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.store import Store, add_campaign, all_campaigns


def _place(connection: sa.Connection, row: CampaignRow) -> Ledger:
    identity = {"id": row.id, "name": row.name, "key": row.key}
    if any(value and all_campaigns(connection, **{column: value}) for column, value in identity.items()):
        detail = f"the campaign {row.name or row.id!r} is already here; import it with a new `name` for a copy"
        raise Conflict(detail, code="name_taken", field="name", given=row.name)
    return add_campaign(connection, row)


def _verified(ledger: Ledger) -> Campaign:
    """An archive comes from outside, and rows that do not fit each other would break every later request."""
    try:
        show_versions(ledger.versions.where())
        checker = Checker(ledger)
    except ValidationError as error:
        raise damaged(str(Invalid.from_pydantic(error))) from None
    row = ledger.campaign
    for table, size, skipped in ((ledger.experiments, row.size, row.skipped), (ledger.candidates, row.pool_size, 0)):
        if len(ids := list(table.column("id"))) != size or not all(1 <= one <= size + skipped for one in ids):
            raise damaged(f"its {table.table.name} are not all there")
    for recipes in (
        *map(ledger.experiments.column, ("parameters", "suggested")),
        ledger.candidates.column("parameters"),
    ):
        for recipe in recipes:
            checker.parameters(recipe or {})
    _verify_earlier(ledger)
    return show_campaign(ledger)


def _verify_earlier(ledger: Ledger) -> None:
    rows = ledger.earlier_rows.where()
    if {row.name for row in rows} != set(ledger.spec.learn_from):
        raise damaged("its earlier campaigns are not those of `learn_from`")
    require_fit(ledger.spec, rows)
    try:
        Earlier(ledger.space, rows)
    except ValueError:
        raise damaged("the results of an earlier campaign cannot be read") from None


def restore_campaigns(store: Store, file: IO[bytes]) -> list[Campaign]:
    """Add all of an archive's campaigns, with their ids, or none."""

    def restore(connection: sa.Connection) -> list[Campaign]:
        if file.seekable():
            file.seek(0)
        return [_verified(ledger) for ledger in read_archive(file, partial(_place, connection))]

    return store.add(restore)


def back_up(store: Store, file: IO[bytes]) -> int:
    """Write every campaign, each as of one moment. Returns how many there are."""
    names = {one.id: one.name for one in store.headings()}

    def ledgers() -> Generator[Ledger]:
        for campaign_id, name in names.items():
            with store.read_long(campaign_id) as ledger:
                # Else the file could hold one name twice, and would not restore.
                if ledger.campaign.name != name:
                    raise Conflict(f"the campaign {campaign_id} was renamed during the backup; run it again")
                yield ledger

    with closing(ledgers()) as each:
        write_archive(file, each)
    return len(names)


def import_campaign(store: Store, archive: bytes, name: str | None, key: str | None) -> Campaign:
    """Add an exported campaign. It keeps its id, unless it is to be a copy under another `name`."""
    # The key is bound to this very file and name, so another import can never pass for a retry.
    key = key and content_digest([key, name, hashlib.sha256(archive).hexdigest()])

    def add(connection: sa.Connection) -> str:
        known = all_campaigns(connection, key=key) if key else []
        return known[0].campaign.id if known else _import(connection, archive, name, key).id

    return store.look(store.add(add), show_campaign)


def _import(connection: sa.Connection, archive: bytes, name: str | None, key: str | None) -> Campaign:
    def place(row: CampaignRow) -> Ledger:
        if name:
            spec = space_of(row.spec).spec.model_copy(update={"name": name})
            row = replace(row, id=new_id(), name=name, spec=spec_text(spec), numbered_in=None)
        return _place(connection, replace(row, key=key))

    ledgers = read_archive(io.BytesIO(archive), place, limits.UNPACKED_BYTES)
    if len(ledgers) != 1:
        raise Invalid(f"the archive holds {len(ledgers)} campaigns: use `paretolab restore`", field="body")
    return _verified(ledgers[0])

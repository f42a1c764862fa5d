"""Starting a campaign, and editing its spec or status."""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import JsonValue

from paretolab.campaign.learning import Find, copy_earlier, find_none, keep_earlier
from paretolab.campaign.ruled_out import cancel_ruled_out
from paretolab.campaign.units import require_same_units
from paretolab.campaign.views import show_campaign
from paretolab.errors import Invalid
from paretolab.fields import Model, parse
from paretolab.ledger.base import Ledger, Storage, spec_text
from paretolab.ledger.rows import MEASURED, CampaignRow, EarlierRow, VersionRow
from paretolab.results import journal
from paretolab.results.checking import require_not_archived
from paretolab.results.held_readings import review_readings
from paretolab.results.indexes import Fingerprints
from paretolab.results.merging import measured_status
from paretolab.space import Space
from paretolab.spec import Spec
from paretolab.wire import Campaign, CampaignStatus

MERGED_BY_NAME = ("parameters", "objectives")


class _Standing(Model):
    status: CampaignStatus


def first_row(spec: Spec) -> CampaignRow:
    """Of a new campaign. Raises where the spec cannot work."""
    Space(spec).check()
    text = spec_text(seeded(spec, secrets.randbelow(2**31)))
    return CampaignRow(new_id(), spec.name, key=None, digest="", spec=text, created_at=time.time())


def new_id() -> str:
    return secrets.token_hex(6)


def seeded(spec: Spec, seed: int | None) -> Spec:
    return spec if spec.seed is not None else spec.model_copy(update={"seed": seed})


def _merged_by_name(present: list[dict[str, Any]], edits: JsonValue) -> object:
    if not isinstance(edits, list):
        return edits
    merged: list[object] = list(present)
    places = {entry["name"]: place for place, entry in enumerate(present)}
    for edit in edits:
        if isinstance(edit, dict) and isinstance(name := edit.get("name"), str) and name in places:
            merged[places[name]] = _patched(present[places[name]], edit)
        else:
            merged.append(edit)
    return merged


def _patched(present: Mapping[str, object], edits: Mapping[str, object]) -> dict[str, object]:
    """`null` takes a field that is set back to its default."""
    return {name: value for name, value in {**present, **edits}.items() if value is not None or name not in present}


def _edited(spec: Spec, edits: Mapping[str, JsonValue]) -> Spec:
    present = spec.model_dump()
    lists = {name: _merged_by_name(present[name], edits[name]) for name in MERGED_BY_NAME if name in edits}
    edited = parse(Spec, _patched(present, {**edits, **lists}))
    before, after = ([(one.name, one.type == "categorical") for one in s.parameters] for s in (spec, edited))
    if before != after:
        detail = "an edit cannot add a parameter, or turn a number into a category: earlier results would not fit"
        raise Invalid(detail, field="parameters", allowed=[name for name, _ in before])
    return seeded(edited, spec.seed)


def _wanted(ledger: Ledger, edits: Mapping[str, JsonValue]) -> tuple[Spec, CampaignStatus]:
    status = parse(_Standing, {"status": edits.get("status", ledger.campaign.status)}).status
    spec = _edited(ledger.spec, {name: value for name, value in edits.items() if name != "status"})
    if spec != ledger.spec and status == "archived":
        require_not_archived(ledger)
    return spec, status


def check_and_edit(
    storage: Storage, edits: Mapping[str, JsonValue], by: str | None, find: Find = find_none
) -> Campaign:
    """Checking the constraints can take a minute, so meanwhile even this campaign goes on taking results."""
    ledger = storage.look(lambda ledger: ledger)
    spec, _ = _wanted(ledger, edits)
    copies: list[EarlierRow] = []
    if spec.learn_from != ledger.spec.learn_from:
        copies = copy_earlier(spec, find, ledger.campaign.id, storage.look(lambda now: now.earlier_rows.where()))
    if changed := spec != ledger.spec:
        Space(spec).check()
    return storage.change(lambda locked: edit_campaign(locked, edits, by, spec, copies), long=changed)


def edit_campaign(
    ledger: Ledger,
    edits: Mapping[str, JsonValue],
    by: str | None,
    checked: Spec | None = None,
    copies: Sequence[EarlierRow] = (),
) -> Campaign:
    """Apply a patch. Any change is a new version, and every experiment is kept."""
    before, (spec, status) = ledger.spec, _wanted(ledger, edits)
    if spec == before and status == ledger.campaign.status:
        return show_campaign(ledger)
    if spec != before:
        if spec != checked:
            Space(spec).check()
        require_same_units(ledger, spec)
        keep_earlier(ledger, spec, copies)
        version = VersionRow(ledger.campaign.version + 1, spec_text(spec), time.time(), by)
        ledger.update(spec=version.spec, name=spec.name, version=version.version)
        ledger.versions.add([version])
        _follow_edit(ledger, before)
        cancel_ruled_out(ledger, by)
    if status != ledger.campaign.status:
        ledger.update(status=status, status_by=by)
    return show_campaign(ledger)


def _follow_edit(ledger: Ledger, before: Spec) -> None:
    """Renew all that is stored but follows from the spec."""
    spec = ledger.spec
    if {one.name for one in spec.measured} != {one.name for one in before.measured}:
        rows = ledger.experiments.among("status", MEASURED)
        statuses = ((row, measured_status(spec, row.outcomes)) for row in rows)
        ledger.experiments.save([replace(row, status=status) for row, status in statuses if status != row.status])
    if [(one.name, one.valid) for one in spec.measured] != [(one.name, one.valid) for one in before.measured]:
        review_readings(ledger)
    if Fingerprints(spec).basis != Fingerprints(before).basis:
        journal.remember_all(ledger)

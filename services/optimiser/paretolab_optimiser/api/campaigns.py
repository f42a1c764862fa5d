"""Creating, reading, editing and moving campaigns."""

import io
from typing import Annotated

from fastapi import Body, Request, Response
from pydantic import JsonValue
from starlette.concurrency import run_in_threadpool

from paretolab.campaign.edits import check_and_edit
from paretolab.campaign.views import show_campaign, show_versions
from paretolab.fields import Name
from paretolab.spec import Spec
from paretolab.web.guard import Admin, Robot, Viewer
from paretolab.web.openapi import FILE
from paretolab.web.routing import answers_with, json_router
from paretolab.wire import Campaign, CampaignList, VersionList
from paretolab_optimiser.api.common import CampaignDep, KeyHeader, StoreDep, download
from paretolab_optimiser.api.pages import After, Limit, page_of, place_after
from paretolab_optimiser.campaigns import archives, catalogue
from paretolab_optimiser.store.archive import write_archive

router = json_router("campaigns")
GZIP = "application/gzip"
EXPORT = {"description": "What `GET .../export` gave.", "required": True, "content": {GZIP: FILE}}


@router.post("/campaigns", status_code=201)
def create_campaign(spec: Spec, store: StoreDep, caller: Robot, response: Response, key: KeyHeader = None) -> Campaign:
    """Create a campaign. The same `name` and content give the campaign that exists."""
    caller.require_campaign(spec.name)
    campaign = catalogue.create_campaign(store, spec, key, caller.name, catalogue.readable(store, caller.may_see))
    response.headers["Location"] = f"/campaigns/{campaign.id}"
    return campaign


@router.get("/campaigns")
def list_campaigns(
    store: StoreDep,
    caller: Viewer,
    name: Name | None = None,
    archived: bool = False,
    after: Name | None = None,
    limit: Limit = None,
) -> CampaignList:
    """The campaigns, oldest first. Archived ones are listed with `archived=true`, or by their `name`."""
    seen = [one for one in store.headings(name) if caller.may_see(one.id, one.name)]
    later = seen[place_after([one.id for one in seen], after) :]
    ids = [one.id for one in later if name or archived or one.status != "archived"]
    part, following = page_of(ids, limit)
    return CampaignList(campaigns=[store.look(one, show_campaign) for one in ids[part]], next=following)


@router.post("/campaigns/import", status_code=201, openapi_extra={"requestBody": EXPORT})
async def import_campaign(
    request: Request, store: StoreDep, _: Admin, name: Name | None = None, key: KeyHeader = None
) -> Campaign:
    """Add an exported campaign: as itself, or as a copy under another `name`."""
    return await run_in_threadpool(archives.import_campaign, store, await request.body(), name, key)


@router.get("/campaigns/{campaign_id}")
def read_campaign(campaign: CampaignDep) -> Campaign:
    return campaign.store.look(campaign.id, show_campaign)


@router.patch("/campaigns/{campaign_id}")
def edit_campaign(edits: Annotated[dict[str, JsonValue], Body()], campaign: CampaignDep, caller: Admin) -> Campaign:
    """Set `status` or any field of the spec. `parameters` and `objectives` are merged by name; `null` unsets."""
    return check_and_edit(campaign.storage, edits, caller.name, catalogue.readable(campaign.store, caller.may_see))


@router.get("/campaigns/{campaign_id}/versions")
def list_versions(campaign: CampaignDep, after: After = 0, limit: Limit = None) -> VersionList:
    """Every spec that the campaign has had."""
    with campaign.read() as ledger:
        numbers = [one for one in ledger.versions.column("version") if one > after]
        part, following = page_of(numbers, limit)
        rows = ledger.versions.among("version", numbers[part])
    return VersionList(versions=show_versions(rows), next=following)


@router.get("/campaigns/{campaign_id}/export", response_class=Response, responses=answers_with(GZIP))
def export_campaign(campaign: CampaignDep) -> Response:
    """The whole campaign as one file, with its history, its keys and the model's state."""
    file = io.BytesIO()
    with campaign.store.read_long(campaign.id) as ledger:
        write_archive(file, [ledger])
    return download(file.getvalue(), GZIP, f"{campaign.id}.paretolab.gz")

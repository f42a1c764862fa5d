"""Results and pools, as JSON or as a sheet."""

import codecs
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from fastapi import Request
from pydantic import Field, Json
from starlette.concurrency import run_in_threadpool

from paretolab.errors import Invalid
from paretolab.fields import Label, parse
from paretolab.results.pool import add_to_pool, clear_pool
from paretolab.results.reports import Take, Upload, record_results
from paretolab.sheets import CSV_TYPE, WORKBOOK_TYPE, SheetOptions
from paretolab.web.guard import Admin, Robot
from paretolab.web.openapi import FILE, JSON_TYPE
from paretolab.web.routing import json_router, read_json
from paretolab.wire import Campaign, PoolReceipt, Receipt, Report
from paretolab_optimiser.api.common import Access, CampaignDep, KeyHeader, one_key
from paretolab_optimiser.campaigns.receipts import take_once

router = json_router("results")
# Windows labels a CSV file as Excel's.
TEXT_TYPES = (CSV_TYPE, "text/tab-separated-values", "application/csv", "application/vnd.ms-excel")
# More than this would hold up other campaigns, if it were matched under the lock.
FEW_ROWS, FEW_BYTES = 500, 2**20


class Options(SheetOptions):
    on_error: Literal["refuse", "skip"] = "refuse"
    """`skip` stores the good rows, and lists the others."""
    dry_run: bool = False
    key: Label | None = None
    station: Label | None = None
    columns: Json[dict[str, str]] = Field(default_factory=dict)
    """For a sheet, as a JSON object: the campaign's name for each header that differs from it."""


def _described() -> dict[str, Any]:
    """What OpenAPI cannot see, since the route reads its body and its query itself.

    FastAPI's reading of the query took a sixth of the time of a small report.
    """
    report = Report.model_json_schema()
    report["properties"]["results"]["items"] = result = report.pop("$defs")["Result"]
    result["properties"]["metadata"] = {"type": "object"}
    content = {JSON_TYPE: {"schema": report}, CSV_TYPE: {"schema": {"type": "string"}}, WORKBOOK_TYPE: FILE}
    options = Options.model_json_schema()["properties"]
    query = [{"name": name, "in": "query", "schema": schema} for name, schema in options.items()]
    return {"requestBody": {"required": True, "content": content}, "parameters": query}


class _Envelope(Report):
    """A report whose rows are checked one by one, so that a bad one can be skipped."""

    results: list[Any]


def _from_json(body: bytes, *, pool: bool) -> Upload:
    if not body.lstrip().removeprefix(codecs.BOM_UTF8).startswith(b"{"):
        detail = f'must be a JSON object such as {{"results": [...]}}, or a sheet sent with the Content-Type {CSV_TYPE}'
        raise Invalid(f"{detail} or {WORKBOOK_TYPE}", code="invalid_json", field="body")
    envelope = parse(_Envelope, read_json(body))
    return replace(Upload.of_documents(envelope.results, pool=pool), key=envelope.key, station=envelope.station)


def _read(campaign: Access, content_type: str, body: bytes, options: Options, *, pool: bool) -> Upload:
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type not in (*TEXT_TYPES, WORKBOOK_TYPE):
        return _from_json(body, pool=pool)
    return Upload.of_sheet(body, campaign.spec(), options, workbook=media_type == WORKBOOK_TYPE, pool=pool)


async def _take[R: Receipt](campaign: Access, request: Request, key: str | None, receipt: type[R], take: Take[R]) -> R:
    options, body = parse(Options, dict(request.query_params)), await request.body()

    def read_and_store() -> R:
        upload = _read(campaign, request.headers.get("content-type", ""), body, options, pool=receipt is PoolReceipt)
        upload.key, upload.station = one_key(upload.key or options.key, key), upload.station or options.station
        upload.skip, upload.dry_run, upload.by = options.on_error == "skip", options.dry_run, request.state.caller.name
        work = partial(take_once, upload=upload, receipt=receipt, take=take)
        return campaign.store.change(campaign.id, work, long=len(upload.rows) > FEW_ROWS or len(body) > FEW_BYTES)

    return await run_in_threadpool(read_and_store)


@router.post("/campaigns/{campaign_id}/results", openapi_extra=_described())
async def report_results(campaign: CampaignDep, _: Robot, request: Request, key: KeyHeader = None) -> Receipt:
    """Store measured outcomes: all rows, or none. The reply comes once they are on disk."""
    return await _take(campaign, request, key, Receipt, record_results)


@router.post("/campaigns/{campaign_id}/pool", openapi_extra=_described())
async def add_candidates(campaign: CampaignDep, _: Robot, request: Request, key: KeyHeader = None) -> PoolReceipt:
    """Add candidates. From then on only candidates are suggested. Rows with outcomes are stored as results too."""
    return await _take(campaign, request, key, PoolReceipt, add_to_pool)


@router.delete("/campaigns/{campaign_id}/pool")
def remove_candidates(campaign: CampaignDep, _: Admin) -> Campaign:
    """Empty the pool, and keep every experiment. Until there is a new one, suggestions come from the whole space."""
    campaign.store.change(campaign.id, clear_pool)
    return campaign.spec()

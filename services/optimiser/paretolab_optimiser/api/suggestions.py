"""Asking for a batch, waiting for it, and cancelling it."""

from fastapi import Response
from starlette.concurrency import run_in_threadpool

from paretolab.errors import NotFound
from paretolab.web.guard import Robot
from paretolab.web.routing import json_router
from paretolab.wire import Suggestion, SuggestRequest
from paretolab_optimiser.api.common import (
    OR_CSV,
    Access,
    CampaignDep,
    Format,
    KeyHeader,
    Number,
    WaitQuery,
    one_key,
    sheet_of,
)
from paretolab_optimiser.jobs import requests

router = json_router("suggestions")
REPLIES = OR_CSV | {202: {"model": Suggestion, "description": "Not ready: poll `Location`"}}


def _ask(campaign: Access, request: SuggestRequest, by: str | None) -> Suggestion:
    refusal = None
    if request.fixed or request.bounds or request.constraints:
        with campaign.read() as ledger:
            space, pooled = ledger.space, ledger.campaign.pool_size > 0
        refusal = requests.refusal_of(space, request, pooled=pooled)
    with campaign.lock() as ledger:
        return requests.ask_for_batch(ledger, request, by, refusal)


def _read(campaign: Access, number: int) -> Suggestion:
    with campaign.read() as ledger:
        job = requests.find_job(ledger, "suggestion", number)
        suggestion = requests.show_suggestion(ledger, job)
        if suggestion.status == "waiting":
            return _noting(suggestion, requests.why_waiting(ledger, job, campaign.job_queue.lease_seconds))
        return suggestion


def _noting(suggestion: Suggestion, notices: list[str]) -> Suggestion:
    return suggestion.model_copy(update={"notices": list(dict.fromkeys([*suggestion.notices, *notices]))})


async def _awaited(campaign: Access, suggestion: Suggestion, seconds: float) -> Suggestion:
    if suggestion.status != "waiting":
        return suggestion
    await campaign.wait_for("suggestion", suggestion.id, seconds)
    return await run_in_threadpool(_read, campaign, suggestion.id)


async def next_batch(campaign: Access, request: SuggestRequest, by: str | None) -> Suggestion:
    asked = await run_in_threadpool(_ask, campaign, request, by)
    try:
        return _noting(await _awaited(campaign, asked, request.wait), asked.notices)
    except NotFound:
        # The database was restored meanwhile, from before this request.
        return await run_in_threadpool(_ask, campaign, request, by)


async def _reply(campaign: Access, suggestion: Suggestion, response: Response, format: Format) -> Suggestion | Response:
    response.headers["Location"] = f"/campaigns/{campaign.id}/suggestions/{suggestion.id}"
    if suggestion.status == "waiting":
        response.status_code = 202
    elif format == "csv":
        return sheet_of(
            await run_in_threadpool(campaign.spec), suggestion.experiments, f"{campaign.id}-batch-{suggestion.id}"
        )
    return suggestion


@router.post("/campaigns/{campaign_id}/suggest", response_model=Suggestion, responses=REPLIES)
async def suggest(
    campaign: CampaignDep,
    caller: Robot,
    response: Response,
    request: SuggestRequest | None = None,
    key: KeyHeader = None,
    format: Format = "json",
) -> Suggestion | Response:
    """The next batch. With a `key`, the same request gives the same batch for ever."""
    request = request or SuggestRequest()
    request = request.model_copy(update={"key": one_key(request.key, key)})
    return await _reply(campaign, await next_batch(campaign, request, caller.name), response, format)


@router.get("/campaigns/{campaign_id}/suggestions/{number}", response_model=Suggestion, responses=REPLIES)
async def read_suggestion(
    campaign: CampaignDep, number: Number, response: Response, wait: WaitQuery = 0, format: Format = "json"
) -> Suggestion | Response:
    """A batch, with each experiment's present status. As CSV it is a worklist."""
    suggestion = await run_in_threadpool(_read, campaign, number)
    return await _reply(campaign, await _awaited(campaign, suggestion, wait), response, format)


@router.delete("/campaigns/{campaign_id}/suggestions/{number}")
def cancel_suggestion(campaign: CampaignDep, number: Number, caller: Robot) -> Suggestion:
    """Cancel the experiments of the batch that are still pending. A late result is kept all the same."""
    with campaign.lock() as ledger:
        return requests.cancel_suggestion(ledger, number, caller.name)

"""Reading and correcting experiments, and the front."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import StreamingResponse
from pydantic import TypeAdapter
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from paretolab import limits
from paretolab.campaign.corrections import correct_experiment, find_experiment
from paretolab.campaign.front import find_front
from paretolab.campaign.views import show_detail, show_experiments
from paretolab.ledger.rows import ExperimentRow
from paretolab.web.guard import Robot, Viewer
from paretolab.web.routing import json_router
from paretolab.wire import (
    DEFAULT_WAIT,
    Correction,
    Experiment,
    ExperimentDetail,
    ExperimentPage,
    Front,
    FrontBy,
    Status,
)
from paretolab_optimiser.api.common import OR_CSV, Access, CampaignDep, Format, Number, WaitQuery, sheet_of
from paretolab_optimiser.api.model import answer
from paretolab_optimiser.api.pages import After, Limit, page_of, place_after
from paretolab_optimiser.store.ledger import Ledger

router = json_router("experiments")
# A long list is read in parts, so that it neither fills the memory nor holds up results.
PART = 2000
EXPERIMENTS = TypeAdapter(list[Experiment])
Ids = Annotated[str | None, Query(pattern="^[0-9]{1,9}(,[0-9]{1,9})*$", max_length=10_000)]


def _rows(ledger: Ledger, after: int, limit: int, status: Status | None, ids: list[int]) -> list[ExperimentRow]:
    if not ids:
        return ledger.experiments.page(after, limit, status)
    return [row for row in ledger.experiments.among("id", ids) if row.id > after and status in (None, row.status)]


def _parts(
    campaign: Access, after: int, limit: int, status: Status | None, ids: list[int]
) -> Iterator[tuple[list[Experiment], bool]]:
    """Each with whether more experiments follow it."""
    more = True
    while more and limit:
        size = min(PART, limit)
        with campaign.read() as ledger:
            rows = _rows(ledger, after, size + 1, status, ids)
        more, limit = len(rows) > size, limit - size
        yield show_experiments(ledger.space, rows[:size]), more
        after = rows[size - 1].id if more else after


def _page(parts: Iterator[tuple[list[Experiment], bool]]) -> Iterator[bytes]:
    yield b'{"experiments":['
    lead, following = b"", None
    for experiments, more in parts:
        yield lead + EXPERIMENTS.dump_json(experiments)[1:-1] if experiments else b""
        lead, following = b",", experiments[-1].id if more else None
    yield b'],"next":' + to_json(following) + b"}"


@router.get("/campaigns/{campaign_id}/experiments", response_model=ExperimentPage, responses=OR_CSV)
def list_experiments(
    campaign: CampaignDep,
    after: After = 0,
    limit: Annotated[int, Query(ge=1, le=limits.EXPERIMENTS)] = limits.EXPERIMENTS,
    status: Status | None = None,
    ids: Ids = None,
    format: Format = "json",
) -> Response:
    """The experiments whose ids follow `after`: all of them, unless there is a `limit`.

    `ids`, such as `3,7`, narrows the list to those experiments.
    """
    parts = _parts(campaign, after, limit, status, [int(one) for one in ids.split(",")] if ids else [])
    # The first part is read before the reply starts, so that a refusal can still have its status.
    parts = chain([next(parts)], parts)
    if format == "csv":
        return sheet_of(campaign.spec(), (one for part, _ in parts for one in part), f"{campaign.id}-experiments")
    return StreamingResponse(_page(parts), media_type="application/json")


@router.get("/campaigns/{campaign_id}/experiments/{number}")
def read_experiment(campaign: CampaignDep, number: Number) -> ExperimentDetail:
    """One experiment, with its history."""
    with campaign.read() as ledger:
        return show_detail(ledger, find_experiment(ledger, number))


@router.patch("/campaigns/{campaign_id}/experiments/{number}")
def correct(correction: Correction, campaign: CampaignDep, number: Number, caller: Robot) -> ExperimentDetail:
    """Correct, confirm or exclude a result. What it was stays in its history."""
    return campaign.store.change(campaign.id, lambda one: correct_experiment(one, number, correction, caller.name))


@router.get("/campaigns/{campaign_id}/front", response_model=Front, responses=OR_CSV)
async def read_front(
    campaign: CampaignDep,
    caller: Viewer,
    by: FrontBy = "readings",
    wait: WaitQuery = DEFAULT_WAIT,
    after: After = 0,
    limit: Limit = None,
    format: Format = "json",
) -> Response:
    """The feasible experiments that nothing beats, with their hypervolume and its reference point.

    With `by=model` they are judged by the model's estimates, which are in `predicted`.
    """
    modelled = await answer(campaign, "front", [], wait, caller.name) if by == "model" else None

    def show() -> Response:
        front = Front.model_validate_json(bytes(modelled.body)) if modelled else find_front(campaign.storage)
        numbers = [one.id for one in front.experiments]
        part, following = page_of(numbers, limit, place_after(numbers, after))
        front = front.model_copy(update={"experiments": front.experiments[part], "next": following})
        if format == "csv":
            return sheet_of(campaign.spec(), front.experiments, f"{campaign.id}-front")
        return Response(front.model_dump_json(), media_type="application/json")

    return await run_in_threadpool(show)

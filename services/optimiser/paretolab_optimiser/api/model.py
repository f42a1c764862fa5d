"""What the model says: predictions, the inputs that matter, and when to stop."""

from contextlib import suppress

from fastapi import Response
from starlette.concurrency import run_in_threadpool

from paretolab.campaign.advice import advise
from paretolab.errors import NotFound, Unavailable
from paretolab.web.guard import Viewer
from paretolab.web.routing import json_router
from paretolab.wire import DEFAULT_WAIT, Advice, Insights, Predictions, PredictRequest, Recipe
from paretolab_optimiser.api.common import Access, CampaignDep, WaitQuery
from paretolab_optimiser.jobs import requests
from paretolab_optimiser.store.rows import JobRow, Kind

router = json_router("model")


async def answer(campaign: Access, kind: Kind, points: list[Recipe], wait: float, by: str | None) -> Response:
    """The reply of a read-only job on the model."""

    def ask() -> JobRow:
        with campaign.lock() as ledger:
            return requests.ask_model(ledger, kind, points, by)

    def read(number: int) -> str:
        with campaign.read() as ledger:
            causes = []
            # An answer that newer ones have pushed out of the cache is computed again.
            with suppress(NotFound):
                job = requests.find_job(ledger, kind, number)
                if job.result is not None:
                    return job.result
                causes = requests.why_waiting(ledger, job, campaign.job_queue.lease_seconds)
            raise Unavailable(" ".join(["The model is not ready yet: ask again.", *causes]), code="not_ready")

    job = await run_in_threadpool(ask)
    if job.result is None:
        await campaign.wait_for(kind, job.id, wait)
    return Response(job.result or await run_in_threadpool(read, job.id), media_type="application/json")


@router.post("/campaigns/{campaign_id}/predict", response_model=Predictions)
async def predict(request: PredictRequest, campaign: CampaignDep, caller: Viewer) -> Response:
    """Each outcome's mean and standard deviation at these recipes, and their chance of success."""
    return await answer(campaign, "predictions", request.points, request.wait, caller.name)


@router.get("/campaigns/{campaign_id}/insights", response_model=Insights)
async def read_insights(campaign: CampaignDep, caller: Viewer, wait: WaitQuery = DEFAULT_WAIT) -> Response:
    """For each outcome: which inputs matter, and how well the model fits."""
    return await answer(campaign, "insights", [], wait, caller.name)


@router.get("/campaigns/{campaign_id}/advice")
def read_advice(campaign: CampaignDep) -> Advice:
    """Whether it is time to stop, and why."""
    return advise(campaign.storage)

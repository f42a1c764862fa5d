"""What the optimiser's routes share."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Header, Path, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from paretolab import limits
from paretolab.campaign.views import show_campaign
from paretolab.errors import Invalid
from paretolab.fields import Label
from paretolab.sheets import CSV_TYPE, write_experiments
from paretolab.spec import Spec
from paretolab.web.guard import Viewer
from paretolab.web.routing import answers_with
from paretolab.wire import Campaign, Experiment
from paretolab_optimiser.jobs.queues import JobQueue
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import JobId, Kind
from paretolab_optimiser.store.store import Store, StoredCampaign

Number = Annotated[int, Path(ge=0, lt=2**31)]
Format = Literal["json", "csv"]
OR_CSV = answers_with(CSV_TYPE)
WaitQuery = Annotated[float, Query(ge=0, le=limits.WAIT_SECONDS)]
KeyHeader = Annotated[Label | None, Header(alias="Idempotency-Key")]


async def _job_queue(request: Request) -> JobQueue:
    job_queue: JobQueue = request.app.state.job_queue
    return job_queue


async def _store(request: Request) -> Store:
    return (await _job_queue(request)).store


StoreDep = Annotated[Store, Depends(_store)]


@dataclass(frozen=True)
class Access:
    """A campaign that the caller may see."""

    job_queue: JobQueue
    id: str

    @property
    def store(self) -> Store:
        return self.job_queue.store

    @property
    def storage(self) -> StoredCampaign:
        return StoredCampaign(self.store, self.id)

    def read(self) -> AbstractContextManager[Ledger]:
        return self.store.read(self.id)

    def lock(self) -> AbstractContextManager[Ledger]:
        return self.job_queue.lock(self.id)

    def spec(self) -> Campaign:
        return self.store.look(self.id, show_campaign)

    async def wait_for(self, kind: Kind, number: int, seconds: float) -> None:
        await self.job_queue.wait_for(JobId(self.id, kind, number), seconds)


async def _access(campaign_id: str, request: Request, caller: Viewer) -> Access:
    access = Access(await _job_queue(request), campaign_id)
    if not caller.may_see(campaign_id):
        caller.require_campaign((await run_in_threadpool(access.spec)).name)
    request.state.campaign = campaign_id if len(campaign_id) == 12 else None
    return access


CampaignDep = Annotated[Access, Depends(_access)]


def one_key(in_body: str | None, in_header: str | None) -> str | None:
    if in_body and in_header and in_body != in_header:
        raise Invalid("differs from the Idempotency-Key header", field="key", given=in_body, allowed=in_header)
    return in_body or in_header


def download(content: bytes, media_type: str, filename: str) -> Response:
    """The file name is made of ids, never of users' text."""
    return Response(
        content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{filename}"'}
    )


def sheet_of(spec: Spec, experiments: Iterable[Experiment], stem: str) -> Response:
    return download(write_experiments(spec, experiments), CSV_TYPE, f"{stem}.csv")

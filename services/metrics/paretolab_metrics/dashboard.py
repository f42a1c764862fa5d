"""The dashboard's pages. A browser may reach only this service, so what it does goes through here as well."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any
from urllib.parse import parse_qs

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.routing import APIRoute

from paretolab.errors import NotFound, ParetolabError, Unauthorised
from paretolab.keys import RANKS
from paretolab.web.guard import LOGIN, Viewer, forget_key, remember_key
from paretolab.web.routing import root_of
from paretolab.wire import PAGE, Advice, Campaign, CampaignList, ExperimentDetail, ExperimentPage, Insights
from paretolab_metrics import pages
from paretolab_metrics.optimiser import Optimiser, OptimiserDep, campaign_path
from paretolab_metrics.routes import with_report
from paretolab_metrics.wire import CampaignReport, Scoring

STATIC = "/dashboard/static/"
API = "/dashboard/api"
PUBLIC = (LOGIN, "/logout", STATIC)
ROWS = 100
LOGIN_BYTES = 1_024
RELAYED = {
    "/campaigns": ["POST"],
    "/campaigns/{campaign_id}": ["GET"],
    "/campaigns/{campaign_id}/front": ["GET"],
    "/campaigns/{campaign_id}/suggest": ["POST"],
    "/campaigns/{campaign_id}/suggestions/{number:int}": ["GET", "DELETE"],
    "/campaigns/{campaign_id}/results": ["POST"],
    "/campaigns/{campaign_id}/experiments": ["GET"],
    "/campaigns/{campaign_id}/experiments/{number:int}": ["PATCH"],
}


class _PageRoute(APIRoute):
    """A refusal is a page too."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_page(request: Request) -> Response:
            try:
                return await handle(request)
            except ParetolabError as error:
                return _page(request, "problem.html", error.status, problem=error.problem())

        return handle_page


router = APIRouter(route_class=_PageRoute, include_in_schema=False)
actions = APIRouter(prefix=API, include_in_schema=False)


def _page(request: Request, template: str, status: int = 200, /, **facts: object) -> Response:
    caller = getattr(request.state, "caller", None)
    may_write = caller and RANKS[caller.role] >= RANKS["robot"]
    return pages.page(template, status, root=root_of(request), caller=caller, may_write=may_write, **facts)


async def relay(request: Request, optimiser: OptimiserDep, _: Viewer) -> Response:
    """Pass a request on as it is. The optimiser judges the key."""
    if "campaign_id" in request.path_params:
        campaign_path(request.path_params["campaign_id"])
    path, content_type = (
        request.scope["path"].removeprefix(API),
        request.headers.get("content-type", "application/json"),
    )
    reply = await optimiser.send(request.method, path, request.query_params, await request.body(), content_type)
    kept = {name: reply.headers[name] for name in ("content-type", "content-disposition") if name in reply.headers}
    return Response(reply.content, reply.status_code, kept | pages.HEADERS)


for _path, _methods in RELAYED.items():
    actions.add_api_route(_path, relay, methods=_methods)


@router.get(STATIC + "{name}")
def asset(name: str, request: Request) -> Response:
    if name not in pages.assets():
        raise NotFound("there is no such file")
    path = pages.assets()[name]
    file = FileResponse(path, stat_result=path.stat(), headers={"Cache-Control": "no-cache"})
    return Response(status_code=304) if request.headers.get("if-none-match") == file.headers["etag"] else file


@router.get(LOGIN)
def login_page(request: Request) -> Response:
    return _page(request, "login.html", refused=False)


@router.post(LOGIN)
async def log_in(request: Request, optimiser: OptimiserDep) -> Response:
    form = parse_qs((await request.body())[:LOGIN_BYTES].decode("latin-1"))
    secret = form.get("key", [""])[0].strip()
    try:
        await Optimiser(optimiser.link, secret).send("GET", "/campaigns", {"name": "login"})
    except Unauthorised:
        return _page(request, "login.html", Unauthorised.status, refused=True)
    response = RedirectResponse("./", 303)
    if secret.isascii() and secret.isprintable():
        remember_key(request, response, secret)
    return response


@router.post("/logout")
def log_out() -> Response:
    response = RedirectResponse(f".{LOGIN}", 303)
    forget_key(response)
    return response


@router.get("/")
async def campaigns_page(request: Request, optimiser: OptimiserDep, _: Viewer, archived: bool = False) -> Response:
    query = {"archived": archived, "limit": PAGE}
    pages = [await optimiser.get(CampaignList, "/campaigns", query)]
    while pages[-1].next:
        pages.append(await optimiser.get(CampaignList, "/campaigns", query | {"after": pages[-1].next}))
    found = [one for page in pages for one in page.campaigns]
    return _page(request, "campaigns.html", campaigns=found[::-1], archived=archived)


@router.get("/dashboard/new")
def new_campaign_page(request: Request, _: Viewer) -> Response:
    return _page(request, "new.html")


@router.get("/dashboard/campaigns/{campaign_id}")
async def campaign_page(campaign_id: str, request: Request, optimiser: OptimiserDep, _: Viewer) -> Response:
    path = campaign_path(campaign_id)
    campaign = await optimiser.get(Campaign, path)
    pending = await optimiser.get(ExperimentPage, f"{path}/experiments", {"status": "pending", "limit": ROWS})
    advice = await optimiser.get(Advice, f"{path}/advice")

    def present(report: CampaignReport) -> Response:
        return _page(request, "campaign.html", campaign=campaign, report=report, pending=pending, advice=advice)

    return await with_report(request, optimiser, campaign, Scoring(), present)


@router.get("/dashboard/campaigns/{campaign_id}/model")
async def model_part(campaign_id: str, request: Request, optimiser: OptimiserDep, _: Viewer) -> Response:
    """Apart from its page, which should not wait for a model to be fitted."""
    insights = await optimiser.get(Insights, f"{campaign_path(campaign_id)}/insights")
    return _page(request, "model.html", insights=insights)


@router.get("/dashboard/campaigns/{campaign_id}/experiments")
async def experiments_page(
    campaign_id: str, request: Request, optimiser: OptimiserDep, _: Viewer, after: Annotated[int, Query(ge=0)] = 0
) -> Response:
    path = campaign_path(campaign_id)
    campaign = await optimiser.get(Campaign, path)
    found = await optimiser.get(ExperimentPage, f"{path}/experiments", {"after": after, "limit": ROWS})
    return _page(request, "experiments.html", campaign=campaign, page=found, after=after, rows=ROWS)


@router.get("/dashboard/campaigns/{campaign_id}/experiments/{number}")
async def experiment_page(
    campaign_id: str, number: Annotated[int, Path(ge=0)], request: Request, optimiser: OptimiserDep, _: Viewer
) -> Response:
    path = campaign_path(campaign_id)
    campaign = await optimiser.get(Campaign, path)
    experiment = await optimiser.get(ExperimentDetail, f"{path}/experiments/{number}")
    return _page(request, "experiment.html", campaign=campaign, experiment=experiment)

"""One blocking call with flat JSON, for controllers that can do no more: report the last run, get the next."""

from typing import Annotated

from fastapi import Body
from starlette.concurrency import run_in_threadpool

from paretolab.errors import Invalid
from paretolab.fields import FIRST_FAULT, Label, parse
from paretolab.flat import to_result
from paretolab.results.reports import Upload, record_results
from paretolab.spec import Spec
from paretolab.web.guard import Robot
from paretolab.web.routing import json_router
from paretolab.wire import DEFAULT_WAIT, Receipt, Recipe, Suggestion, SuggestRequest
from paretolab_optimiser.api.common import Access, CampaignDep, WaitQuery
from paretolab_optimiser.api.suggestions import next_batch
from paretolab_optimiser.campaigns.receipts import take_once

router = json_router("suggestions")
Cell = bool | int | float | str | None
Flat = dict[str, int | float | str]


def _flat(spec: Spec, suggestion: Suggestion, notices: list[str]) -> Flat:
    """Always the same keys, in the same order, with the same types: 0 or "" stands for what is not there."""
    experiment = next((one for one in suggestion.experiments if one.status == "pending"), None)
    # An edit may rule a recipe out between its making and this reply. The same call then gets another.
    status = "waiting" if suggestion.experiments and not experiment else suggestion.status
    recipe: Recipe = experiment.parameters if experiment else {}
    flat: Flat = {
        "status": status,
        "experiment": experiment.id if experiment else 0,
        "external_id": (experiment and experiment.external_id) or "",
        "notice": " ".join([*notices, *suggestion.notices, *(experiment.flags if experiment else ())]),
    }
    # A context that is unknown has no place here: its 0 would come back as a measurement.
    for parameter in (one for one in spec.parameters if not one.context or one.target is not None):
        value = recipe.get(parameter.name, parameter.target)
        if parameter.type == "categorical":
            flat[parameter.name] = value or ""
        else:
            flat[parameter.name] = int(value or 0) if parameter.type == "integer" else float(value or 0)
    return flat


def _report(campaign: Access, spec: Spec, row: dict[str, Cell], by: str | None) -> list[str]:
    # A controller may send back the whole of its last reply.
    row = {
        n: v
        for n, v in row.items()
        if n != "notice" and v != "" and (n, v) not in (("status", "ready"), ("status", "waiting"))
    }
    contexts = {one.name for one in spec.parameters if one.context}
    if row.keys() <= contexts:
        return []
    return (_report_unnumbered if row.get("experiment") == 0 else _store)(campaign, spec, row, by)


def _report_unnumbered(campaign: Access, spec: Spec, row: dict[str, Cell], by: str | None) -> list[str]:
    """A run of the lab's own. A controller's first call has 0 in every field, so zeros alone report nothing."""
    del row["experiment"]
    chosen = [one for one in spec.parameters if not one.context]
    has_recipe = "external_id" in row or any(row.get(one.name) not in (None, 0, one.target) for one in chosen)
    try:
        result = to_result(spec, row | {"experiment": 0})
    except Invalid:
        blank = {one.name for one in spec.parameters}
        has_result = any(value for name, value in row.items() if name not in blank)
    else:
        has_result = any(result.outcomes.values()) or result.status in ("infeasible", "error")
    cause = "it has no recipe" if has_result else "it has no reading but 0"
    if has_recipe and has_result:
        try:
            return _store(campaign, spec, row, by)
        except Invalid as error:
            cause = str(error)
    elif not has_result and not (has_recipe and any(one.name in row for one in spec.measured)):
        return []
    return [
        f"The result with `experiment` 0 was not stored: {cause}. Send it with its experiment's number or, "
        "for a run of your own, with every parameter and no `experiment`."
    ]


def _store(campaign: Access, spec: Spec, row: dict[str, Cell], by: str | None) -> list[str]:
    notices: list[str] = []
    upload = Upload([(1, to_result(spec, row, warn=notices.append))], notices=notices, by=by)
    return campaign.store.change(campaign.id, lambda ledger: take_once(ledger, upload, Receipt, record_results)).notices


@router.post("/campaigns/{campaign_id}/flat")
async def exchange(
    campaign: CampaignDep,
    caller: Robot,
    row: Annotated[Annotated[dict[str, Cell], FIRST_FAULT] | None, Body()] = None,
    station: Label = "flat",
    wait: WaitQuery = DEFAULT_WAIT,
) -> Flat:
    """Store the result in the body, if there is one, and give the station its next experiment.

    Sending the same call again is always safe.
    """
    spec, row = await run_in_threadpool(campaign.spec), dict(row or {})
    names = {one.name for one in spec.parameters} | {one.name for one in spec.measured}
    settings = {name: row.pop(name) for name in ("station", "wait") if name in row and name not in names}
    fixed = {one.name: row[one.name] for one in spec.parameters if one.context and row.get(one.name) not in (None, "")}
    request = parse(SuggestRequest, {"station": station, "wait": wait, "fixed": fixed} | settings)
    notices = await run_in_threadpool(_report, campaign, spec, row, caller.name)
    return _flat(spec, await next_batch(campaign, request, caller.name), notices)

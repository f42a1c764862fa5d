"""A campaign's objectives as columns: all that a report needs, in a small part of the time that a full list takes."""

import numpy as np
from fastapi import Response

from paretolab.web.openapi import JSON_TYPE
from paretolab.web.routing import json_router
from paretolab.wire import Progress, Status
from paretolab_optimiser.api.common import CampaignDep
from paretolab_optimiser.api.pages import After, Limit, page_of
from paretolab_optimiser.store.ledger import Ledger

router = json_router("experiments")
NOT_RUN: tuple[Status, ...] = ("pending", "cancelled", "expired")


def show_progress(ledger: Ledger, after: int = 0, limit: int | None = None) -> Progress:
    history, space = ledger.history(), ledger.space
    rows = np.flatnonzero(~history.having(NOT_RUN) & (history.numbers > after))
    part, following = page_of(history.numbers[rows].tolist(), limit)
    rows = rows[part]
    seen, suggestions = history.observations(rows), list(ledger.experiments.column("suggestion"))
    values = np.where(space.at_target_fidelity(seen.values)[:, None], seen.objectives, np.nan)
    return Progress(
        experiments=history.numbers[rows].tolist(),
        suggestions=[suggestions[row] for row in rows.tolist()],
        feasible=seen.feasible.tolist(),
        objectives={one.name: column.tolist() for one, column in zip(space.spec.objectives, values.T, strict=True)},
        next=following,
    )


@router.get("/campaigns/{campaign_id}/progress", response_model=Progress)
def read_progress(campaign: CampaignDep, after: After = 0, limit: Limit = None) -> Response:
    """The objectives of every experiment that was run, as columns."""
    progress = campaign.store.look(campaign.id, lambda ledger: show_progress(ledger, after, limit))
    # pydantic writes NaN and infinity as null.
    return Response(progress.model_dump_json(), media_type=JSON_TYPE)

"""A campaign's objectives as columns: all that a report needs, in a small part of the time that a full list takes."""

import numpy as np
from fastapi import Response

from paretolab.web.openapi import JSON_TYPE
from paretolab.web.routing import json_router
from paretolab.wire import Progress, Status
from paretolab_optimiser.api.common import CampaignDep
from paretolab_optimiser.campaigns.memory import memory
from paretolab_optimiser.store.ledger import Ledger

router = json_router("experiments")
NOT_RUN: tuple[Status, ...] = ("pending", "cancelled", "expired")


def show_progress(ledger: Ledger) -> Progress:
    known, space = memory.knowledge(ledger), ledger.space
    rows = np.flatnonzero(~known.having(NOT_RUN))
    history, suggestions = known.history(space, rows), list(ledger.experiments.column("suggestion"))
    values = np.where(space.at_target_fidelity(history.values)[:, None], history.objectives, np.nan)
    return Progress(
        experiments=known.numbers[rows].tolist(),
        suggestions=[suggestions[row] for row in rows.tolist()],
        feasible=history.feasible.tolist(),
        objectives={one.name: column.tolist() for one, column in zip(space.spec.objectives, values.T, strict=True)},
    )


@router.get("/campaigns/{campaign_id}/progress", response_model=Progress)
def read_progress(campaign: CampaignDep) -> Response:
    """The objectives of every experiment that was run, as columns."""
    with campaign.read() as ledger:
        progress = show_progress(ledger)
    # pydantic writes NaN and infinity as null.
    return Response(progress.model_dump_json(), media_type=JSON_TYPE)

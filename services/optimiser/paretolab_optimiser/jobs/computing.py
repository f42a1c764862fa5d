"""The work of each kind of job: an `Optimiser` computes outside any transaction, and a last step stores the result."""

from collections.abc import Callable
from functools import partial

from paretolab.campaign.batches import Draft
from paretolab.fields import Reply
from paretolab.optimiser import Optimiser
from paretolab.wire import Ask, Predictions, PredictRequest
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import JobRow

type Step = Callable[[Ledger, JobRow], object]


def compute(optimiser: Optimiser, job: JobRow) -> Step:
    if job.kind == "suggestion":
        return partial(_store_batch, optimiser.draft(Ask.model_validate(job.request), fallback=job.fallback))
    result = _answer(optimiser, job).model_dump_json()
    return lambda ledger, held: lifecycle.end(ledger, held, "ready", result=result)


def _answer(optimiser: Optimiser, job: JobRow) -> Reply:
    if job.kind == "predictions":
        return Predictions(predictions=optimiser.predict_recipes(PredictRequest.model_validate(job.request).points))
    return optimiser.insights() if job.kind == "insights" else optimiser.front(by="model")


def _store_batch(draft: Draft | None, ledger: Ledger, job: JobRow) -> None:
    if draft is None:
        lifecycle.requeue(ledger, job, queue="gpu")
    elif not draft.holds(ledger):
        lifecycle.requeue(ledger, job)
    else:
        notices = [*job.notices, *draft.store(ledger, job.id)]
        lifecycle.end(ledger, job, "ready", notices=notices, fallback=job.fallback or draft.plan.fell_back)

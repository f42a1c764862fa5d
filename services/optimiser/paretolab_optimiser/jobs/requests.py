"""The API's side of a job: asking for one, and reading what became of it."""

import time
from collections import Counter
from typing import Any

from paretolab import limits
from paretolab.campaign.batches import allowance, plain_ask, require_active, show_batch
from paretolab.campaign.learning import is_taught
from paretolab.campaign.predictions import checked_points
from paretolab.campaign.ruled_out import cancel_ruled_out
from paretolab.campaign.views import show_experiments
from paretolab.errors import Busy, NotFound, ParetolabError, Problem, key_reused
from paretolab.ledger.rows import MEASURED
from paretolab.logs import request_id
from paretolab.results import journal
from paretolab.space import Batch, Space
from paretolab.wire import Recipe, Suggestion, SuggestRequest
from paretolab_optimiser.campaigns.receipts import content_digest
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import UNFINISHED, JobRow, Kind, Queue

AGAIN = "This station already has this batch in hand, so no new one was made."


def _queue(ledger: Ledger) -> Queue:
    """Sobol points need no GPU, whatever the strategy. A cpu worker hands on a job that turns out to need more."""
    if ledger.spec.strategy in ("sobol", "unsga3"):
        return "cpu"
    needed = ledger.spec.results_needed(taught=is_taught(ledger))
    return "gpu" if ledger.experiments.at_least(needed, MEASURED) else "cpu"


def _add_job(ledger: Ledger, kind: Kind, queue: Queue, **facts: Any) -> JobRow:
    unfinished, now = ledger.jobs.unfinished(), time.time()
    # Each kind has its own allowance, so that readers cannot crowd out a robot.
    if sum(job.kind == kind for job in unfinished) >= limits.QUEUED_REQUESTS:
        detail = f"the campaign already has {limits.QUEUED_REQUESTS} requests in its queue"
        raise Busy(detail, code="queue_full", allowed=limits.QUEUED_REQUESTS)
    due_at, number = (
        lifecycle.next_enqueue_at(now),
        ledger.take_suggestion_number() if kind == "suggestion" else ledger.jobs.next_id(kind),
    )
    job = JobRow(kind, number, queue, created_at=now, due_at=due_at, request_id=request_id.get(), **facts)
    ledger.jobs.add([job])
    if job in lifecycle.claimable([*unfinished, job]):
        ledger.jobs.enqueue(job)
    return job


def _in_hand(ledger: Ledger, station: str) -> Suggestion | None:
    """What a station that keeps no keys has been given, or is waiting for."""
    pending = [row for row in ledger.experiments.where(status="pending") if row.suggestion]
    batches = {
        job.id for job in ledger.jobs.among("id", {r.suggestion for r in pending}, kind="suggestion", station=station)
    }
    if batches:
        require_active(ledger)
        rows = [row for row in pending if row.suggestion in batches]
        return Suggestion(
            id=max(batches), status="ready", notices=[AGAIN], experiments=show_experiments(ledger.space, rows)
        )
    waiting = [job for job in ledger.jobs.unfinished() if job.kind == "suggestion" and job.station == station]
    return Suggestion(id=waiting[0].id, status="waiting", notices=[AGAIN]) if waiting else None


def refusal_of(space: Space, request: SuggestRequest, *, pooled: bool) -> ParetolabError | None:
    """Why no worker could serve the request. The search may take seconds, so call this outside any transaction.

    Contexts are left to the worker, which knows their last values.
    """
    if not space.context.any():
        nothing = space.values([])
        try:
            Batch(space, plain_ask(space.spec, request), nothing, nothing if pooled else None)
        except ParetolabError as error:
            return error
    return None


def ask_for_batch(
    ledger: Ledger, request: SuggestRequest, by: str | None, refusal: ParetolabError | None = None
) -> Suggestion:
    """The batch that this request already has, or else a new job for one, unless there is a `refusal`."""
    if ledger.spec.expire_after:
        journal.expire_overdue(ledger)
    ask = plain_ask(ledger.spec, request)
    content, station = ask.model_dump(mode="json", exclude_defaults=True), request.station or ""
    digest = content_digest(content)
    deadline = None if request.deadline is None else time.time() + min(request.deadline, 1e9)
    job = ledger.jobs.first(kind="suggestion", station=station, key=request.key) if request.key else None
    if job or station:
        # An edit does this itself, but one that release 0.1.0 stored did not.
        cancel_ruled_out(ledger, None)
    if job:
        if job.digest != digest:
            raise key_reused(request.key)
        if job.state == "failed":
            afresh = {"tries": 0, "fallback": False, "notices": [], "result": None, "finished_at": None}
            job = lifecycle.requeue(ledger, job, queue=_queue(ledger), deadline=deadline, **afresh)
        elif job.state in UNFINISHED and deadline and not job.fallback and job.deadline is None:
            job = ledger.jobs.change(job, deadline=deadline)
        return show_suggestion(ledger, job)
    if station and not request.key and (in_hand := _in_hand(ledger, station)):
        return in_hand
    allowance(ledger, ask.count)
    if refusal:
        raise refusal
    facts = {"request": content, "digest": digest, "station": station, "key": request.key, "deadline": deadline}
    return show_suggestion(ledger, _add_job(ledger, "suggestion", _queue(ledger), by=by, **facts))


def ask_model(ledger: Ledger, kind: Kind, points: list[Recipe], by: str | None) -> JobRow:
    """A read-only job on the model, or the one that was made for the same question and the same data."""
    content = {"points": checked_points(ledger, points)}
    digest = content_digest([ledger.campaign.revision, content])
    for job in ledger.jobs.where(kind=kind, digest=digest):
        if job.state in (*UNFINISHED, "ready"):
            return job
    return _add_job(ledger, kind, "gpu", request=content, digest=digest, by=by)


def find_job(ledger: Ledger, kind: Kind, number: int) -> JobRow:
    """The job, unless it ended in a refusal or a failure: that is raised."""
    job = ledger.jobs.first(kind=kind, id=number)
    if job is None:
        raise NotFound(f"the campaign has no such {kind}", field=kind, given=number)
    if job.state in ("refused", "failed"):
        raise ParetolabError.from_problem(Problem.model_validate_json(job.result or ""))
    return job


def show_suggestion(ledger: Ledger, job: JobRow) -> Suggestion:
    if job.state in UNFINISHED:
        return Suggestion(id=job.id, status="waiting", notices=job.notices)
    return show_batch(ledger, job.id, job.notices)


def why_waiting(ledger: Ledger, job: JobRow, lease_seconds: float) -> list[str]:
    workers = Counter(one.queue for one in overview.live_workers(ledger.connection, time.time() - lease_seconds))
    line = [one for one in ledger.jobs.unfinished() if (one.kind, one.fallback) == (job.kind, job.fallback)]
    ahead = [one for one in line if one.id < job.id]
    causes = [
        f"No worker serves the {queue} queue: start one with `paretolab worker --queue {queue}`."
        for queue in sorted({one.queue for one in (job, *ahead)} - workers.keys())
    ]
    running = {one.queue: one.count for one in overview.backlog(ledger.connection) if one.state == "running"}
    others = running.get(job.queue, 0) - (job.state == "running")
    if ahead:
        causes.append(f"The campaign is busy with earlier requests ({len(ahead)}), and this one waits for them.")
    elif 0 < workers[job.queue] <= others:
        causes.append(f"The {job.queue} workers are busy with other requests ({others}), so this one takes longer.")
    return causes


def cancel_suggestion(ledger: Ledger, number: int, by: str | None) -> Suggestion:
    """Stop the job, or cancel those of its experiments that are still pending."""
    job = find_job(ledger, "suggestion", number)
    if job.state in UNFINISHED:
        job = lifecycle.end(ledger, job, "cancelled")
    journal.close_pending(ledger, ledger.experiments.where(suggestion=job.id), "cancelled", by)
    return show_suggestion(ledger, job)

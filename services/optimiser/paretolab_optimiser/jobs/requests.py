"""The API's side of a job: asking for one, and reading what became of it."""

import time
from collections import Counter
from typing import Any

from paretolab import limits
from paretolab.errors import Busy, Conflict, NotFound, ParetolabError, Problem
from paretolab.flat.layout import listed
from paretolab.logs import request_id
from paretolab.space import Batch, Space
from paretolab.spec import Spec
from paretolab.wire import Ask, Recipe, Suggestion, SuggestRequest
from paretolab_optimiser.campaigns import journal
from paretolab_optimiser.campaigns.batches import allowance, require_active
from paretolab_optimiser.campaigns.checking import Checker, as_text
from paretolab_optimiser.campaigns.digests import content_digest, key_reused
from paretolab_optimiser.campaigns.knowledge import MEASURED
from paretolab_optimiser.campaigns.ruled_out import cancel_ruled_out, ruled_out
from paretolab_optimiser.campaigns.views import show_experiments
from paretolab_optimiser.jobs import lifecycle
from paretolab_optimiser.store import overview
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.numbering import take_suggestion_number
from paretolab_optimiser.store.rows import UNFINISHED, ExperimentRow, JobRow, Kind, Queue

AGAIN = "This station already has this batch in hand, so no new one was made."


def _queue(ledger: Ledger) -> Queue:
    """Sobol points need no GPU, whatever the strategy. A cpu worker hands on a job that turns out to need more."""
    if ledger.spec.strategy in ("sobol", "unsga3"):
        return "cpu"
    return "gpu" if ledger.experiments.at_least(ledger.spec.initial_count, MEASURED) else "cpu"


def _add_job(ledger: Ledger, kind: Kind, queue: Queue, **facts: Any) -> JobRow:
    unfinished, now = ledger.jobs.unfinished(), time.time()
    # Each kind has its own allowance, so that readers cannot crowd out a robot.
    if sum(job.kind == kind for job in unfinished) >= limits.QUEUED_REQUESTS:
        detail = f"the campaign already has {limits.QUEUED_REQUESTS} requests in its queue"
        raise Busy(detail, code="queue_full", allowed=limits.QUEUED_REQUESTS)
    due_at, number = (
        lifecycle.next_enqueue_at(now),
        take_suggestion_number(ledger) if kind == "suggestion" else ledger.jobs.next_id(kind),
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


def _ask(spec: Spec, request: SuggestRequest) -> Ask:
    """The content of the request, with every category as text."""
    categorical = {one.name for one in spec.parameters if one.type == "categorical"}
    fixed = {name: as_text(value) if name in categorical else value for name, value in request.fixed.items()}
    bounds = {
        name: list(map(as_text, allowed)) if name in categorical and isinstance(allowed, list) else allowed
        for name, allowed in request.bounds.items()
    }
    return Ask(count=request.count, fixed=fixed, bounds=bounds, constraints=request.constraints)


def refusal_of(space: Space, request: SuggestRequest, *, pooled: bool) -> ParetolabError | None:
    """Why no worker could serve the request. The search may take seconds, so call this outside any transaction.

    Contexts are left to the worker, which knows their last values.
    """
    if not space.context.any():
        nothing = space.values([])
        try:
            Batch(space, _ask(space.spec, request), nothing, nothing if pooled else None)
        except ParetolabError as error:
            return error
    return None


def ask_for_batch(
    ledger: Ledger, request: SuggestRequest, by: str | None, refusal: ParetolabError | None = None
) -> Suggestion:
    """The batch that this request already has, or else a new job for one, unless there is a `refusal`."""
    if ledger.spec.expire_after:
        journal.expire_overdue(ledger)
    ask = _ask(ledger.spec, request)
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
    if not ledger.experiments.at_least(1, MEASURED):
        raise Conflict("there is no model before the first result", code="no_results")
    checker = Checker(ledger)
    content = {"points": [checker.whole(checker.parameters(point)) for point in points]}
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


def _batch(ledger: Ledger, job: JobRow) -> list[ExperimentRow]:
    return ledger.experiments.where(suggestion=job.id)


def show_suggestion(ledger: Ledger, job: JobRow) -> Suggestion:
    if job.state in UNFINISHED:
        return Suggestion(id=job.id, status="waiting", notices=job.notices)
    rows, notices = _batch(ledger, job), list(job.notices)
    if any(row.status == "pending" for row in rows):
        require_active(ledger)
    if dropped := ruled_out(ledger, [row for row in rows if row.status == "cancelled"]):
        numbers = listed(row.id for row in dropped)
        notices.append(f"Do not run these experiments, which an edit of the campaign has ruled out: {numbers}.")
    experiments = show_experiments(ledger.space, rows)
    return Suggestion(id=job.id, status="ready" if rows else "cancelled", notices=notices, experiments=experiments)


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
    journal.close_pending(ledger, _batch(ledger, job), "cancelled", by)
    return show_suggestion(ledger, job)

"""The states of a job, and each step between them. Every step runs under the campaign's lock.

queued -> running -> ready, refused or failed; back to queued when an attempt is lost; cancelled from either.
"""

import logging
import time
from typing import Any

from paretolab.errors import ParetolabError, Unavailable
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import JobId, JobRow, JobState

log = logging.getLogger(__name__)
TRIES = 3
CACHE_BYTES, CACHE_ANSWERS = 4 * 2**20, 100
"""How much a campaign keeps of each kind of answer from its model."""
ENQUEUE_AGAIN_SECONDS = (1.0, 8.0)


def next_enqueue_at(created_at: float) -> float:
    """The longer a job has waited, the less often it is enqueued."""
    now, (soonest, latest) = time.time(), ENQUEUE_AGAIN_SECONDS
    return now + min(max(now - created_at, soonest), latest)


def claimable(unfinished: list[JobRow]) -> list[JobRow]:
    """Suggestions go one at a time, oldest first, so that each sees the points of the one before.

    Fallbacks have a line of their own: a deadline must not wait behind a job that no worker serves. So have
    questions to the model, so that one campaign never takes more than two of a worker's places.
    """
    heads: dict[tuple[bool, bool], JobRow] = {}
    for job in sorted(unfinished, key=lambda job: (job.kind != "suggestion" and job.created_at, job.id)):
        heads.setdefault((job.kind == "suggestion", job.fallback), job)
    return [job for job in heads.values() if job.state == "queued"]


def enqueue_next(ledger: Ledger) -> None:
    """Enqueue the jobs whose turn it now is."""
    for job in claimable(ledger.jobs.unfinished()):
        ledger.jobs.enqueue(job)


def claim(ledger: Ledger, job_id: JobId, queue: str, lease_seconds: float) -> JobRow | None:
    now = time.time()
    for job in claimable(ledger.jobs.unfinished()):
        if (job.kind, job.id, job.queue) == (job_id.kind, job_id.id, queue):
            changes = {"attempt": job.attempt + 1, "due_at": now + lease_seconds, "started_at": now}
            return ledger.jobs.change(job, state="running", **changes)
    return None


def holding(ledger: Ledger, claimed: JobRow) -> JobRow | None:
    """The fence: the job, only if the attempt that was claimed is still the one that counts."""
    return ledger.jobs.first(kind=claimed.kind, id=claimed.id, state="running", attempt=claimed.attempt)


def renew(ledger: Ledger, job: JobRow, lease_seconds: float) -> None:
    """From now, since the wait for the lock, behind a large import, may have taken a whole lease."""
    ledger.jobs.change(job, due_at=time.time() + lease_seconds)


def requeue(ledger: Ledger, job: JobRow, **changes: Any) -> JobRow:
    if changes.get("queue", job.queue) != job.queue:
        changes["failures_elsewhere"] = changes.get("failures", job.failures) - job.failures_elsewhere
    job = ledger.jobs.change(
        job, state="queued", attempt=job.attempt + 1, due_at=next_enqueue_at(time.time()), **changes
    )
    ledger.jobs.enqueue(job)
    return job


def end(ledger: Ledger, job: JobRow, state: JobState, **changes: Any) -> JobRow:
    job = ledger.jobs.change(job, state=state, due_at=None, deadline=None, finished_at=time.time(), **changes)
    if job.kind != "suggestion":
        ledger.jobs.forget_answers(job.kind, CACHE_BYTES, CACHE_ANSWERS)
    ledger.jobs.ended.append(JobId(ledger.campaign.id, job.kind, job.id))
    enqueue_next(ledger)
    return job


def refuse(ledger: Ledger, job: JobRow, error: ParetolabError) -> None:
    """A refusal binds no key, so the same request can succeed once its cause is gone."""
    end(ledger, job, "refused", key=None, result=error.problem().model_dump_json())


def fall_back(ledger: Ledger, job: JobRow, why: str, **changes: Any) -> None:
    notice = f"This batch is a fallback from the cpu queue: {why}."
    requeue(ledger, job, queue="cpu", fallback=True, tries=0, deadline=None, notices=[notice], **changes)
    enqueue_next(ledger)


def lose_attempt(ledger: Ledger, job: JobRow, cause: str) -> None:
    """The worker died, fell silent or crashed."""
    log.warning("an attempt was lost", extra={"campaign": ledger.campaign.id, "job": job.id, "cause": cause})
    failures = job.failures + 1
    if job.tries + 1 < TRIES:
        requeue(ledger, job, tries=job.tries + 1, failures=failures)
    elif job.kind == "suggestion" and job.queue == "gpu":
        fall_back(ledger, job, f"{TRIES} attempts failed, the last because {cause}", failures=failures)
    else:
        error = Unavailable(f"{TRIES} attempts failed, the last because {cause}; ask again to retry", code="job_failed")
        end(ledger, job, "failed", failures=failures, result=error.problem().model_dump_json())

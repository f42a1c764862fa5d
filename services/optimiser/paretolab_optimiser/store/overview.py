"""What spans all campaigns: jobs that are due, workers that are alive, and the figures of the queues."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from paretolab_optimiser.store import schema
from paretolab_optimiser.store.rows import UNFINISHED, Queue, WorkerRow
from paretolab_optimiser.store.table import select_rows

_job, _worker, _experiment = schema.jobs.c, schema.workers.c, schema.experiments.c
_now = sa.bindparam("now", type_=sa.Double)
_DUE = sa.union(
    sa.select(_job.campaign_id).where(_job.state.in_(UNFINISHED), (_job.due_at <= _now) | (_job.deadline <= _now)),
    sa.select(_experiment.campaign_id).where(_experiment.expires_at <= _now),
)
FORGET_WORKERS_SECONDS = 3600


@dataclass(frozen=True)
class Backlog:
    queue: Queue
    state: str
    count: int
    oldest: float


@dataclass(frozen=True)
class Totals:
    """Over every suggestion that was ever asked of one queue. None is ever deleted, so these never fall."""

    served: int
    wait_ms: int
    compute_ms: int
    fallbacks: int
    failures: int


def campaigns_due(connection: sa.Connection, now: float) -> list[str]:
    """The campaigns with a job or a pending experiment whose time has come."""
    return list(connection.scalars(_DUE, {"now": now}))


def suggestions_wait(connection: sa.Connection, queue: Queue) -> bool:
    """Whether one waits for a worker, and not merely for its campaign's earlier one."""
    unfinished = sa.select(_job.campaign_id).where(_job.kind == "suggestion", _job.queue == queue)
    waiting = unfinished.where(_job.state == "queued").except_(unfinished.where(_job.state == "running"))
    return connection.execute(waiting.limit(1)).first() is not None


def backlog(connection: sa.Connection) -> list[Backlog]:
    query = sa.select(_job.queue, _job.state, sa.func.count(), sa.func.min(_job.created_at))
    query = query.where(_job.state.in_(UNFINISHED)).group_by(_job.queue, _job.state)
    return [Backlog(*row) for row in connection.execute(query)]


def _milliseconds(start: sa.ColumnElement[float], end: sa.ColumnElement[float]) -> sa.ColumnElement[int]:
    """Whole, and never negative, so that neither the order of a sum nor a clock that is off makes a counter fall."""
    return sa.case((end > start, sa.cast((end - start) * 1000, sa.BigInteger)), else_=0)


def totals(connection: sa.Connection, queue: Queue) -> Totals:
    here = _job.queue == queue
    served = here & (_job.state == "ready")
    lost_here = sa.case((here, _job.failures - _job.failures_elsewhere), else_=_job.failures_elsewhere)
    query: sa.Select[*tuple[Any, ...]] = sa.select(
        sa.func.count().filter(served),
        sa.func.sum(_milliseconds(_job.created_at, _job.started_at)).filter(served),
        sa.func.sum(_milliseconds(_job.started_at, _job.finished_at)).filter(served),
        sa.func.count().filter(served & _job.fallback),
        sa.func.sum(lost_here),
    )
    return Totals(*(int(one or 0) for one in connection.execute(query.where(_job.kind == "suggestion")).one()))


def note_worker(connection: sa.Connection, worker: WorkerRow) -> None:
    if not connection.execute(schema.workers.update().where(_worker.id == worker.id), vars(worker)).rowcount:
        connection.execute(schema.workers.delete().where(_worker.seen_at < worker.seen_at - FORGET_WORKERS_SECONDS))
        connection.execute(schema.workers.insert(), vars(worker))


def forget_worker(connection: sa.Connection, worker_id: str) -> None:
    connection.execute(schema.workers.delete().where(_worker.id == worker_id))


def live_workers(connection: sa.Connection, since: float) -> list[WorkerRow]:
    query = select_rows(schema.workers, WorkerRow).where(_worker.seen_at >= since)
    return [WorkerRow(*row) for row in connection.execute(query)]


def end_leases(connection: sa.Connection) -> None:
    """Make every unfinished job due now, and forget the workers: those that live will be back at their next beat."""
    connection.execute(schema.jobs.update().where(_job.state.in_(UNFINISHED)), {"due_at": 0})
    connection.execute(schema.workers.delete())

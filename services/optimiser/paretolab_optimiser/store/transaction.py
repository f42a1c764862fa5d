"""One campaign inside one transaction."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from paretolab.errors import Conflict
from paretolab.ledger.base import WithSpec
from paretolab.ledger.history import FIELDS
from paretolab.ledger.rows import (
    CampaignRow,
    CandidateRow,
    ChangeRow,
    EarlierRow,
    ExperimentRow,
    FingerprintRow,
    StateRow,
    VersionRow,
)
from paretolab.wire import Status
from paretolab_optimiser.store import rows, schema
from paretolab_optimiser.store.rows import JobId, JobRow, Kind, Queue
from paretolab_optimiser.store.table import CHUNK, Rows, select_own
from paretolab_optimiser.store.writes import Logged

_experiment, _job = schema.experiments.c, schema.jobs.c
_ROWS = select_own(schema.experiments, ExperimentRow)
_FIELDS = _ROWS.with_only_columns(*_experiment[FIELDS])
_SOME_FIELDS = select_own(schema.experiments, ExperimentRow, among="id").with_only_columns(*_experiment[FIELDS])
_HAVING = select_own(schema.experiments, ExperimentRow, among="status").with_only_columns(_experiment.status)
_NTH = _HAVING.limit(1).offset(sa.bindparam("before"))
_COUNTS = _ROWS.with_only_columns(_experiment.status, sa.func.count()).group_by(_experiment.status)
_OVERDUE = _ROWS.where(_experiment.expires_at <= sa.bindparam("now"))
_OF_KIND = select_own(schema.jobs, JobRow, "kind")
_LAST_JOB = _OF_KIND.with_only_columns(sa.func.max(_job.id))
_BYTES = sa.func.length(sa.cast(_job.request, sa.Text)) + sa.func.coalesce(sa.func.length(_job.result), 0)
_ANSWERS = _OF_KIND.with_only_columns(_job.id, _BYTES).where(_job.finished_at.is_not(None)).order_by(_job.id.desc())
_UPDATE = schema.campaigns.update().where(schema.campaigns.c.id == sa.bindparam("owner"))


def name_taken(name: str | None, hint: str = "") -> Conflict:
    return Conflict(f"another campaign has this name{hint}", code="name_taken", field="name", given=name)


class Experiments(Logged[ExperimentRow]):
    def fields(self, ids: Collection[int] | None = None) -> Iterator[Sequence[Sequence[Any]]]:
        """What a `History` takes, in parts: of these experiments, or of all by rising id. Whole rows are slower."""
        return (self._walk(_FIELDS) if ids is None else self.execute(_SOME_FIELDS, among=list(ids))).partitions(CHUNK)

    def at_least(self, count: int, statuses: Collection[Status]) -> bool:
        """Whether so many have one of these statuses. It counts no further."""
        return count <= 0 or self.execute(_NTH, among=list(statuses), before=count - 1).first() is not None

    def page(self, after: int, limit: int, status: Status | None = None) -> list[ExperimentRow]:
        query = _ROWS.where(_experiment.id > after).order_by(_experiment.id).limit(limit)
        return self.fetch(query.where(_experiment.status == status) if status else query)


class Jobs(Rows[JobRow]):
    @cached_property
    def enqueued(self) -> list[tuple[Queue, JobId]]:
        """The jobs to send to their queues, once this transaction is on disk."""
        return []

    @cached_property
    def ended(self) -> list[JobId]:
        """The jobs that this transaction ended."""
        return []

    def enqueue(self, job: JobRow) -> None:
        self.enqueued.append((job.queue, JobId(self.campaign_id, job.kind, job.id)))

    def next_id(self, kind: Kind) -> int:
        return (self.execute(_LAST_JOB, kind=kind).scalar() or 0) + 1

    def unfinished(self) -> list[JobRow]:
        return self.among("state", rows.UNFINISHED)

    def change(self, job: JobRow, **changes: Any) -> JobRow:
        """Safe from races only for a row that was read under the same lock."""
        changed = replace(job, **changes)
        self.save([changed])
        return changed

    def forget_answers(self, kind: Kind, most_bytes: int, most: int) -> None:
        """Keep the newest finished jobs that fit, and always one, so that no id is used again."""
        sizes = self.execute(_ANSWERS, kind=kind).all()
        totals = accumulate(size for _, size in sizes)
        kept = max(1, min(most, sum(total <= most_bytes for total in totals)))
        if len(sizes) > kept:
            self.delete(_job.kind == kind, _job.finished_at.is_not(None), _job.id <= sizes[kept].id)


class Transaction(WithSpec):
    """Write through one only under `Store.lock` or `Store.change`."""

    def __init__(self, connection: sa.Connection, campaign: CampaignRow) -> None:
        self.connection, self.campaign, self.opened = connection, campaign, campaign
        self.experiments = Experiments(schema.experiments, ExperimentRow, connection, campaign.id)
        self.jobs = Jobs(schema.jobs, JobRow, connection, campaign.id)
        self.versions = Rows(schema.versions, VersionRow, connection, campaign.id)
        self.states = Rows(schema.states, StateRow, connection, campaign.id)
        self.changes = Rows(schema.changes, ChangeRow, connection, campaign.id)
        self.fingerprints = Rows(schema.fingerprints, FingerprintRow, connection, campaign.id)
        self.receipts = Rows(schema.receipts, rows.ReceiptRow, connection, campaign.id)
        self.candidates = Logged(schema.candidates, CandidateRow, connection, campaign.id)
        self.earlier_rows = Rows(schema.earlier, EarlierRow, connection, campaign.id)

    def counts(self) -> dict[Status, int]:
        return {status: count for status, count in self.experiments.execute(_COUNTS)}  # noqa: C416 (dict() uses keys())

    def overdue(self, now: float) -> list[ExperimentRow]:
        return self.experiments.fetch(_OVERDUE, now=now)

    @cached_property
    def tables(self) -> dict[str, Rows[Any]]:
        """All that belongs to the campaign, by the name of its table."""
        # SQLAlchemy's own kind of text is slow to serialise, and an archive has a name on each line.
        return {str(part.table.name): part for part in vars(self).values() if isinstance(part, Rows)}

    def undo(self) -> None:
        self.connection.rollback()
        self.campaign = self.opened

    def update(self, **changes: Any) -> None:
        changes.setdefault("revision", self.campaign.revision + 1)
        try:
            self.connection.execute(_UPDATE, {"owner": self.campaign.id, **changes})
        except sa.exc.IntegrityError:
            raise name_taken(changes.get("name")) from None
        self.campaign = replace(self.campaign, **changes)

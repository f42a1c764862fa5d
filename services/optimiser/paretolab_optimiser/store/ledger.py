"""One campaign inside one transaction."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import sqlalchemy as sa

from paretolab.space import Space
from paretolab.spec import Spec
from paretolab.wire import Status
from paretolab_optimiser.store import rows, schema
from paretolab_optimiser.store.rows import CampaignRow, ExperimentRow, Facts, JobId, JobRow, Kind, Queue
from paretolab_optimiser.store.table import CHUNK, Mapped, Rows
from paretolab_optimiser.store.writes import Logged

_EXPERIMENTS = Mapped(schema.experiments, ExperimentRow)
_JOBS = Mapped(schema.jobs, JobRow)
_VERSIONS = Mapped(schema.versions, rows.VersionRow)
_STATES = Mapped(schema.states, rows.StateRow)
_CHANGES = Mapped(schema.changes, rows.ChangeRow)
_FINGERPRINTS = Mapped(schema.fingerprints, rows.FingerprintRow)
_RECEIPTS = Mapped(schema.receipts, rows.ReceiptRow)
_CANDIDATES = Mapped(schema.candidates, rows.CandidateRow)

_experiment, _job = schema.experiments.c, schema.jobs.c
_FACTS = sa.select(*(_experiment[name] for name in Facts._fields)).where(_EXPERIMENTS.owned)
_ALL_FACTS = _FACTS.order_by(_experiment.id).execution_options(yield_per=CHUNK)
_SOME_FACTS = _FACTS.where(_experiment.id.in_(sa.bindparam("ids", expanding=True)))
_HAVING = sa.select(_experiment.status).where(
    _EXPERIMENTS.owned, _experiment.status.in_(sa.bindparam("statuses", expanding=True))
)
_NTH = _HAVING.limit(1).offset(sa.bindparam("before"))
_COUNTS = sa.select(_experiment.status, sa.func.count()).where(_EXPERIMENTS.owned).group_by(_experiment.status)
_OVERDUE = _EXPERIMENTS.select.where(_experiment.expires_at <= sa.bindparam("now"))
_LAST_JOB = sa.select(sa.func.max(_job.id)).where(_JOBS.owned, _job.kind == sa.bindparam("kind"))
_ANSWERS = (
    sa.select(
        _job.id, sa.func.length(sa.cast(_job.request, sa.Text)) + sa.func.coalesce(sa.func.length(_job.result), 0)
    )
    .where(_JOBS.owned, _job.kind == sa.bindparam("kind"), _job.finished_at.is_not(None))
    .order_by(_job.id.desc())
)
_UPDATE = schema.campaigns.update().where(schema.campaigns.c.id == sa.bindparam("owner"))


@lru_cache(maxsize=1024)
def space_of(spec: str) -> Space:
    return Space(Spec.model_validate_json(spec))


class Experiments(Logged[ExperimentRow]):
    def all_facts(self) -> Iterator[list[Facts]]:
        """In parts, by rising id."""
        return (list(map(Facts._make, part)) for part in self.execute(_ALL_FACTS).partitions())

    def facts(self, ids: Collection[int]) -> list[Facts]:
        """Of at most `CHUNK` experiments, in any order."""
        return list(map(Facts._make, self.execute(_SOME_FACTS, ids=list(ids)).all()))

    def at_least(self, count: int, statuses: Collection[Status]) -> bool:
        """Whether so many have one of these statuses. It counts no further."""
        return count <= 0 or self.execute(_NTH, statuses=list(statuses), before=count - 1).first() is not None

    def counts(self) -> dict[Status, int]:
        return {status: count for status, count in self.execute(_COUNTS)}  # noqa: C416 (dict() would use keys())

    def page(self, after: int, limit: int, status: Status | None = None) -> list[ExperimentRow]:
        query = _EXPERIMENTS.select.where(_experiment.id > after).order_by(_experiment.id).limit(limit)
        return self._fetch(query.where(_experiment.status == status) if status else query)

    def overdue(self, now: float) -> list[ExperimentRow]:
        return self._fetch(_OVERDUE, now=now)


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


class Ledger:
    """Write through a ledger only under `Store.lock` or `Store.change`."""

    def __init__(self, connection: sa.Connection, campaign: CampaignRow) -> None:
        self.connection, self.campaign, self.opened = connection, campaign, campaign
        self.experiments = Experiments(_EXPERIMENTS, connection, campaign.id)
        self.jobs = Jobs(_JOBS, connection, campaign.id)
        self.versions = Rows(_VERSIONS, connection, campaign.id)
        self.states = Rows(_STATES, connection, campaign.id)
        self.changes = Rows(_CHANGES, connection, campaign.id)
        self.fingerprints = Rows(_FINGERPRINTS, connection, campaign.id)
        self.receipts = Rows(_RECEIPTS, connection, campaign.id)
        self.candidates = Logged(_CANDIDATES, connection, campaign.id)

    @property
    def space(self) -> Space:
        return space_of(self.campaign.spec)

    @property
    def spec(self) -> Spec:
        return self.space.spec

    @cached_property
    def tables(self) -> dict[str, Rows[Any]]:
        """All that belongs to the campaign, by the name of its table."""
        # SQLAlchemy's own kind of text is slow to serialise, and an archive has a name on each line.
        return {str(part.mapped.table.name): part for part in vars(self).values() if isinstance(part, Rows)}

    def undo(self) -> None:
        """Take back all that was written. The ledger is of no use afterwards."""
        self.connection.rollback()
        self.campaign = self.opened

    def update(self, **changes: Any) -> None:
        """Change the campaign's own row, and start a new revision."""
        changes.setdefault("revision", self.campaign.revision + 1)
        self.connection.execute(_UPDATE, {"owner": self.campaign.id, **changes})
        self.campaign = replace(self.campaign, **changes)

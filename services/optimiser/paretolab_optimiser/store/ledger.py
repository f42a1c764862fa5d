"""One campaign inside one transaction."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import sqlalchemy as sa

from paretolab.spec import Spec
from paretolab.wire import Status
from paretolab_optimiser.space import Space
from paretolab_optimiser.store import rows, schema
from paretolab_optimiser.store.rows import CampaignRow, ExperimentRow, Facts, JobId, JobRow, Kind, Queue
from paretolab_optimiser.store.table import Mapped, Rows

_EXPERIMENTS = Mapped(schema.experiments, ExperimentRow)
_JOBS = Mapped(schema.jobs, JobRow)
_VERSIONS = Mapped(schema.versions, rows.VersionRow)
_STATES = Mapped(schema.states, rows.StateRow)
_CHANGES = Mapped(schema.changes, rows.ChangeRow)
_FINGERPRINTS = Mapped(schema.fingerprints, rows.FingerprintRow)
_RECEIPTS = Mapped(schema.receipts, rows.ReceiptRow)
_CANDIDATES = Mapped(schema.candidates, rows.CandidateRow)

_experiment, _job = schema.experiments.c, schema.jobs.c
_FACTS = sa.select(*(_experiment[name] for name in Facts._fields)).where(_EXPERIMENTS.owned).order_by(_experiment.id)
_COUNTS = sa.select(_experiment.status, sa.func.count()).where(_EXPERIMENTS.owned).group_by(_experiment.status)
_LAST_JOB = sa.select(sa.func.max(_job.id)).where(_JOBS.owned, _job.kind == sa.bindparam("kind"))
_UPDATE = schema.campaigns.update().where(schema.campaigns.c.id == sa.bindparam("owner"))


@lru_cache(maxsize=1024)
def space_of(spec: str) -> Space:
    return Space(Spec.model_validate_json(spec))


class Experiments(Rows[ExperimentRow]):
    def facts(self) -> list[Facts]:
        return list(map(Facts._make, self.execute(_FACTS).all()))

    def counts(self) -> dict[Status, int]:
        return {status: count for status, count in self.execute(_COUNTS)}  # noqa: C416 (dict() would use keys())

    def page(self, after: int, limit: int, status: Status | None = None) -> list[ExperimentRow]:
        query = _EXPERIMENTS.select.where(_experiment.id > after).order_by(_experiment.id).limit(limit)
        return self._fetch(query.where(_experiment.status == status) if status else query)

    def overdue(self, now: float) -> list[ExperimentRow]:
        return self._fetch(_EXPERIMENTS.select.where(_experiment.expires_at <= now))


class Jobs(Rows[JobRow]):
    @cached_property
    def called(self) -> list[tuple[Queue, JobId]]:
        """The jobs to ring for, once this transaction is on disk."""
        return []

    def call(self, job: JobRow) -> None:
        self.called.append((job.queue, JobId(self.campaign_id, job.kind, job.id)))

    def next_id(self, kind: Kind) -> int:
        return (self.execute(_LAST_JOB, kind=kind).scalar() or 0) + 1

    def unfinished(self) -> list[JobRow]:
        return self.among("state", rows.UNFINISHED)

    def change(self, job: JobRow, **changes: Any) -> JobRow:
        """Safe from races only for a row that was read under the same lock."""
        changed = replace(job, **changes)
        self.save([changed])
        return changed

    def forget(self, kind: Kind, finished_before: float) -> None:
        self.delete(_job.kind == kind, _job.finished_at < finished_before)


class Ledger:
    """Write through a ledger only under `Store.lock`."""

    def __init__(self, connection: sa.Connection, campaign: CampaignRow) -> None:
        self.connection, self.campaign = connection, campaign
        self.experiments = Experiments(_EXPERIMENTS, connection, campaign.id)
        self.jobs = Jobs(_JOBS, connection, campaign.id)
        self.versions = Rows(_VERSIONS, connection, campaign.id)
        self.states = Rows(_STATES, connection, campaign.id)
        self.changes = Rows(_CHANGES, connection, campaign.id)
        self.fingerprints = Rows(_FINGERPRINTS, connection, campaign.id)
        self.receipts = Rows(_RECEIPTS, connection, campaign.id)
        self.candidates = Rows(_CANDIDATES, connection, campaign.id)

    @property
    def space(self) -> Space:
        return space_of(self.campaign.spec)

    @property
    def spec(self) -> Spec:
        return self.space.spec

    @cached_property
    def tables(self) -> dict[str, Rows[Any]]:
        """All that belongs to the campaign, by the name of its table."""
        return {part.mapped.table.name: part for part in vars(self).values() if isinstance(part, Rows)}

    def update(self, **changes: Any) -> None:
        """Change the campaign's own row, and start a new revision."""
        changes.setdefault("revision", self.campaign.revision + 1)
        self.connection.execute(_UPDATE, {"owner": self.campaign.id, **changes})
        self.campaign = replace(self.campaign, **changes)

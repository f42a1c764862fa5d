"""The tables. Times are seconds since the epoch. A change here needs a migration and a new `REVISION`."""

from typing import Any

import sqlalchemy as sa

REVISION = "0002"
metadata = sa.MetaData()


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _optional(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name, kind in types.items()]


def _of_campaign(name: str, key: dict[str, Any], *rest: sa.Column[Any] | sa.Index) -> sa.Table:
    owner = sa.Column("campaign_id", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True)
    keys = [sa.Column(column, kind, primary_key=True, autoincrement=False) for column, kind in key.items()]
    return sa.Table(name, metadata, owner, *keys, *rest)


campaigns = sa.Table(
    "campaigns",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    *_optional(name=sa.Text, key=sa.Text, status_by=sa.Text),
    *_required(digest=sa.Text, spec=sa.Text, status=sa.Text, version=sa.Integer, revision=sa.BigInteger),
    *_required(size=sa.Integer, pool_size=sa.Integer, peaks=sa.JSON, created_at=sa.Double),
    *_optional(numbered_in=sa.Text),
    *(sa.Column(name, sa.Integer, nullable=False, server_default="0") for name in ("skipped", "last_suggestion")),
    sa.Index("campaigns_by_name", "name", unique=True),
    sa.Index("campaigns_by_key", "key", unique=True),
)
versions = _of_campaign(
    "versions", {"version": sa.Integer}, *_required(spec=sa.Text, at=sa.Double), *_optional(by=sa.Text)
)
states = _of_campaign("states", {"strategy": sa.Text}, *_required(state=sa.JSON))
experiments = _of_campaign(
    "experiments",
    {"id": sa.Integer},
    *_required(status=sa.Text, parameters=sa.JSON, outcomes=sa.JSON, sd=sa.JSON, predicted=sa.JSON, metadata=sa.JSON),
    *_required(held=sa.JSON, confirmed=sa.JSON, created_at=sa.Double),
    *_optional(suggested=sa.JSON(none_as_null=True), suggestion=sa.Integer, strategy=sa.Text, external_id=sa.Text),
    *_optional(expires_at=sa.Double),
    sa.Index("experiments_by_status", "campaign_id", "status"),
    sa.Index("experiments_by_suggestion", "campaign_id", "suggestion"),
    sa.Index("experiments_by_external_id", "campaign_id", "external_id"),
    sa.Index("experiments_by_expiry", "expires_at"),
)
changes = _of_campaign(
    "changes",
    {"experiment": sa.Integer, "revision": sa.BigInteger},
    *_required(action=sa.Text, status=sa.Text, parameters=sa.JSON, outcomes=sa.JSON, sd=sa.JSON, at=sa.Double),
    *_optional(reason=sa.Text, by=sa.Text),
)
fingerprints = _of_campaign("fingerprints", {"digest": sa.Text, "experiment": sa.Integer})
receipts = _of_campaign(
    "receipts",
    {"endpoint": sa.Text, "station": sa.Text, "key": sa.Text},
    *_required(digest=sa.Text, reply=sa.Text),
)
candidates = _of_campaign(
    "candidates",
    {"id": sa.Integer},
    *_required(parameters=sa.JSON, metadata=sa.JSON),
    *_optional(external_id=sa.Text),
    sa.Index("candidates_by_external_id", "campaign_id", "external_id"),
)
earlier = _of_campaign(
    "earlier",
    {"name": sa.Text},
    *_required(source=sa.Text, size=sa.Integer, parameters=sa.JSON, outcomes=sa.JSON, units=sa.JSON, digest=sa.Text),
    # Last, since SQLite walks through a long value to reach the columns behind it.
    *_required(results=sa.Text),
)
jobs = _of_campaign(
    "jobs",
    {"kind": sa.Text, "id": sa.Integer},
    *_required(state=sa.Text, queue=sa.Text, request=sa.JSON, digest=sa.Text, station=sa.Text, notices=sa.JSON),
    *_required(attempt=sa.Integer, tries=sa.Integer, failures=sa.Integer, fallback=sa.Boolean),
    *_required(created_at=sa.Double),
    *_optional(key=sa.Text, result=sa.Text, by=sa.Text, request_id=sa.Text),
    *_optional(due_at=sa.Double, deadline=sa.Double, started_at=sa.Double, finished_at=sa.Double),
    sa.Column("failures_elsewhere", sa.Integer, nullable=False, server_default="0"),
    sa.Index("jobs_by_key", "campaign_id", "kind", "station", "key", unique=True),
    sa.Index("jobs_by_state", "state", "campaign_id"),
)
writes = _of_campaign(
    "writes",
    {"part": sa.Text, "number": sa.BigInteger},
    *_required(token=sa.Text),
    *_optional(ids=sa.JSON(none_as_null=True)),
)
workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    *_required(queue=sa.Text, device=sa.Text, seen_at=sa.Double),
)

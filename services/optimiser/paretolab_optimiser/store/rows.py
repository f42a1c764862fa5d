"""The rows that only a service keeps, beside those of `paretolab.ledger.rows`."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import JsonValue

from paretolab.fields import Name, Whole
from paretolab.ledger.rows import Json, Time

Station = Name | Literal[""]
Queue = Literal["gpu", "cpu"]
Kind = Literal["suggestion", "predictions", "insights", "front"]
JobState = Literal["queued", "running", "ready", "refused", "failed", "cancelled"]
UNFINISHED: tuple[JobState, ...] = ("queued", "running")


@dataclass(frozen=True)
class ReceiptRow:
    endpoint: Name
    station: Station
    key: Name
    digest: Name
    reply: Json


class JobId(NamedTuple):
    campaign: str
    kind: Kind
    id: int


@dataclass(frozen=True)
class JobRow:
    kind: Kind
    id: Whole
    queue: Queue
    request: dict[str, JsonValue]
    digest: Name
    created_at: Time
    due_at: Time | None
    """When the sweeper next looks: to enqueue it again if it is queued, at the end of the lease if it is running."""
    state: JobState = "queued"
    station: Station = ""
    key: Name | None = None
    deadline: Time | None = None
    attempt: Whole = 0
    """The fence: only the worker that holds this number may finish."""
    tries: Whole = 0
    """Attempts that were lost since it was last queued afresh."""
    failures: Whole = 0
    """Attempts that were ever lost."""
    failures_elsewhere: Whole = 0
    """Those of them that were lost on the other queue."""
    fallback: bool = False
    notices: list[str] = field(default_factory=list)
    result: Json | None = None
    """The problem, if it was refused or failed; else the reply of a read-only job."""
    started_at: Time | None = None
    finished_at: Time | None = None
    by: Name | None = None
    request_id: Name | None = None


@dataclass(frozen=True)
class WorkerRow:
    id: str
    queue: Queue
    device: str
    seen_at: float

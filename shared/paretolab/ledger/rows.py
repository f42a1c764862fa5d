"""One frozen class for each table of a ledger. The annotations also check the rows of an imported archive."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from paretolab.fields import Name, Number, Whole
from paretolab.wire import CampaignStatus, Metadata, Recipe, Status

Time = Annotated[float, Field(ge=0, lt=1e11)]
Revision = Annotated[int, Field(ge=0, lt=2**62)]
Readings = dict[str, Number]
Json = Annotated[str, Field(pattern=r"^[^\x00]*$")]
ChangeAction = Literal["reported", "corrected", "cancelled", "expired"]
MEASURED: tuple[Status, ...] = ("completed", "partial")
TEACHING: tuple[Status, ...] = (*MEASURED, "infeasible")


@dataclass(frozen=True)
class CampaignRow:
    id: Annotated[str, Field(pattern="^[0-9a-f]{12}$")]
    name: Name | None
    key: Name | None
    digest: Name
    """Of the content that it was created with."""
    spec: Json
    created_at: Time
    status: CampaignStatus = "active"
    status_by: Name | None = None
    version: Whole = 1
    revision: Revision = 0
    size: Whole = 0
    """How many experiments it has."""
    pool_size: Whole = 0
    peaks: Readings = field(default_factory=dict)
    """The size of each outcome's largest reading, while none of its readings is out of range."""
    skipped: Whole = 0
    """How many experiment numbers were left out after restores."""
    last_suggestion: Whole = 0
    numbered_in: Name | None = None
    """The identity of the database that last gave out its numbers. Release 0.1.0 did not record it."""

    @property
    def last_experiment(self) -> int:
        return self.size + self.skipped


@dataclass(frozen=True)
class VersionRow:
    version: Whole
    spec: Json
    at: Time
    by: Name | None


@dataclass(frozen=True)
class StateRow:
    strategy: Name
    state: dict[str, JsonValue]


@dataclass(frozen=True)
class ExperimentRow:
    id: Whole
    status: Status
    parameters: Recipe
    created_at: Time
    outcomes: Readings = field(default_factory=dict)
    sd: Readings = field(default_factory=dict)
    predicted: dict[str, tuple[float, float]] = field(default_factory=dict)
    """Mean and standard deviation."""
    metadata: Metadata = field(default_factory=dict)
    held: list[str] = field(default_factory=list)
    """The outcomes whose readings are held back."""
    confirmed: list[str] = field(default_factory=list)
    suggested: Recipe | None = None
    suggestion: Whole | None = None
    strategy: Name | None = None
    external_id: Name | None = None
    expires_at: Time | None = None
    """Set only while it is pending."""


@dataclass(frozen=True)
class ChangeRow:
    experiment: Whole
    revision: Revision
    action: ChangeAction
    status: Status
    parameters: Recipe
    outcomes: Readings
    sd: Readings
    at: Time
    reason: Name | None
    by: Name | None


@dataclass(frozen=True)
class FingerprintRow:
    """One form in which an experiment was reported."""

    digest: Name
    experiment: Whole


@dataclass(frozen=True)
class EarlierRow:
    """A campaign in `learn_from`, as it was when it was named."""

    name: Name
    """As `learn_from` has it."""
    source: Name
    """Its id."""
    size: Whole
    parameters: dict[str, Literal["number", "category"]]
    outcomes: dict[str, Whole]
    """How many readings each has."""
    units: dict[str, Name]
    digest: Name = ""
    results: Json = ""
    """See `earlier.Columns`."""


@dataclass(frozen=True)
class CandidateRow:
    id: Whole
    parameters: Recipe
    metadata: Metadata
    external_id: Name | None

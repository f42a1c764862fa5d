"""The requests and replies of the optimiser's API."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from paretolab import limits
from paretolab.errors import Fault
from paretolab.fields import (
    FIRST_FAULT,
    BatchSize,
    Expression,
    Flag,
    Label,
    Model,
    Name,
    Number,
    Positive,
    Reading,
    Reply,
    Reported,
    Value,
    Whole,
)
from paretolab.spec import Spec

Status = Literal["pending", "partial", "completed", "infeasible", "error", "cancelled", "expired", "excluded"]
Action = Literal["closed", "created", "updated", "unchanged"]
CampaignStatus = Literal["active", "paused", "archived"]
FrontBy = Literal["readings", "model"]
Recipe = Annotated[dict[str, Value], FIRST_FAULT]
"""Parameter values by name. One that does not apply, or a context that is unknown, is left out."""
ShownRecipe = dict[str, int | float | str]
"""The same in a reply, where the values need no check, and are read several times faster without it."""
Reached = Annotated[dict[str, Reported], FIRST_FAULT]
Readings = Annotated[dict[str, Reading], FIRST_FAULT]
Metadata = dict[str, JsonValue]
Wait = Annotated[float, Field(strict=True, ge=0, le=limits.WAIT_SECONDS)]
PAGE = 100
DEFAULT_WAIT = 25.0


class Campaign(Spec, extra="ignore"):
    """A campaign's present spec, and where it stands."""

    id: str
    status: CampaignStatus
    status_by: str | None = None
    """The name of the key that last paused, archived or resumed it."""
    version: int
    """The number of the spec: 1, and one more with each edit."""
    revision: int
    """Grows with every change to the campaign or its experiments."""
    counts: dict[Status, int]
    cost_spent: float | None = None
    """With a `cost`: the total so far, pending experiments included."""
    pool_size: int
    created_at: datetime


class Page[K](Reply):
    next: K | None = None
    """The `after` of the next page, if there is one."""


class CampaignList(Page[str]):
    campaigns: list[Campaign]


class Version(Reply):
    version: int
    spec: Spec
    by: str | None
    at: datetime


class VersionList(Page[int]):
    versions: list[Version]


class Estimate(Reply):
    mean: float
    sd: float


class Experiment(Reply):
    # Here and in `Result`, of which there may be 100,000, a factory is quicker than pydantic's copy of a default.
    id: int
    status: Status
    parameters: ShownRecipe
    """As the rig reached them, where it said so."""
    outcomes: dict[str, float] = Field(default_factory=dict)
    """What was measured and, once anything was, the objectives that are computed."""
    sd: dict[str, float] = Field(default_factory=dict)
    feasible: bool = False
    """Counts for the front: completed, within all bounds and constraints, with no reading held back."""
    flags: list[str] = Field(default_factory=list)
    """Why it does not count, where its status does not say."""
    held: list[str] = Field(default_factory=list)
    """The outcomes whose readings are held back."""
    cheap: bool = False
    """It is not at the target fidelity."""
    suggestion: int | None = None
    strategy: str | None = None
    suggested: ShownRecipe | None = None
    """What was asked for, where that differs from `parameters`."""
    predicted: dict[str, Estimate] = Field(default_factory=dict)
    external_id: str | None = None
    metadata: Metadata = Field(default_factory=dict)


class ExperimentPage(Page[int]):
    experiments: list[Experiment]


class Progress(Page[int]):
    """Each list has an entry for each experiment that was run: not the pending, cancelled or expired."""

    experiments: list[int]
    suggestions: list[int | None]
    feasible: list[bool]
    objectives: dict[str, list[float | None]]
    """`null`: not measured, held back, not at the target fidelity, failed or excluded."""


class Change(Reply):
    """One step in the life of an experiment, with its values afterwards."""

    action: Literal["reported", "corrected", "cancelled", "expired"]
    status: Status
    parameters: ShownRecipe
    outcomes: dict[str, float]
    sd: dict[str, float] = {}
    reason: str | None = None
    by: str | None = None
    at: datetime


class ExperimentDetail(Experiment):
    history: list[Change]


class Front(Page[int]):
    experiments: list[Experiment]
    hypervolume: float
    approximate: bool
    """Whether `hypervolume` is an estimate."""
    reference: dict[str, float | None]
    """In lab units; for a target, a distance. `null` while there is neither a threshold nor a usable result."""


class Bounds(Model):
    min: Number | None = None
    max: Number | None = None


class Ask(Model):
    """What a batch must be like: the content of a request for one."""

    count: BatchSize = 1
    fixed: Recipe = {}
    """Values that hold for this batch, those of contexts included."""
    bounds: Annotated[dict[str, Annotated[list[Value], FIRST_FAULT] | Bounds], FIRST_FAULT] = {}
    """Narrower ranges for this batch: `[low, high]` or `{"min", "max"}`, or the categories that are allowed."""
    constraints: Annotated[list[Expression], Field(max_length=limits.CONSTRAINTS)] = []
    """More constraints for this batch, such as the stock that is left."""


class SuggestRequest(Ask):
    key: Label | None = None
    station: Label | None = None
    wait: Wait = DEFAULT_WAIT
    deadline: Positive | None = None
    """Seconds after which the request settles for a U-NSGA-III batch."""


class Suggestion(Reply):
    id: int
    status: Literal["ready", "waiting", "cancelled"]
    notices: list[str] = []
    experiments: list[Experiment] = []


class Result(Model):
    """One row of a report."""

    experiment: Whole | None = None
    external_id: Label | None = None
    status: Status | None = None
    """Needed only for `infeasible`, `error`, `cancelled`, `expired` and `excluded`."""
    parameters: Reached = Field(default_factory=dict)
    outcomes: Readings = Field(default_factory=dict)
    sd: Readings = Field(default_factory=dict)
    metadata: Metadata = Field(default_factory=dict)


class Report(Model):
    results: list[Result]
    key: Label | None = None
    station: Label | None = None


class RowReceipt(Reply):
    row: int
    experiment: int
    action: Action
    """`updated`: the row added something to an experiment that is still pending."""
    status: Status


class Receipt(Reply):
    results: list[RowReceipt]
    skipped: list[Fault] = []
    notices: list[str] = []
    dry_run: bool = False


class PoolReceipt(Receipt):
    """`results` are the rows that were already measured."""

    added: int
    pool_size: int


class Correction(Model):
    """The body of `PATCH .../experiments/{n}`. What it leaves out stays as it is."""

    status: Literal["completed", "infeasible", "error", "cancelled", "excluded"] | None = None
    """`completed` takes an experiment back in."""
    parameters: Reached = {}
    outcomes: Readings = {}
    """Here `null` withdraws a reading."""
    sd: Readings = {}
    metadata: Metadata = {}
    confirm: Flag = False
    """Trust the readings that were held back."""
    reason: Name | None = None


class PredictRequest(Model):
    points: Annotated[list[Recipe], Field(min_length=1, max_length=limits.POINTS_PER_REQUEST)]
    wait: Wait = DEFAULT_WAIT


class Prediction(Reply):
    parameters: Recipe
    predicted: dict[str, Estimate]
    success: float
    """The chance that the recipe works and meets every outcome constraint."""


class Predictions(Reply):
    predictions: list[Prediction]


class OutcomeInsight(Reply):
    importance: dict[str, float]
    """Each parameter's share of what moves the outcome. The shares total 1."""
    results: int
    r2: float | None
    """The share of the variance explained, leaving one result out at a time."""
    rmse: float | None
    likeness: dict[str, float] = {}
    """For each campaign in `learn_from`: from 0 where it has proved no help, to 1 where it has the same pattern."""


class Insights(Reply):
    outcomes: dict[str, OutcomeInsight]


class Advice(Reply):
    stop: bool
    code: Literal["starting", "nothing_feasible", "improving", "converged", "budget_spent", "space_exhausted"]
    reason: str

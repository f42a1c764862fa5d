"""The requests and replies of the metrics API. Every number is in lab units."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from paretolab import limits
from paretolab.fields import FIRST_FAULT, Flag, Model, Name, Number, Reading, Reply, Whole
from paretolab.spec import Objective
from paretolab.wire import Recipe

TRUE_POINTS = 10_000
RUNS = 500
EXPERIMENTS_IN_ALL = 500_000

Point = Annotated[list[Number], Field(min_length=1, max_length=limits.OBJECTIVES)]
Points = Annotated[list[Point], Field(max_length=limits.EXPERIMENTS), FIRST_FAULT]
Readings = Annotated[list[Reading], Field(max_length=limits.OBJECTIVES)]
Pair = tuple[Number, Number]
Plot = dict[str, Any]
"""A part of a figure, in Plotly's JSON schema."""


class KnownFront(Model, extra="ignore"):
    """The true front. The emulator's reply will do as it is."""

    points: Annotated[list[Point], Field(min_length=1, max_length=TRUE_POINTS), FIRST_FAULT]
    unconstrained: Annotated[list[Point], Field(max_length=TRUE_POINTS), FIRST_FAULT] | None = None
    hypervolume: Number | None = None
    """That of the whole front, of which `points` may be a sample. Used where `reference` is the report's own."""
    reference: Annotated[dict[str, Number | None], FIRST_FAULT] | None = None


TrueFront = Annotated[
    KnownFront,
    BeforeValidator(
        lambda given: {"points": given} if isinstance(given, list) else given,
        json_schema_input_type=KnownFront | list[Point],
    ),
]


class Scoring(Model):
    reference: Point | None = None
    """By default each objective's threshold, else its worst value worsened by 10% of its range."""
    true_front: TrueFront | None = None


class VolumeRequest(Scoring):
    points: Points
    goals: Annotated[list[Literal["min", "max"]], Field(min_length=1, max_length=limits.OBJECTIVES)]


class VolumeReply(Reply):
    hypervolume: float
    approximate: bool
    reference: list[float | None]
    log10_gap: float | None
    igd_plus: float | None


class DensityRequest(Model):
    points: Annotated[list[Pair], Field(min_length=1, max_length=limits.EXPERIMENTS), FIRST_FAULT]
    size: Annotated[int, Field(strict=True, ge=2, le=256)] = 100
    """Grid nodes along each axis."""
    bounds: tuple[Pair, Pair] | None = None
    """`[[x from, x to], [y from, y to]]`. By default the points, with a margin."""

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if any(low >= high for low, high in self.bounds or ()):
            raise ValueError("`bounds` must be [lowest, highest] for each axis")
        return self


class DensityReply(Reply):
    x: list[float]
    y: list[float]
    density: list[list[float]]
    """A row for each `y`, a column for each `x`."""
    widened: bool
    """The points have no area, so the kernel was given a width that shows."""


class RunSource(Model):
    """A campaign on the optimiser, or the results of a run from anywhere."""

    campaign: Name | None = None
    label: Name | None = None
    """Runs with one label, batch size and dimension form a group. By default a campaign's strategy."""
    points: Annotated[list[Readings], Field(max_length=limits.EXPERIMENTS), FIRST_FAULT] | None = None
    """The objectives of each experiment, in order."""
    feasible: Annotated[list[Flag], FIRST_FAULT] | None = None
    batches: Annotated[list[Whole], FIRST_FAULT] | None = None
    """The batch of each experiment."""
    batch_size: Whole | None = None
    """By default the most common one."""
    dimension: Whole | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.campaign is None) == (self.points is None):
            raise ValueError("a run needs either `campaign` or `points`")
        for name in ("feasible", "batches"):
            if (given := getattr(self, name)) is not None and len(given) != len(self.points or ()):
                raise ValueError(f"`{name}` must have an entry for each of `points`")
        return self


class RunsRequest(Scoring):
    title: Name = "Runs compared"
    runs: Annotated[list[RunSource], Field(min_length=1, max_length=RUNS)]
    objectives: Annotated[list[Objective], Field(min_length=1, max_length=limits.OBJECTIVES)] | None = None
    """By default those of the first campaign."""


class Figure(Reply):
    name: str
    title: str
    caption: str
    data: list[Plot]
    layout: Plot


class Indicators(Reply):
    """What hypervolume hides. Near is within 5% of the front's extent, in every objective."""

    experiments: int
    """Those that were run: not the pending, cancelled or expired."""
    on_front: int
    near_front: int
    """On or near the run's own front."""
    distinct: int
    """The cells of a 5% grid that the front occupies: trade-offs that really differ."""
    extent: dict[str, tuple[float, float]]
    """The lowest and highest value of each objective on the front."""
    feasible_share: float | None
    wasted_share: float | None
    """Not near the true front where that is given, else not near the run's own."""
    near_true_front: int | None
    coverage: float | None
    """The share of the true front that has an experiment near it."""
    igd_plus: float | None
    approximate: bool
    """Nearness was judged on a sample of a very large front."""


class Score(Reply):
    hypervolume: float
    approximate: bool
    log10_gap: float | None
    indicators: Indicators


class Trace(Reply):
    experiments: list[int]
    by_experiment: list[float]
    """The hypervolume after each of `experiments`."""
    batch_ends: list[int]
    """How many experiments had been run at the end of each batch."""
    by_batch: list[float]
    log10_gap_by_batch: list[float] | None
    approximate: bool


class FrontPoint(Reply):
    experiment: int
    parameters: Recipe
    outcomes: dict[str, float]


class Report(Reply):
    title: str
    objectives: list[Objective]
    reference: dict[str, float | None]
    true_hypervolume: float | None
    figures: list[Figure]


class CampaignReport(Score, Report):
    campaign: str
    trace: Trace
    parameters: list[str]
    units: dict[str, str]
    front: list[FrontPoint]
    """Best first in the first objective; an even sample of a front of over 1,000."""


class RunScore(Score):
    campaign: str | None


class Band(Reply):
    """A mean over runs, with its 95% interval (Student's t). One run gives an interval of no width."""

    mean: list[float]
    low: list[float]
    high: list[float]


class Group(Reply):
    label: str
    batch_size: int | None
    dimension: int | None
    runs: list[RunScore]
    experiments: list[int]
    """Where the bands are taken, each over the runs that got so far."""
    hypervolume: Band
    log10_gap: Band | None
    approximate: bool


class RunsReport(Report):
    groups: list[Group]


class RegretGroup(Reply):
    strategy: str
    batch_size: int
    runs: int
    regret: Band
    ratio: float | None
    """The mean regret over random search's. None where random search has no regret."""
    error: float | None
    """The ratio's standard error. One run has none."""


class RegretReport(Reply):
    """Campaigns that were replayed on a table of results."""

    title: str
    objectives: list[Objective]
    rows: int
    experiments: list[int]
    """Where the bands are taken."""
    scored_from: int
    """The number of experiments from which regret is averaged for the ratios."""
    random_search: Band
    compared: list[RegretGroup]
    figures: list[Figure]

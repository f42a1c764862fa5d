"""A run's experiments as arrays, from the optimiser or from a request."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import httpx
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from paretolab import pareto
from paretolab.errors import Invalid
from paretolab.pareto import Bools, Floats
from paretolab.spec import Objective
from paretolab.wire import Campaign
from paretolab_metrics.optimiser import Optimiser, campaign_path, read_reply
from paretolab_metrics.wire import RunSource

T = TypeVar("T", bound=np.generic)
Ints = NDArray[np.int64]
PAGE = 5_000
NOT_RUN = ("pending", "cancelled", "expired")
MEASURED = ("completed", "partial")


@dataclass(frozen=True)
class Run:
    """The experiments that were run, oldest first."""

    ids: Ints
    values: Floats
    """(experiments, objectives) in lab units. NaN: not measured, held back, cheap, failed or excluded."""
    feasible: Bools
    batches: Ints
    """Counted from 1."""
    label: str
    batch_size: int | None
    dimension: int | None
    campaign: str | None = None
    details: dict[int, "Row"] = field(default_factory=dict)
    """By id, at least for the experiments on the front."""


class Row(TypedDict):
    """What a report needs of an experiment. Plain dicts are read several times faster than models."""

    id: int
    status: str
    parameters: dict[str, int | float | str]
    outcomes: dict[str, float]
    feasible: bool
    held: list[str]
    cheap: bool
    suggestion: int | None


class _Page(BaseModel):
    experiments: list[Row]
    next: int | None


def table(points: Sequence[Sequence[float | None]], width: int, name: str) -> Floats:
    for place, point in enumerate(points):
        if len(point) != width:
            detail = f"must have a value for each of the {width} objectives"
            raise Invalid(detail, field=f"{name}[{place}]", given=len(point), allowed=width)
    return np.array(points, dtype=float).reshape(len(points), width)


def evenly(rows: NDArray[T], most: int) -> NDArray[T]:
    """At most so many rows, the first and the last among them."""
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).round().astype(int)]


def _numbered(tags: Ints) -> Ints:
    """Neighbours with one tag are one batch."""
    return np.cumsum(np.diff(tags, prepend=tags[:1] - 1) != 0)


def _usual_size(tags: Ints) -> int | None:
    sizes = np.unique(tags[tags >= 0], return_counts=True)[1]
    return int(np.bincount(sizes).argmax()) if len(sizes) else None


def given_run(source: RunSource, width: int, name: str) -> Run:
    values = table(source.points or [], width, f"{name}.points")
    feasible = np.isfinite(values).all(axis=1) & np.array(source.feasible or True)
    tags = np.array(source.batches or [-1] * len(values), dtype=np.int64)
    ids, size = np.arange(1, len(values) + 1), source.batch_size or _usual_size(tags)
    return Run(ids, values, feasible, _numbered(tags), source.label or "runs", size, source.dimension)


class _Reader:
    def __init__(self, objectives: Sequence[Objective], *, details: bool) -> None:
        self.objectives, self.keeps_details = objectives, details
        self.parts: list[tuple[Ints, Floats]] = []
        self.details: dict[int, Row] = {}

    def add(self, response: httpx.Response) -> int | None:
        """Take a page in, and return where the next one starts."""
        page = read_reply(_Page, response)
        rows = [row for row in page.experiments if row["status"] not in NOT_RUN]
        names = [objective.name for objective in self.objectives]
        cells: list[float] = []
        for row in rows:
            outcomes = row["outcomes"] if row["status"] in MEASURED and not row["cheap"] else {}
            if row["held"]:
                outcomes = outcomes | dict.fromkeys(row["held"], np.nan)
            cells += [outcomes.get(name, np.nan) for name in names]
        values = np.array(cells, dtype=float).reshape(len(rows), len(names))
        facts = [(row["id"], row["feasible"], -1 if row["suggestion"] is None else row["suggestion"]) for row in rows]
        self.parts.append((np.array(facts, dtype=np.int64).reshape(-1, 3), values))
        if self.keeps_details:
            # Only the front of a page can be on the front of the whole.
            feasible = np.flatnonzero(self.parts[-1][0][:, 1])
            best = feasible[pareto.on_front(pareto.losses(self.objectives, values[feasible]))]
            self.details |= {rows[index]["id"]: rows[index] for index in best}
        return page.next


async def fetch_run(optimiser: Optimiser, campaign: Campaign, source: RunSource, *, details: bool) -> Run:
    reader = _Reader(campaign.objectives, details=details)
    after: int | None = 0
    while after is not None:
        query = {"after": after, "limit": PAGE}
        page = await optimiser.send("GET", f"{campaign_path(campaign.id)}/experiments", query)
        after = await run_in_threadpool(reader.add, page)
    ids, feasible, tags = np.vstack([facts for facts, _ in reader.parts]).T
    return Run(
        ids,
        np.vstack([values for _, values in reader.parts]),
        feasible.astype(bool),
        _numbered(tags),
        source.label or campaign.strategy,
        source.batch_size or _usual_size(tags),
        source.dimension or len(campaign.parameters),
        campaign.id,
        reader.details,
    )

"""A run's experiments as arrays, from the optimiser or from a request."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from paretolab.errors import Invalid
from paretolab.pareto import Bools, Floats
from paretolab.wire import Campaign, Progress
from paretolab_metrics.optimiser import Optimiser, campaign_path
from paretolab_metrics.wire import RunSource

type Ints = NDArray[np.int64]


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


def table(points: Sequence[Sequence[float | None]], width: int, name: str) -> Floats:
    for place, point in enumerate(points):
        if len(point) != width:
            detail = f"must have a value for each of the {width} objectives"
            raise Invalid(detail, field=f"{name}[{place}]", given=len(point), allowed=width)
    return np.array(points, dtype=float).reshape(len(points), width)


def evenly[T: np.generic](rows: NDArray[T], most: int) -> NDArray[T]:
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


async def fetch_run(optimiser: Optimiser, campaign: Campaign, source: RunSource) -> Run:
    progress = await optimiser.get(Progress, f"{campaign_path(campaign.id)}/progress")
    # The campaign may have been edited since it was read.
    unknown = [None] * len(progress.experiments)
    values = np.array([progress.objectives.get(one.name, unknown) for one in campaign.objectives], dtype=float).T
    tags = np.array([-1 if one is None else one for one in progress.suggestions], dtype=np.int64)
    return Run(
        np.array(progress.experiments, dtype=np.int64),
        np.ascontiguousarray(values),
        np.array(progress.feasible, dtype=bool) & np.isfinite(values).all(axis=1),
        _numbered(tags),
        source.label or campaign.strategy,
        source.batch_size or _usual_size(tags),
        source.dimension or len(campaign.parameters),
        campaign.id,
    )

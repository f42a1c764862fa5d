"""How good a run is: by hypervolume, and by what hypervolume hides."""

from collections.abc import Sequence
from dataclasses import dataclass

import moocore
import numpy as np

from paretolab import pareto
from paretolab.errors import Invalid
from paretolab.pareto import Floats
from paretolab.spec import Objective
from paretolab_metrics.runs import Ints, Run, evenly, table
from paretolab_metrics.trace import hypervolume_trace
from paretolab_metrics.wire import Indicators, Score, Scoring

NEAR = 0.05
NEAR_WORK = 10**8
# A run may pass a front that is only the best known, and a logarithm needs a gap above 0.
LEAST_GAP = 1e-6


class Yardstick:
    """What all the runs of a report are measured by: one reference point and, if it is known, the true front."""

    def __init__(self, objectives: Sequence[Objective], values: Floats, scoring: Scoring) -> None:
        self.objectives, width = list(objectives), len(objectives)
        if scoring.reference is not None:
            if len(scoring.reference) != width:
                detail = f"must have a value for each of the {width} objectives"
                raise Invalid(detail, field="reference", given=len(scoring.reference), allowed=width)
            pairs = zip(objectives, scoring.reference, strict=True)
            objectives = [objective.model_copy(update={"threshold": value}) for objective, value in pairs]
        self.reference = pareto.reference(objectives, self.losses(values))
        self.stated = pareto.reference_in_lab_units(objectives, self.reference)
        known = scoring.true_front
        self.true_front = table(known.points if known else [], width, "true_front")
        self.unconstrained = table((known and known.unconstrained) or [], width, "true_front.unconstrained")
        self.true_hypervolume: float | None = None
        if known and known.hypervolume is not None and known.reference == self.stated:
            self.true_hypervolume = known.hypervolume
        elif known:
            self.true_hypervolume = pareto.hypervolume(self.losses(self.true_front), self.reference).value

    def losses(self, values: Floats) -> Floats:
        return pareto.losses(self.objectives, values)

    def log10_gap(self, volumes: Floats) -> Floats | None:
        if not self.true_hypervolume or self.true_hypervolume * LEAST_GAP <= 0:
            return None
        gaps: Floats = np.log10(np.maximum(self.true_hypervolume - volumes, self.true_hypervolume * LEAST_GAP))
        return gaps

    def last_gap(self, volume: float) -> float | None:
        gaps = self.log10_gap(np.array([volume]))
        return None if gaps is None else float(gaps[0])

    def igd_plus(self, front: Floats) -> float | None:
        """Of a front of losses."""
        if not len(front) or not len(self.true_front):
            return None
        return float(moocore.igd_plus(front, ref=self.losses(self.true_front)))


@dataclass(frozen=True)
class Scored:
    run: Run
    score: Score
    trace: Floats
    rough_trace: bool
    front: Ints
    """Places in the run, best first in the first objective."""


def score_run(run: Run, yardstick: Yardstick) -> Scored:
    losses = yardstick.losses(run.values)
    trace, volume, rough = hypervolume_trace(losses, run.feasible, yardstick.reference)
    feasible = np.flatnonzero(run.feasible)
    front = feasible[pareto.on_front(losses[feasible], yardstick.reference)]
    front = front[np.argsort(losses[front, 0], kind="stable")]
    score = Score(
        hypervolume=volume.value,
        approximate=volume.approximate,
        log10_gap=yardstick.last_gap(volume.value),
        indicators=_indicators(run, losses, front, yardstick),
    )
    return Scored(run, score, trace, rough, front)


def _indicators(run: Run, losses: Floats, places: Ints, yardstick: Yardstick) -> Indicators:
    total, feasible, front = len(losses), losses[run.feasible], losses[places]
    near, distinct, rough, extent = 0, 0, False, {}
    if len(front):
        margin = _margin(front, feasible)
        near, rough = _count_within(losses[np.setdiff1d(np.flatnonzero(run.feasible), places)], front + margin)
        near += len(front)
        distinct = len(np.unique(np.floor((front - front.min(axis=0)) / margin), axis=0))
        columns = zip(yardstick.objectives, run.values[places].T, strict=True)
        extent = {objective.name: (float(column.min()), float(column.max())) for objective, column in columns}
    near_true, coverage = None, None
    if len(truth := yardstick.losses(yardstick.true_front)):
        truth = truth[np.argsort(truth[:, 0])]
        margin = _margin(truth, feasible)
        near_true, rough_near = _count_within(feasible, truth + margin)
        covered, rough_cover = _count_within(-truth, margin - front)
        coverage, rough = covered / len(truth), rough or rough_near or rough_cover
    return Indicators(
        experiments=total,
        on_front=len(front),
        near_front=near,
        distinct=distinct,
        extent=extent,
        feasible_share=len(feasible) / total if total else None,
        wasted_share=1 - (near if near_true is None else near_true) / total if total else None,
        near_true_front=near_true,
        coverage=coverage,
        igd_plus=yardstick.igd_plus(front),
        approximate=rough,
    )


def _margin(front: Floats, others: Floats) -> Floats:
    """What counts as near in each objective. A front with no extent borrows that of all the results."""
    own, whole = NEAR * np.ptp(front, axis=0), NEAR * np.ptp(np.vstack([front, others]), axis=0)
    return np.where(own > 0, own, np.where(whole > 0, whole, 1.0))


def _count_within(points: Floats, corners: Floats) -> tuple[int, bool]:
    """How many points are nowhere above one of the corners, and whether only a sample of the corners was tried."""
    tried = evenly(corners, NEAR_WORK // max(points.size, 1))
    columns, within = np.ascontiguousarray(points.T), np.zeros(len(points), dtype=bool)
    for block in np.array_split(tried, len(tried) * points.size // 2**20 + 1):
        within |= (columns <= block[:, :, None]).all(axis=1).any(axis=0)
    return int(within.sum()), len(tried) < len(corners)

"""Campaigns that were replayed on a table of results, against random search.

Regret is the share of the table's best value, or of its hypervolume, that a campaign is still missing.
Values are (experiments, objectives) in lab units, with NaN for an experiment that does not count.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.stats import sem

from paretolab import pareto
from paretolab.errors import Invalid
from paretolab.pareto import Floats
from paretolab.spec import Objective
from paretolab_metrics.charts import of_regret
from paretolab_metrics.reports import band
from paretolab_metrics.runs import Ints, evenly
from paretolab_metrics.wire import RegretGroup, RegretReport

RANDOM_ORDERS = 400
STEPS = 48
REFERENCE_QUANTILE, REFERENCE_MARGIN = 0.9, 0.05


class Regret:
    """Each objective is scaled from 0 at the table's best to 1 at its worst."""

    def __init__(self, objectives: Sequence[Objective], table: Floats) -> None:
        self.objectives, self.table = objectives, table
        losses = pareto.losses(objectives, table[np.isfinite(table).all(axis=1)])
        if not len(losses):
            raise Invalid("no row of the table succeeded within the outcome constraints, so there is nothing to find")
        self._best, self._span = losses.min(axis=0), np.where((span := np.ptp(losses, axis=0)) > 0, span, 1)
        unit = self._scaled(losses)
        # From the very worst rows, almost any front would have nearly the whole hypervolume.
        worst = np.quantile(unit, REFERENCE_QUANTILE, axis=0) + REFERENCE_MARGIN if len(objectives) > 1 else 1
        thresholds = self._scaled(pareto.reference(objectives, losses[:0]))
        self._reference = np.where(np.isnan(thresholds), worst, thresholds)
        self._whole = pareto.hypervolume(unit, self._reference).value
        if not self._whole:
            raise Invalid("no row of the table is better than the `threshold` of every objective; relax them")

    def curve(self, values: Floats, counts: Ints) -> Floats:
        """The regret after each of these numbers of experiments."""
        unit = np.fmin(self._scaled(pareto.losses(self.objectives, values)), self._reference)
        if len(self.objectives) == 1:
            found = self._reference - np.minimum.accumulate(unit[:, 0])[np.minimum(counts, len(unit)) - 1]
        else:
            found = np.array([pareto.hypervolume(unit[:count], self._reference).value for count in counts])
        return np.asarray(np.maximum(1 - found / self._whole, 0))

    def of_random_search(self, counts: Ints) -> Floats:
        """(orders, counts): the curves of many random orders of the table's rows."""
        rng = np.random.default_rng(0)
        orders = (rng.choice(len(self.table), counts[-1], replace=False) for _ in range(RANDOM_ORDERS))
        return np.array([self.curve(self.table[rows], counts) for rows in orders])

    def _scaled(self, losses: Floats) -> Floats:
        return (losses - self._best) / self._span


def regret_report(
    title: str, regret: Regret, runs: Mapping[tuple[str, int], Sequence[Floats]], experiments: int
) -> RegretReport:
    """`runs` are by strategy and batch size. All are scored at the same numbers of experiments."""
    counts = evenly(np.arange(1, experiments + 1), STEPS)
    # In the first quarter, no strategy has had much to learn from.
    scored = counts >= experiments / 4
    random = regret.of_random_search(counts)
    baseline, groups = random[:, scored].mean(axis=1), list[RegretGroup]()
    for (strategy, size), members in runs.items():
        curves = np.array([regret.curve(values, counts) for values in members])
        scores = curves[:, scored].mean(axis=1)
        ratio = error = None
        if baseline.any():
            ratio = scores.mean() / baseline.mean()
            error = np.hypot(sem(scores), ratio * sem(baseline)) / baseline.mean() if len(scores) > 1 else None
        groups.append(
            RegretGroup(
                strategy=strategy, batch_size=size, runs=len(members), regret=band(curves), ratio=ratio, error=error
            )
        )
    return RegretReport(
        title=title,
        objectives=list(regret.objectives),
        rows=len(regret.table),
        experiments=counts.tolist(),
        scored_from=int(counts[scored][0]),
        random_search=band(random),
        compared=groups,
        figures=[of_regret(counts.tolist(), groups, band(random), len(regret.objectives))],
    )

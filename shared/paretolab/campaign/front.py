"""The best trade-offs found so far."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from paretolab import pareto
from paretolab.campaign.views import show_experiments
from paretolab.ledger.base import Ledger, Storage
from paretolab.ledger.history import History
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.strategies.base import Analyst, Task
from paretolab.wire import Estimate, Front


@dataclass(frozen=True)
class Winners:
    """A front whose experiments are still to be read."""

    numbers: list[int]
    volume: pareto.Volume
    reference: dict[str, float | None]
    predicted: dict[int, dict[str, Estimate]]
    """By experiment: what takes the place of the forecast that it was suggested with."""

    def show(self, ledger: Ledger) -> Front:
        shown = {one.id: one for one in show_experiments(ledger.space, ledger.experiments.among("id", self.numbers))}
        shown |= {n: shown[n].model_copy(update={"predicted": own}) for n, own in self.predicted.items()}
        return Front(
            experiments=[shown[number] for number in self.numbers],
            hypervolume=self.volume.value,
            approximate=self.volume.approximate,
            reference=self.reference,
        )


def _winners(seen: Observations, reference: Floats, numbers: NDArray[np.intp]) -> Winners:
    """The feasible experiments that nothing beats, best first in the first objective. `numbers` are their ids."""
    feasible = np.flatnonzero(seen.feasible)
    front = feasible[pareto.on_front(seen.losses[feasible], reference)]
    front = front[np.argsort(seen.losses[front, 0], kind="stable")]
    volume = pareto.hypervolume(seen.losses[front], reference)
    in_lab_units = pareto.reference_in_lab_units(seen.spec.objectives, reference)
    return Winners(numbers[front].tolist(), volume, in_lab_units, {})


def find_front(storage: Storage) -> Front:
    """A front of many objectives is slow to find, so that is done between two reads."""

    def winners(history: History) -> Winners:
        observations = history.observations()
        return _winners(observations, observations.reference, history.numbers[history.teaching])

    campaign, history = storage.look(lambda ledger: (ledger.campaign, ledger.history()))
    found = winners(history)
    front = storage.look(lambda ledger: found.show(ledger) if ledger.campaign == campaign else None)
    return front or storage.look(lambda ledger: winners(ledger.history()).show(ledger), long=True)


def model_front(analyst: Analyst, task: Task, numbers: NDArray[np.intp]) -> Winners:
    """The front with each reading replaced by the model's mean, from the same reference point."""
    seen = task.observations
    forecast = analyst.forecast(task, seen.values)
    means = {name: np.where(np.isnan(y), y, forecast.mean.get(name, y)) for name, y in seen.readings.items()}
    smoothed = replace(seen, readings=means)
    winners = _winners(smoothed, seen.reference, numbers)
    rows = np.searchsorted(numbers, winners.numbers)
    own = map(forecast.estimates, rows.tolist())
    return replace(winners, predicted=dict(zip(winners.numbers, own, strict=True)))

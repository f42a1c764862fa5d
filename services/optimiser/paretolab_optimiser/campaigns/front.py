"""The best trade-offs found so far."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from paretolab import pareto
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Space
from paretolab.strategies.base import Analyst, Task
from paretolab.wire import Estimate, Front
from paretolab_optimiser.campaigns.knowledge import Knowledge
from paretolab_optimiser.campaigns.memory import memory
from paretolab_optimiser.campaigns.views import show_experiments
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.store import Store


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


def _winners(history: Observations, reference: Floats, numbers: NDArray[np.intp]) -> Winners:
    """The feasible experiments that nothing beats, best first in the first objective. `numbers` are the history's."""
    feasible = np.flatnonzero(history.feasible)
    front = feasible[pareto.on_front(history.losses[feasible], reference)]
    front = front[np.argsort(history.losses[front, 0], kind="stable")]
    volume = pareto.hypervolume(history.losses[front], reference)
    in_lab_units = pareto.reference_in_lab_units(history.spec.objectives, reference)
    return Winners(numbers[front].tolist(), volume, in_lab_units, {})


def find_front(store: Store, campaign_id: str) -> Front:
    """A front of many objectives is slow to find, so that is done between two reads."""

    def winners(space: Space, known: Knowledge) -> Winners:
        history = known.history(space, known.teaching)
        return _winners(history, history.reference, known.numbers[known.teaching])

    first, known = store.look(campaign_id, lambda ledger: (ledger, memory.knowledge(ledger)))
    found = winners(first.space, known)
    if front := store.look(campaign_id, lambda ledger: ledger.campaign == first.campaign and found.show(ledger)):
        return front
    with store.read_long(campaign_id) as ledger:
        return winners(ledger.space, memory.knowledge(ledger)).show(ledger)


def model_front(analyst: Analyst, task: Task, numbers: NDArray[np.intp]) -> Winners:
    """The front with each reading replaced by the model's mean, from the same reference point."""
    history = task.observations
    forecast = analyst.forecast(task, history.values)
    means = {name: np.where(np.isnan(y), y, forecast.mean.get(name, y)) for name, y in history.readings.items()}
    smoothed = replace(history, readings=means)
    winners = _winners(smoothed, history.reference, numbers)
    rows = np.searchsorted(numbers, winners.numbers)
    own = map(forecast.estimates, rows.tolist())
    return replace(winners, predicted=dict(zip(winners.numbers, own, strict=True)))

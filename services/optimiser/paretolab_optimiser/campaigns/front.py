"""The best trade-offs found so far."""

import numpy as np

from paretolab import pareto
from paretolab.wire import Front
from paretolab_optimiser.campaigns.knowledge import history_of, teaching
from paretolab_optimiser.campaigns.views import show_experiments
from paretolab_optimiser.store.store import Store


def find_front(store: Store, campaign_id: str) -> Front:
    """The feasible experiments that nothing beats, best first in the first objective."""
    with store.read(campaign_id) as ledger:
        space, facts = ledger.space, teaching(ledger.experiments.facts())
        history = history_of(space, facts)
        feasible = np.flatnonzero(history.feasible)
        front = feasible[pareto.on_front(history.losses[feasible], history.reference)]
        front = front[np.argsort(history.losses[front, 0], kind="stable")]
        numbers = [facts[index].id for index in front]
        rows = {row.id: row for row in ledger.experiments.among("id", numbers)}
    volume = pareto.hypervolume(history.losses[front], history.reference)
    return Front(
        experiments=show_experiments(space, [rows[number] for number in numbers]),
        hypervolume=volume.value,
        approximate=volume.approximate,
        reference=pareto.reference_in_lab_units(space.spec.objectives, history.reference),
    )

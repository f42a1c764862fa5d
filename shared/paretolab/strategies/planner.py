"""Which strategy makes a batch, and what happens when it cannot."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.base import State, Strategy, Task
from paretolab.strategies.per_batch import try_new_level
from paretolab.strategies.sobol import sobol
from paretolab.strategies.unsga3 import unsga3
from paretolab.wire import Estimate

log = logging.getLogger(__name__)

CPU_STRATEGIES: dict[str, Strategy] = {"sobol": sobol, "unsga3": unsga3}


@dataclass(frozen=True)
class Plan:
    values: Floats
    """No points: the space is exhausted."""
    strategies: list[str]
    """Which strategy made each point."""
    predicted: list[dict[str, Estimate]]
    notices: list[str]
    states: dict[str, State]
    """By strategy, to be saved whole."""
    fell_back: bool


def is_starting(observations: Observations) -> bool:
    """Whether the next batch will be Sobol's."""
    return observations.spec.strategy == "sobol" or observations.starting


def plan(strategies: Mapping[str, Strategy], name: str, task: Task, batch: Batch) -> Plan:
    """Fill the batch: by Sobol at the start, later by `name`. U-NSGA-III, then Sobol, make what is still missing.

    `task.state` holds the state of each strategy, by its name.
    """
    available, observations = {**CPU_STRATEGIES, **strategies}, task.observations
    saved = {maker: state for maker, state in task.state.items() if isinstance(state, dict)}
    makers: list[str] = []
    predicted: list[dict[str, Estimate]] = []
    notices: list[str] = []
    try_new_level(
        batch, np.vstack([observations.values, task.pending]), task.settings, np.random.default_rng(task.seed)
    )
    order = (
        ["sobol"] if is_starting(observations) or name == "sobol" else list(dict.fromkeys([name, "unsga3", "sobol"]))
    )
    for maker in order:
        if not batch.missing:
            break
        forecast = None
        try:
            proposal = available[maker](replace(task, state=saved.get(maker, {})), batch)
            saved[maker], forecast = proposal.state, proposal.forecast
        except Exception:
            # An error in a user's own model is theirs to see.
            if maker == "sobol" or task.model is not None:
                raise
            log.exception("strategy failed", extra={"strategy": maker})
            notices.append(f"The strategy {maker} failed, so another made the batch: each experiment names its own.")
            # What it had saved may be the cause, and can be rebuilt.
            saved.pop(maker, None)
        made = len(batch.values) - len(makers)
        makers += [maker] * made
        predicted += [forecast.estimates(point) if forecast else {} for point in range(made)]
    fell_back = bool(notices)
    if batch.missing and makers:
        notices.append(_shortfall(batch))
    return Plan(batch.values, makers, predicted, notices, saved, fell_back)


def _shortfall(batch: Batch) -> str:
    if batch.lacks_funds():
        return f"The cost budget leaves room for only {len(batch.values)}."
    shared = [parameter.name for parameter in batch.space.spec.parameters if parameter.per_batch]
    where = f" at this batch's {', '.join(shared)}" if shared else ""
    within = " within the batch total" if batch.rationed else ""
    return f"Only {len(batch.values)} of the {batch.count} points asked for are left{where}{within}."

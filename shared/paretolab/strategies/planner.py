"""Which strategy makes a batch, and what happens when it cannot."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.spec import Spec
from paretolab.strategies.base import Forecast, State, Strategy, Task
from paretolab.strategies.levels import try_new_level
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


def is_starting(history: Observations) -> bool:
    """Whether the next batch will be Sobol's."""
    return history.spec.strategy == "sobol" or history.starting


def estimates(spec: Spec, forecast: Forecast) -> list[dict[str, Estimate]]:
    names = [outcome.name for outcome in spec.measured]
    return [
        {
            name: Estimate(mean=mean, sd=sd)
            for name, mean, sd in zip(names, means, sds, strict=True)
            if np.isfinite(mean) and np.isfinite(sd)
        }
        for means, sds in zip(forecast.mean.tolist(), forecast.sd.tolist(), strict=True)
    ]


def plan(
    strategies: Mapping[str, Strategy],
    name: str,
    history: Observations,
    pending: Floats,
    batch: Batch,
    seed: int,
    states: Mapping[str, State],
) -> Plan:
    """Fill the batch: by Sobol at the start, later by `name`. U-NSGA-III, then Sobol, make what is still missing."""
    available, saved = {**CPU_STRATEGIES, **strategies}, dict(states)
    makers: list[str] = []
    predicted: list[dict[str, Estimate]] = []
    notices: list[str] = []
    try_new_level(batch, np.vstack([history.values, pending]), np.random.default_rng(seed))
    order = ["sobol"] if is_starting(history) or name == "sobol" else list(dict.fromkeys([name, "unsga3", "sobol"]))
    for maker in order:
        if not batch.missing:
            break
        task = Task(history, pending, seed, saved.get(maker, {}))
        expected = []
        try:
            proposal = available[maker](task, batch)
            saved[maker] = proposal.state
            expected = estimates(history.spec, proposal.forecast) if proposal.forecast else []
        except Exception:
            if maker == "sobol":
                raise
            log.exception("strategy failed", extra={"strategy": maker})
            notices.append(f"The strategy {maker} failed, so another made the batch: each experiment names its own.")
            # What it had saved may be the cause, and can be rebuilt.
            saved.pop(maker, None)
        made = len(batch.values) - len(makers)
        makers += [maker] * made
        predicted += expected if len(expected) == made else [{} for _ in range(made)]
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

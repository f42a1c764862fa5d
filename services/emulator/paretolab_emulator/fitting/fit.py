"""From a campaign and a table of its results to an instrument."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from paretolab.errors import Invalid
from paretolab.pareto import Floats
from paretolab.spec import Spec
from paretolab.wire import Recipe
from paretolab_emulator.fitting.front import GENERATIONS, survey
from paretolab_emulator.fitting.outcome import FOLDS, OutcomeFit, fit_outcome
from paretolab_emulator.fitting.region import OpenRegion, spread, unpinned
from paretolab_emulator.fitting.regressors import Method, boosted_trees, gaussian_process
from paretolab_emulator.fitting.table import Table
from paretolab_emulator.instruments.inputs import extent, features
from paretolab_emulator.instruments.stored import Fitted
from paretolab_emulator.instruments.surrogates import TableModel
from paretolab_emulator.wire import Card, Figure

CENTRES = 1_000
LEAST_SETS = 10
MOST_FEATURES = 1_000
# A process is fitted in a time that grows with the sets squared times the features.
PROCESS_UP_TO = 2_000_000


@dataclass(frozen=True)
class Plan:
    name: str
    title: str
    source: str
    """Who measured the table."""
    spec: Spec
    methods: Mapping[str, Method] | None = None
    """By default a Gaussian process or boosted trees, whichever cross-validates better."""
    noisy: bool = True
    """Whether repeats in the table give the instrument a noise of its own."""
    generations: int = GENERATIONS


def fit(plan: Plan, table: Table, open_region: OpenRegion) -> Fitted:
    spec = plan.spec.model_copy(update={"name": None})
    if not spec.measured:
        raise Invalid("they are all computed, so there is nothing to fit", field="objectives")
    if (width := features(spec, table.values[:1]).shape[1]) > MOST_FEATURES:
        raise Invalid(f"{width:,} numbers and categories in all are too many to fit", allowed=MOST_FEATURES)
    inputs = features(spec, table.values)
    centres = features(spec, spread(open_region(unpinned(spec), {}), CENTRES))
    fits = {
        outcome.name: _fit_measured(plan, outcome.name, inputs, readings, centres)
        for outcome, readings in zip(spec.measured, table.readings.T, strict=True)
    }
    model = TableModel(tuple(one.surrogate for one in fits.values()))
    region = open_region(spec, _usual_contexts(spec, table.values))
    front, ranges = survey(spec, partial(model, spec), region, plan.generations)
    card = Card(
        name=plan.name,
        title=plan.title,
        kind="fitted",
        provenance=f"{plan.source} {_described(fits, len(inputs))}",
        ranges=ranges,
        cross_validation={name: one.accuracy for name, one in fits.items()},
        figures=[
            Figure(name=f"{name}: mean SD of repeats", source=sds[0], emulated=sds[1], fitted=True)
            for name, one in fits.items()
            if (sds := one.repeats_sd)
        ],
    )
    return Fitted(card, spec, front, model)


def _fit_measured(plan: Plan, name: str, inputs: Floats, readings: Floats, centres: Floats) -> OutcomeFit:
    measured = ~np.isnan(readings)
    inputs, readings = inputs[measured], readings[measured]
    sets = len({row.tobytes() for row in inputs})
    if sets < LEAST_SETS:
        raise Invalid(f"the table has it for {sets} different recipes, and a fit needs {LEAST_SETS}", field=name)
    methods: dict[str, Method] = {"boosted trees": boosted_trees}
    if sets**2 * inputs.shape[1] <= PROCESS_UP_TO:
        methods["a Gaussian process"] = gaussian_process
    return fit_outcome(inputs, readings, centres, plan.methods or methods, noisy=plan.noisy)


def _usual_contexts(spec: Spec, values: Floats) -> Recipe:
    """Where the front is sought: each context at its target, or else at the table's middle value."""
    usual: Recipe = {}
    for parameter, column in zip(spec.parameters, values.T, strict=True):
        known = column[~np.isnan(column)]
        if parameter.target is not None:
            usual[parameter.name] = parameter.target
        elif parameter.context and len(known):
            if parameter.type == "categorical" and parameter.values:
                usual[parameter.name] = parameter.values[np.bincount(known.astype(int)).argmax()]
            else:
                usual[parameter.name] = float(np.sort(known)[len(known) // 2].clip(*extent(parameter)))
    return usual


def _described(fits: Mapping[str, OutcomeFit], rows: int) -> str:
    models = [
        f"{name} by {one.method}"
        + (", in logarithms" if one.surrogate.log else "")
        + (", with noise from the ranks of its repeats" if one.surrogate.scatter else "")
        for name, one in fits.items()
    ]
    return f"Fitted to {rows:,} rows: {'; '.join(models)}. Errors are from {FOLDS} folds that keep repeats together."

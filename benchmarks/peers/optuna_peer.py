"""Optuna's GPSampler with its defaults. A batch is several trials left running. It cannot be told a reference point."""

from importlib import import_module

import numpy as np
import optuna
import torch
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

from benchmarks.harness import THREADS
from benchmarks.peers.box import Box, Suggest, Told
from paretolab.pareto import Floats

# Optuna imports these on first use, which would be timed. Without greenlet it takes a slower path.
LATE_IMPORTS = ("greenlet", "scipy.optimize", "scipy.stats", "optuna._gp.acqf", "optuna._gp.optim_mixed")


def build(box: Box, seed: int, batch: int) -> Suggest:
    for module in LATE_IMPORTS:
        import_module(module)
    torch.set_num_threads(THREADS)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    space = {one.name: _distribution(box, column) for column, one in enumerate(box.parameters)}
    levels = dict(zip(space, box.levels, strict=True))
    sampler = optuna.samplers.GPSampler(seed=seed)
    study = optuna.create_study(directions=["minimize"] * len(box.reference), sampler=sampler)
    running: list[optuna.Trial] = []

    def attach(point: Floats) -> optuna.Trial:
        pairs = zip(levels.items(), point.tolist(), strict=True)
        study.enqueue_trial({name: x if own is None else int(own.searchsorted(x)) for (name, own), x in pairs})
        return study.ask(space)

    def point_of(trial: optuna.Trial) -> list[float]:
        return [trial.params[name] if own is None else own[trial.params[name]] for name, own in levels.items()]

    def suggest(told: Told) -> Floats:
        trials = running or map(attach, told.points)
        for trial, losses, violations in zip(trials, told.losses, box.all_violations(told), strict=True):
            for index, violation in enumerate(violations.tolist()):
                trial.set_constraint(f"g{index}", violation)
            study.tell(trial, losses.tolist())
        running[:] = [study.ask(space) for _ in range(batch)]
        return np.array([point_of(trial) for trial in running])

    return suggest


def _distribution(box: Box, column: int) -> BaseDistribution:
    """A parameter with levels is searched by their index."""
    if (levels := box.levels[column]) is None:
        return FloatDistribution(box.low[column], box.high[column])
    if box.parameters[column].type == "categorical":
        return CategoricalDistribution(range(len(levels)))
    return IntDistribution(0, len(levels) - 1)

"""A small lab that talks to a strategy directly."""

import json
from dataclasses import replace

import numpy as np
import torch

from paretolab.engine_settings import DEFAULTS
from paretolab.observations import Observations
from paretolab.space import Batch, Space
from paretolab.spec import Spec
from paretolab.strategies import qnehvi
from paretolab.strategies.base import Task
from paretolab.wire import Ask

CPU = torch.device("cpu")


def inputs(count):
    return [{"name": f"x{index}", "min": 0, "max": 1} for index in range(count)]


def goals(count, goal="min", **more):
    return [{"name": f"y{index}", "goal": goal, **more} for index in range(count)]


def uniform(rows, columns, seed=0):
    return np.random.default_rng(seed).random((rows, columns))


def bowls(x):
    """Two losses whose front is the line from x0 = 0.2 to 0.8, with every other input at 0.5."""
    away = ((x[:, 1:] - 0.5) ** 2).sum(axis=1)
    return np.column_stack([(x[:, 0] - 0.2) ** 2 + away, (x[:, 0] - 0.8) ** 2 + away])


class Lab:
    def __init__(self, parameters, objectives, **more):
        self.space = Space(Spec.model_validate({"parameters": parameters, "objectives": objectives, **more}))
        self.values = np.empty((0, len(parameters)))
        self.outcomes = self.sd = np.empty((0, len(self.space.spec.measured)))
        self.failed = np.empty(0, dtype=bool)
        self.state, self.settings, self.model = {}, DEFAULTS, None

    def tell(self, values, outcomes, sd=np.nan, failed=False):
        outcomes = np.array(outcomes, dtype=float).reshape(len(values), self.outcomes.shape[1])
        failed = np.broadcast_to(failed, len(values))
        outcomes[failed] = np.nan
        self.values, self.outcomes = np.vstack([self.values, values]), np.vstack([self.outcomes, outcomes])
        self.sd = np.vstack([self.sd, np.broadcast_to(sd, outcomes.shape)])
        self.failed = np.concatenate([self.failed, failed])
        return self

    def tuned(self, **settings):
        self.settings = replace(self.settings, **settings)
        return self

    def task(self, pending=None):
        history = Observations.of_table(self.space, self.values, self.outcomes, self.sd, self.failed)
        return Task(
            history,
            self.values[:0] if pending is None else pending,
            len(self.values),
            self.state,
            self.settings,
            self.model,
        )

    def ask(self, count, pending=None, pool=None, strategy=qnehvi.propose, device=CPU, **ask):
        task = self.task(pending)
        batch = Batch(self.space, Ask(count=count, **ask), np.vstack([self.values, task.pending]), pool)
        proposal = strategy(task, batch, device)
        self.state, self.forecast = json.loads(json.dumps(proposal.state, allow_nan=False)), proposal.forecast
        assert len(np.unique(batch.values, axis=0)) == count
        return batch.values

    def run(self, measure, rounds, count, **ask):
        for _ in range(rounds):
            values = self.ask(count, **ask)
            self.tell(values, measure(values))
        return self

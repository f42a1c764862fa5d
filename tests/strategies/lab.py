"""A campaign held in memory, and a checker of recipes that shares no code with the package."""

import math
from fractions import Fraction

import numpy as np

from paretolab.observations import Observations
from paretolab.space import Batch, Space
from paretolab.spec import Spec
from paretolab.strategies.base import Task
from paretolab.strategies.planner import CPU_STRATEGIES, plan
from paretolab.wire import Ask

GOALS = [{"name": "f", "goal": "min"}, {"name": "g", "goal": "min"}]


def number(name, low=0, high=1, **more):
    return {"name": name, "min": low, "max": high, **more}


def integer(name, low, high, **more):
    return number(name, low, high, type="integer", **more)


def listed(name, values, **more):
    kind = "categorical" if isinstance(values[0], str) else "discrete"
    return {"name": name, "type": kind, "values": list(values), **more}


def space_of(parameters, constraints=(), **more):
    document = {"parameters": parameters, "constraints": list(constraints), "objectives": GOALS, "seed": 7, **more}
    return Space(Spec.model_validate(document))


def batch_of(space, taken=(), pool=None, assumed=None, **ask):
    return Batch(space, Ask(**ask), space.values(taken), None if pool is None else space.values(pool), assumed)


def any_outcomes(recipe):
    numbers = [math.tanh(value) if not isinstance(value, str) else len(value) for value in recipe.values()]
    return sum(numbers), sum((value - 0.5 * place) ** 2 for place, value in enumerate(numbers))


class Lab:
    """`measure` turns a recipe into its outcomes, or into None if it fails."""

    def __init__(self, space, name="sobol", strategies=CPU_STRATEGIES, measure=any_outcomes, pool=None):
        space.check()
        self.space, self.name, self.strategies, self.measure, self.pool = space, name, strategies, measure, pool
        self.done, self.outcomes, self.pending, self.states, self.plans = [], [], [], {}, []

    def history(self):
        width = len(self.space.spec.measured)
        failed = np.array([row is None for row in self.outcomes], dtype=bool)
        outcomes = np.array([[np.nan] * width if row is None else row for row in self.outcomes], dtype=float)
        outcomes = outcomes.reshape(len(failed), width)
        return Observations.of_table(self.space, self.space.values(self.done), outcomes, failed=failed)

    def ask(self, count, may_fall_back=False, **ask):
        batch = batch_of(self.space, self.done + self.pending, self.pool, count=count, **ask)
        seed = 1000 * self.space.spec.seed + len(self.plans)
        task = Task(self.history(), self.space.values(self.pending), seed, self.states)
        made = plan(self.strategies, self.name, task, batch)
        assert may_fall_back or not made.fell_back
        self.plans.append(made)
        self.states = made.states
        recipes = self.space.recipes(made.values)
        self.pending += recipes
        return recipes

    def tell(self, recipes):
        self.done += recipes
        self.outcomes += [self.measure(recipe) for recipe in recipes]
        self.pending = [recipe for recipe in self.pending if recipe not in recipes]

    def run(self, count, **ask):
        recipes = self.ask(count, **ask)
        self.tell(recipes)
        return recipes


def distinct(recipes):
    return len({tuple(sorted(recipe.items())) for recipe in recipes})


def decimal(value):
    return Fraction(repr(value))


def allows(parameter, recipe):
    """Whether the recipe, as printed, has a value that this parameter's document allows."""
    if any(recipe[parent] not in values for parent, values in parameter.get("when", {}).items()):
        return parameter["name"] not in recipe
    value = recipe[parameter["name"]]
    if "values" in parameter:
        return value in parameter["values"]
    if parameter.get("type") == "integer" and type(value) is not int:
        return False
    if value == 0 and parameter.get("allow_zero"):
        return True
    on_step = "step" not in parameter or (decimal(value) - decimal(parameter["min"])) % decimal(parameter["step"]) == 0
    return on_step and parameter["min"] <= value <= parameter["max"]

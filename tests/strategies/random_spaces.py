"""Random spaces that are known to hold a point, with their constraints in a form that plain Python can check."""

import itertools
import math
from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from tests.strategies.lab import Lab, allows, decimal, distinct, integer, listed, number, space_of


@dataclass
class Case:
    parameters: list
    rules: list
    """(kind, {name: factor}, sign, limit)"""

    @property
    def texts(self):
        return [text(*rule) for rule in self.rules]

    def valid(self, recipe):
        return all(allows(one, recipe) for one in self.parameters) and all(self.meets(recipe, *r) for r in self.rules)

    def meets(self, recipe, kind, factors, sign, limit):
        if kind == "total":
            return True
        continuous = any(
            levels(one) is None and recipe.get(one["name"]) for one in self.parameters if one["name"] in factors
        )
        convert = float if continuous else decimal
        excess = left_side(recipe, kind, factors, convert) - convert(limit)
        if sign == "==":
            size = abs(limit) + sum(abs(factor * recipe.get(name, 0)) for name, factor in factors.items())
            return abs(excess) <= (4e-15 * size if continuous and kind == "linear" else 0)
        return excess <= 0 if sign == "<=" else excess >= 0

    def everything(self):
        """Every valid recipe, if there are few enough to list."""
        options = [levels(one) for one in self.parameters]
        if None in options or math.prod(map(len, options)) > 2000:
            return None
        recipes = (applicable(self.parameters, values) for values in itertools.product(*options))
        return [dict(items) for items in {tuple(recipe.items()) for recipe in recipes if self.valid(recipe)}]


def text(kind, factors, sign, limit):
    if kind == "count":
        return f"nonzero({', '.join(factors)}) {sign} {limit}"
    left = " + ".join(f"{factor} * {name}{f' * {name}' * (kind == 'curved')}" for name, factor in factors.items())
    return f"{f'batch_total({left})' if kind == 'total' else left} {sign} {limit!r}"


def left_side(recipe, kind, factors, convert):
    total = 0
    for name, factor in factors.items():
        value = convert(recipe.get(name, 0))
        total += value != 0 if kind == "count" else convert(factor) * value * (value if kind == "curved" else 1)
    return total


def levels(parameter):
    if "values" in parameter:
        return parameter["values"]
    if "step" not in parameter:
        return None
    low, step = decimal(parameter["min"]), decimal(parameter["step"])
    convert = int if parameter.get("type") == "integer" else float
    grid = [convert(low + step * index) for index in range(int((decimal(parameter["max"]) - low) / step) + 1)]
    return [0] * parameter.get("allow_zero", False) + grid


def applicable(parameters, values):
    recipe = {one["name"]: value for one, value in zip(parameters, values, strict=True)}
    absent = [one["name"] for one in parameters if "when" in one and recipe["kind"] not in one["when"]["kind"]]
    return {name: value for name, value in recipe.items() if name not in absent}


@st.composite
def numeric(draw, name):
    kind = draw(st.sampled_from(["stepped", "continuous", "integer", "discrete"]))
    if kind == "discrete":
        return listed(name, draw(st.lists(st.sampled_from([0, 0.2, 0.4, 1, 2.5, 7, -3]), min_size=1, unique=True)))
    if kind == "integer":
        low, step = draw(st.integers(-2, 3)), draw(st.integers(1, 3))
        parameter = integer(name, low, low + draw(st.integers(3, 12)), step=step)
    else:
        low = draw(st.sampled_from([0, 0.1, 0.003, 5, -1.5]))
        parameter = number(name, low, round(low + draw(st.sampled_from([1, 2.5, 30])), 3))
        if kind == "stepped":
            parameter["step"] = draw(st.sampled_from([0.1, 0.25, 0.3, 0.5, 1]))
    if low > 0:
        parameter |= {"log": draw(st.booleans()), "allow_zero": draw(st.booleans())}
    return parameter


@st.composite
def cases(draw):
    numbers = [draw(numeric(name)) for name in "abcdeh"[: draw(st.integers(1, 6))]]
    parameters = list(numbers)
    if draw(st.booleans()):
        parameters.append(listed("kind", ["u", "vv", "www"]))
        for parameter in numbers:
            if draw(st.integers(0, 3)) == 3:
                parameter["when"] = {"kind": draw(st.sampled_from([["u"], ["vv"], ["u", "www"]]))}
    for parameter in parameters:
        parameter["per_batch"] = draw(st.integers(0, 7)) == 7
    choices = [
        levels(one) or [round(one["min"] + part * (one["max"] - one["min"]), 4) for part in (0.1, 0.5, 0.8)]
        for one in parameters
    ]
    witness = applicable(parameters, [draw(st.sampled_from(values)) for values in choices])
    rules = []
    for kind in draw(st.lists(st.sampled_from(["linear", "linear", "count", "curved", "total"]), max_size=3)):
        names = draw(st.lists(st.sampled_from([one["name"] for one in numbers]), min_size=1, unique=True))
        factors = {name: draw(st.sampled_from([1, 1, 2, 0.5, -1, 3])) for name in names}
        sign = "<=" if kind == "total" else draw(st.sampled_from(["<=", ">=", "=="][: 2 if kind == "curved" else 3]))
        limit = left_side(witness, kind, factors, decimal)
        if kind == "total":
            limit = abs(limit) * draw(st.sampled_from([1, 4, 10])) + Fraction(1, 100)
        elif kind != "count" and sign != "==":
            limit += Fraction(draw(st.sampled_from([1, 100])), 100) * (1 if sign == "<=" else -1)
        rules.append((kind, factors, sign, float(limit)))
    return Case(parameters, rules)


def check_campaign(case, name, strategies, counts):
    lab = Lab(space_of(case.parameters, case.texts, initial=2), name, strategies)
    everything = case.everything()
    totals = [rule for rule in case.rules if rule[0] == "total"]
    shared = [one["name"] for one in case.parameters if one["per_batch"]]
    for count in counts:
        earlier = len(lab.done)
        batch = lab.run(count)
        assert len(batch) <= count
        assert [recipe for recipe in batch if not case.valid(recipe)] == []
        assert all(len({recipe[name] for recipe in batch if name in recipe}) <= 1 for name in shared)
        for _, factors, _, limit in totals:
            assert sum(left_side(recipe, "linear", factors, decimal) for recipe in batch) <= decimal(limit)
        assert batch or earlier
        if everything is not None and not totals:
            left = len(everything) - earlier
            assert bool(batch) == bool(left)
            assert shared or len(batch) == min(count, left)
    assert distinct(lab.done) == len(lab.done)

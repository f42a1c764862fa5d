import numpy as np
from hypothesis import HealthCheck, given, settings

from paretolab.space.exact import Program
from paretolab.space.region import Region
from tests.strategies.lab import space_of
from tests.strategies.random_spaces import cases


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(cases())
def test_the_integer_program_solves_every_space_that_holds_a_point(case):
    space = space_of(case.parameters, case.texts)
    region = Region(space.axes, space.conditions, space.rules, [])
    [solution] = Program(region).solve(np.random.default_rng(0))
    recipe = {one["name"]: value for one, value in zip(case.parameters, solution, strict=True)}
    for kind, factors, sign, limit in case.rules:
        if kind == "linear":
            excess = sum(factor * recipe[name] for name, factor in factors.items()) - limit
            assert {"<=": excess, ">=": -excess, "==": abs(excess)}[sign] < 1e-3

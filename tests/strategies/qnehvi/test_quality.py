"""Short seeded campaigns on problems with known fronts. Each bar is about twice the gap that most seeds leave."""

import moocore
import numpy as np
import pytest
from pymoo.problems import get_problem

from paretolab_emulator.instruments import analytic
from paretolab_emulator.wire import Shape
from tests.strategies.qnehvi.lab import Lab, goals, inputs, uniform


def campaign(name, rounds, seed):
    """The gap, and the outcomes of the feasible points."""
    rig = analytic.build(name, Shape(dim=8))
    spec, x, front = rig.spec.model_dump(exclude_defaults=True), uniform(18, 8, seed), rig.front()
    lab = Lab(**spec).tell(x, rig.respond(x, None)).run(lambda values: rig.respond(values, None), rounds, 8)
    found, limited = np.split(lab.outcomes, [len(front.objectives)], axis=1)
    feasible = found[(limited <= 0).all(axis=1)]
    return front.hypervolume - moocore.hypervolume(feasible, ref=list(front.reference.values())), feasible


def test_a_short_campaign_puts_most_of_its_points_on_the_true_front():
    gap, found = campaign("zdt1", 8, 0)
    assert gap < 0.012 and moocore.is_nondominated(found).sum() >= 48


@pytest.mark.parametrize(
    ("name", "rounds", "bar"),
    [("zdt1-inside", 12, 0.04), ("zdt3-botorch", 12, 0.02), ("dtlz2", 8, 0.16)],
)
def test_the_median_gap_of_three_seeds_stays_small(name, rounds, bar):
    assert np.median([campaign(name, rounds, seed)[0] for seed in range(3)]) < bar


def test_the_median_seed_nears_the_front_of_mw7_with_many_feasible_points():
    # One seed in eight lags far behind here, and which one depends on how the processor rounds.
    runs = [campaign("mw7", 16, seed) for seed in range(5)]
    assert np.median([gap for gap, _ in runs]) < 0.06 and np.median([len(feasible) for _, feasible in runs]) >= 55


def test_it_finds_a_thin_feasible_region_far_from_the_known_front():
    # Both ends of OSY's front are corners of its six constraints. Only the far one has a first objective below -200.
    problem = get_problem("osy")

    def measure(x):
        return np.hstack(problem.evaluate(problem.xl + x * (problem.xu - problem.xl)))

    limits = [{"name": f"g{index}", "max": 0} for index in range(6)]
    near = (np.array([0, 2, 1, 0, 1, 0]) - problem.xl) / (problem.xu - problem.xl)
    x = np.vstack([uniform(40, 6), near + np.outer(np.linspace(0, 1, 24), [0, 0, 1, 0, 0, 0])])
    objectives = [goal | {"threshold": threshold} for goal, threshold in zip(goals(2), (-75, 75), strict=True)]
    found = measure(Lab(inputs(6), objectives, outcome_constraints=limits).tell(x, measure(x)).ask(4))
    assert found[(found[:, 2:] <= 0).all(axis=1), 0].min() < -200

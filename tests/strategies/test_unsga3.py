import moocore
import numpy as np
import pytest
from pymoo.algorithms.moo.unsga3 import UNSGA3
from pymoo.optimize import minimize
from pymoo.problems import get_problem

from tests.strategies.lab import Lab, distinct, number, space_of


def test_it_is_as_good_as_pymoo_run_directly():
    problem, ours, theirs = get_problem("zdt1", n_var=8), [], []
    for seed in range(6):
        space = space_of([number(f"x{index}") for index in range(8)], seed=seed)
        lab = Lab(space, "unsga3", measure=lambda r: problem.evaluate(np.array(list(r.values()))))
        start = space.values(lab.run(18))
        for _ in range(24):
            lab.run(8)
        algorithm = UNSGA3(np.linspace([0, 1], [1, 0], 8), pop_size=8, n_offsprings=8, sampling=start)
        theirs.append(moocore.hypervolume(minimize(problem, algorithm, ("n_gen", 25), seed=seed).F, ref=[11, 11]))
        ours.append(moocore.hypervolume(lab.outcomes, ref=[11, 11]))
    error = np.sqrt((np.var(ours, ddof=1) + np.var(theirs, ddof=1)) / 6)
    assert np.mean(ours) > np.mean(theirs) - 2 * error


@pytest.mark.parametrize(("objectives", "count"), [(1, 1), (2, 2), (3, 5), (12, 4)])
def test_it_closes_in_for_any_batch_size_and_number_of_objectives(objectives, count):
    def distance(recipe):
        return sum(abs(value - 0.3) for value in recipe.values())

    goals = [{"name": f"f{index}", "goal": "min"} for index in range(objectives)]
    space = space_of([number(name) for name in "abcd"], objectives=goals)
    lab = Lab(space, "unsga3", measure=lambda r: [distance(r) + 0.01 * index * r["a"] for index in range(objectives)])
    lab.run(10)
    for _ in range(80 // count):
        lab.run(count)
    assert np.median([distance(r) for r in lab.done[-16:]]) < 0.5 * np.median([distance(r) for r in lab.done[:10]])


def test_failed_recipes_are_not_bred_from():
    lab = Lab(
        space_of([number("a"), number("b")]), "unsga3", measure=lambda r: None if r["a"] > 0.5 else (r["b"], -r["b"])
    )
    lab.run(32)
    assert sum(recipe["a"] > 0.5 for recipe in lab.ask(12)) <= 2


def test_replicates_are_averaged_so_one_lucky_reading_does_not_lead():
    lab = Lab(space_of([number("a")], objectives=[{"name": "f", "goal": "min"}]), "unsga3")
    lab.done = [{"a": a / 100} for a in [*range(10), *range(90, 100), *range(90, 100)]]
    lab.outcomes = [[1]] * 10 + [[0]] * 10 + [[9]] * 10
    assert max(recipe["a"] for recipe in lab.ask(8)) < 0.5


def test_a_history_with_no_complete_row_still_breeds():
    space = space_of([number("a"), number("b")], outcome_constraints=[{"name": "purity", "min": 99}])
    lab = Lab(space, "unsga3", measure=lambda r: (r["a"], np.nan, np.nan) if r["b"] > 0.5 else (np.nan, np.nan, 50))
    lab.run(8)
    assert distinct(lab.run(8)) == 8
    assert set(lab.plans[-1].strategies) == {"unsga3"}


def test_tied_infeasible_parents_give_the_same_batch_for_one_seed():
    space = space_of([number("a"), number("b")], outcome_constraints=[{"name": "purity", "min": 99}])
    labs = [Lab(space, "unsga3", measure=lambda r: (r["a"], r["b"], 0)) for _ in range(2)]
    first, second = ([lab.run(8) for _ in range(3)] for lab in labs)
    assert first == second

"""What every strategy must do, seen through the planner."""

import itertools
import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from scipy.spatial.distance import pdist

from paretolab.strategies.planner import CPU_STRATEGIES
from tests.strategies.lab import Lab, allows, distinct, integer, listed, number, space_of
from tests.strategies.random_spaces import cases, check_campaign


@pytest.fixture(scope="module", params=["sobol", "unsga3", "qnehvi"])
def strategy(request):
    if request.param in CPU_STRATEGIES:
        return request.param, CPU_STRATEGIES
    from paretolab.strategies.gpu import Engine

    return request.param, Engine(threads=1).strategies


@pytest.fixture
def lab_for(strategy):
    def build(parameters, constraints=(), initial=4, pool=None, **more):
        return Lab(space_of(parameters, constraints, initial=initial), *strategy, pool=pool, **more)

    return build


def made_by_the_strategy(lab):
    return set(lab.plans[-1].strategies) == {lab.name}


def test_integers_near_the_best_are_not_repeated(lab_for):
    def measure(r):
        return (r["a"] - 2) ** 2 + (r["b"] - 3) ** 2, abs(r["a"] - 2) + abs(r["b"] - 3)

    lab = lab_for([integer("a", 0, 5), integer("b", 0, 5)], initial=6, measure=measure)
    for _ in range(25):
        lab.run(1)
    assert distinct(lab.done) == 25
    assert all(type(value) is int and 0 <= value <= 5 for recipe in lab.done for value in recipe.values())


def test_stepped_volumes_keep_their_total_after_rounding(lab_for):
    volumes = [number(name, 0, 50, step=5) for name in "abc"]
    lab = lab_for(volumes, ["a + b + c <= 50"], measure=lambda r: (-r["a"] - r["c"], -r["b"] - r["c"] / 2))
    lab.run(8)
    lab.run(24)
    assert made_by_the_strategy(lab)
    assert distinct(lab.done) == 32
    assert all(sum(r.values()) <= 50 and all(v in range(0, 51, 5) for v in r.values()) for r in lab.done)


def test_the_very_first_point_is_valid(lab_for):
    [recipe] = lab_for([number(name) for name in "abcde"], ["a + b + c + d + e <= 1"], initial=0).ask(1)
    assert sum(recipe.values()) <= 1
    assert min(recipe.values()) >= 0


def test_a_log_axis_stays_in_bounds_and_its_32_bit_echoes_are_not_suggested_again(lab_for):
    lab = lab_for([number("dose", 0.003, 0.7, log=True)], measure=lambda r: (-r["dose"], -(r["dose"] ** 2)))
    sent = []
    for _ in range(6):
        batch = lab.ask(4)
        sent += [recipe["dose"] for recipe in batch]
        lab.pending = []
        lab.tell([{"dose": float(np.float32(recipe["dose"]))} for recipe in batch])
    assert all(0.003 <= dose <= 0.7 for dose in sent)
    assert len(sent) == 24
    assert np.diff(np.log(sorted(sent))).min() > 5e-7
    assert lab.history().feasible.all()


def test_twelve_fractions_total_one_and_are_spread(lab_for):
    names = [f"x{index}" for index in range(12)]
    lab = lab_for([number(name) for name in names], [" + ".join(names) + " == 1"], initial=26)
    start, later = (lab.space.values(lab.run(48)) for _ in range(2))
    assert made_by_the_strategy(lab)
    assert distinct(lab.done) == 96
    assert np.abs(np.vstack([start, later]).sum(axis=1) - 1).max() < 5e-15
    assert later.min() >= 0
    uniform = np.random.default_rng(0).dirichlet(np.ones(12), 500)
    assert pdist(start).mean() == pytest.approx(pdist(uniform).mean(), rel=0.1)
    assert start.min() > 0


def test_a_small_space_is_used_up_exactly(lab_for):
    lab = lab_for([listed("solvent", ["water", "ethanol", "dmso"]), listed("base", ["KOH", "DBU"])])
    assert [len(lab.run(count)) for count in (4, 4, 1)] == [4, 2, 0]
    assert distinct(lab.done) == 6
    assert [made.notices for made in lab.plans[:2]] == [[], ["Only 2 of the 4 points asked for are left."]]


@pytest.mark.parametrize("results", [8, 1])
def test_flat_or_single_results_give_distinct_points(lab_for, results):
    lab = lab_for([number("a"), number("b")], initial=1, measure=lambda _: (0, 0))
    lab.run(results)
    batch = lab.space.values(lab.run(8))
    assert distinct(lab.done) == results + 8
    assert pdist(batch).max() > 0.1


def test_suggestions_stay_in_range_when_the_history_does_not(lab_for):
    lab = lab_for([number("t", 40, 60), number("b")], measure=lambda r: (-r["t"], r["b"] - r["t"]))
    lab.tell([{"t": float(t), "b": t % 7 / 7} for t in range(20, 91, 10)])
    assert [40 <= recipe["t"] <= 60 for recipe in lab.run(8)] == [True] * 8
    assert made_by_the_strategy(lab)


def test_a_plate_has_one_temperature_and_three_are_tried(lab_for):
    heat = listed("T", [30, 50, 70], per_batch=True)
    lab = lab_for(
        [heat, listed("solvent", ["water", "dmso"]), number("a", 0, 100, step=5), number("b", 0, 100, step=5)]
    )
    plates = [{recipe["T"] for recipe in lab.run(count)} for count in (6, 6, 6, 24)]
    assert [len(plate) for plate in plates] == [1, 1, 1, 1]
    assert set.union(*plates[:3]) == {30, 50, 70}
    assert distinct(lab.done) == 42
    assert made_by_the_strategy(lab)


def test_decimal_steps_print_cleanly_beside_a_fixed_value(lab_for):
    lab = lab_for([number("a", 0.1, 0.3, step=0.1), number("b", 0, 10)])
    lab.run(4)
    batch = lab.run(5, fixed={"b": 2.5})
    assert sorted(json.dumps(recipe) for recipe in batch) == [f'{{"a": 0.{digit}, "b": 2.5}}' for digit in "123"]


def test_odd_names_and_values_work(lab_for):
    parameters = [number("mix/Fly ash", 0, 9), number("T (°C)", 0, 9), number("a.b"), listed("<b>", ["=1+1", "'"])]
    lab = lab_for(parameters, ["`mix/Fly ash` + `T (°C)` * `a.b` <= 4"])
    for recipe in lab.run(4) + lab.run(4):
        assert all(allows(parameter, recipe) for parameter in parameters)
        assert recipe["mix/Fly ash"] + recipe["T (°C)"] * recipe["a.b"] <= 4
    assert distinct(lab.done) == 8


def test_greedy_goals_do_not_eat_the_stock(lab_for):
    lab = lab_for([number("a", 5, 100, step=5), number("b")], measure=lambda r: (-r["a"], r["b"] - r["a"]))
    lab.run(6)
    batch = lab.run(12, constraints=["batch_total(a) <= 200"])
    assert len(batch) == 12
    assert 100 < sum(recipe["a"] for recipe in batch) <= 200


def test_a_pool_is_used_up_row_by_row_within_the_request(lab_for):
    pool = [{"a": a / 7, "kind": kind} for a, kind in itertools.product(range(8), ["u", "vv"])]
    lab = lab_for([number("a"), listed("kind", ["u", "vv", "www"])], ["a <= 0.9"], pool=pool + pool[:3])
    assert {recipe["kind"] for recipe in lab.run(4, fixed={"kind": "vv"})} == {"vv"}
    assert [len(lab.run(6)) for _ in range(3)] == [6, 4, 0]
    assert sorted(lab.done, key=pool.index) == pool[:14]


def test_contexts_are_given_not_chosen(lab_for):
    lab = lab_for([number("a"), number("humidity", 0, 100, context=True)])
    assert [set(recipe) for recipe in lab.run(4)] == [{"a"}] * 4
    assert [recipe["humidity"] for recipe in lab.run(3, fixed={"humidity": 41.5})] == [41.5] * 3


def test_pending_points_are_not_repeated_and_the_same_request_gives_the_same_points(lab_for):
    labs = [lab_for([integer("a", 0, 4), integer("b", 0, 4)]) for _ in range(2)]
    for lab in labs:
        lab.run(5)
        lab.ask(6)
        lab.ask(6)
    assert distinct(labs[0].done + labs[0].pending) == 17
    assert labs[0].pending == labs[1].pending


def test_random_spaces_give_no_invalid_or_repeated_point(strategy):
    @settings(max_examples=25 if strategy[0] == "qnehvi" else 100, suppress_health_check=list(HealthCheck))
    @given(cases())
    def check(case):
        check_campaign(case, *strategy, counts=[4, 6, 5])

    check()

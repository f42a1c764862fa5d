import itertools

import numpy as np
import pytest

from paretolab.errors import Invalid
from tests.strategies.lab import batch_of, distinct, integer, listed, number, space_of

VOLUMES = [number(name, 0, 100, step=5) for name in "abcde"]
TOTAL = "a + b + c + d + e == 100"


def filled(space, count, taken=(), **more):
    batch = batch_of(space, taken, count=count, **more)
    batch.fill(np.random.default_rng(0))
    return space.recipes(batch.values)


def used(recipe):
    return sum(value != 0 for value in recipe.values())


@pytest.mark.parametrize(
    ("parameters", "constraints", "meets"),
    [
        (VOLUMES, [TOTAL, "nonzero(a, b, c, d, e) <= 3"], lambda r: sum(r.values()) == 100 and used(r) <= 3),
        (VOLUMES, [TOTAL, "nonzero(a, b, c, d, e) == 4"], lambda r: sum(r.values()) == 100 and used(r) == 4),
        (VOLUMES, ["a + b + c + d + e <= 40", "nonzero(a, b, c, d, e) >= 5"], lambda r: used(r) == 5),
        (
            [number(name, 0, 100, step=step) for name, step in zip("abcd", [5, 2, 3, 7], strict=True)],
            ["a + 2 * b + c + 1.5 * d == 100"],
            lambda r: r["a"] + 2 * r["b"] + r["c"] + 1.5 * r["d"] == 100 and r["d"] % 7 == r["c"] % 3 == 0,
        ),
        (
            [number(name, 1, 100, log=True, allow_zero=name < "c") for name in "abcde"],
            [TOTAL, "a + 2 * b == c"],
            lambda r: abs(sum(r.values()) - 100) + abs(r["a"] + 2 * r["b"] - r["c"]) < 1e-12 and not 0 < r["a"] < 1,
        ),
    ],
)
def test_most_points_are_repaired_onto_a_mixture(parameters, constraints, meets):
    space = space_of(parameters, constraints)
    batch = batch_of(space)
    values, good = batch.repair(np.random.default_rng(0).random((300, len(parameters))))
    assert good.mean() > 0.8
    assert all(map(meets, space.recipes(values[good])))
    assert batch.admits(values).tolist() == good.tolist()


def test_the_last_points_of_a_large_grid_are_all_found():
    space = space_of(VOLUMES, [TOTAL])
    heads = (head for head in itertools.product(range(0, 101, 5), repeat=4) if sum(head) <= 100)
    grid = [dict(zip("abcde", (*head, 100 - sum(head)), strict=True)) for head in heads]
    left = [grid.pop(index) for index in (9000, 4321, 0)]
    found = filled(space, 10, grid)
    assert len(found) == 3
    assert all(recipe in found for recipe in left)


def test_a_vast_grid_is_not_listed():
    space = space_of([integer(f"x{index}", 0, 10**9) for index in range(200)])
    assert distinct(filled(space, 5)) == 5


def test_a_point_within_a_millionth_of_a_taken_one_is_its_twin():
    space = space_of([number("a", 0, 10), integer("n", 10**7, 10**7 + 5)])
    batch = batch_of(space, [{"a": 7.0, "n": 10**7}])
    points = np.array([[7.000005, 10**7], [7.0001, 10**7], [7.0, 10**7 + 1]])
    assert batch.admits(points).tolist() == [False, True, True]


def test_the_last_check_refuses_what_is_only_nearly_right():
    batch = batch_of(space_of([number("a", 0, 1, step=0.1), number("b")], ["a + b <= 1"]), count=9)
    points = [
        [0.3, 0.5],
        [0.1 + 0.2, 0.5],
        [0.5, 0.5 + 1e-15],
        [0.3, -1e-300],
        [0.3, np.nan],
        [np.nan, 0.5],
        [0.3, 0.5],
    ]
    assert [batch.add(np.array(point)) for point in points] == [True] + [False] * 6


def test_bounds_narrow_one_request():
    space = space_of(
        [number("a", 0, 1, step=0.1), listed("k", "uvw"), listed("n", [1, 2, 4, 8]), number("z", 5, 9, allow_zero=True)]
    )
    found = filled(space, 99, bounds={"a": [0.25, 0.4], "k": ["u", "w"], "n": {"min": 3}, "z": {"max": 5}})
    assert sorted(tuple(recipe.values()) for recipe in found) == list(
        itertools.product([0.3, 0.4], "uw", [4, 8], [0, 5])
    )


@pytest.mark.parametrize(
    ("ask", "field"),
    [
        ({"fixed": {"z": 1}}, "fixed"),
        ({"fixed": {"a": 101}}, "fixed.a"),
        ({"fixed": {"a": 7}}, "fixed.a"),
        ({"fixed": {"a": "5"}}, "fixed.a"),
        ({"fixed": {"k": "w"}}, "fixed.k"),
        ({"fixed": {"k": 0}}, "fixed.k"),
        ({"fixed": {"a": 5}, "bounds": {"a": [10, 20]}}, "fixed.a"),
        ({"bounds": {"a": [6, 9]}}, "bounds.a"),
        ({"bounds": {"a": [20, 10]}}, "bounds.a"),
        ({"bounds": {"a": [5]}}, "bounds.a"),
        ({"bounds": {"k": []}}, "bounds.k"),
        ({"bounds": {"k": {"min": 0}}}, "bounds.k"),
        ({"fixed": {"a": 60, "b": 60}}, "constraints"),
        ({"constraints": ["a +"]}, "constraints[0]"),
        ({"constraints": ["a <= humidity"]}, "fixed.humidity"),
    ],
)
def test_a_bad_request_names_its_field(ask, field):
    space = space_of([*VOLUMES, listed("k", "uv"), number("humidity", context=True)], [TOTAL])
    with pytest.raises(Invalid) as refusal:
        batch_of(space, **ask)
    assert refusal.value.problem().field == field


def test_a_context_is_what_was_given_else_its_target_else_what_is_assumed():
    contexts = [number(name, context=True, target=0.5 if name != "d" else None) for name in "bcd"]
    [recipe] = filled(space_of([listed("a", [1]), *contexts]), 1, fixed={"b": 0.1}, assumed=dict.fromkeys("bcd", 0.9))
    assert recipe == {"a": 1, "b": 0.1, "c": 0.5, "d": 0.9}


@pytest.mark.parametrize(("stock", "expected"), [(45, list(range(10))), (44, 9), (0, 1)])
def test_a_tight_stock_gives_as_many_different_points_as_it_can(stock, expected):
    found = [r["a"] for r in filled(space_of([integer("a", 0, 50)], [f"batch_total(a) <= {stock}"]), 10)]
    assert sum(found) <= stock
    assert expected in (len(found), sorted(found))


def test_points_where_a_formula_has_no_value_are_not_suggested():
    space = space_of([integer("a", 0, 3)], objectives=[{"name": "f", "goal": "min", "formula": "1 / (a - 2)"}])
    assert sorted(recipe["a"] for recipe in filled(space, 4)) == [0, 1, 3]


def test_a_pool_snaps_to_the_nearest_open_candidate():
    space = space_of([number("a", step=0.5), number("b")], ["b <= 0.9"])
    pool = [{"a": a, "b": b} for a, b in [(0.5, 0.5), (0.45, 0.4), (0.1, 0.1), (0.5, 0.95), (2, 0.5)]]
    batch = batch_of(space, pool[:1], pool, count=3)
    assert space.recipes(batch.pool) == pool[1:3]
    assert not batch.add(np.array([0.5, 0.4]))
    for expected in pool[1:3]:
        [point], [good] = batch.repair(np.array([[0.5, 0.5]]))
        assert good
        assert batch.add(point)
        assert space.recipes(point[None]) == [expected]
    assert not batch.repair(np.array([[0.5, 0.5]]))[1].any()

import json

import numpy as np
import pytest

from paretolab.errors import Invalid
from paretolab.space.features import Features
from tests.strategies.lab import batch_of, integer, listed, number, space_of

MIXED = [
    number("dose", 0.01, 1, log=True),
    number("acac", 5, 100, allow_zero=True),
    integer("passes", 1, 8),
    listed("nozzle", [0.8, 0.2, 1]),
    listed("solvent", ["water", "ethanol"]),
    number("pH", 2, 12, step=0.1, when={"solvent": ["water"]}),
    number("humidity", 0, 100, context=True),
]
WET = {"dose": 0.1, "acac": 0.0, "passes": 3, "nozzle": 1, "solvent": "water", "pH": 7.3, "humidity": 40.0}
DRY = {"dose": 1.0, "acac": 5.0, "passes": 8, "nozzle": 0.2, "solvent": "ethanol"}


def test_recipes_survive_the_round_trip_as_printed():
    space = space_of(MIXED)
    assert json.dumps(space.recipes(space.values([WET, DRY | {"pH": 3}]))) == json.dumps([WET, DRY])


def test_a_valid_point_is_repaired_to_itself():
    space = space_of(MIXED)
    batch = batch_of(space)
    values = batch.sample(200, np.random.default_rng(0))
    again, good = batch.repair(space.encode(values))
    assert good.all()
    np.testing.assert_allclose(again, values, rtol=1e-12)


def test_features_follow_the_scale_and_stay_finite():
    space = space_of(MIXED)
    values = space.values([WET, {"dose": -1, "acac": 1e100, "solvent": "gone"}])
    features = Features(space, values)
    wet, wild = features(values)
    assert features.owner.tolist() == [0, 1, 2, 3, 4, 4, 5, 6]
    assert wet[[0, 3, 4, 5, 7]] == pytest.approx([0.5, 1, 1, 0, 0.4])
    assert np.isfinite(wild).all()


def test_descriptors_replace_one_column_for_each_category():
    space = space_of([listed("s", "uvw", descriptors={"u": [10, 1], "v": [20, 1], "w": [50, 1]})])
    values = space.values([{"s": name} for name in "uvw"])
    assert Features(space, values)(values).tolist() == [[0], [0.25], [1]]


def test_of_many_categories_only_those_in_use_get_a_column():
    space = space_of([listed("s", [f"c{n}" for n in range(8000)])])
    values = space.values([{"s": name} for name in ("c0", "c7", "c7999", "c5")])
    assert Features(space, values[:3])(values).tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize(
    ("change", "breaches"),
    [
        ({"dose": 1 + 5e-7, "pH": 7.333, "nozzle": float(np.float32(0.2))}, []),
        ({"dose": 0.00999, "nozzle": 0.201}, []),
        ({"dose": 1.01, "acac": 0.05}, []),
        ({"dose": 1.15}, ["dose is not within 0.01 to 1"]),
        ({"dose": 0.0095}, ["dose is not within 0.01 to 1"]),
        ({"acac": 2}, ["acac is not within 5 to 100"]),
        ({"nozzle": 0.5}, ["nozzle is not one of its values"]),
        ({"solvent": "gone"}, ["solvent is not one of its values"]),
        ({"pH": None}, ["pH has no value"]),
        ({"acac": 93}, []),
        ({"acac": 96}, ["breaks acac + pH <= 100"]),
        ({"acac": 100, "solvent": "ethanol"}, []),
        ({"humidity": 10}, ["breaks humidity >= 20 * dose + 10"]),
        ({"humidity": None}, []),
    ],
)
def test_reported_rows_are_judged_with_a_tolerance(change, breaches):
    space = space_of(MIXED, ["acac + pH <= 100", "humidity >= 20 * dose + 10"])
    values = space.values([WET | change])
    assert space.breaches(values) == [breaches]
    assert space.contains(values).tolist() == [not breaches]


def test_only_the_target_context_is_on_target():
    space = space_of([number("a"), listed("lot", ["old", "new"], context=True, target="new")])
    assert space.on_target(space.values([{"lot": "new"}, {"lot": "old"}, {}])).tolist() == [True, False, False]


FRACTIONS = [number(name) for name in "abcdehijklmn"]
STEPS = [number(name, 0, 1000, step=2) for name in "abcde"]


@pytest.mark.parametrize(
    ("parameters", "constraints"),
    [
        (FRACTIONS, ["a + b + c == 1", "a + b >= 1.001"]),
        (FRACTIONS, ["a + b + c == 2.5", "nonzero(a, b, c) <= 2"]),
        (FRACTIONS, ["a ** 2 + b ** 2 >= 2.1"]),
        (FRACTIONS, ["batch_total(a + 2) <= 1"]),
        (STEPS, ["a + b + c + d + e == 1001"]),
        ([number("a", 5, 9, allow_zero=True)], ["a >= 1", "a <= 4"]),
        ([listed("k", "uv"), number("a", when={"k": ["u"]}), number("b", when={"k": ["v"]})], ["a + b >= 1.5"]),
    ],
)
def test_contradictions_are_refused(parameters, constraints):
    with pytest.raises(Invalid, match="constraints: no point"):
        space_of(parameters, constraints).check()


@pytest.mark.parametrize(
    ("parameters", "constraints", "meets"),
    [
        (FRACTIONS, ["a + b + c >= 3"], lambda r: r["a"] == r["b"] == r["c"] == 1),
        (FRACTIONS, ["a + b >= 1", "a + b <= 1.000000001"], lambda r: 1 <= r["a"] + r["b"] <= 1.000000001),
        (FRACTIONS, ["a + b >= 1", "a + b <= 1"], lambda r: r["a"] + r["b"] == 1),
        (FRACTIONS, ["(a - .3)**2 + (b - .6)**2 <= 1e-10"], lambda r: np.hypot(r["a"] - 0.3, r["b"] - 0.6) <= 1e-5),
        (STEPS, ["1009 * a + 997 * b == 30054"], lambda r: (r["a"], r["b"]) == (12, 18)),
        ([number("a", 0.1, 1, step=0.1), number("b", 0.2, 1, step=0.1)], ["a + b <= 0.3"], lambda r: r["b"] == 0.2),
    ],
)
def test_a_tiny_region_is_accepted_and_found(parameters, constraints, meets):
    space = space_of(parameters, constraints)
    space.check()
    [recipe] = space.recipes(batch_of(space).sample(1, np.random.default_rng(1)))
    assert meets(recipe)


def test_a_formula_that_is_never_finite_is_refused():
    with pytest.raises(Invalid, match="formula"):
        space_of([number("a")], objectives=[{"name": "f", "goal": "min", "formula": "log(a - 2)"}]).check()

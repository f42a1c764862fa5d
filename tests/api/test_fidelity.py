"""Fidelity, costs, and the front by the model."""

import csv
from functools import partial

import numpy as np
import pytest
from typer.testing import CliRunner

from paretolab_cli.lab import app
from tests.lab import PLANE, Lab, answer, plane, recipes, refusal, row

EPOCHS = {"name": "epochs", "type": "integer", "min": 1, "max": 100, "fidelity": True, "target": 100}
STAGED = {"parameters": [*PLANE["parameters"], EPOCHS], "cost": "epochs"}


@pytest.fixture
def new_lab(server):
    return partial(Lab, server.http)


def trained(parameters):
    """A short run is worse, by the same amount for every recipe."""
    return {name: value + 1 - parameters["epochs"] / 100 for name, value in plane(parameters).items()}


def epochs(experiments):
    return np.array([one["parameters"]["epochs"] for one in experiments])


def staged(x, epochs, f, g):
    return {"parameters": {"x": x, "y": 0, "epochs": epochs}, "outcomes": {"f": f, "g": g}}


@pytest.mark.parametrize(
    ("fidelity", "spec", "field"),
    [
        ({"target": None}, {}, "parameters[2]"),
        ({"target": 101}, {}, "parameters[2]"),
        ({"context": True}, {}, "parameters[2]"),
        ({"step": 10}, {}, "parameters[2].target"),
        ({}, {"constraints": ["epochs <= 50"]}, "parameters[2].target"),
        ({}, {"parameters": [*STAGED["parameters"], EPOCHS | {"name": "data"}]}, "parameters[3].fidelity"),
        ({}, {"parameters": [EPOCHS]}, "parameters"),
        ({}, {"cost": None}, "cost"),
        ({}, {"cost": "epochs * z"}, "cost"),
        ({}, {"cost": "epochs - 50"}, "cost"),
        ({}, {"cost": "status"}, "cost"),
        ({}, {"cost": "t" * 300}, "cost"),
        ({}, {"cost_budget": 0}, "cost_budget"),
    ],
)
def test_a_fidelity_or_cost_that_cannot_work_is_refused_by_field(server, fidelity, spec, field):
    body = PLANE | STAGED | {"parameters": [*PLANE["parameters"], EPOCHS | fidelity]} | spec
    assert refusal(server.http.post("/campaigns", json=body))["field"] == field


def test_cheap_runs_set_neither_the_front_nor_its_reference(new_lab):
    lab = new_lab(**STAGED)
    lab.report(staged(0.1, 100, 1, 4), staged(0.2, 100, 3, 2), staged(0.3, 5, 0, 0), staged(0.4, 5, 90, 90))
    front = lab.get("/front")
    assert lab.front() == [1, 2] and front["reference"] == pytest.approx({"f": 3.2, "g": 4.2})
    assert front["hypervolume"] == pytest.approx(2.2 * 0.2 + 0.2 * 2)
    assert "`target`" in lab.experiments()[2]["flags"][0]


@pytest.mark.parametrize("strategy", ["sobol", "unsga3", "qnehvi-botorch"])
def test_strategies_that_cannot_learn_from_cheap_runs_stay_at_the_target(new_lab, strategy):
    lab = new_lab(**STAGED, strategy=strategy, initial=4)
    lab.run(lab.suggest(4), trained)
    assert lab.suggest(1)[0]["strategy"] == strategy
    assert set(epochs(lab.experiments())) == {100}
    assert set(epochs(lab.suggest(1, bounds={"epochs": [1, 30]}))) == {30}


def test_the_default_starts_cheaply_and_builds_its_front_within_the_cost_budget(new_lab):
    objectives = [{"name": name, "goal": "min", "threshold": 1.1} for name in "fg"]
    lab = new_lab(**STAGED, objectives=objectives, strategy="qnehvi", cost_budget=1500)
    lab.run(start := lab.suggest(8), trained)
    assert epochs(start).mean() < 40 and 100 in epochs(start)
    while (reply := lab.post("/suggest", {"count": 4, "wait": 100})).status_code == 200:
        lab.run(reply.json()["experiments"], trained)
    assert refusal(reply, 409)["code"] == lab.get("/advice")["code"] == "budget_spent"
    assert 1400 < lab.get()["cost_spent"] == epochs(lab.experiments()).sum() <= 1500
    front = lab.get("/front")
    # The whole front is f + g = 1, with 1.21 - 0.5 above it. Eight even points on it would give 0.64.
    assert set(epochs(front["experiments"])) == {100} and front["hypervolume"] > 0.62


def test_pending_experiments_count_at_their_formula_and_a_batch_is_trimmed(new_lab):
    lab = new_lab(cost="0.1", cost_budget=0.3)
    lab.suggest(2)
    trimmed = answer(lab.post("/suggest", {"count": 5}))
    assert len(trimmed["experiments"]) == 1 and "cost budget" in trimmed["notices"][0]
    assert refusal(lab.post("/suggest"), 409)["code"] == "budget_spent"
    lab.report({"experiment": 1, "status": "cancelled"})
    assert lab.get()["cost_spent"] == pytest.approx(0.2) and len(lab.suggest(5)) == 1
    answer(lab.patch(cost_budget=0.5))
    assert len(lab.suggest(5)) == 2


def test_a_cost_may_be_measured_for_itself_and_pending_experiments_count_at_what_is_expected(new_lab):
    lab = new_lab(cost="`run time`", cost_budget=200)
    first = answer(lab.post("/suggest", {"count": 12}))
    assert "No cost has been measured" in first["notices"][0]
    lab.run(first["experiments"])
    assert set(lab.statuses()) == {"partial"}
    lab.run(first["experiments"], lambda one: {"run time": 4 * 4 ** one["x"]})
    lab.suggest(40)
    true = sum(4 * 4 ** one["x"] for one in recipes(lab.experiments()))
    assert 190 < lab.get()["cost_spent"] <= 200 and true == pytest.approx(200, rel=0.05)


def test_a_pool_gives_its_cheap_rows_at_the_start(new_lab):
    lab = new_lab(**STAGED, strategy="qnehvi")
    rows = [{"x": x / 20, "y": 0.5, "epochs": level} for x in range(20) for level in (10, 100)]
    answer(lab.post("/pool", {"results": [{"parameters": one} for one in rows]}))
    start = lab.suggest(8)
    assert all(one in rows for one in recipes(start)) and sorted(epochs(start)) == [10] * 7 + [100]


def test_the_emulator_frees_the_fidelity_only_when_asked(server):
    for fidelity in (False, True):
        body = answer(server.http.get("/instruments/crabnet/campaign", params={"fidelity": fidelity}))
        lab = Lab(server.http, **body, strategy="qnehvi")
        shares = [one["train_frac"] for one in recipes(lab.suggest(8))]
        assert max(shares) == 1 and (np.median(shares) < 0.35) == fidelity


def test_a_lucky_reading_does_not_pass_for_the_best_recipe(server, new_lab):
    lab = new_lab(objectives=[{"name": "f", "goal": "min"}], outcome_constraints=[{"name": "g", "max": 0.5}])
    rng = np.random.default_rng(0)
    # Truly f = x and g = y, read with an SD of 0.1.
    lab.report(*(row(x, y, *rng.normal([x, y], 0.1)) for x, y in rng.uniform([0.3, 0], 1, (60, 2))))
    [(best, _), (lucky, _), (outside, _)] = lab.report(
        row(0.1, 0.2, 0.15, 0.2), row(0.28, 0.3, 0.0, 0.3), row(0.0, 0.75, 0.02, 0.48)
    )
    assert lab.front() == [lucky]
    answer(lab.patch(f"/experiments/{lucky}", status="excluded"))
    assert lab.front() == [outside]
    answer(lab.patch(f"/experiments/{lucky}", status="completed"))

    [winner] = lab.get("/front", by="model", wait=100)["experiments"]
    assert winner["id"] == best and winner["outcomes"]["f"] == 0.15
    assert winner["predicted"]["f"]["mean"] == pytest.approx(0.1, abs=0.07)
    sheet = server.http.get(f"{lab.path}/front", params={"by": "model", "format": "csv"}).content.decode("utf-8-sig")
    assert [one["experiment"] for one in csv.DictReader(sheet.splitlines())] == [str(best)]
    printed = CliRunner().invoke(app, ["front", lab.id, "--by", "model", "--url", server.url]).output
    assert f"{winner['predicted']['f']['mean']:.6g}" in printed


def test_there_is_no_front_by_the_model_before_a_result(server, new_lab):
    assert refusal(server.http.get(f"{new_lab().path}/front", params={"by": "model"}), 409)["code"] == "no_results"

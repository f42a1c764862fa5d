import pytest

from tests.lab import answer, recipes, row


@pytest.mark.parametrize("sign", [1, -1])
def test_the_hypervolume_of_a_worked_example_is_12_whichever_way_an_axis_points(new_lab, sign):
    second = {"name": "g", "goal": "min" if sign == 1 else "max", "threshold": 6 * sign}
    lab = new_lab(objectives=[{"name": "f", "goal": "min", "threshold": 5}, second])
    lab.report(row(0.1, 0, 3, 2 * sign), row(0.2, 0, 1, 4 * sign), row(0.3, 0, 4, 5 * sign), row(0.4, 0, 0, 7 * sign))
    front = lab.get("/front")
    assert (front["hypervolume"], front["approximate"], front["reference"]) == (12, False, {"f": 5, "g": 6 * sign})
    assert lab.front() == [2, 1]


@pytest.mark.parametrize("scale", [1, 1e12, 1e-12])
def test_an_inferred_reference_is_the_worst_value_plus_a_tenth_of_the_range_at_any_scale(lab, scale):
    lab.report(row(0.1, 0, scale, 4 * scale), row(0.2, 0, 3 * scale, 2 * scale))
    front = lab.get("/front")
    assert front["reference"] == pytest.approx({"f": 3.2 * scale, "g": 4.2 * scale}, rel=1e-12, abs=0)
    assert front["hypervolume"] / scale**2 == pytest.approx(2.2 * 0.2 + 0.2 * 2)
    assert lab.front() == [1, 2]


@pytest.mark.parametrize("results", [0, 1, 8])
def test_no_result_one_result_and_all_zeros_give_finite_fronts_and_distinct_points(new_lab, results):
    lab = new_lab(strategy="qnehvi", initial=1)
    lab.report(*(row(n / 10, n / 20, 0, 0) for n in range(results)))
    front = lab.get("/front")
    assert (len(front["experiments"]), front["hypervolume"] > 0) == (results, results > 0)
    assert len({tuple(recipe.values()) for recipe in recipes(lab.suggest(4))}) == 4


def test_with_nothing_feasible_the_front_is_empty_and_the_model_seeks_feasibility(new_lab):
    lab = new_lab(strategy="qnehvi", outcome_constraints=[{"name": "purity", "min": 99}])
    points = [(n / 12, (n * 7 % 10) / 10) for n in range(10)]
    lab.report(*(row(x, y) | {"outcomes": {"f": x, "g": y, "purity": 60 + 39.5 * x}} for x, y in points))
    front = lab.get("/front")
    assert (front["experiments"], front["hypervolume"]) == ([], 0)
    assert lab.experiments()[0]["flags"] == ["purity is outside its limits"]
    assert lab.suggest()[0]["parameters"]["x"] > 0.85


def test_rows_outside_the_bounds_are_kept_and_flagged_but_stay_off_the_front(new_lab):
    lab = new_lab(parameters=[{"name": "t", "min": 40, "max": 60}], strategy="qnehvi")
    rows = [{"parameters": {"t": t}, "outcomes": {"f": -t, "g": -t}} for t in range(20, 91, 10)]
    assert "5 of the rows break a bound" in answer(lab.send(*rows))["notices"][0]
    assert lab.front() == [5]
    assert lab.experiments()[7]["flags"] == ["t is not within 40 to 60"]
    assert all(40 <= one["parameters"]["t"] <= 60 and one["strategy"] == "qnehvi" for one in lab.suggest(3))


def test_formulas_parameters_and_targets_are_objectives(new_lab):
    objectives = [
        {"name": "x", "goal": "min", "threshold": 1},
        {"name": "heat", "goal": "min", "formula": "10 * y", "threshold": 10},
        {"name": "peak", "goal": "target", "target": 520, "threshold": 10},
    ]
    lab = new_lab(objectives=objectives)
    lab.report(*(row(0.5, 0.2) | {"outcomes": {"peak": peak}} for peak in (514, 523, 540)))
    front = lab.get("/front")
    assert [one["outcomes"] for one in front["experiments"]] == [{"peak": 523, "x": 0.5, "heat": 2}]
    assert front["hypervolume"] == pytest.approx(0.5 * 8 * 7)


def test_eight_objectives_get_a_batch_and_a_hypervolume_that_says_whether_it_is_exact(new_lab):
    lab = new_lab(objectives=[{"name": f"f{n}", "goal": "min"} for n in range(8)], strategy="qnehvi")

    def measure(point):
        return {f"f{n}": (point["x"] - n % 3 / 2) ** 2 + (point["y"] - n // 3 / 2) ** 2 for n in range(8)}

    lab.run(lab.suggest(40), measure)
    assert [one["strategy"] for one in lab.suggest(4)] == ["qnehvi"] * 4
    assert not lab.get("/front")["approximate"]
    lab.report(*(row(n / 80, 0.4) | {"outcomes": measure({"x": n / 80, "y": 0.4})} for n in range(80)))
    assert lab.get("/front")["approximate"]


def test_advice_follows_the_front(lab):
    assert lab.get("/advice")["code"] == "starting"
    lab.report(*(row(n / 100, 0, 30 - n, 30 - n) for n in range(30)))
    assert (lab.get("/advice")["code"], lab.get("/advice")["stop"]) == ("improving", False)
    lab.report(*(row(n / 100, 1, 5, 5) for n in range(25)))
    assert (lab.get("/advice")["code"], lab.get("/advice")["stop"]) == ("converged", True)
    answer(lab.patch(budget=55))
    assert lab.get("/advice")["code"] == "budget_spent"

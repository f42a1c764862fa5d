"""A reading is filed under the recipe that gave it, once, and in the unit that it was measured in."""

import csv
import io

import pytest

from tests.lab import Lab, answer, refusal

TEMP, TIME = {"name": "temp", "min": 40, "max": 140}, {"name": "time", "min": 1, "max": 60, "unit": "min"}
CONV = {"name": "conv", "goal": "max", "unit": "%"}
SHEET = ["temp,time,conv", "60,10,22", "90,20,5.6", "120,30,71"]


@pytest.fixture
def new_lab(server):
    return lambda **spec: Lab(server.http, **{"parameters": [TEMP, TIME], "objectives": [CONV]} | spec)


def run(temp, time, conv=None, **rest):
    return {"parameters": {"temp": temp, "time": time}, "outcomes": {"conv": conv}, **rest}


def upload(lab, *lines, path="/results", **query):
    return lab.http.post(lab.path + path, content="\n".join(lines), headers={"Content-Type": "text/csv"}, params=query)


def actions(reply):
    return [one["action"] for one in answer(reply)["results"]]


def wells(lab, *recipes):
    for temp, time in recipes:
        lab.suggest(fixed={"temp": temp, "time": time})


def test_a_sheet_with_the_labs_own_numbers_closes_nothing_and_its_fix_works(lab):
    before, sheet = lab.suggest(2), ["Experiment,temp,time,conv", "1,55,12,18", "2,130,45,64"]
    problem = refusal(upload(lab, *sheet), 409)
    assert [(fault["row"], fault["code"]) for fault in problem["errors"]] == [(2, "other_recipe"), (3, "other_recipe")]
    assert actions(upload(lab, *sheet, columns='{"Experiment": "metadata"}')) == ["created"] * 2
    assert lab.experiments()[:2] == before


def test_a_worklist_with_swapped_numbers_is_refused_and_one_in_good_order_is_taken(lab):
    lab.suggest(2)
    worklist = lab.http.get(f"{lab.path}/suggestions/1", params={"format": "csv"}).content.decode("utf-8-sig")
    header, first, second = csv.reader(io.StringIO(worklist))
    column = next(place for place, name in enumerate(header) if name.startswith("conv"))
    first[column], second[column] = "15", "75"
    swapped = [second[0], *first[1:]], [first[0], *second[1:]]
    assert refusal(upload(lab, *map(",".join, (header, *swapped))), 409)["code"] == "other_recipe"
    assert actions(upload(lab, *map(",".join, (header, first, second)))) == ["closed"] * 2


@pytest.mark.parametrize("second", [(102.03, 31.02), (102, 31), (100.2, 30)])
def test_two_close_wells_are_told_apart_but_a_miss_towards_the_other_is_taken(lab, second):
    wells(lab, (100, 30), (round(second[0], 1), round(second[1])))
    problem = refusal(lab.send(run(*second, 5, experiment=1)), 409)
    assert (problem["code"], problem["allowed"]) == ("other_recipe", 2)
    assert lab.report(run(101.5, 30.4, 5, experiment=1)) == [(1, "closed")]


@pytest.mark.parametrize(
    ("parameter", "asked", "taken", "refused"),
    [
        (TEMP, 100, 108, 112),
        (TEMP, 140, 161, 1400),
        (TEMP | {"tolerance": 20}, 100, 118, 125),
        ({"min": 0.001, "max": 10, "log": True}, 0.01, 0.012, 0.1),
        ({"min": 1, "max": 100, "log": True, "allow_zero": True}, 0, 0.01, 2),
        ({"type": "integer", "min": 1, "max": 8}, 3, 3, 4),
        ({"type": "discrete", "values": [10, 20, 50]}, 20, 20.4, 10),
        ({"type": "categorical", "values": ["u", "v"]}, "u", "u", "v"),
    ],
)
def test_what_the_rig_reached_is_a_small_deviation(new_lab, parameter, asked, taken, refused):
    lab = new_lab(parameters=[parameter | {"name": "temp"}, TIME])
    wells(lab, (asked, 30))
    assert refusal(lab.send(run(refused, 30, 5, experiment=1)), 409)["field"] == "parameters.temp"
    assert refusal(lab.post("/flat", {"experiment": 1, "temp": refused, "conv": 5}), 409)["code"] == "other_recipe"
    assert lab.report(run(taken, 30, 5, experiment=1)) == [(1, "closed")]
    assert lab.experiments()[0]["parameters"]["temp"] == taken


def test_a_rig_that_really_ran_another_recipe_says_so_by_a_correction(lab):
    wells(lab, (100, 30))
    answer(lab.patch("/experiments/1", parameters={"temp": 50}))
    assert lab.report(run(50, 30, 5, experiment=1)) == [(1, "closed")]


def test_a_candidates_id_does_not_take_another_recipe(lab):
    answer(lab.post("/pool", {"results": [run(60, 10, external_id="A"), run(120, 50, external_id="B")]}))
    for _ in ("listed", "suggested"):
        assert refusal(lab.send(run(120, 50, 5, external_id="A")), 409)["code"] == "other_recipe"
        lab.suggest(2, key="both")
    assert refusal(upload(lab, "experiment,temp,time,conv", "1,90,30,5", path="/pool"), 409)["code"] == "other_recipe"
    assert actions(lab.send(run(60.5, 10, 5, external_id="A"))) == ["closed"]


@pytest.mark.parametrize(
    ("place", "line", "field"),
    [
        (2, "90,20,56", "outcomes.conv"),
        (1, "65,10,22", "parameters.temp"),
        (3, "120,3,71", "parameters.time"),
        (3, "120,30,", "outcomes.conv"),
    ],
)
@pytest.mark.parametrize("grown", [False, True])
def test_a_sheet_that_is_sent_again_with_one_changed_value_points_to_its_row(lab, place, line, field, grown):
    for end in (2, 3, 4) if grown else (4,):
        answer(upload(lab, *SHEET[:end]))
    [fault] = refusal(upload(lab, *SHEET[:place], line, *SHEET[place + 1 :], "45,45,45"), 409)["errors"]
    assert (fault["row"], fault["field"], f"experiment {place}," in fault["detail"]) == (place + 1, field, True)
    assert len(lab.experiments()) == 3


def test_an_edited_sheet_is_known_in_any_order_and_is_taken_after_the_correction(lab):
    answer(upload(lab, *SHEET))
    edited = [SHEET[0], "90,20,56", SHEET[3], SHEET[1]]
    assert refusal(upload(lab, *edited), 409)["allowed"] == 5.6
    answer(lab.patch("/experiments/2", outcomes={"conv": 56}))
    assert actions(upload(lab, *edited)) == ["unchanged"] * 3


def test_replicates_and_a_sheet_that_has_grown_are_taken(lab):
    answer(upload(lab, *SHEET))
    assert actions(upload(lab, *SHEET, "90,20,5.9", "91,20,5.6")) == ["unchanged"] * 3 + ["created"] * 2
    assert actions(upload(lab, SHEET[0], "60,10,23", "90,20,5.7", "120,30,70")) == ["created"] * 3
    assert actions(lab.send(run(90, 20, 5.5))) == ["created"]


def test_a_second_plate_is_taken_though_its_blank_reads_the_same(lab):
    plates = [[run(40, 1, 0), *(run(50 + 10 * n, 9, n + shift) for n in range(1, 6))] for shift in (0, 0.1)]
    lab.report(*plates[0])
    assert actions(lab.send(*plates[1]))[1:] == ["created"] * 5


def test_rows_that_differ_in_metadata_are_different_runs_and_each_is_stored_once(lab):
    first, second = (run(80, 15, 12, metadata={"rack": rack, "well": 1}) for rack in "AB")
    lab.report(first)
    assert "metadata" in answer(lab.send(second))["notices"][0]
    assert lab.report(second) + lab.report(first) == [(2, "unchanged"), (1, "unchanged")]
    assert actions(upload(lab, "temp,time,conv,rack,well", "80,15,12,B,1.0", "80,15,12,A,")) == ["unchanged"] * 2
    answer(lab.patch("/experiments/1", metadata={"rack": "C"}))
    assert lab.report(first, second) == [(1, "unchanged"), (2, "unchanged")]
    assert [one["metadata"]["rack"] for one in lab.experiments()] == ["C", "B"]


def test_plates_of_equal_blanks_are_told_apart_by_their_metadata_in_any_order(lab):
    first, second = ([run(80, 15, 0, metadata={"rack": rack, "well": n}) for n in range(96)] for rack in "AB")
    assert actions(lab.send(*first)) + actions(lab.send(*second)) == ["created"] * 192
    assert lab.report(*reversed(first + second)) == [(number, "unchanged") for number in range(192, 0, -1)]


@pytest.mark.parametrize("result", [{"status": "error"}, {"outcomes": {"conv": 12}}, {}])
def test_metadata_also_keep_failed_partial_and_planned_runs_apart(new_lab, result):
    lab = new_lab(objectives=[CONV, {"name": "waste", "goal": "min"}])
    first, second = (run(80, 15, metadata={"rack": rack}) | result for rack in "AB")
    assert lab.report(first) + lab.report(second) == [(1, "created"), (2, "created")]
    assert lab.report(second | {"status": None, "outcomes": {"conv": 12, "waste": 1}}) == [(2, "closed")]


def test_a_flat_call_with_experiment_0_loses_no_reading(lab):
    def notice(**body):
        return answer(lab.post("/flat", {"experiment": 0, **body}))["notice"]

    assert notice(temp=0, time=0, conv=0) == ""
    for body in ({"conv": 44}, {"temp": 95, "conv": 44}, {"temp": 95, "time": 8, "conv": 0}, {"cnov": 44}):
        assert "not stored" in notice(**body)
    assert lab.statuses() == ["pending"]
    for _ in range(2):
        assert "not stored" not in notice(temp=95, time=8, conv=44)
    [own] = lab.experiments(status="completed")
    assert (own["parameters"], own["outcomes"]) == ({"temp": 95, "time": 8}, {"conv": 44})


@pytest.mark.parametrize("unit", ["s", None])
@pytest.mark.parametrize(
    "store",
    [
        lambda lab: lab.report(run(80, 30, 1.5)),
        lambda lab: lab.suggest(),
        lambda lab: lab.post("/pool", {"results": [run(80, 30)]}),
    ],
    ids=["result", "pending", "pool"],
)
def test_a_parameters_unit_can_be_changed_only_while_nothing_is_stored(new_lab, store, unit):
    lab = new_lab(parameters=[TEMP, TIME | {"unit": "h"}])
    answer(lab.patch(parameters=[{"name": "time", "unit": "min"}]))
    store(lab)
    problem = refusal(lab.patch(parameters=[{"name": "time", "unit": unit}]), 409)
    assert (problem["code"], problem["field"], problem["allowed"]) == ("unit_in_use", "parameters[1].unit", "min")
    for spelling in ("°C", "degC"):
        answer(lab.patch(parameters=[{"name": "temp", "unit": spelling}]))


def test_an_outcomes_unit_stays_though_the_outcome_is_removed_and_added_again(new_lab):
    mass = {"name": "mass", "max": 5, "unit": "g"}
    lab = new_lab(outcome_constraints=[mass])
    batch = lab.suggest()
    assert "pending" in refusal(lab.patch(outcome_constraints=[mass | {"unit": "mg"}]), 409)["detail"]
    lab.run(batch, lambda _: {"conv": 50, "mass": 1.5})
    refusal(lab.patch(objectives=[{"name": "conv", "unit": "ppm"}]), 409)
    answer(lab.patch(outcome_constraints=[]))
    refusal(lab.patch(outcome_constraints=[mass | {"unit": "mg"}]), 409)
    refusal(lab.patch(objectives=[{"name": "mass", "goal": "max", "unit": "mg"}]), 409)
    answer(lab.patch(objectives=[{"name": "mass", "goal": "max", "unit": "g"}]))

import numpy as np
import pytest

from tests.lab import PLANE, answer, refusal, row


def test_a_result_closes_its_experiment_and_sending_it_again_changes_nothing(lab):
    batch = lab.suggest(2)
    assert lab.run(batch) == [(1, "closed"), (2, "closed")]
    revision = lab.get()["revision"]
    assert lab.run(batch) == [(1, "unchanged"), (2, "unchanged")]
    assert lab.get()["revision"] == revision
    assert lab.statuses() == ["completed", "completed"]


def test_another_value_for_a_measured_outcome_is_a_conflict(lab):
    lab.report(row(0.1, 0.2, 1, 2))
    problem = refusal(lab.send({"experiment": 1, "outcomes": {"f": 3}}), 409)
    assert (problem["field"], problem["given"], problem["allowed"]) == ("outcomes.f", 3, 1)
    assert lab.experiments()[0]["outcomes"] == {"f": 1, "g": 2}


def test_a_refusal_lists_every_bad_row_and_stores_none(lab):
    rows = [row(0.1, 0.1, 1, 1), row(0.2, 0.2, True, 1), {"experiment": 9}, {"parameters": {"x": 1}}, row(0, "a")]
    problem = refusal(lab.send(*rows))
    assert [(fault["row"], fault["field"]) for fault in problem["errors"]] == [
        (2, "outcomes.f"),
        (3, "experiment"),
        (4, "parameters.y"),
        (5, "parameters.y"),
    ]
    assert lab.experiments() == []
    receipt = answer(lab.send(*rows, on_error="skip"))
    assert ([one["row"] for one in receipt["results"]], len(receipt["skipped"])) == ([1], 4)
    assert len(lab.experiments()) == 1


def test_a_dry_run_tells_what_would_happen_and_stores_nothing(lab):
    lab.suggest()
    rows = [{"experiment": 1, "outcomes": {"f": 1, "g": 1}}, row(0.5, 0.5, 1, 2)]
    assert lab.report(*rows, dry_run=True, key="k") == [(1, "closed"), (2, "created")]
    assert lab.statuses() == ["pending"]
    assert lab.report(*rows, key="k") == [(1, "closed"), (2, "created")]
    assert lab.statuses() == ["completed", "completed"]


@pytest.mark.parametrize("missing", ["NaN", "null"])
def test_a_missing_outcome_keeps_the_other_and_erases_nothing(lab, missing):
    lab.suggest()
    for outcomes, status in ((f'"f": 1, "g": {missing}', "partial"), (f'"f": {missing}, "g": 2', "completed")):
        body = f'{{"results": [{{"experiment": 1, "outcomes": {{{outcomes}}}}}]}}'
        assert answer(lab.http.post(f"{lab.path}/results", content=body))["results"][0]["status"] == status
    assert lab.experiments()[0]["outcomes"] == {"f": 1, "g": 2}


def test_infinity_is_refused(lab):
    body = '{"results": [{"parameters": {"x": 0, "y": 0}, "outcomes": {"f": 1, "g": Infinity}}]}'
    assert refusal(lab.http.post(f"{lab.path}/results", content=body))["field"] == "outcomes.g"


def test_a_key_gives_the_first_receipt_again_and_refuses_other_content(lab):
    body = {"results": [row(0.1, 0.1, 1, 1)]}
    first = answer(lab.post("/results", body | {"key": "k"}))
    assert answer(lab.http.post(f"{lab.path}/results", json=body, headers={"Idempotency-Key": "k"})) == first
    other = {"results": [row(0.2, 0.2, 1, 1)], "key": "k"}
    assert refusal(lab.post("/results", other), 409)["code"] == "key_reused"
    assert answer(lab.post("/results", other | {"station": "b"}))["results"][0]["action"] == "created"


def test_a_point_echoed_as_it_was_or_in_32_bits_matches_its_experiment(new_lab):
    lab = new_lab(parameters=[{"name": "dose", "min": 0.003, "max": 0.7, "log": True}])
    doses = [one["parameters"]["dose"] for one in lab.suggest(8)]
    echoes = [*doses[:4], *np.float32(doses[4:]).tolist()]
    rows = [{"parameters": {"dose": dose}, "outcomes": {"f": 1, "g": 1}} for dose in reversed(echoes)]
    assert lab.report(*rows) == [(number, "closed") for number in range(8, 0, -1)]
    assert [one["parameters"]["dose"] for one in lab.experiments()] == doses


def test_a_row_within_the_tolerance_closes_the_experiment_with_what_was_reached(new_lab):
    lab = new_lab(parameters=[{"name": "t", "min": 100, "max": 200, "tolerance": 0.5}])
    asked = lab.suggest()[0]["parameters"]["t"]
    far, near = ({"parameters": {"t": asked + offset}, "outcomes": {"f": 1, "g": 1}} for offset in (0.7, 0.3))
    assert lab.report(far, near) == [(2, "created"), (1, "closed")]
    experiment = lab.experiments()[0]
    assert (experiment["parameters"], experiment["suggested"]) == ({"t": asked + 0.3}, {"t": asked})


def test_a_history_with_the_suggested_values_neither_doubles_nor_undoes_what_was_reached(lab):
    asked = lab.suggest()[0]["parameters"]
    reached = asked["x"] + 0.0123
    lab.report({"experiment": 1, "parameters": {"x": reached}, "outcomes": {"f": 1, "g": 2}})
    assert lab.report(row(asked["x"], asked["y"], 1, 2)) == [(1, "unchanged")]
    assert lab.experiments()[0]["parameters"] == {"x": reached, "y": asked["y"]}


def test_equal_rows_of_one_sheet_are_replicates_but_the_same_sheet_again_is_a_replay(lab):
    rows = [row(0.5, 0.5, 1, 2), row(0.5, 0.5, 1, 2), row(0.5, 0.5, 1.1, 2)]
    assert lab.report(*rows) == [(1, "created"), (2, "created"), (3, "created")]
    assert lab.report(*rows, rows[0]) == [(1, "unchanged"), (2, "unchanged"), (3, "unchanged"), (4, "created")]


def test_a_resent_history_doubles_nothing_and_leaves_a_correction_standing(lab):
    history = [row(0.1, 0.1, 870, 1), row(0.2, 0.2, 5, 5), row(0.9, 0.9, status="infeasible")]
    lab.report(*history)
    answer(lab.patch("/experiments/1", outcomes={"f": 87.0}))
    assert [action for _, action in lab.report(*history, row(0.3, 0.3, 1, 9))] == [*["unchanged"] * 3, "created"]
    assert lab.report(row(0.1, 0.1, 87, 1)) == [(1, "unchanged")]
    assert lab.report({"experiment": 1, "outcomes": {"f": 870, "g": 1}}) == [(1, "unchanged")]
    assert [one["outcomes"].get("f") for one in lab.experiments()] == [87, 5, None, 1]


def test_a_blank_cell_that_is_filled_later_completes_its_experiment(lab):
    assert lab.report(row(0.1, 0.1), row(0.2, 0.2, 1)) == [(1, "created"), (2, "created")]
    assert lab.statuses() == ["pending", "partial"]
    assert lab.report(row(0.1, 0.1, 3, 4), row(0.2, 0.2, 1, 2)) == [(1, "closed"), (2, "closed")]


def test_the_labs_own_id_comes_first_and_keeps_equal_rows_apart(lab):
    assert lab.report(row(0.5, 0.5, 1, external_id="A1")) == [(1, "created")]
    assert lab.report(row(0.5, 0.5, 1, external_id="A2")) == [(2, "created")]
    assert lab.report({"external_id": "A2", "outcomes": {"g": 3}}) == [(2, "closed")]
    assert refusal(lab.send({"experiment": 1, "external_id": "A2"}), 409)["field"] == "external_id"


@pytest.mark.parametrize("status", ["error", "cancelled", "expired"])
def test_a_measurement_replaces_a_non_result_and_never_the_other_way(lab, status):
    first, second = lab.suggest(2)
    lab.report({"experiment": 1, "status": status}, {"experiment": 2, "status": status})
    assert lab.statuses() == [status, status]
    assert lab.run([first]) == [(1, "closed")]
    assert lab.report(row(**second["parameters"], f=1, g=1)) == [(2, "closed")]
    assert lab.report({"experiment": 1, "status": status}) == [(1, "unchanged")]
    assert lab.statuses() == ["completed", "completed"]


def failed_once_and_suggested_again(new_lab):
    lab = new_lab(parameters=[{"name": "s", "type": "categorical", "values": ["u", "v"]}])
    first, second = ({"parameters": one["parameters"]} for one in lab.suggest(2))
    history = [first | {"status": "error"}, second | {"outcomes": {"f": 1, "g": 1}}]
    lab.report(*history)
    assert lab.suggest()[0]["parameters"] == first["parameters"]
    return lab, history


def test_a_recipe_that_was_suggested_again_can_fail_again_with_no_id(new_lab):
    lab, (error, _) = failed_once_and_suggested_again(new_lab)
    assert lab.report(error) == [(3, "closed")]
    assert lab.report(error) == [(1, "unchanged")]
    assert lab.statuses() == ["error", "completed", "error"]


def test_an_old_error_in_a_resent_history_does_not_close_the_second_try(new_lab):
    lab, history = failed_once_and_suggested_again(new_lab)
    assert lab.report(*history) == [(1, "unchanged"), (2, "unchanged")]
    measured = {"parameters": history[0]["parameters"], "outcomes": {"f": 2, "g": 0}}
    assert lab.report(history[0], measured) == [(1, "unchanged"), (3, "closed")]


@pytest.mark.parametrize(
    "other",
    [
        row(0.2, 0.1, 1, None),
        row(0.1, 0.2, None, 1),
        row(0.1, 0.2, 1, None, sd={"f": 1}),
        row(0.1, 0.2, 1, None, metadata={"well": 1}),
        row(0.1, 0.2, 1, None, external_id="A"),
        row(0.1, 0.2, 1, None, status="error"),
    ],
)
def test_the_content_of_a_keyed_report_is_every_value_but_not_how_it_is_written(lab, other):
    first = answer(lab.send(row(0.1, 0.2, 1, None), key="k"))
    rewritten = {"outcomes": {"g": None, "f": 1.0}, "parameters": {"y": 0.2, "x": 0.1}, "sd": {}}
    assert answer(lab.send(rewritten, key="k")) == first
    assert refusal(lab.send(other, key="k"), 409)["code"] == "key_reused"


def test_what_a_failed_instrument_read_is_replaced_and_stays_off_the_front(lab):
    lab.suggest()
    lab.report({"experiment": 1, "status": "error", "outcomes": {"f": -99, "g": -99}})
    assert lab.front() == []
    lab.report({"experiment": 1, "outcomes": {"f": 1}})
    assert lab.experiments()[0]["outcomes"] == {"f": 1}


def test_infeasible_and_a_measurement_contradict_each_other(lab):
    lab.report(row(0.1, 0.1, 1, 1), row(0.2, 0.2, status="infeasible"))
    problem = refusal(lab.send({"experiment": 1, "status": "infeasible"}, {"experiment": 2, "outcomes": {"f": 1}}), 409)
    assert [fault["field"] for fault in problem["errors"]] == ["status", "status"]


def test_an_overload_is_stored_but_held_back_until_it_is_confirmed(new_lab):
    lab = new_lab(objectives=[{"name": "f", "goal": "max"}, {"name": "g", "goal": "min"}])
    lab.report(*(row(n / 10, 0, 20 * n, n) for n in range(1, 5)))
    before = lab.get("/front")
    for x in (0.8, 0.9):
        assert "held back" in answer(lab.send(row(x, 0, 9.9e37, 2)))["notices"][0]
    assert lab.get("/front") == before
    assert lab.experiments()[4]["outcomes"]["f"] == 9.9e37
    assert answer(lab.patch("/experiments/5", confirm=True))["feasible"]
    assert 5 in lab.front()


def test_an_overload_that_comes_first_is_held_back_once_three_readings_speak_against_it(lab):
    lab.report(row(0, 0, -9.9e37, 1))
    for n in (1, 2, 3):
        assert lab.experiments()[0]["feasible"]
        lab.report(row(n / 10, 0, n, n))
    assert not lab.experiments()[0]["feasible"]


def test_a_lesser_surprise_is_used(new_lab):
    lab = new_lab(objectives=[{"name": "f", "goal": "max"}])
    lab.report(*(row(n / 10, 0) | {"outcomes": {"f": 0.2}} for n in range(7)))
    assert answer(lab.send(row(0.9, 0) | {"outcomes": {"f": 82.6}}))["notices"] == []
    assert lab.front() == [8]


def test_a_reading_outside_its_valid_range_is_held_until_the_range_is_widened(new_lab):
    lab = new_lab(objectives=[{"name": "f", "goal": "max", "valid": [0, 100]}, {"name": "g", "goal": "min"}])
    lab.report(row(0.1, 0, 50, 1), row(0.2, 0, 104, 1))
    assert lab.front() == [1]
    answer(lab.patch(objectives=[{"name": "f", "valid": [0, 110]}]))
    assert lab.front() == [2]


def test_a_correction_moves_the_front_and_the_history_shows_both_values(lab):
    lab.report(row(0.1, 0.1, 870, 5), row(0.2, 0.2, 100, 5))
    assert lab.front() == [2]
    detail = answer(lab.patch("/experiments/1", outcomes={"f": 87.0}, reason="typing slip"))
    steps = [(step["action"], step["outcomes"]["f"], step["reason"]) for step in detail["history"]]
    assert steps == [("reported", 870, None), ("corrected", 87, "typing slip")]
    assert lab.front() == [1]


def test_an_excluded_result_stays_out_when_it_is_sent_again_until_it_is_taken_back(lab):
    lab.report(row(0.1, 0.1, 1, 1))
    answer(lab.patch("/experiments/1", status="excluded"))
    assert lab.report(row(0.1, 0.1, 1, 1)) == [(1, "unchanged")]
    assert lab.front() == []
    answer(lab.patch("/experiments/1", status="completed"))
    assert lab.front() == [1]


def test_a_correction_can_withdraw_a_reading_but_not_the_last(lab):
    lab.report(row(0.1, 0.1, 1, 1))
    assert answer(lab.patch("/experiments/1", outcomes={"f": None}))["status"] == "partial"
    assert refusal(lab.patch("/experiments/1", outcomes={"g": None}))["field"] == "outcomes"


def test_experiments_are_paged_and_filtered(lab):
    lab.report(*(row(n / 4500, 0, n, None if n % 2 else 1) for n in range(4500)))
    assert [one["id"] for one in lab.experiments()] == list(range(1, 4501))
    page = lab.get("/experiments", after=10, limit=3, status="partial")
    assert ([one["id"] for one in page["experiments"]], page["next"]) == ([12, 14, 16], 16)
    assert lab.get("/experiments", after=2500, limit=2000)["next"] is None


@pytest.mark.parametrize("identity", [{}, {"experiment": 1}])
def test_a_row_that_is_filled_in_further_keeps_the_correction_of_its_first_reading(lab, identity):
    lab.report(row(0.5, 0.5, 870))
    answer(lab.patch("/experiments/1", outcomes={"f": 87}, parameters={"y": 0.6}))
    for action in ("closed", "unchanged"):
        assert lab.report(row(0.5, 0.5, 870, 2) | identity) == [(1, action)]
    [experiment] = lab.experiments()
    assert (experiment["outcomes"], experiment["parameters"]["y"]) == ({"f": 87, "g": 2}, 0.6)


def test_an_excluded_row_that_is_filled_in_further_stays_excluded(lab):
    lab.report(row(0.5, 0.5, 1))
    answer(lab.patch("/experiments/1", status="excluded"))
    lab.report(row(0.5, 0.5, 1, 2))
    assert lab.statuses() == ["excluded"]


@pytest.mark.parametrize(
    "edit", [{"parameters": [{"name": "y", "when": {"s": "v"}}]}, {"objectives": [{"name": "g", "formula": "x"}]}]
)
def test_a_replay_is_still_known_after_an_edit(new_lab, edit):
    lab = new_lab(parameters=[*PLANE["parameters"], {"name": "s", "type": "categorical", "values": ["u", "v"]}])
    result = {"parameters": {"x": 0.1, "y": 0.2, "s": "u"}, "outcomes": {"f": 870, "g": 1}}
    lab.report(result)
    answer(lab.patch("/experiments/1", outcomes={"f": 87}))
    answer(lab.patch(**edit))
    assert lab.report(result) == [(1, "unchanged")]


def test_a_sheet_of_replicates_that_is_filled_in_over_time_doubles_nothing(lab):
    for cells in ([(), (), ()], [(1,), (), ()], [(1, 10), (2,), ()], [(1, 10), (2, 20), (3, 30)], [(), (), ()]):
        lab.report(*(row(0.5, 0.5, *readings) for readings in cells))
    assert [tuple(one["outcomes"].values()) for one in lab.experiments()] == [(1, 10), (2, 20), (3, 30)]


def test_an_old_blank_row_and_rounded_parameters_are_replays(lab):
    batch = lab.suggest(40)
    blanks = [{"parameters": one["parameters"]} for one in batch]
    lab.report(*blanks)
    lab.run(batch)
    rounded = [
        {"parameters": {n: float(f"{v:.7g}") for n, v in one["parameters"].items()}, "outcomes": one["outcomes"]}
        for one in lab.experiments()
    ]
    assert {action for _, action in lab.report(*blanks) + lab.report(*rounded)} == {"unchanged"}


def test_two_instruments_may_report_their_outcomes_in_separate_rows_with_no_id(lab):
    recipe = lab.suggest()[0]["parameters"]
    for action in ("closed", "unchanged"):
        assert lab.report(row(**recipe, f=1), row(**recipe, g=2)) == [(1, action), (1, action)]
    assert lab.statuses() == ["completed"]


def test_choices_that_were_taken_away_are_still_told_apart(new_lab):
    lab = new_lab(parameters=[{"name": "s", "type": "categorical", "values": ["u", "w"]}])
    second = lab.suggest(2)[1]["parameters"]
    answer(lab.patch(parameters=[{"name": "s", "values": ["z"]}]))
    assert lab.report({"parameters": second, "outcomes": {"f": 1, "g": 1}}) == [(2, "closed")]


def test_a_correction_does_not_revive_what_a_failed_instrument_read(lab):
    lab.report(row(0.1, 0.1, -999, status="error"), row(0.2, 0.2, status="infeasible"))
    assert answer(lab.patch("/experiments/1", outcomes={"g": 2}))["outcomes"] == {"g": 2}
    assert refusal(lab.patch("/experiments/2", outcomes={"g": 2}))["field"] == "status"


def test_where_every_objective_is_computed_a_bare_row_completes_its_experiment(new_lab):
    lab = new_lab(objectives=[{"name": "x", "goal": "min"}])
    lab.suggest()
    assert lab.report({"experiment": 1, "status": "pending", "metadata": {"well": "A1"}}) == [(1, "updated")]
    assert lab.report({"experiment": 1}) == [(1, "closed")]
    assert lab.front() == [1]


def test_a_worklist_closes_only_the_experiments_of_its_own_campaign_whatever_their_names(lab, new_lab):
    other = new_lab(seed=8)
    for one in (lab, other):
        one.suggest()
    sheet = lab.http.get(f"{lab.path}/suggestions/1", params={"format": "csv"}).content
    answer(lab.patch(name=lab.id))
    own, foreign = (
        one.http.post(f"{one.path}/results", content=sheet, headers={"Content-Type": "text/csv"})
        for one in (lab, other)
    )
    assert (own.status_code, refusal(foreign)["code"]) == (200, "other_campaign")

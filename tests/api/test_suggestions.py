from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.lab import answer, recipes, refusal, row
from tests.servers import until

GRID = [
    {"name": "solvent", "type": "categorical", "values": ["water", "ethanol", "=1+1"]},
    {"name": "base", "type": "categorical", "values": ["KOH", "NaOH"]},
]
HUMID = [{"name": "x", "min": 0, "max": 1}, {"name": "humidity", "min": 0, "max": 100, "context": True}]


def test_a_request_needs_no_body(lab):
    reply = answer(lab.http.post(f"{lab.path}/suggest"))
    assert (reply["status"], [one["status"] for one in reply["experiments"]]) == ("ready", ["pending"])


def test_the_start_is_one_sequence_whatever_the_batch_sizes_and_then_the_strategy_takes_over(new_lab):
    whole, parts = new_lab(strategy="qnehvi"), new_lab(strategy="qnehvi")
    assert recipes(whole.suggest(7)) == recipes([*parts.suggest(3), *parts.suggest(4)])
    parts.run(parts.experiments()[:2])
    assert parts.suggest()[0]["strategy"] == "sobol"
    parts.run(parts.experiments()[2:3])
    chosen = parts.suggest()[0]
    assert (chosen["strategy"], set(chosen["predicted"])) == ("qnehvi", {"f", "g"})


def test_a_key_gives_the_same_batch_with_its_present_statuses(lab):
    batch = lab.suggest(3, key="plate-17")
    lab.run(batch[:1])
    again = answer(lab.http.post(f"{lab.path}/suggest", json={"count": 3}, headers={"Idempotency-Key": "plate-17"}))
    assert recipes(again["experiments"]) == recipes(batch)
    assert [one["status"] for one in again["experiments"]] == ["completed", "pending", "pending"]
    assert refusal(lab.post("/suggest", {"count": 4, "key": "plate-17"}), 409)["code"] == "key_reused"
    assert [one["id"] for one in lab.suggest(3, key="plate-17", station="other")] == [4, 5, 6]


def test_a_request_that_does_not_wait_is_polled_at_its_location(lab):
    response = lab.post("/suggest", {"count": 2, "wait": 0})
    assert (answer(response, 202)["status"], response.json()["experiments"]) == ("waiting", [])
    assert len(answer(lab.http.get(response.headers["Location"], params={"wait": 100}))["experiments"]) == 2


@pytest.mark.parametrize("strategy", ["qnehvi", "unsga3"])
def test_requests_at_once_get_different_points_but_one_key_gets_one(new_lab, strategy):
    lab = new_lab(strategy=strategy)
    lab.run(lab.suggest(6))
    with ThreadPoolExecutor(16) as threads:
        different = list(threads.map(lambda key: lab.suggest(key=f"k{key}")[0], range(16)))
        same = list(threads.map(lambda _: lab.suggest(key="one")[0], range(16)))
    assert len({tuple(recipe.values()) for recipe in recipes(different)}) == 16
    assert {one["id"] for one in same} == {23}
    assert len(lab.experiments()) == 23


def test_a_station_gets_its_pending_experiments_again_and_only_those(lab):
    batch = lab.suggest(3, station="a")
    assert lab.suggest(1, station="b")[0]["id"] == 4
    lab.run(batch[:2])
    again = answer(lab.post("/suggest", {"count": 3, "station": "a"}))
    assert ([one["id"] for one in again["experiments"]], len(again["notices"])) == ([3], 1)
    lab.run(batch[2:])
    assert [one["id"] for one in lab.suggest(2, station="a")] == [5, 6]


def test_a_finite_space_runs_out_and_the_refusal_binds_no_key(new_lab):
    lab = new_lab(parameters=GRID)
    first, second = lab.suggest(4), answer(lab.post("/suggest", {"count": 4}))
    assert (len(first), len(second["experiments"]), len(second["notices"])) == (4, 2, 1)
    assert refusal(lab.post("/suggest", {"key": "k"}), 409)["code"] == "space_exhausted"
    assert lab.get("/advice")["code"] == "space_exhausted"
    lab.report({"experiment": 1, "status": "error"})
    assert recipes(lab.suggest(key="k")) == recipes(first[:1])


def test_cancelling_leaves_what_was_measured_and_a_late_result_is_kept(lab):
    batch = lab.suggest(3)
    lab.run(batch[:1])
    cancelled = answer(lab.http.delete(f"{lab.path}/suggestions/1"))
    assert [one["status"] for one in cancelled["experiments"]] == ["completed", "cancelled", "cancelled"]
    assert lab.run(batch[2:]) == [(3, "closed")]


def test_pending_experiments_expire_only_where_the_campaign_says_so(lab, new_lab):
    lab.suggest()
    hasty = new_lab(expire_after=0.1)
    batch = hasty.suggest()
    until(lambda: hasty.statuses() == ["expired"])
    assert lab.statuses() == ["pending"]
    assert hasty.run(batch) == [(1, "closed")]


def test_a_budget_trims_the_last_batch_and_then_refuses(new_lab):
    lab = new_lab(budget=5)
    lab.suggest(3)
    reply = answer(lab.post("/suggest", {"count": 3}))
    assert (len(reply["experiments"]), reply["notices"]) == (2, ["The budget leaves room for only 2."])
    assert refusal(lab.post("/suggest"), 409)["code"] == "budget_spent"
    answer(lab.patch(budget=6))
    assert len(lab.suggest(3)) == 1


def test_fixed_values_bounds_and_stock_hold_for_one_call(new_lab):
    lab = new_lab(parameters=[{"name": "x", "min": 0.1, "max": 0.3, "step": 0.1}, {"name": "y", "min": 0, "max": 1}])
    response = lab.post("/suggest", {"count": 5, "fixed": {"y": 0.5}})
    assert sorted(response.text.split('"x":')[n].partition(",")[0] for n in (1, 2, 3)) == ["0.1", "0.2", "0.3"]
    assert len(response.json()["experiments"]) == 3
    amounts = [
        one["y"] for one in recipes(lab.suggest(6, bounds={"y": [0.1, 0.9]}, constraints=["batch_total(y) <= 1"]))
    ]
    assert (len(amounts), min(amounts) >= 0.1, sum(amounts) <= 1) == (6, True, True)


def test_a_context_that_is_not_given_is_assumed_but_never_recorded(new_lab):
    lab = new_lab(parameters=HUMID)
    assert lab.suggest(fixed={"humidity": 40})[0]["parameters"]["humidity"] == 40
    reply = answer(lab.post("/suggest"))
    recipe = reply["experiments"][0]["parameters"]
    assert (list(recipe), "assumed: 40" in reply["notices"][0]) == (["x"], True)
    assert lab.report({"parameters": recipe | {"humidity": 55}, "outcomes": {"f": 1, "g": 1}}) == [(2, "closed")]
    assert lab.experiments()[1]["parameters"]["humidity"] == 55


def test_an_earlier_campaign_teaches_but_stays_off_the_front(new_lab):
    study = {"name": "study", "type": "categorical", "values": ["old", "new"], "context": True, "target": "new"}
    lab = new_lab(parameters=[HUMID[0], study], strategy="qnehvi")
    lab.report(*({"parameters": {"x": n / 5, "study": "old"}, "outcomes": {"f": n, "g": -n}} for n in range(5)))
    chosen = lab.suggest()[0]
    assert (lab.front(), chosen["strategy"], chosen["parameters"]["study"]) == ([], "qnehvi", "new")


@pytest.mark.parametrize("strategy", ["qnehvi", "unsga3", "sobol"])
def test_a_pool_gives_its_own_rows_back_with_their_ids_until_none_is_left(new_lab, strategy):
    lab = new_lab(strategy=strategy)
    candidates = {f"C{n}": {"x": n / 13, "y": n * 5 % 12 / 12} for n in range(12)}
    rows = [{"external_id": name, "parameters": one, "metadata": {"well": name}} for name, one in candidates.items()]
    for number, one in enumerate(rows[:6]):
        one["outcomes"] = {"f": number, "g": -number}
    for added in (12, 0):
        receipt = answer(lab.post("/pool", {"results": rows}))
        assert (receipt["added"], receipt["pool_size"], lab.statuses()) == (added, 12, ["completed"] * 6)
    assert lab.report({"external_id": "C6", "outcomes": {"f": 1, "g": 1}}) == [(7, "created")]
    batch = lab.suggest(8)
    assert {one["external_id"]: one["parameters"] for one in batch} == dict(list(candidates.items())[7:])
    assert all(one["metadata"] == {"well": one["external_id"]} for one in batch)
    assert refusal(lab.post("/suggest"), 409)["code"] == "space_exhausted"
    assert refusal(lab.post("/pool", {"results": [row(1, 1, external_id="C1")]}), 409)["code"] == "id_reused"
    answer(lab.http.delete(f"{lab.path}/pool"))
    assert lab.suggest()[0]["external_id"] is None


def test_candidates_that_differ_only_in_a_context_are_both_kept(new_lab):
    lab = new_lab(parameters=HUMID)
    rows = [{"external_id": f"H{humidity}", "parameters": {"x": 0.5, "humidity": humidity}} for humidity in (10, 20)]
    assert answer(lab.post("/pool", {"results": rows}))["added"] == 2
    assert [one["external_id"] for one in lab.suggest(2, fixed={"humidity": 20})] == ["H20"]


def test_candidates_that_differ_only_in_a_late_digit_are_both_kept_and_a_rounded_one_is_known_by_its_id(new_lab):
    lab = new_lab(parameters=[{"name": "hertz", "type": "integer", "min": 10**8, "max": 10**8 + 9}])
    rows = [{"external_id": f"C{n}", "parameters": {"hertz": 10**8 + n}} for n in (1, 2)]
    assert answer(lab.post("/pool", {"results": rows}))["added"] == 2
    assert answer(lab.post("/pool", {"results": [rows[0] | {"parameters": {"hertz": 1e8}}]}))["added"] == 0
    given = {one["external_id"]: one["parameters"] for one in lab.suggest(2)}
    assert given == {one["external_id"]: one["parameters"] for one in rows}


def test_a_category_may_be_asked_for_as_a_number(new_lab):
    lab = new_lab(parameters=[HUMID[0], {"name": "lot", "type": "categorical", "values": ["1", "2", "3"]}])
    assert lab.suggest(fixed={"lot": 1}, key="k") == lab.suggest(fixed={"lot": "1"}, key="k")
    assert {one["parameters"]["lot"] for one in lab.suggest(8, bounds={"lot": [2, 3.0]})} == {"2", "3"}
    assert refusal(lab.post("/suggest", {"fixed": {"lot": 4}}))["field"] == "fixed.lot"


def test_text_for_a_numeric_context_is_refused(new_lab):
    lab = new_lab(parameters=HUMID)
    lab.report({"parameters": {"x": 0.5, "humidity": 20}, "outcomes": {"f": 1, "g": 1}})
    lab.suggest()
    assert refusal(lab.post("/suggest", {"fixed": {"humidity": "damp"}}))["field"] == "fixed.humidity"


def test_one_flat_call_reports_and_asks_and_is_safe_to_repeat(new_lab):
    passes = {"name": "passes", "type": "integer", "min": 1, "max": 8, "when": {"solvent": "water"}}
    lab = new_lab(parameters=[GRID[0], passes, {"name": "x", "min": 0, "max": 1}])
    replies = [answer(lab.post("/flat", {"experiment": 0, "f": 0, "g": 0}, station="plc"))]
    for _ in range(5):
        call = replies[-1] | {"f": 1.5, "g": 2.5}
        replies.append(answer(lab.post("/flat", call, station="plc")))
        assert answer(lab.post("/flat", call, station="plc")) | {"notice": ""} == replies[-1] | {"notice": ""}
    assert [one["experiment"] for one in replies] == [1, 2, 3, 4, 5, 6]
    assert len({tuple((name, type(value)) for name, value in one.items()) for one in replies}) == 1
    assert lab.statuses() == [*["completed"] * 5, "pending"]
    assert all(one["suggested"] is None for one in lab.experiments())


def test_the_model_predicts_and_names_the_input_that_matters(new_lab):
    lab = new_lab(outcome_constraints=[{"name": "c", "max": 0.5}])
    assert refusal(lab.post("/predict", {"points": [{"x": 0, "y": 0}]}), 409)["code"] == "no_results"
    lab.run(lab.suggest(24), lambda point: {"f": 10 * point["x"], "g": point["y"], "c": point["x"]})
    low, high = answer(lab.post("/predict", {"points": [{"x": 0.2, "y": 0.5}, {"x": 0.8, "y": 0.5}]}))["predictions"]
    assert [one["predicted"]["f"]["mean"] for one in (low, high)] == pytest.approx([2, 8], abs=0.2)
    assert low["success"] > 0.9 > 0.1 > high["success"]
    insight = lab.get("/insights")["outcomes"]["f"]
    assert (insight["importance"]["x"] > 0.9, insight["r2"] > 0.95) == (True, True)
    answer(lab.patch("/experiments/1", status="excluded"))
    assert lab.get("/insights")["outcomes"]["f"]["results"] == 23


def test_a_flat_reply_that_is_sent_back_invents_no_context(new_lab):
    lab = new_lab(parameters=HUMID)
    answer(lab.post("/flat", answer(lab.post("/flat", {"experiment": 0})) | {"f": 1, "g": 1}))
    assert [list(one["parameters"]) for one in lab.experiments()] == [["x"], ["x"]]


def test_a_candidate_that_was_run_a_little_off_is_used_up_and_an_edit_keeps_the_ids(new_lab):
    lab = new_lab(parameters=[HUMID[0], GRID[1], {"name": "y", "min": 0, "max": 1}])
    rows = [{"external_id": f"C{n}", "parameters": {"x": n / 10, "base": "KOH", "y": 0.5}} for n in (1, 2)]
    answer(lab.post("/pool", {"results": rows}))
    lab.report({"external_id": "C1", "parameters": {"x": 0.101}, "outcomes": {"f": 1, "g": 1}})
    answer(lab.patch(parameters=[{"name": "y", "when": {"base": "NaOH"}}]))
    assert [one["external_id"] for one in lab.suggest(2)] == ["C2"]


def test_a_context_that_is_unknown_holds_up_neither_advice_nor_a_result(new_lab):
    lab = new_lab(parameters=HUMID, constraints=["100 * x <= humidity"])
    assert lab.get("/advice")["code"] == "starting"
    body = '{"results": [{"parameters": {"x": 0.5, "humidity": NaN}, "outcomes": {"f": 1, "g": 1}}]}'
    answer(lab.http.post(f"{lab.path}/results", content=body))
    assert recipes(lab.experiments()) == [{"x": 0.5}]

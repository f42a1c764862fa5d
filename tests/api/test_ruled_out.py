"""A batch that is asked for again, after an edit or a pause."""

import pytest

from paretolab.wire import Campaign, Suggestion
from paretolab_optimiser.api.flat import _flat
from tests.lab import Lab, answer, refusal
from tests.servers import run_paretolab

EDITS = {
    "a bound": ({"parameters": [{"name": "x", "max": 0.5}]}, lambda x, y: x <= 0.5),
    "a constraint": ({"constraints": ["x + y <= 1"]}, lambda x, y: x + y <= 1),
    "a step": ({"parameters": [{"name": "x", "step": 0.5}]}, lambda x, y: x in (0, 0.5, 1)),
}


@pytest.fixture
def lab(server):
    return Lab(server.http)


def pending(experiments):
    return [one["id"] for one in experiments if one["status"] == "pending"]


@pytest.mark.parametrize(("edit", "allows"), EDITS.values(), ids=EDITS)
def test_an_edit_cancels_the_recipes_that_it_rules_out_and_their_results_are_still_taken(lab, edit, allows):
    batch = lab.suggest(6, key="run")
    kept = [one["id"] for one in batch if allows(**one["parameters"])]
    assert len(kept) < 6
    answer(lab.patch(**edit))
    assert pending(lab.experiments()) == pending(lab.get("/suggestions/1")["experiments"]) == kept
    again = answer(lab.post("/suggest", {"count": 6, "key": "run"}))
    assert pending(again["experiments"]) == kept
    assert "Do not run" in again["notices"][-1]
    lab.run(batch)
    assert lab.statuses() == ["completed"] * 6


def test_a_bound_that_moves_by_a_hair_rules_a_recipe_out_and_another_edit_does_not(lab):
    lab.suggest(fixed={"x": 1})
    answer(lab.patch(budget=50))
    assert lab.statuses() == ["pending"]
    answer(lab.patch(parameters=[{"name": "x", "max": 0.9999}]))
    assert lab.statuses() == ["cancelled"]


def test_a_station_whose_recipe_was_ruled_out_gets_a_new_one(lab):
    first = answer(lab.post("/flat", {"experiment": 0}))
    side = "max" if first["x"] > 0.5 else "min"
    answer(lab.patch(parameters=[{"name": "x", side: 0.5}]))
    second = answer(lab.post("/flat", {"experiment": 0}))
    assert second["experiment"] != first["experiment"]
    assert second["x"] <= 0.5 if side == "max" else second["x"] >= 0.5


def test_a_flat_reply_asks_for_another_call_if_its_recipe_was_ruled_out_while_it_waited(lab):
    lab.suggest(fixed={"x": 1})
    answer(lab.patch(parameters=[{"name": "x", "max": 0.5}]))
    reply = _flat(Campaign(**lab.get()), Suggestion(**lab.get("/suggestions/1")), [])
    assert (reply["status"], reply["experiment"]) == ("waiting", 0)


@pytest.mark.parametrize("status", ["paused", "archived"])
def test_no_pending_recipe_is_handed_out_until_the_campaign_is_active_again(lab, status):
    done = lab.suggest(key="done")
    lab.run(done)
    batch, in_hand = lab.suggest(2, key="run"), lab.suggest(station="flat")
    answer(lab.patch(status=status))
    for reply in (
        lab.post("/suggest", {"count": 2, "key": "run"}),
        lab.post("/suggest", {"station": "flat"}),
        lab.post("/flat", {"experiment": 0}),
        lab.http.get(f"{lab.path}/suggestions/2", params={"format": "csv"}),
    ):
        assert refusal(reply, 409)["code"] == status
    assert [one["status"] for one in lab.suggest(key="done")] == ["completed"]
    answer(lab.patch(status="active"))
    assert (lab.suggest(2, key="run"), lab.suggest(station="flat")) == (batch, in_hand)


def test_a_worklist_holds_nothing_that_is_ruled_out(server, lab, tmp_path):
    kept = [one["id"] for one in lab.suggest(6, key="run") if one["parameters"]["x"] <= 0.5]
    answer(lab.patch(parameters=[{"name": "x", "max": 0.5}]))
    sheet = tmp_path / "worklist.csv"
    run_paretolab("suggest", lab.id, "-n", 6, "--key", "run", "--out", sheet, url=server.url)
    assert [int(line.split(",")[0]) for line in sheet.read_text("utf-8").splitlines()[1:]] == kept
    answer(lab.patch(status="paused"))
    again = run_paretolab("experiments", lab.id, "--status", "pending", "--out", sheet, "--force", url=server.url)
    assert "is paused" in again.stderr

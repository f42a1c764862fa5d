import gzip
import uuid

import pytest

from tests.lab import PLANE, Lab, answer, recipes, refusal, row
from tests.servers import Server


@pytest.fixture
def name():
    return f"<script>/{uuid.uuid4().hex} °C"


def test_a_name_gives_the_same_campaign_for_the_same_content_only(http, name):
    spec = {key: value for key, value in PLANE.items() if key != "seed"} | {"name": name}
    first = answer(http.post("/campaigns", json=spec), 201)
    answer(http.patch(f"/campaigns/{first['id']}", json={"budget": 9}))
    assert answer(http.post("/campaigns", json=spec), 201)["id"] == first["id"]
    assert refusal(http.post("/campaigns", json=spec | {"initial": 3}), 409)["code"] == "name_taken"
    assert [one["id"] for one in answer(http.get("/campaigns", params={"name": name}))["campaigns"]] == [first["id"]]


def test_a_key_keeps_a_nameless_campaign_from_being_doubled(http):
    headers = {"Idempotency-Key": uuid.uuid4().hex}
    assert len({answer(http.post("/campaigns", json=PLANE, headers=headers), 201)["id"] for _ in range(2)}) == 1


def test_an_edit_is_a_numbered_version_that_keeps_all_data(lab):
    lab.report(row(0.1, 0.5, 1, 1), row(0.8, 0.5, 2, 2))
    edited = answer(lab.patch(parameters=[{"name": "x", "min": 0.5}], constraints=["y >= 0.4"], strategy="unsga3"))
    assert (edited["version"], edited["parameters"][0]["max"], edited["counts"]) == (2, 1, {"completed": 2})
    assert lab.front() == [2]
    assert all(one["x"] >= 0.5 and one["y"] >= 0.4 for one in recipes(lab.suggest(8)))
    assert [one["spec"]["parameters"][0]["min"] for one in lab.get("/versions")["versions"]] == [0, 0.5]


def test_a_choice_that_was_taken_away_is_still_reported_but_never_suggested(new_lab):
    lab = new_lab(parameters=[{"name": "s", "type": "categorical", "values": ["a", "b"]}])
    answer(lab.patch(parameters=[{"name": "s", "values": ["b", "c"]}]))
    lab.report({"parameters": {"s": "a"}, "outcomes": {"f": 1, "g": 1}})
    assert refusal(lab.send({"parameters": {"s": "d"}}))["allowed"] == ["b", "c"]
    assert sorted(one["s"] for one in recipes(lab.suggest(3))) == ["b", "c"]


def test_a_new_outcome_makes_earlier_results_partial(lab):
    lab.report(row(0.1, 0.1, 1, 1))
    answer(lab.patch(outcome_constraints=[{"name": "c", "max": 1}]))
    assert (lab.statuses(), lab.front()) == (["partial"], [])
    answer(lab.patch(outcome_constraints=None))
    assert (lab.statuses(), lab.front()) == (["completed"], [1])


@pytest.mark.parametrize(
    ("edit", "field"),
    [
        ({"constraints": ["x + y >= 3"]}, "constraints"),
        ({"parameters": [{"name": "z", "min": 0, "max": 1}]}, "parameters"),
        ({"parameters": [{"name": "x", "min": 2}]}, "parameters[0]"),
        ({"status": "asleep"}, "status"),
        ({"colour": None}, "colour"),
    ],
)
def test_a_bad_edit_changes_nothing(lab, edit, field):
    assert refusal(lab.patch(**edit))["field"].startswith(field)
    assert lab.get()["version"] == 1


def test_a_pause_stops_new_batches_but_not_results_and_an_archive_stops_both(lab):
    batch = lab.suggest(2, key="k")
    answer(lab.patch(status="paused"))
    assert refusal(lab.post("/suggest"), 409)["code"] == "paused"
    lab.run(batch[:1])
    answer(lab.patch(status="archived"))
    assert refusal(lab.send(row(0, 0, 1, 1)), 409)["code"] == "archived"
    assert lab.id not in [one["id"] for one in answer(lab.http.get("/campaigns"))["campaigns"]]
    answer(lab.patch(status="active"))
    assert len(lab.suggest()) == 1


def test_an_export_goes_on_elsewhere_as_if_it_had_never_moved(server, server_on_postgres, name):
    here = Lab(server.http, name=name, strategy="qnehvi")
    here.run(here.suggest(6, key="start"))
    here.suggest(2)
    here.report(row(0.1, 0.1, 870, 1))
    answer(here.patch("/experiments/9", outcomes={"f": 0.2}))
    export = server.http.get(f"{here.path}/export").content
    assert answer(server_on_postgres.http.post("/campaigns/import", content=export), 201) == here.get()
    there = Lab(server_on_postgres.http, name=name, strategy="qnehvi")
    assert there.get("/experiments/9") == here.get("/experiments/9")
    assert there.suggest(6, key="start") == here.suggest(6, key="start")
    assert there.report(row(0.1, 0.1, 870, 1)) == [(9, "unchanged")]
    assert there.suggest(2) == here.suggest(2)


def test_an_import_never_overwrites_and_a_damaged_one_leaves_nothing(lab, name):
    lab.report(row(0.1, 0.1, 1, 1), row(0.2, 0.2, 2, 0))
    export = lab.http.get(f"{lab.path}/export").content
    assert refusal(lab.http.post("/campaigns/import", content=export), 409)["code"] == "name_taken"
    text = gzip.decompress(export)
    lines = text.splitlines(keepends=True)
    edits = [
        b"".join(lines[:-1]),
        b"".join([*lines[:3], *lines[2:]]),
        b"".join(line for line in lines if not line.startswith(b'["experiments",{"id":1')),
        text.replace(b'{"paretolab":2}', b'{"paretolab":3}'),
        text.replace(b'"x":0.1', b'"x":"a"'),
        text.replace(b'\\"goal\\"', b'\\"gaol\\"'),
    ]
    for damaged in (b"", b"text", export[:-6], *map(gzip.compress, edits)):
        refusal(lab.http.post("/campaigns/import", content=damaged, params={"name": name}))
    copy = answer(lab.http.post("/campaigns/import", content=export, params={"name": name}), 201)
    assert (copy["id"] != lab.id, copy["name"], copy["counts"]) == (True, name, {"completed": 2})


def test_a_restart_changes_no_suggestion_even_when_every_result_is_infeasible(server, tmp_path):
    def begin(http, strategy, failed):
        lab = Lab(http, strategy=strategy, initial=4)
        batch = lab.suggest(8)
        late = [batch[n] for n in (6, 1, 4, 0, 3)]
        lab.report(*({"experiment": one["id"], "status": "infeasible"} for one in late)) if failed else lab.run(late)
        # A batch of the strategy's own, so that there is a state to survive.
        lab.suggest(2)
        return lab

    kinds = [(strategy, failed) for strategy in ("qnehvi", "unsga3") for failed in (False, True)]
    with Server(tmp_path, "optimiser") as restarted:
        labs = [begin(restarted.http, *kind) for kind in kinds]
        restarted.kill()
        restarted.start()
        assert [lab.suggest(8) for lab in labs] == [begin(server.http, *kind).suggest(8) for kind in kinds]


def test_odd_names_work_everywhere(new_lab, name):
    names = ["mix/Fly ash", "T (°C)", "a.b"]
    lab = new_lab(
        name=name,
        parameters=[{"name": one, "min": 0, "max": 1} for one in names],
        constraints=["`mix/Fly ash` + `a.b` <= 1"],
        objectives=[{"name": "=1+1", "goal": "max"}],
    )
    lab.run(lab.suggest(2), lambda point: {"=1+1": point["T (°C)"]})
    sheet = lab.http.get(f"{lab.path}/experiments", params={"format": "csv"})
    assert (",=1+1" in sheet.text, "script" in str(sheet.headers)) == (False, False)
    receipt = answer(lab.http.post(f"{lab.path}/results", content=sheet.content, headers={"Content-Type": "text/csv"}))
    assert [one["action"] for one in receipt["results"]] == ["unchanged", "unchanged"]

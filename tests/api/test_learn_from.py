"""`learn_from`, on real servers. The earlier campaign has mapped a bowl, whose bottom is at (0.2, 0.7)."""

import gzip
import json
import uuid
from itertools import product

import pytest

from paretolab import limits
from tests.lab import PLANE, Lab, answer, recipes, refusal, row

X, Y = PLANE["parameters"]
F, G = PLANE["objectives"]
BOWL = {"strategy": "qnehvi", "objectives": [F]}
BOTTOM, RIM = {"x": 0.2, "y": 0.7}, {"x": 0.9, "y": 0.1}


def bowl(at):
    return {"f": (at["x"] - 0.2) ** 2 + (at["y"] - 0.7) ** 2}


def grid(side=6):
    points = ({"x": x / (side - 1), "y": y / (side - 1)} for x, y in product(range(side), repeat=2))
    return [{"parameters": at, "outcomes": bowl(at)} for at in points]


def unique():
    return uuid.uuid4().hex


def create(http, **spec):
    return http.post("/campaigns", json=PLANE | BOWL | spec)


def expected(lab, *points, outcome="f"):
    found = answer(lab.post("/predict", {"points": points, "wait": 100}))["predictions"]
    return [one["predicted"][outcome]["mean"] for one in found]


def imported(http, archive):
    return http.post("/campaigns/import", content=archive, params={"name": unique()})


@pytest.fixture
def source(new_lab):
    lab = new_lab(**BOWL, name=(name := unique()))
    lab.name = name
    lab.report(*grid())
    return lab


@pytest.fixture
def taught(new_lab, source):
    return new_lab(**BOWL, learn_from=[source.name], budget=10)


def test_the_model_makes_the_first_batch_and_the_earlier_results_count_for_nothing_else(taught, source):
    assert (taught.get()["counts"], taught.experiments(), taught.front()) == ({}, [], [])
    assert taught.get()["learn_from"] == [source.name]
    assert taught.get("/front", by="model", wait=100)["experiments"] == []
    low, high = expected(taught, BOTTOM, RIM)
    assert low < high
    batch = taught.suggest(10)
    assert [(one["id"], one["strategy"]) for one in batch] == [(n, "qnehvi") for n in range(1, 11)]
    # A tenth of the square is this low.
    assert bowl(batch[0]["parameters"])["f"] < 0.03


def test_insights_tell_a_like_campaign_from_an_unlike_one(new_lab, source):
    other = new_lab(**BOWL)
    other.report(*(one | {"outcomes": {"f": n * 17 % 11}} for n, one in enumerate(grid())))
    lab = new_lab(**BOWL, learn_from=[other.id, source.name])
    lab.report(*grid(4))
    likeness = lab.get("/insights", wait=100)["outcomes"]["f"]["likeness"]
    assert likeness.keys() == {other.id, source.name}
    assert likeness[other.id] < 0.5 < likeness[source.name]


def test_initial_is_still_honoured(new_lab, source):
    lab = new_lab(**BOWL, learn_from=[source.id], initial=2)
    lab.run(first := lab.suggest(2), bowl)
    assert [one["strategy"] for one in first + lab.suggest()] == ["sobol", "sobol", "qnehvi"]
    assert new_lab(**BOWL, learn_from=[source.id], initial=0).suggest()[0]["strategy"] == "qnehvi"


def test_a_batch_says_what_it_did_not_learn_from(new_lab, source):
    empty = new_lab(**BOWL)
    for spec, words in (
        (BOWL | {"learn_from": [empty.id]}, f"Nothing is learned from '{empty.id}'"),
        (BOWL | {"learn_from": [source.id], "strategy": "unsga3"}, "unsga3 does not use `learn_from`"),
        (BOWL | {"learn_from": [source.id], "strategy": "qnehvi-botorch"}, "botorch does not use `learn_from`"),
    ):
        batch = answer(new_lab(**spec).post("/suggest", {"wait": 100}))
        assert words in batch["notices"][0]
        assert batch["experiments"][0]["strategy"] == "sobol"
    unread = new_lab(**BOWL, learn_from=[empty.id]).post("/predict", {"points": [RIM]})
    assert refusal(unread, 409)["code"] == "no_results"


def test_what_becomes_of_the_source_changes_no_batch_and_no_repeat(http, new_lab, source):
    body = PLANE | BOWL | {"learn_from": [source.name]}
    requests = [{"json": body | {"name": unique()}}, {"json": body, "headers": {"Idempotency-Key": unique()}}]
    ids = [answer(http.post("/campaigns", **one), 201)["id"] for one in requests]
    before = recipes(Lab.at(http, ids[0]).suggest(3))
    source.report(*({"parameters": {"x": 0.9, "y": n / 99}, "outcomes": {"f": -5}} for n in range(1, 20)))
    answer(source.patch(name=unique(), status="archived"))
    assert [answer(http.post("/campaigns", **one), 201)["id"] for one in requests] == ids
    assert recipes(Lab.at(http, ids[1]).suggest(3)) == before
    assert recipes(new_lab(**BOWL, learn_from=[source.id]).suggest(3)) != before
    assert refusal(http.post("/campaigns", json=requests[0]["json"] | {"learn_from": []}), 409)["code"] == "name_taken"


def test_an_edit_adds_keeps_refreshes_and_drops_a_campaign(new_lab, source):
    lab, empty = new_lab(**BOWL), new_lab(**BOWL)
    answer(lab.patch(learn_from=[source.id]))
    [first] = expected(lab, RIM)
    source.report(*({"parameters": RIM, "outcomes": {"f": -5}, "external_id": n} for n in range(3)))
    answer(lab.patch(learn_from=[empty.id, source.id]))
    assert expected(lab, RIM) == [first]
    answer(lab.patch(learn_from=None))
    assert refusal(lab.post("/predict", {"points": [RIM]}), 409)["code"] == "no_results"
    answer(lab.patch(learn_from=[source.id]))
    assert expected(lab, RIM)[0] < 0 < first


def test_an_outcome_that_an_edit_adds_is_learned_from_the_copy_if_its_unit_fits(new_lab):
    source = new_lab(objectives=[F, G | {"unit": "mg"}])
    source.report(*(row(x / 9, x * 4 % 9 / 9, 1, 10 * x) for x in range(10)))
    lab = new_lab(**BOWL, learn_from=[source.id])
    assert "g is kg here, but mg in" in refusal(lab.patch(objectives=[G | {"unit": "kg"}]))["detail"]
    answer(lab.patch(objectives=[G | {"goal": "max"}]))
    low, high = expected(lab, {"x": 0.1, "y": 0.5}, {"x": 0.9, "y": 0.5}, outcome="g")
    assert low < 45 < high


@pytest.mark.parametrize(
    ("theirs", "words"),
    [
        ({"parameters": [X | {"unit": "mL"}, Y]}, "the unit of x is L here, but mL in"),
        ({"objectives": [F | {"unit": "h"}]}, "the unit of f is s here, but h in"),
        ({"parameters": [X, {"name": "y", "type": "categorical", "values": ["a"]}]}, "a number here, but a category"),
        ({"objectives": [G]}, "no outcome in common"),
        ({"objectives": [G, F | {"formula": "x"}]}, "no outcome in common"),
        ({"parameters": [X | {"name": "z"}]}, "no parameter in common"),
    ],
)
def test_a_campaign_that_does_not_fit_is_refused_and_nothing_is_stored(http, new_lab, theirs, words):
    own = {"parameters": [X | {"unit": "L"}, Y], "objectives": [F | {"unit": "s"}], "name": unique()}
    names = [new_lab().id, new_lab(**theirs).id]
    problems = [refusal(create(http, **own, learn_from=names))]
    problems.append(refusal((lab := new_lab(**own)).patch(learn_from=names)))
    assert [(words in one["detail"], one["field"]) for one in problems] == [(True, "learn_from[1]")] * 2
    assert (lab.get()["version"], lab.get().get("learn_from")) == (1, None)


def test_a_name_must_mean_one_other_campaign_once(http, new_lab, source, taught):
    shadowed = new_lab()
    new_lab(name=shadowed.id)
    for reply, words in (
        (create(http, learn_from=["no such thing"]), "no campaign that you can read"),
        (create(http, learn_from=[shadowed.id]), "the id of one campaign and the name of another"),
        (create(http, learn_from=["me"], name="me"), "itself"),
        (source.patch(learn_from=[source.id]), "itself"),
        (source.patch(learn_from=[source.name], name=unique()), "itself"),
        (create(http, learn_from=[source.id, source.id]), "twice"),
        (create(http, learn_from=[source.id, source.name]), "twice"),
        (taught.patch(learn_from=[source.id, source.name]), "twice"),
        (create(http, learn_from=list(map(str, range(limits.EARLIER_CAMPAIGNS + 1)))), "at most 32"),
    ):
        assert words in refusal(reply)["detail"]


def test_thousands_of_results_teach_and_are_in_no_reply(new_lab):
    source = new_lab(**BOWL)
    source.report(*grid(70))
    lab = new_lab(**BOWL, learn_from=[source.id])
    assert bowl(lab.suggest()[0]["parameters"])["f"] < 0.03
    assert all(len(json.dumps(lab.get(path))) < 2000 for path in ("", "/versions"))


def test_an_export_needs_no_source_on_the_other_kind_of_database(server, server_on_postgres, http, taught):
    other = (server_on_postgres if http is server.http else server).http
    copy = Lab.at(other, answer(imported(other, http.get(f"{taught.path}/export").content), 201)["id"])
    assert recipes(copy.suggest(3)) == recipes(taught.suggest(3))
    assert answer(copy.patch(budget=20))["learn_from"] == taught.get()["learn_from"]


@pytest.mark.parametrize("damage", [None, {"size": 35}, {"results": "{}"}, {"name": "another"}])
def test_an_archive_whose_copy_is_damaged_is_refused(http, taught, damage):
    lines = list(map(json.loads, gzip.decompress(http.get(f"{taught.path}/export").content).splitlines()))
    [place] = (n for n, line in enumerate(lines[1:], 1) if line[0] == "earlier")
    lines[place : place + 1] = [["earlier", lines[place][1] | damage]] if damage else []
    assert refusal(imported(http, gzip.compress("\n".join(map(json.dumps, lines)).encode())))["code"] == "bad_archive"

"""Databases and archives that each release wrote: this one must read them whole, and carry on with them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from paretolab import limits
from paretolab_optimiser.store.schema import REVISION
from tests.lab import Lab, answer, recipes
from tests.servers import Server, run_paretolab
from tests.store.kept.make import FILMS

KEPT = sorted(Path(__file__).with_name("kept").glob("[0-9]*"))


@pytest.fixture(scope="module", params=KEPT, ids=lambda folder: folder.name)
def kept(request):
    return request.param


@pytest.fixture(scope="module", params=["sqlite.sql", "postgresql.sql", "archive.gz"])
def http(request, kept, tmp_path_factory):
    folder, file = tmp_path_factory.mktemp("kept"), kept / request.param
    url = f"sqlite:///{folder / 'lab.db'}"
    if file.stem == "sqlite":
        with closing(sqlite3.connect(folder / "lab.db")) as connection:
            connection.executescript(file.read_text(encoding="utf-8"))
    elif file.stem == "postgresql":
        with psycopg.connect(url := request.getfixturevalue("postgres").new_database()) as connection:
            connection.execute(file.read_text(encoding="utf-8"))
    else:
        run_paretolab("restore", file, database_url=url).check_returncode()
    with Server(folder, "optimiser", database_url=url) as server:
        yield server.http


def as_far_as(now, then):
    """A reply without the fields that later releases added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then, strict=True))
    return now


def named(http, name):
    return Lab.at(http, answer(http.get("/campaigns", params={"name": name}))["campaigns"][0]["id"])


def test_this_revision_is_kept_too():
    assert REVISION in [folder.name for folder in KEPT], "run `python -m tests.store.kept.make`"


def test_all_reads_as_it_did_old_keys_and_replays_match_and_the_campaigns_carry_on(kept, http):
    for exchange in json.loads((kept / "exchanges.json").read_text()):
        reply = answer(http.request(**exchange["request"]), exchange["status"])
        assert as_far_as(reply, exchange["reply"]) == exchange["reply"], exchange["request"]

    films = named(http, "films")
    earlier = films.experiments()
    closed = films.run(films.experiments(status="pending"), lambda _: {"gloss": 30, "roughness": 6})
    assert [action for _, action in closed] == ["closed"] * 2
    # The model's saved state is that release's too: it may be used or set aside, but must not make the model fail.
    assert answer(films.post("/predict", {"points": recipes(earlier[:1]), "wait": 100}))["predictions"]
    batch = films.suggest(2, fixed={"humidity": 45})
    # A copy from another machine skips numbers, if it says where it is from.
    last = len(earlier) if kept.name == "0001" else max(batch[0]["id"] - 1, limits.EXPERIMENTS)
    assert [(one["id"], one["strategy"]) for one in batch] == [(last + n, "qnehvi") for n in (1, 2)]
    assert not any(recipe in recipes(films.experiments(status="completed")) for recipe in recipes(batch))
    assert [one["external_id"] for one in named(http, "shelf").suggest(2)] == ["C9"]


def test_a_campaign_still_learns_from_the_results_that_it_copied(kept, http):
    if kept.name == "0001":
        answer(http.post("/campaigns", json=FILMS | {"name": "sequel", "initial": None, "learn_from": ["films"]}), 201)
    assert [one["strategy"] for one in named(http, "sequel").suggest(2, fixed={"humidity": 45})] == ["qnehvi"] * 2


def test_jobs_that_were_cut_off_are_finished_once(kept, http):
    lab = named(http, "interrupted")
    batches = [lab.suggest(2, key=key) for key in ("running", "queued", "fallback", "failed")]
    numbers = sorted(one["id"] for batch in batches for one in batch)
    first = 1 if kept.name == "0001" else numbers[0]
    assert numbers == list(range(first, first + 8))
    assert lab.suggest(2, key="cancelled") == []
    assert len({tuple(recipe.values()) for recipe in recipes(lab.experiments())}) == 8

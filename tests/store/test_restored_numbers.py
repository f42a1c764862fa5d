"""A number never means two recipes, however a campaign is put back."""

import shutil
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
import pytest

from paretolab.campaign.batches import Point, add_pending
from paretolab.spec import Spec
from paretolab.wire import SuggestRequest
from paretolab_optimiser.campaigns.archives import import_campaign, restore_campaigns
from paretolab_optimiser.campaigns.catalogue import create_campaign
from paretolab_optimiser.jobs.requests import ask_for_batch
from paretolab_optimiser.store.archive import write_archive
from paretolab_optimiser.store.migrate import migrate
from paretolab_optimiser.store.store import Store
from tests.lab import PLANE, Lab, answer, refusal, row
from tests.servers import Server, program


@pytest.fixture
def new_machine(tmp_path_factory, monkeypatch):
    return lambda: monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@contextmanager
def opened(place):
    with closing(Store(f"sqlite:///{place}/paretolab.db" if isinstance(place, Path) else place)) as store:
        migrate(store)
        yield store


def create(place):
    with opened(place) as store:
        return create_campaign(store, Spec(**PLANE), None, None).id


def hand_out(place, campaign):
    """The numbers of a new suggestion, and of its experiment."""
    with opened(place) as store, store.lock(campaign) as ledger:
        number = ask_for_batch(ledger, SuggestRequest(), None).id
        add_pending(ledger, number, [Point({"x": 0.5, "y": 0.5}, "sobol", {})], ())
        return number, ledger.experiments.first(suggestion=number).id


def copied_back(copy, data):
    shutil.rmtree(data)
    shutil.copytree(copy, data)


def copied_over(copy, data):
    shutil.copytree(copy, data, dirs_exist_ok=True)


def moved_back(copy, data):
    shutil.rmtree(data)
    copy.rename(data)


def database_alone(copy, data):
    shutil.copy2(copy / "paretolab.db", data)


@pytest.mark.parametrize("put_back", [copied_back, copied_over, moved_back, database_alone])
def test_a_folder_that_is_put_back_goes_on_after_the_last_number_given_out(tmp_path, put_back):
    data, copy = tmp_path / "data", tmp_path / "copy"
    campaign = create(data)
    assert hand_out(data, campaign) == (1, 1)
    shutil.copytree(data, copy)
    assert hand_out(data, campaign) == (2, 2)
    put_back(copy, data)
    assert [hand_out(data, campaign) for _ in range(2)] == [(3, 3), (4, 4)]


@pytest.mark.parametrize("put_back", [copied_back, copied_over, moved_back])
def test_with_the_marks_lost_a_restart_leaves_no_gap_and_a_copy_leaves_one(tmp_path, new_machine, put_back):
    data, copy = tmp_path / "data", tmp_path / "copy"
    campaign = create(data)
    shutil.copytree(data, copy)
    new_machine()
    assert hand_out(data, campaign) == (1, 1)
    new_machine()
    put_back(copy, data)
    suggestion, experiment = hand_out(data, campaign)
    assert min(suggestion, experiment) > 100_000
    assert hand_out(data, campaign) == (suggestion + 1, experiment + 1)


def test_a_transaction_that_is_undone_leaves_no_gap(tmp_path):
    campaign = create(tmp_path)
    with opened(tmp_path) as store, store.lock(campaign) as ledger:
        add_pending(ledger, 1, [Point({"x": 0.5, "y": 0.5}, "sobol", {})], ())
        ledger.undo()
    assert hand_out(tmp_path, campaign) == (1, 1)


def test_an_archive_never_repeats_a_number_however_often_it_is_restored(tmp_path, database_url, new_machine):
    campaign, archive = create(database_url), tmp_path / "lab.gz"
    given = [hand_out(database_url, campaign)]
    with opened(database_url) as store, store.read(campaign) as ledger, archive.open("wb") as file:
        write_archive(file, [ledger])
    given.append(hand_out(database_url, campaign))
    for name in ("first", "second"):
        with opened(tmp_path / name) as store, archive.open("rb") as file:
            restore_campaigns(store, file)
        given.append(hand_out(tmp_path / name, campaign))
    assert [len(set(numbers)) for numbers in zip(*given, strict=True)] == [4, 4]
    new_machine()
    with opened(tmp_path / "third") as store:
        _, twin = (import_campaign(store, archive.read_bytes(), name, None).id for name in (None, "a copy"))
    assert min(hand_out(tmp_path / "third", campaign)) > 100_000
    assert hand_out(tmp_path / "third", twin) == (2, 2)


def test_a_postgresql_dump_that_is_restored_in_place_skips_numbers(postgres, new_machine):
    url, folder = postgres.new_database(), Path(postgres.command[0]).parent
    campaign = create(url)
    dump = subprocess.check_output([program("pg_dump", folder), "--format=custom", url])
    new_machine()
    assert hand_out(url, campaign) == (1, 1)
    new_machine()
    subprocess.run([program("pg_restore", folder), "--clean", "--dbname", url], input=dump, check=True)
    assert min(restored := hand_out(url, campaign)) > 100_000
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("VACUUM FULL campaigns")
    assert min(hand_out(url, campaign)) > max(restored) + 100_000


def test_a_late_result_is_not_filed_under_another_recipe_and_all_works_across_the_gap(tmp_path):
    data, copy = tmp_path / "data", tmp_path / "copy"
    with Server(data, "optimiser") as server:
        lab = Lab(server.http, objectives=[{"name": "f", "goal": "min", "valid": [0, 9]}, {"name": "g", "goal": "min"}])
        lab.suggest(5)
        shutil.copytree(data, copy)
        [lost] = lab.suggest(fixed={"x": 0.1})
        server.stop()
        copied_back(copy, data)
        server.start()
        assert (lost["id"], [one["id"] for one in lab.suggest(2, fixed={"x": 0.9})]) == (6, [7, 8])
        late = {"experiment": 6, "outcomes": {"f": 1, "g": 3}}
        assert refusal(lab.send(late))["code"] == "unknown_experiment"
        refusal(lab.http.get(f"{lab.path}/suggestions/2"), 404)
        results = {"experiment": 7, "outcomes": {"f": 2, "g": 2}}, row(0.5, 0.5, -1, 1)
        assert lab.report(*results) == [(7, "closed"), (9, "created")]
        for action in ("created", "unchanged"):
            assert lab.report(late | {"parameters": lost["parameters"]}) == [(10, action)]
        assert (lab.front(), lab.get("/progress")["experiments"]) == ([10, 7], [7, 9, 10])
        answer(lab.patch(objectives=[{"name": "f", "valid": [-5, 9]}]))
        assert lab.front() == [9]
        export = lab.http.get(f"{lab.path}/export").content
        twin = answer(lab.http.post("/campaigns/import", content=export, params={"name": "twin"}), 201)
        assert Lab.at(lab.http, twin["id"]).experiments() == lab.experiments()

"""Long work on one campaign holds up no other, and is still stored whole or not at all."""

import io
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import pytest
import sqlalchemy as sa
import uvicorn

from paretolab.campaign import edits, front
from paretolab.campaign.corrections import correct_experiment
from paretolab.errors import Conflict
from paretolab.results import journal
from paretolab.results.pool import add_to_pool, clear_pool
from paretolab.results.reports import Upload, record_results
from paretolab.settings import Settings
from paretolab.space import Space
from paretolab.spec import Spec
from paretolab.web.app import create_app
from paretolab.wire import Correction, PoolReceipt, Receipt, Result
from paretolab_optimiser.api.service import service
from paretolab_optimiser.campaigns import archives, catalogue
from paretolab_optimiser.campaigns.receipts import take_once
from paretolab_optimiser.store import archive
from paretolab_optimiser.store import store as stores
from paretolab_optimiser.store.migrate import migrate
from paretolab_optimiser.store.store import Store, StoredCampaign
from tests.lab import PLANE, Lab, answer, row
from tests.servers import free_port, until

MANY = [row(n / 1000, 0.5, n + 1, 2) for n in range(600)]


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path / 'lab.db'}"


@pytest.fixture
def store(url):
    with closing(Store(url)) as store:
        migrate(store)
        yield store


@pytest.fixture
def http(url, tmp_path):
    """The optimiser's routes with no workers, in this process, so that a test can stop them half way."""
    app, port = create_app([service(Settings(data_dir=tmp_path, database_url=url))]), free_port()
    server = uvicorn.Server(uvicorn.Config(app, port=port, lifespan="off", log_config=None, ws="none"))
    with closing(app.state.job_queue.store), ThreadPoolExecutor(1) as threads:
        threads.submit(server.run)
        try:
            until(lambda: server.started)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True


def new_campaign(store, **spec):
    return catalogue.create_campaign(store, Spec(**PLANE, **spec), None, None).id


def reporting(rows, receipt=Receipt, take=record_results, **options):
    upload = Upload([(number, Result(**one)) for number, one in enumerate(rows, 1)], **options)
    return lambda ledger: take_once(ledger, upload, receipt, take)


def readings(store, campaign):
    with store.read(campaign) as ledger:
        return [one.outcomes["f"] for one in ledger.experiments.where()]


@contextmanager
def half_way(owner, name, action):
    """At the first call of that function, `action` must run to its end in another thread. Yields what it returned."""
    real, done = getattr(owner, name), []

    def interrupted(*arguments, **options):
        patch.undo()
        done.append(threads.submit(action).result(20))
        return real(*arguments, **options)

    with ThreadPoolExecutor(1) as threads, pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, interrupted)
        yield done


CONTEXT = {"parameters": [{"name": "y", "context": True}]}
LARGE_REQUESTS = {
    "results": (journal, "remember", lambda lab: lab.send(*(row(0.5, n / 1000, 3, 4) for n in range(600)))),
    "pool": (journal, "remember", lambda lab: lab.post("/pool", {"results": MANY})),
    "constraints": (Space, "check", lambda lab: lab.patch(constraints=["x * y <= 0.5"])),
    "fingerprints": (journal, "remember", lambda lab: lab.patch(**CONTEXT)),
    "front": (front, "_winners", lambda lab: lab.http.get(f"{lab.path}/front")),
    "export": (archive, "to_json", lambda lab: lab.http.get(f"{lab.path}/export")),
    "import": (
        archives,
        "_verified",
        lambda lab: lab.http.post("/campaigns/import?name=copy", content=lab.http.get(f"{lab.path}/export").content),
    ),
}


@pytest.mark.parametrize(("owner", "name", "send"), LARGE_REQUESTS.values(), ids=LARGE_REQUESTS)
def test_another_campaign_reports_and_the_server_is_ready_in_the_middle_of_a_large_request(http, owner, name, send):
    large, small = Lab(http), Lab(http)
    large.report(*MANY[:3])
    with half_way(owner, name, lambda: (small.report(row(0.1, 0.1, 1, 1)), http.get("/readyz").status_code)) as done:
        assert send(large).is_success
    assert done == [([(1, "created")], 200)]


def test_a_campaign_takes_results_and_edits_while_its_own_new_constraints_are_checked(http):
    lab = Lab(http)
    with half_way(Space, "check", lambda: (lab.report(row(0.1, 0.1, 1, 1)), lab.patch(budget=9))):
        edited = answer(lab.patch(constraints=["x * y <= 0.5"]))
    assert (edited["constraints"], edited["budget"], edited["counts"]) == (["x * y <= 0.5"], 9, {"completed": 1})


def test_a_front_is_of_one_moment_though_a_result_is_excluded_while_it_is_found(http):
    lab = Lab(http)
    lab.report(row(0.1, 0.1, 1, 1), row(0.2, 0.2, 2, 2))
    with half_way(front, "_winners", lambda: lab.patch("/experiments/1", status="excluded")):
        assert lab.front() == [2]


def test_two_edits_that_each_leave_room_are_not_both_taken_if_together_they_leave_none(http):
    lab = Lab(http)
    with half_way(Space, "check", lambda: lab.patch(parameters=[{"name": "x", "max": 0.2}]).status_code) as done:
        assert answer(lab.patch(constraints=["x + y >= 1.5"]), 422)["code"] == "infeasible_constraints"
    assert done == [200]


def test_results_are_taken_in_the_middle_of_a_backup(store):
    campaign, file = new_campaign(store), io.BytesIO()
    with half_way(stores, "_open", lambda: store.change(campaign, reporting(MANY[:1]))):
        assert archives.back_up(store, file) == 1
    assert readings(store, campaign) == [1]


def test_a_backup_that_could_hold_one_name_twice_is_refused(store):
    campaign = new_campaign(store, name="a")
    rename = half_way(
        archive, "to_json", lambda: edits.check_and_edit(StoredCampaign(store, campaign), {"name": "b"}, None)
    )
    with rename, pytest.raises(Conflict, match="renamed"):
        archives.back_up(store, io.BytesIO())


def test_a_small_request_that_turns_out_long_lets_go_of_the_lock(store):
    large, small, runs = new_campaign(store), new_campaign(store), []
    store.change(large, reporting(MANY))

    def slow(ledger):
        runs.append(reporting([row(0.9, 0.9, 7, 7), row(0.9, None, 7, 7)], skip=True)(ledger))
        if len(runs) == 1:
            time.sleep(stores.SHORT_SECONDS)
            list(ledger.experiments.stream())
        else:
            store.change(small, reporting(MANY[:1]))
        return runs[-1]

    assert len(store.change(large, slow).skipped) == 1
    assert (len(runs), len(readings(store, large)), readings(store, small)) == (2, 601, [1])


def test_a_read_that_turns_out_long_lets_writers_in_and_still_sees_one_moment(store):
    campaign, runs = new_campaign(store), []
    store.change(campaign, reporting(MANY))

    def slow(ledger):
        runs.append(ledger.campaign.size)
        if len(runs) == 1:
            time.sleep(stores.SHORT_SECONDS)
        else:
            store.change(campaign, reporting([row(0.9, 0.9, 7, 7)]))
        return len(list(ledger.experiments.stream()))

    assert (store.look(campaign, slow), runs, len(readings(store, campaign))) == (600, [600, 600], 601)


def test_writers_that_wait_for_one_campaign_leave_connections_for_the_others(postgres):
    with closing(Store(postgres.new_database())) as store, ThreadPoolExecutor(20) as threads:
        migrate(store)
        busy, other = new_campaign(store), new_campaign(store)

        def write(n):
            with store.lock(busy) as ledger:
                reporting(MANY[n : n + 1])(ledger)

        with store.lock(busy):
            waiting = [threads.submit(write, n) for n in range(20)]
            until(lambda: all(one.running() for one in waiting))
            with store.lock(other) as ledger:
                reporting(MANY[:1])(ledger)
            assert not any(one.done() for one in waiting)
        assert [one.result() for one in waiting] == [None] * 20
        assert (len(readings(store, busy)), readings(store, other)) == (20, [1])


def test_what_another_process_writes_to_the_campaign_meanwhile_is_kept(store, url):
    campaign = new_campaign(store)
    with closing(Store(url)) as other:
        with half_way(journal, "remember", lambda: other.change(campaign, reporting([row(0.9, 0.9, 7, 7)]))):
            receipt = store.change(campaign, reporting([*MANY[:2], row(0.9, None, 7, 7)], skip=True), long=True)
        assert ([one.experiment for one in receipt.results], len(receipt.skipped)) == ([2, 3], 1)
        assert readings(other, campaign) == [7, 1, 2]


def test_a_name_that_is_taken_meanwhile_is_refused(store):
    campaign = new_campaign(store)
    with half_way(edits, "_follow_edit", lambda: new_campaign(store, name="a")), pytest.raises(Conflict):
        edits.check_and_edit(StoredCampaign(store, campaign), {"name": "a"}, None)


def test_work_on_a_copy_stores_just_what_it_does_under_the_lock(store, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1.8e9)
    steps = [
        reporting([*MANY[:5], row(0.7, 0.7), row(0.8, 0.8, 1)], key="k"),
        reporting([row(0.7, 0.7, 9.9e37, 1), row(0.8, 0.8, None, 2), *MANY[3:8]]),
        reporting(MANY[8:9], dry_run=True),
        reporting(MANY[:20], PoolReceipt, add_to_pool),
        lambda ledger: (clear_pool(ledger), reporting(MANY[20:23], PoolReceipt, add_to_pool)(ledger)),
        lambda ledger: correct_experiment(ledger, 2, Correction(outcomes={"f": 5}), None),
        lambda ledger: edits.edit_campaign(ledger, CONTEXT, None).version,
    ]
    campaigns = {long: new_campaign(store) for long in (False, True)}

    def after(step, long):
        reply = store.change(campaigns[long], step, long=long)
        with store.read(campaigns[long]) as ledger:
            own = vars(ledger.campaign) | {"id": None}
            return reply, own, {name: table.where() for name, table in ledger.tables.items()}

    for step in steps:
        assert after(step, True) == after(step, False)


KILLED_WHILE_MERGING = """
import os, sys, sqlalchemy as sa
from tests.store.test_long_work import MANY, Store, reporting

@sa.event.listens_for(sa.Engine, "before_cursor_execute")
def die(_connection, cursor, statement, *_):
    if statement == "BEGIN IMMEDIATE":
        # So that the file itself is half written.
        cursor.execute("PRAGMA main.cache_size=1")
    if statement.startswith("INSERT INTO main.fingerprints"):
        os.kill(os.getpid(), 9)

Store(sys.argv[1]).change(sys.argv[2], reporting(MANY), long=True)
"""


def test_an_import_that_is_killed_as_it_is_stored_leaves_nothing(store, url, tmp_path):
    campaign = new_campaign(store)
    store.change(campaign, reporting(MANY[:1]))
    size = (tmp_path / "lab.db").stat().st_size
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_MERGING, url, campaign]).returncode in (-9, 9)
    assert (tmp_path / "lab.db").stat().st_size > size
    assert readings(store, campaign) == [1]
    store.change(campaign, reporting(MANY), long=True)
    assert readings(store, campaign) == list(range(1, 601))
    with store.reading() as connection:
        assert connection.scalar(sa.text("PRAGMA integrity_check")) == "ok"

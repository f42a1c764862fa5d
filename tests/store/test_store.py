import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from paretolab.errors import Invalid, NotFound, Unavailable
from paretolab.ledger.rows import ExperimentRow
from paretolab.spec import Spec
from paretolab_optimiser.campaigns.catalogue import create_campaign
from paretolab_optimiser.store import schema
from paretolab_optimiser.store.migrate import SCRIPTS, migrate, require_current
from paretolab_optimiser.store.store import Store
from tests.lab import PLANE, Lab, row
from tests.servers import Server, free_port, run_paretolab, until


@pytest.fixture
def store(database_url):
    with closing(Store(database_url)) as store:
        migrate(store)
        yield store


@pytest.fixture
def campaign(store):
    return create_campaign(store, Spec(**PLANE), None, None).id


def test_the_migrations_build_the_schema_that_the_code_uses(store):
    assert ScriptDirectory(str(SCRIPTS)).get_current_head() == schema.REVISION
    with store.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_several_processes_may_migrate_at_once(database_url):
    with ThreadPoolExecutor(3) as threads:
        runs = list(threads.map(lambda _: run_paretolab("migrate", database_url=database_url), range(3)))
    assert [run.returncode for run in runs] == [0, 0, 0], [run.stderr for run in runs]
    with closing(Store(database_url)) as store:
        require_current(store)


def test_a_database_from_a_newer_release_is_refused_and_left_as_it_is(store, campaign, database_url):
    with store.writing() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    for command in (["migrate"], ["serve", "optimiser", "--port", free_port()]):
        run = run_paretolab(*command, database_url=database_url)
        assert (run.returncode, "newer release" in run.stderr) == (1, True)
    with store.read(campaign) as ledger:
        assert ledger.connection.scalar(sa.text("SELECT version_num FROM alembic_version")) == "9999"


def test_writers_of_one_campaign_take_turns_across_connections(store, campaign, database_url):
    def add_ten(_):
        with closing(Store(database_url)) as own:
            for _ in range(10):
                with own.lock(campaign) as ledger:
                    ledger.update(size=ledger.campaign.size + 1)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add_ten, range(4)))
    with store.read(campaign) as ledger:
        assert ledger.campaign.size == 40


def test_a_transaction_that_fails_leaves_nothing(store, campaign):
    with pytest.raises(ZeroDivisionError), store.lock(campaign) as ledger:
        ledger.experiments.add([ExperimentRow(1, "pending", {"x": 0.5}, 0)])
        ledger.update(size=1 // 0)
    with store.read(campaign) as ledger:
        assert ledger.experiments.where() == []


def test_numbers_and_text_come_back_to_the_last_bit_and_in_order(store, campaign):
    values = {"z": 0.1 + 0.2, "°": 5e-324, "a": 2**53 - 1, "'; --": "%s :x"}
    with store.lock(campaign) as ledger:
        ledger.experiments.add([ExperimentRow(1, "pending", values, 1798900000.123456)])
    with store.read(campaign) as ledger:
        stored = ledger.experiments.first(id=1)
    assert (repr(stored.parameters), stored.created_at) == (repr(values), 1798900000.123456)


def test_sqlite_syncs_every_commit_and_keeps_no_wal(tmp_path):
    with closing(Store(f"sqlite:///{tmp_path}/lab.db")) as store, store.reading() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {one}").scalar()
            for one in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["delete", 3, 1]


@pytest.mark.skipif(os.name != "posix", reason="a file has no such modes")
def test_only_its_owner_can_read_a_new_sqlite_file_or_its_journal(tmp_path):
    with closing(Store(f"sqlite:///{tmp_path}/new/lab.db")) as store, store.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE notes (text)")
        modes = {file.name: file.stat().st_mode & 0o777 for file in (tmp_path / "new").iterdir()}
    assert modes == {"lab.db": 0o600, "lab.db-journal": 0o600}


def test_a_bad_address_or_a_server_that_is_away_gives_an_error_with_no_password():
    with pytest.raises(Invalid, match="PARETOLAB_DATABASE_URL") as bad:
        Store("mysql://lab:hunter2@127.0.0.1/lab")
    with pytest.raises(Unavailable) as away:
        migrate(Store(f"postgresql://lab:hunter2@127.0.0.1:{free_port()}/lab"))
    assert "hunter2" not in f"{bad.value} {away.value}"


@pytest.mark.parametrize("in_pipeline", [False, True])
def test_a_process_that_freezes_in_a_transaction_loses_its_lock_and_other_sessions_do_not(postgres, in_pipeline):
    url = postgres.new_database()
    with closing(Store(url)) as store, closing(Store(url, stall_seconds=0.1)) as frozen, psycopg.connect(url) as other:
        migrate(store)
        campaign = create_campaign(store, Spec(**PLANE), None, None).id
        other.execute("SELECT 1")

        def is_free():
            store.end_stalled()
            with store.lock(campaign, wait=False):
                return True

        with pytest.raises(Unavailable), frozen.lock(campaign) as ledger:
            ledger.update(size=5)
            if in_pipeline:
                wire = ledger.connection.connection.driver_connection.pgconn
                wire.enter_pipeline_mode()
                wire.send_query_params(b"SELECT 1", None)
                wire.flush()
            until(is_free, ignoring=[NotFound])
        with store.read(campaign) as ledger:
            assert (ledger.campaign.size, other.execute("SELECT 2").fetchone()) == (0, (2,))


def test_a_laptops_campaigns_move_to_postgresql_and_back(tmp_path, postgres):
    def contents(http):
        campaigns = http.get("/campaigns").json()["campaigns"]
        return campaigns, [http.get(f"/campaigns/{one['id']}/export").content for one in campaigns]

    cluster, first, second = postgres.new_database(), tmp_path / "first.gz", tmp_path / "second.gz"
    with Server(tmp_path / "laptop", "optimiser") as laptop:
        for lab in (Lab(laptop.http, name="a"), Lab(laptop.http)):
            lab.run(lab.suggest(3, key="k")[:2])
            lab.post("/pool", {"results": [row(0.5, 0.5, external_id="C1")], "key": "k"})
        assert run_paretolab("backup", first, "--data-dir", laptop.folder).returncode == 0
        before = contents(laptop.http)
    assert "exists" in run_paretolab("backup", first, "--data-dir", laptop.folder).stderr
    assert run_paretolab("restore", first, database_url=cluster).returncode == 0
    assert "already here" in run_paretolab("restore", first, database_url=cluster).stderr
    assert run_paretolab("backup", second, database_url=cluster).returncode == 0
    assert run_paretolab("restore", second, "--data-dir", tmp_path / "back").returncode == 0
    with Server(tmp_path / "back", "optimiser") as back:
        assert contents(back.http) == before

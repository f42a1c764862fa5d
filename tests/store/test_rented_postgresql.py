"""PostgreSQL as providers rent it out: each kind works, or is refused at start with the cause."""

import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
import sqlalchemy as sa

from paretolab.errors import NotFound, Unavailable
from paretolab.spec import Spec
from paretolab_optimiser.campaigns.catalogue import create_campaign
from paretolab_optimiser.store.migrate import migrate
from paretolab_optimiser.store.store import Store
from tests.lab import PLANE, Lab, row
from tests.servers import Process, Server, free_port, program, until


class PgBouncer(Process):
    """In transaction mode, and handing out its sessions in turn, so that no client keeps the same one."""

    def __init__(self, postgres):
        self.postgres, self.port = postgres, free_port()
        users, settings = postgres.folder / "users.txt", postgres.folder / "pgbouncer.ini"
        users.write_text(f'"lab" "{postgres.password}"\n')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {self.port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = {users}\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        command = [program("pgbouncer", "/usr/sbin"), settings]
        super().__init__(command, postgres.folder / "pgbouncer.log", **postgres.options)

    def before(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")

    def is_ready(self):
        psycopg.connect(self.before(self.postgres.url_of("postgres"))).close()
        return True


def run(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


def start(url):
    with closing(Store(url)) as store:
        migrate(store)


def tenant_of(url, *grants):
    """The address of a new role with no rights of its own."""
    role = f"tenant_{sa.make_url(url).database}"
    run(url, f"CREATE ROLE {role} LOGIN PASSWORD 'secret'", *(f"GRANT {grant} TO {role}" for grant in grants))
    return sa.make_url(url).set(username=role, password="secret").render_as_string(hide_password=False)


def test_campaigns_run_through_pgbouncer_in_transaction_mode(postgres, tmp_path):
    def campaign(_):
        lab = Lab(server.http)
        for _ in range(3):
            lab.run(lab.suggest(1))
        lab.report(*(row(n / 10, 0.5, 1, 1) for n in range(10)))
        return lab.get()["counts"], server.http.get(f"{lab.path}/export").status_code

    with PgBouncer(postgres) as pooler:
        url = pooler.before(postgres.new_database())
        with Server(tmp_path, "optimiser", database_url=url) as server, ThreadPoolExecutor(4) as threads:
            assert list(threads.map(campaign, range(4))) == [({"completed": 13}, 200)] * 4
        with psycopg.connect(url) as another:
            assert another.execute("SHOW lock_timeout").fetchone() == ("0",)
    assert "prepared statement" not in server.log.read_text()


def test_a_role_that_may_not_terminate_backends_still_sweeps_and_a_frozen_process_loses_its_lock(postgres):
    owner = postgres.new_database()
    run(owner, "REVOKE EXECUTE ON FUNCTION pg_terminate_backend FROM PUBLIC")
    url = tenant_of(owner, "CREATE ON SCHEMA public")
    with closing(Store(url)) as store, closing(Store(url, stall_seconds=0.5)) as frozen:
        migrate(store)
        campaign = create_campaign(store, Spec(**PLANE), None, None).id

        def size_once_free():
            store.end_stalled()
            with store.lock(campaign, wait=False) as ledger:
                return [ledger.campaign.size]

        with pytest.raises(Unavailable), frozen.lock(campaign) as ledger:
            ledger.update(size=5)
            size = until(size_once_free, ignoring=[NotFound])
        assert size == [0]


def test_a_role_that_does_not_own_the_schema_is_told_each_step_until_it_works(postgres):
    owner = postgres.new_database()
    url = tenant_of(owner)
    role = sa.make_url(url).username
    run(owner, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    with pytest.raises(Unavailable, match=r"permission denied for schema public; run `paretolab migrate` as"):
        start(url)
    start(owner)
    with pytest.raises(Unavailable, match="permission denied for table alembic_version"):
        start(url)
    run(owner, f"GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA public TO {role}")
    with pytest.raises(Unavailable, match=r"permission denied for table \w+; its owner must GRANT"):
        start(url)
    run(owner, f"GRANT DELETE ON ALL TABLES IN SCHEMA public TO {role}")
    with closing(Store(url)) as store:
        migrate(store)
        assert create_campaign(store, Spec(**PLANE), None, None).version == 1


def encoded(postgres, encoding):
    run(postgres.url_of("postgres"), f"CREATE DATABASE {encoding} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    return postgres.url_of(encoding)


def test_an_encoding_that_cannot_hold_every_name_is_refused(postgres):
    with pytest.raises(Unavailable, match=r"encoding is LATIN1.*--encoding UTF8"):
        start(encoded(postgres, "latin1"))


def test_a_database_with_no_encoding_keeps_every_name(postgres):
    with closing(Store(encoded(postgres, "sql_ascii"))) as store:
        migrate(store)
        campaign = create_campaign(store, Spec(**PLANE, name="Ω 触媒"), None, None)
        with store.lock(campaign.id) as ledger:
            ledger.update(peaks={"µ→": 1.0})
        with store.read(campaign.id) as ledger:
            assert (campaign.name, ledger.campaign.peaks) == ("Ω 触媒", {"µ→": 1.0})


def test_a_read_only_database_is_refused(postgres):
    start(url := postgres.new_database())
    run(url, f"ALTER DATABASE {sa.make_url(url).database} SET default_transaction_read_only = on")
    with pytest.raises(Unavailable, match="read-only"):
        start(url)


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's socket options")
@pytest.mark.parametrize(("query", "patience"), [("", 15_000), ("?tcp_user_timeout=60000", 60_000)])
def test_the_kernel_is_told_to_give_up_a_silent_connection(postgres, query, patience):
    with closing(Store(postgres.new_database() + query)) as store, store.reading() as connection:
        with socket.socket(fileno=os.dup(connection.connection.driver_connection.fileno())) as wire:
            options = [wire.getsockopt(socket.IPPROTO_TCP, n) for n in (socket.TCP_USER_TIMEOUT, socket.TCP_KEEPIDLE)]
            assert (wire.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE), *options) == (1, patience, 5)
        assert connection.scalar(sa.text("SHOW lock_timeout")) == "30s"

import os
from pathlib import Path

import pytest
import sqlalchemy as sa
from hypothesis import settings

from tests.servers import Postgres, Process, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_state_folder(tmp_path_factory):
    """Servers leave high-water marks there, which must not outlive the run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(autouse=True)
def stores_are_closed():
    """A leak fails the test that made it. Left to the garbage collector, it warns in whichever test runs then."""
    held = set()
    listeners = {"connect": lambda one, _: held.add(one), "close": lambda one, _: held.discard(one)}
    for event, listener in listeners.items():
        sa.event.listen(sa.Pool, event, listener)
    yield
    for event, listener in listeners.items():
        sa.event.remove(sa.Pool, event, listener)
    assert not held, "the test left a store open"


@pytest.fixture(autouse=True)
def no_strategy_fails(request, caplog):
    """A fallback saves a lab's batch, but here it would hide a bug: in this process, or in any that a test started."""
    sizes = {log: log.stat().st_size for log in Process.logs if log.exists()}
    yield
    lines = [one.getMessage() + (one.exc_text or "") for one in caplog.get_records("call")]
    for log in (log for log in Process.logs if log.exists() and log.stat().st_size != sizes.get(log)):
        lines += log.read_bytes()[sizes.get(log, 0) :].decode(errors="replace").splitlines()
    failures = [line for line in lines if "strategy failed" in line]
    assert request.node.get_closest_marker("falls_back") or not failures, failures[0]


@pytest.fixture(scope="session")
def data_dir():
    """The folder of public tables, which are not part of the repository."""
    if not os.environ.get("PARETOLAB_TEST_DATA"):
        pytest.skip("PARETOLAB_TEST_DATA does not name the folder of public tables")
    return Path(os.environ["PARETOLAB_TEST_DATA"]).resolve()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """`paretolab serve` as a lab runs it: all three services, SQLite, local workers and no keys."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'lab.db'}"
    return request.getfixturevalue("postgres").new_database()

from functools import partial

import pytest

from tests.lab import Lab
from tests.servers import Server


@pytest.fixture(scope="session")
def server_on_postgres(postgres, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("on-postgres"), "optimiser", database_url=postgres.new_database()) as running:
        yield running


@pytest.fixture(params=["server", "server_on_postgres"], ids=["sqlite", "postgresql"])
def http(request):
    return request.getfixturevalue(request.param).http


@pytest.fixture
def new_lab(http):
    return partial(Lab, http)


@pytest.fixture
def lab(new_lab):
    return new_lab()

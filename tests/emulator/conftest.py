import pytest
from fastapi.testclient import TestClient

from paretolab.settings import Settings
from paretolab.web.app import create_app
from paretolab_emulator.api import service


@pytest.fixture
def http(tmp_path):
    """The emulator, with `tmp_path` as its data folder."""
    with TestClient(create_app([service(Settings(data_dir=tmp_path))]), base_url="http://127.0.0.1") as client:
        yield client

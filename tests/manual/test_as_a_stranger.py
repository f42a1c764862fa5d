"""The manual, word for word, outside the checkout and on a stand-in for a lab's PC.

The programs come from the folder that PARETOLAB_TEST_INSTALL names, or else from this Python's.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import get_args

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from paretolab import Client
from paretolab.spec import StrategyName
from paretolab.wire import Suggestion
from tests.dashboard.conftest import browser, page  # noqa: F401
from tests.manual.pages import ROOT, blocks, pages_with, text
from tests.servers import Process, environment, free_port, program, until

PROGRAMS = Path(os.environ.get("PARETOLAB_TEST_INSTALL") or Path(sys.executable).parent)
# So that a refusal fails the page, unless the page is showing one.
STRICT_CURL = 'curl() { command curl --noproxy 127.0.0.1 $FAIL "$@"; echo; }\n'


class LabPC(Process):
    """Runs `paretolab serve`, and gives a terminal beside it."""

    def __init__(self, folder):
        port, self.folder = free_port(), folder
        self.url, self.network_log = f"http://127.0.0.1:{port}", folder / "network.log"
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        self.variables = environment(url=self.url, data_dir=folder / "Müller's lab data") | {
            "PATH": os.pathsep.join([str(PROGRAMS), os.environ["PATH"]]),
            "PYTHONPATH": str(Path(__file__).with_name("lab_pc")),
            "PYTHONIOENCODING": "cp1252",
            "PYTHONWARNDEFAULTENCODING": "1",
            "NETWORK_LOG": str(self.network_log),
        }
        shutil.copytree(ROOT / "examples", folder / "examples")
        command = [PROGRAMS / "paretolab", "serve", "--port", port]
        super().__init__(command, folder / "server.log", env=self.variables, cwd=folder)

    def is_ready(self):
        return self.http.get("/readyz").status_code == 200

    def run(self, *command, status=0, **variables):
        options = {"env": self.variables | variables, "cwd": self.folder, "encoding": "cp1252", "errors": "replace"}
        done = subprocess.run(command, capture_output=True, timeout=900, **options)
        assert done.returncode == status, done.stdout[-2000:] + done.stderr[-4000:]
        assert not self.network_log.exists(), self.network_log.read_text()
        return done


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    with LabPC(tmp_path_factory.mktemp("pc")) as running:
        yield running
    assert not running.network_log.exists()
    assert "Traceback" not in running.log.read_text("cp1252")


@pytest.fixture
def client(pc):
    with Client(pc.url) as client:
        yield client


# `test_library.py` runs these.
SERVERLESS = ("README.md", "notebooks.md", "models.md")
PYTHON = {name: "\n".join(blocks(name, "python")) for name in pages_with("python") if name not in SERVERLESS}
PYTHON |= {path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("tests/manual/released/*.py"))}


@pytest.mark.parametrize("name", PYTHON)
def test_the_python_of_a_page_reaches_the_model_and_can_be_run_again(pc, client, name):
    code = PYTHON[name]
    first, again = (pc.run("python", "-c", code).stdout for _ in range(2))
    assert "conductivity" in first
    assert again == first
    assert client.open(re.search(r'name="(.+?)"', code)[1]).experiments()[-1].strategy == "qnehvi"


def test_the_first_example_gives_the_same_front_on_a_server(pc):
    [code] = blocks("README.md", "python")
    served = code.replace("Optimiser(spec", "Client().create(spec").replace("import Optimiser", "import Client")
    assert pc.run("python", "-c", served).stdout == pc.run("python", "-c", code).stdout


# By page: what its commands print, in this order.
PRINTED = {
    "first-campaign.md": ["coatings", "4 created", "8 unchanged", "2 experiments on the front"],
    "robots.md": ['"ready"', '"partial"', '"infeasible"', '"created"', '"experiment":4', '"experiment":5'],
    "strategies.md": ["2 of 2 runs finished", "regret over random search's", "4 of 4 runs finished"],
    "related.md": ["glass", "4 created", "steel"],
    "reports.md": ['"hypervolume":12'],
    "instruments.md": ['"closed"', "cross-validated", '"name":"my-oven"'],
    "deploy.md": ["pl_", "pl_", "ot2", "pd-films", "Campaigns written", "Campaigns restored"],
    "limits.md": ['"code":"invalid"', '"field":"objectives"'],
}


@pytest.mark.parametrize("name", pages_with("sh"))
def test_the_commands_of_a_page_run(pc, client, name):
    program("curl"), program("jq")
    client.create(client.instrument("zdt1").spec, name="to back up")
    script = STRICT_CURL + "\n".join(blocks(name, "sh")).replace("http://127.0.0.1:8000", pc.url)
    # Keys in the server's own file would lock the other tests out.
    variables = {"FAIL": "" if name == "limits.md" else "--fail", "PARETOLAB_KEYS_FILE": "other-keys.json"}
    printed = pc.run(program("bash"), "-eo", "pipefail", "-c", script, **variables).stdout
    assert re.search(".*".join(map(re.escape, PRINTED[name])), printed, re.DOTALL), printed


@pytest.mark.parametrize("name", pages_with("json"))
def test_the_json_of_a_page_is_taken(pc, name):
    for body in map(json.loads, blocks(name, "json")):
        if "parameters" in body:
            path = pc.http.post("/campaigns", json=body).raise_for_status().headers["Location"] + "/suggest"
            assert len(pc.http.post(path, json={"count": 4}).json()["experiments"]) == 4
        elif "count" in body:
            assert len(pc.http.post(path, json=body).json()["experiments"]) == body["count"]
        elif "runs" in body:
            assert pc.http.post("/reports/runs", json=body).json()["groups"]
        else:
            assert Suggestion.model_validate(body).model_dump(exclude_unset=True) == body


def test_every_instrument_measures_its_own_campaign_and_is_in_the_manual(client):
    names = [one.name for one in client.instruments() if one.name != "my-oven"]
    assert {"zdt1", "thin-film", "crabnet"} <= set(names)
    for name in names:
        rig = client.instrument(name)
        campaign = client.create(rig.spec)
        receipt = campaign.ingest(rig.measure(campaign.suggest(2)))
        assert [row.status for row in receipt.results] == ["completed"] * 2, name
        assert rig.front().hypervolume > 0
        assert f"`{name}`" in text("instruments.md")


@pytest.mark.parametrize("strategy", get_args(StrategyName))
def test_every_strategy_makes_its_own_batch(client, strategy):
    rig = client.instrument("zdt1", dim=2)
    campaign = client.create(rig.spec, strategy=strategy, seed=1)
    campaign.ingest(rig.measure(campaign.suggest(rig.spec.initial_count)))
    assert [one.strategy for one in campaign.ask(1).experiments] == [strategy]


def test_the_dashboard_and_the_api_pages_work_in_a_browser(pc, client, page):  # noqa: F811
    rig = client.instrument("suzuki")
    campaign = client.create(rig.spec, name="in the browser")
    campaign.ingest(rig.measure(campaign.suggest(6)))
    page.goto(pc.url)
    page.get_by_role("link", name="in the browser").click()
    expect(page.locator("[data-name=trajectory] .point").first).to_be_visible()
    page.goto(f"{pc.url}/docs")
    expect(page.locator("[data-path='/campaigns/{campaign_id}/suggest']")).to_be_visible()


def test_a_console_with_no_greek_letters_still_gets_its_table(pc, client):
    spec = {
        "parameters": [{"name": "λ", "min": 0, "max": 1, "unit": "°C"}],
        "objectives": [{"name": "y", "goal": "max"}],
    }
    client.create(spec, name="greek")
    assert "\\u03bb (°C)" in pc.run("paretolab", "suggest", "greek", "--out", "greek.csv").stdout
    assert ",λ," in (pc.folder / "greek.csv").read_text("utf-8")


def test_the_server_names_its_data_folder_and_a_second_one_is_refused(pc):
    [start] = (json.loads(line) for line in pc.log.read_text("cp1252").splitlines() if "is starting" in line)
    assert (start["url"], start["data_dir"], start["keys"]) == (pc.url, pc.variables["PARETOLAB_DATA_DIR"], False)
    assert "No keys" in pc.run("paretolab", "key", "list").stdout
    assert "another --port" in pc.run("paretolab", "serve", "--port", str(pc.http.base_url.port), status=1).stderr


def test_a_new_database_is_migrated_and_an_empty_backup_is_refused(pc):
    backup = "paretolab", "backup", "empty.gz", "--data-dir", "elsewhere"
    assert "no campaign" in pc.run(*backup, status=1).stderr
    assert not (pc.folder / "elsewhere").exists()
    assert "up to date" in pc.run("paretolab", "migrate", "--data-dir", "elsewhere").stdout
    assert "no campaign" in pc.run(*backup, status=1).stderr
    assert not list(pc.folder.glob("empty.gz*"))


def test_the_demo_ends_with_a_front_whatever_the_users_settings_and_leaves_only_its_report(pc, tmp_path):
    (pc.folder / "demo-report.html").write_text("an earlier one")
    settings = {"PARETOLAB_DATABASE_URL": f"sqlite:///{tmp_path / 'own.db'}", "PARETOLAB_KEYS_FILE": "missing.json"}
    demo = pc.run("paretolab", "demo", "--rounds", "2", "--batch", "12", TMPDIR=str(tmp_path), **settings)
    assert "24/24" in demo.stderr
    count, hypervolume = re.search(r"(\d+) experiments? on the front. Hypervolume ([^,]+),", demo.stdout).groups()
    assert demo.stdout.count("completed") == int(count)
    assert float(hypervolume) > 0
    assert "of the true front reached" in (pc.folder / "demo-report.html").read_text("utf-8")
    assert not [*tmp_path.glob("paretolab-*"), *tmp_path.glob("*.db")]


def test_a_demo_that_is_told_to_end_takes_its_server_with_it(pc, tmp_path):
    variables = pc.variables | {"TMPDIR": str(tmp_path)}
    with Process([PROGRAMS / "paretolab", "demo"], tmp_path / "log", env=variables, cwd=tmp_path) as demo:
        [server] = until(psutil.Process(demo.process.pid).children)
        until(lambda: list(tmp_path.glob("paretolab-*/*.db")))
        demo.process.send_signal(signal.SIGTERM)
        assert demo.process.wait(60) != 0
    assert not server.is_running()
    assert not list(tmp_path.glob("paretolab-*"))

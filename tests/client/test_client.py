import socket
import subprocess
import sys
import uuid
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest

from paretolab import Client
from paretolab.errors import Conflict, Invalid, NotFound, ParetolabError, Unavailable

SPEC = {
    "strategy": "sobol",
    "seed": 1,
    "parameters": [{"name": "x", "min": 0, "max": 10}, {"name": "T (°C)", "type": "integer", "min": 20, "max": 90}],
    "objectives": [{"name": "a", "goal": "min", "threshold": 5}, {"name": "b", "goal": "min", "threshold": 6}],
}


def unique(prefix="client"):
    return f"{prefix}-{uuid.uuid4().hex}"


def test_flat_rows_go_round_the_loop(client):
    campaign = client.create(SPEC)
    first, second, third, fourth = campaign.suggest(np.int64(4), fixed={"T (°C)": np.int64(50)})
    assert first.keys() == {"experiment", "status", "x", "T (°C)"}
    assert first["T (°C)"] == 50
    receipt = campaign.ingest(
        [
            first | {"a": np.float32(1), "b": np.int64(4), "well": "A1"},
            second | {"a": 3, "b": 2},
            third | {"a": 0, "b": np.nan},
            fourth | {"status": "infeasible"},
        ]
    )
    assert [row.status for row in receipt.results] == ["completed", "completed", "partial", "infeasible"]
    assert campaign.front().hypervolume == 12
    assert campaign.experiment(first["experiment"]).metadata == {"well": "A1"}
    assert [one.id for one in campaign.experiments("partial")] == [third["experiment"]]


def test_an_outcome_that_someone_else_added_is_not_filed_as_metadata_and_only_that_costs_a_request(client, relay):
    with Client(relay.url) as robot:
        campaign = robot.create(SPEC)
        campaign.ingest({"x": 1, "T (°C)": 20, "a": 1, "b": 1})
        assert len(relay.seen) == 2
        client.open(campaign.id).edit(objectives=[{"name": "c", "goal": "max"}])
        campaign.ingest({"x": 2, "T (°C)": 20, "a": 1, "b": 1, "c": 3})
        assert campaign.experiment(2).outcomes == {"a": 1, "b": 1, "c": 3}


def test_a_reading_is_kept_once_someone_else_has_taken_away_its_formula(client):
    campaign = client.create(SPEC, objectives=[*SPEC["objectives"], {"name": "c", "goal": "min", "formula": "2 * x"}])
    client.open(campaign.id).edit(objectives=[{"name": "c", "formula": None}])
    campaign.ingest({"x": 2, "T (°C)": 20, "a": 1, "b": 1, "c": 3})
    assert campaign.experiment(1).outcomes == {"a": 1, "b": 1, "c": 3}


def test_the_server_names_its_release_and_gives_a_campaigns_page(client):
    assert client.release() == version("paretolab")
    name = unique()
    assert name.encode() in client.create(SPEC, name=name).report_page()


def test_a_long_data_frame_goes_in_and_comes_back(client):
    campaign = client.create(SPEC)
    frame = pd.DataFrame({"x": np.linspace(0, 10, 1200), "T (°C)": 20, "a": np.arange(1200), "b": 1.0})
    campaign.ingest(frame)
    assert [one.outcomes["a"] for one in campaign.experiments()] == list(range(1200))


def test_a_campaign_opens_by_name_or_id_also_when_archived(client):
    name = unique("a/b?c &<é>")
    campaign = client.create(SPEC, name=name)
    assert client.create(campaign.info).id == client.open(campaign.id).id == campaign.id
    campaign.edit(status="archived")
    assert client.open(name).id == campaign.id
    for unknown in ("nothing", "no/thing", ".."):
        with pytest.raises(NotFound):
            client.open(unknown)


def test_refusals_are_the_errors_that_the_server_raised(client):
    campaign = client.create(SPEC)
    with pytest.raises(Invalid) as refusal:
        campaign.suggest(0)
    assert (refusal.value.faults[0].field, refusal.value.faults[0].given) == ("count", 0)
    [row] = campaign.suggest()
    campaign.ingest(row | {"a": 1, "b": 1})
    with pytest.raises(Conflict):
        campaign.ingest(row | {"a": 2, "b": 1})


def test_a_slip_in_an_option_stores_nothing(client):
    campaign = client.create(SPEC)
    with pytest.raises(TypeError, match="dryrun"):
        campaign.ingest({"x": 1, "T (°C)": 20, "a": 1, "b": 1}, dryrun=True)
    assert campaign.experiments() == []


def test_a_key_or_a_station_gives_the_same_rows_again_and_notices_are_logged(client, caplog):
    campaign = client.create(SPEC)
    assert campaign.suggest(2, key="plate-1") == campaign.suggest(2, key="plate-1")
    assert campaign.suggest(2, station="rig") == campaign.suggest(2, station="rig")
    assert [record.levelname for record in caplog.records if record.name == "paretolab.client"] == ["WARNING"]
    assert campaign.suggest(2) != campaign.suggest(2)


def test_a_batch_that_outlasts_the_servers_wait_is_polled_for(client, monkeypatch):
    monkeypatch.setattr("paretolab.client.campaign.DEFAULT_WAIT", 0.001)
    campaign = client.create(SPEC)
    assert len(campaign.suggest(200)) == len(campaign.experiments()) == 200


def test_a_timeout_names_the_suggestion_to_fetch_later(client):
    campaign = client.create(SPEC)
    with pytest.raises(Unavailable) as waiting:
        campaign.suggest(1000, timeout=0)
    assert len(campaign.suggestion(waiting.value.faults[0].given, wait=60).experiments) == 1000


@pytest.mark.parametrize("mishaps", [["drop", "drop"], [502, 503], [429, 504]])
def test_lost_replies_double_nothing(relay, mishaps):
    with Client(relay.url) as client:
        seed = uuid.uuid4().int % 2**31
        relay.mishaps += mishaps
        campaign = client.create(SPEC, seed=seed)
        relay.mishaps += mishaps
        rows = campaign.suggest(2)
        relay.mishaps += mishaps
        receipt = campaign.ingest([rows[0] | {"a": 1, "b": 1}, {"x": 1, "T (°C)": 20, "a": 1, "b": 1}])
        relay.mishaps += mishaps
        client.import_campaign(campaign.export(), name=unique())
        assert relay.mishaps == []
        assert [row.status for row in receipt.results] == ["completed", "completed"]
        assert len(campaign.experiments()) == 3
        assert sum(one.seed == seed for one in client.campaigns()) == 2


def test_other_failures_are_not_sent_again(relay):
    relay.mishaps += [500, 200]
    with Client(relay.url) as client:
        with pytest.raises(ParetolabError, match="answered 500"):
            client.create(SPEC)
        with pytest.raises(ParetolabError, match="does not answer as paretolab"):
            client.create(SPEC)
    assert len(relay.seen) == 2


def test_a_server_that_is_down_is_named():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with Client(url, retry_for=0.1) as client, pytest.raises(Unavailable, match=url):
            client.campaigns()


def test_the_environment_gives_the_url_and_the_key_but_no_proxy_for_loopback(server, relay, monkeypatch):
    monkeypatch.setenv("PARETOLAB_URL", relay.url)
    monkeypatch.setenv("PARETOLAB_KEY", "secret\n")
    with Client() as client:
        client.campaigns()
    assert {headers["Authorization"] for headers in relay.seen} == {"Bearer secret"}
    relay.seen.clear()
    monkeypatch.setenv("http_proxy", relay.url)
    monkeypatch.setenv("no_proxy", "")
    with Client(server.url) as client:
        client.campaigns()
    assert not relay.seen


def test_a_url_needs_its_scheme():
    with pytest.raises(Invalid, match="url: must be like http"):
        Client("lab-pc:8000")


def test_a_pool_gives_its_rows_back_with_the_labs_ids(client):
    campaign = client.create(SPEC)
    candidates = [{"external_id": f"S{x}", "x": x, "T (°C)": 20} for x in range(3)]
    assert campaign.add_pool(candidates).added == 3
    assert sorted((row["external_id"], row["x"]) for row in campaign.suggest(3)) == [("S0", 0), ("S1", 1), ("S2", 2)]


def test_an_instrument_measures_flat_rows(client):
    rig = client.instrument("zdt1", dim=2)
    first, second = (one.name for one in rig.spec.parameters)
    [row] = rig.measure([{first: 0.25, second: 0}])
    assert [row[name] for name in rig.front().objectives] == [0.25, 0.5]
    assert rig.card().name in [one.name for one in client.instruments()]


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import paretolab.spec", {"httpx", "numpy"}),
        ("from paretolab import Optimiser", {"torch", "httpx", "pandas", "sqlalchemy", "fastapi"}),
        ("from paretolab import Client", {"torch", "fastapi", "numpy", "pandas", "openpyxl"}),
        ("import paretolab_cli.main", {"httpx", "pydantic", "numpy"}),
    ],
)
def test_imports_stay_light(code, heavy):
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True)
    assert not heavy & set(loaded.split())

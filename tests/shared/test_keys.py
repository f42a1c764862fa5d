import json
import re

import pytest

from paretolab.client import Client
from paretolab.errors import Forbidden
from paretolab.keys import add_key, remove_key
from tests.lab import PLANE, answer, refusal, row
from tests.servers import Server, free_port, run_paretolab

ADMIN_ONLY = {
    ("patch", "/campaigns/{campaign_id}"),
    ("post", "/campaigns/import"),
    ("delete", "/campaigns/{campaign_id}/pool"),
}
READING_POSTS = ("/predict", "/reports")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    keys = {role: add_key(folder / "keys.json", f"the-{role}", role) for role in ("viewer", "robot")}
    keys["admin"] = run_paretolab("key", "new", "the-admin", "--role", "admin", "--data-dir", folder).stdout.strip()
    keys["limited"] = add_key(folder / "keys.json", "ot2", "robot", ["mine"])
    with Server(folder) as server:
        server.keys = keys
        server.headers = {name: {"Authorization": f"Bearer {key}"} for name, key in keys.items()}
        yield server


def call(site, who, method, path, body=None):
    return site.http.request(method, path, json=body, headers=site.headers.get(who))


def routes(site):
    paths = site.http.get("/openapi.json").json()["paths"]
    return [(method, path) for path in paths if path not in ("/healthz", "/readyz") for method in paths[path]]


def filled(path, campaign="0123456789ab"):
    return re.sub(r"\{\w+\}", "1", path.replace("{campaign_id}", campaign))


def test_every_route_of_every_service_needs_a_key(site):
    assert {path.split("/")[1] for _, path in routes(site)} >= {"campaigns", "instruments", "reports", "metrics"}
    for method, path in routes(site):
        for headers in ({}, {"Authorization": "Bearer pl_wrong"}):
            assert refusal(site.http.request(method, filled(path), headers=headers), 401)["code"] == "unauthorised"


@pytest.mark.parametrize("role", ["viewer", "robot", "admin"])
def test_a_viewer_reads_a_robot_runs_and_an_admin_edits(site, role):
    refused = {
        (method, path) for method, path in routes(site) if call(site, role, method, filled(path)).status_code == 403
    }
    writes = {(m, path) for m, path in routes(site) if m != "get" and not any(part in path for part in READING_POSTS)}
    assert refused == {"viewer": writes, "robot": ADMIN_ONLY, "admin": set()}[role]


def test_a_limited_robot_sees_only_its_campaigns_on_every_service(site):
    other = answer(call(site, "admin", "post", "/campaigns", PLANE | {"name": "other"}), 201)["id"]
    with Client(site.url, key=site.keys["limited"]) as client:
        assert len(client.create(PLANE | {"name": "mine"}).suggest(1)) == 1
        assert [one.name for one in client.campaigns()] == ["mine"]
        with pytest.raises(Forbidden):
            client.create(PLANE)
    for method, path in routes(site):
        if "{campaign_id}" in path:
            refusal(call(site, "limited", method, filled(path, other)), 403)


def test_changes_record_who_made_them(site):
    path = "/campaigns/" + answer(call(site, "robot", "post", "/campaigns", PLANE), 201)["id"]
    answer(call(site, "robot", "post", f"{path}/results", {"results": [row(0, 0, 1, 1)]}))
    detail = answer(call(site, "admin", "patch", f"{path}/experiments/1", {"status": "excluded"}))
    assert [step["by"] for step in detail["history"]] == ["the-robot", "the-admin"]
    assert answer(call(site, "admin", "patch", path, {"budget": 5, "status": "paused"}))["status_by"] == "the-admin"
    assert [one["by"] for one in answer(call(site, "viewer", "get", f"{path}/versions"))["versions"]] == [
        "the-robot",
        "the-admin",
    ]


def test_a_key_is_added_and_revoked_without_a_restart_and_a_lost_file_opens_nothing(site):
    path = site.folder / "keys.json"
    headers = {"Authorization": f"Bearer {add_key(path, 'guest', 'viewer')}"}
    answer(site.http.get("/campaigns", headers=headers))
    remove_key(path, "guest")
    refusal(site.http.get("/campaigns", headers=headers), 401)
    moved = path.rename(site.folder / "moved")
    statuses = [site.http.get(one).status_code for one in ("/campaigns", "/readyz")]
    moved.rename(path)
    assert statuses == [503, 503]


def test_logs_are_json_with_request_ids_and_no_secret_is_written_anywhere(site):
    secret = site.keys["robot"]
    response = site.http.get(f"/campaigns?key={secret}", headers=site.headers["robot"] | {"X-Request-ID": "trace-1"})
    site.http.get(f"/{secret}", headers=site.headers["robot"])
    answer(call(site, "viewer", "get", "/campaigns"))
    lines = [json.loads(line) for line in site.log.read_text().splitlines()]
    [line] = [line for line in lines if line["request_id"] == "trace-1"]
    assert (response.headers["X-Request-ID"], line["by"], line["status"]) == ("trace-1", "the-robot", 200)
    written = b"".join(file.read_bytes() for file in site.folder.iterdir() if file.is_file())
    assert not any(key.encode() in written for key in site.keys.values())


@pytest.mark.parametrize("service", [[], ["optimiser"], ["emulator"], ["metrics"]])
def test_with_no_keys_a_service_refuses_to_listen_beyond_loopback(tmp_path, service):
    run = run_paretolab("serve", *service, "--host", "0.0.0.0", "--port", free_port(), "--data-dir", tmp_path)
    assert (run.returncode, "paretolab key new" in run.stderr) == (1, True)


def test_a_keys_file_that_was_named_must_be_there(tmp_path):
    run = run_paretolab("serve", "emulator", "--port", free_port(), keys_file=tmp_path / "none.json")
    assert (run.returncode, "cannot be read" in run.stderr) == (1, True)

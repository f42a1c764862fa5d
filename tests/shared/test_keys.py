import json
import re
from importlib import import_module

import pytest
from fastapi.routing import iter_route_contexts

from paretolab.client import Client
from paretolab.errors import Forbidden, Unavailable
from paretolab.keys import add_key, read_keys, remove_key
from paretolab.settings import Settings
from paretolab.web.app import create_app
from paretolab_cli.serve import SERVICES
from tests.lab import PLANE, answer, refusal, row
from tests.servers import Server, free_port, run_paretolab

ROLES = ("viewer", "robot", "admin")
# Any route that is not here needs a viewer to read, and a robot to write.
EXCEPTIONS = {
    None: {
        *("GET /healthz", "GET /readyz", "GET /docs", "GET /docs/oauth2-redirect", "GET /openapi.json"),
        *("GET /login", "POST /login", "POST /logout", "GET /dashboard/static/{name}"),
    },
    "viewer": {
        *("POST /reports/hypervolume", "POST /reports/density", "POST /reports/runs"),
        *("POST /reports/campaigns/{campaign_id}", "POST /campaigns/{campaign_id}/predict"),
    },
    "admin": {"PATCH /campaigns/{campaign_id}", "POST /campaigns/import", "DELETE /campaigns/{campaign_id}/pool"},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    keys = {role: add_key(folder / "keys.json", f"the-{role}", role) for role in ("viewer", "robot")}
    keys["admin"] = run_paretolab("key", "new", "the-admin", "--role", "admin", "--data-dir", folder).stdout.strip()
    keys["limited"] = add_key(folder / "keys.json", "ot2", "robot", ["mine"])
    keys["wrong"] = "pl_wrong"
    with Server(folder) as server:
        server.keys = keys
        server.headers = {name: {"Authorization": f"Bearer {key}"} for name, key in keys.items()}
        yield server


def call(site, who, method, path, body=None):
    return site.http.request(method, path, json=body, headers=site.headers.get(who))


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """From the app itself: the OpenAPI document leaves out the dashboard."""
    settings = Settings(data_dir=tmp_path_factory.mktemp("routes"))
    app = create_app([import_module(module).service(settings) for module in SERVICES.values()])
    found = {(method, one.path_format) for one in iter_route_contexts(app.routes) for method in one.methods or ()}
    assert {path.split("/")[1] for _, path in found} >= {"campaigns", "instruments", "reports", "dashboard"}
    return sorted((method, path) for method, path in found if method != "HEAD")


def filled(path, campaign="0123456789ab"):
    return re.sub(r"\{\w+\}", "1", path.replace("{campaign_id}", campaign))


def least_role(method, path):
    usual = "viewer" if method == "GET" else "robot"
    return next((role for role, listed in EXCEPTIONS.items() if f"{method} {path}" in listed), usual)


@pytest.mark.parametrize("who", [None, "wrong", *ROLES])
def test_every_route_admits_its_role_and_those_above_and_nobody_else(site, routes, who):
    found, expected = {}, {}
    for method, path in routes:
        response, least = call(site, who, method, filled(path)), least_role(method, path)
        # The login page answers 401 too, to a form with no key in it.
        turned_away = response.status_code == 403 or "www-authenticate" in response.headers
        found[method, path] = response.status_code if turned_away or response.status_code >= 500 else "admitted"
        if least is None or (who in ROLES and ROLES.index(who) >= ROLES.index(least)):
            expected[method, path] = "admitted"
        else:
            expected[method, path] = 403 if who in ROLES else 401
    assert found == expected


def test_a_limited_robot_sees_only_its_campaigns_on_every_service(site, routes):
    other = answer(call(site, "admin", "post", "/campaigns", PLANE | {"name": "other"}), 201)["id"]
    with Client(site.url, key=site.keys["limited"]) as client:
        assert len(client.create(PLANE | {"name": "mine"}).suggest(1)) == 1
        assert [one.name for one in client.campaigns()] == ["mine"]
        with pytest.raises(Forbidden):
            client.create(PLANE)
    for method, path in routes:
        if "{campaign_id}" in path:
            assert call(site, "limited", method, filled(path, other)).status_code == 403, (method, path)
    refusal(call(site, "limited", "GET", f"/reports/runs?campaign={other}"), 403)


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


def test_the_first_key_locks_a_running_service_for_good(tmp_path):
    with Server(tmp_path, "emulator") as server:
        answer(server.http.get("/instruments"))
        add_key(tmp_path / "keys.json", "ada", "admin")
        refusal(server.http.get("/instruments"), 401)
        (tmp_path / "keys.json").unlink()
        refusal(server.http.get("/instruments"), 503)


def test_logs_are_json_with_request_ids_and_no_secret_is_written_anywhere(site):
    secret = site.keys["robot"]
    response = site.http.get(f"/campaigns?name={secret}", headers=site.headers["robot"] | {"X-Request-ID": "trace-1"})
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_keys_file_may_be_saved_again_on_windows(tmp_path, encoding):
    path = tmp_path / "keys.json"
    add_key(path, "Zoë", "viewer")
    path.write_text(path.read_text("utf-8"), encoding)
    assert [(key.name, key.role) for key in read_keys(path)] == [("Zoë", "viewer")]


@pytest.mark.parametrize(
    ("key", "field"),
    [
        ({"name": "a"}, "role"),
        ({"role": "robot"}, "name"),
        ({"name": "a", "role": "admin", "campaigns": []}, "campaigns"),
    ],
)
def test_a_key_that_was_typed_in_gains_nothing_by_a_slip(tmp_path, key, field):
    (tmp_path / "keys.json").write_text(json.dumps({"keys": [key | {"sha256": "0" * 64}]}))
    with pytest.raises(Unavailable, match=f"{field}: "):
        read_keys(tmp_path / "keys.json")


def test_a_keys_file_that_was_named_must_be_there(tmp_path):
    run = run_paretolab("serve", "emulator", "--port", free_port(), keys_file=tmp_path / "none.json")
    assert (run.returncode, "cannot be read" in run.stderr) == (1, True)


def test_a_key_learns_only_from_its_own_campaigns_and_cannot_tell_others_from_none(site):
    key = add_key(site.folder / "keys.json", "pupil", "robot", ["new", "old"])

    def create(*learn_from):
        body = PLANE | {"name": "new", "learn_from": learn_from}
        return site.http.post("/campaigns", json=body, headers={"Authorization": f"Bearer {key}"})

    def add(name, **spec):
        return answer(call(site, "admin", "POST", "/campaigns", PLANE | {"name": name} | spec), 201)["id"]

    before = refusal(create("hidden"))
    hidden = add("hidden", objectives=[{"name": "secret", "goal": "max"}])
    assert refusal(create("hidden")) == before
    assert create(hidden).text.replace(hidden, "0" * 12) == create("0" * 12).text
    # A hidden campaign that has this id for its name makes it ambiguous only for those who see both.
    add(old := add("old"))
    assert (
        "name of another" in refusal(call(site, "robot", "POST", "/campaigns", PLANE | {"learn_from": [old]}))["detail"]
    )
    assert answer(create(old), 201)["learn_from"] == [old]

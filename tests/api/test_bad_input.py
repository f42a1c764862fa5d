import json

import pytest

from tests.lab import PLANE, answer, refusal

X, F = PLANE["parameters"][0], PLANE["objectives"][0]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"parameters": []}, "parameters"),
        ({"parameters": [X | {"name": f"p{n}"} for n in range(201)]}, "parameters"),
        ({"parameters": [X | {"min": 2}]}, "parameters[0]"),
        ({"parameters": [X | {"min": True}]}, "parameters[0].min"),
        ({"parameters": [X | {"min": "0"}]}, "parameters[0].min"),
        ({"parameters": [X | {"max": float("nan")}]}, "parameters[0].max"),
        ({"parameters": [X | {"max": 10**400}]}, "parameters[0].max"),
        ({"parameters": [X | {"log": True}]}, "parameters[0]"),
        ({"parameters": [X | {"maximum": 1}]}, "parameters[0].maximum"),
        ({"parameters": [X | {"name": "a\0"}]}, "parameters[0].name"),
        ({"parameters": [X, X]}, "parameters[1].name"),
        ({"parameters": [X | {"name": "Status"}]}, "parameters[0].name"),
        ({"parameters": [X | {"when": {"y": "a"}}]}, "parameters[0].when"),
        ({"objectives": [F | {"goal": "target"}]}, "objectives[0]"),
        ({"objectives": [F | {"name": f"f{n}"} for n in range(13)]}, "objectives"),
        ({"objectives": [F | {"name": "x", "formula": "y"}]}, "objectives[0].name"),
        ({"objectives": [F | {"formula": "__import__('os')"}]}, "objectives[0].formula"),
        ({"outcome_constraints": [{"name": "f", "max": 1}]}, "outcome_constraints[0].name"),
        ({"constraints": ["x + y >= 3"]}, "constraints"),
        ({"constraints": ["x" + " + x" * 600 + " <= 1"]}, "constraints[0]"),
        ({"objectives": [F, F | {"name": "f sd"}]}, "objectives"),
        ({"strategy": "magic"}, "strategy"),
        ({"name": "\ud800"}, "body"),
    ],
)
def test_a_bad_spec_is_refused_by_its_field(server, change, field):
    assert refusal(server.http.post("/campaigns", content=json.dumps(PLANE | change)))["field"] == field


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/suggest", {"count": 0}, "count"),
        ("/suggest", {"count": 1537}, "count"),
        ("/suggest", {"cuont": 1}, "cuont"),
        ("/suggest", {"wait": float("inf")}, "wait"),
        ("/suggest", {"key": "a\0"}, "key"),
        ("/suggest", {"fixed": {"x": 2}}, "fixed.x"),
        ("/suggest", {"bounds": {"z": [0, 1]}}, "bounds"),
        ("/results", [], "body"),
        ("/results", {"results": 3}, "results"),
        ("/results", {"results": [{"experiment": 2**40}]}, "experiment"),
        ("/results", {"results": [{"parameters": {"x": 0, "y": 0}, "outcomes": {"h": 1}}]}, "outcomes.h"),
        ("/results", {"results": [{"parameters": {"x": 0, "y": 0}, "outcomes": {"f": 1}, "sd": {"f": -1}}]}, "sd.f"),
        ("/results?on_error=ignore", {"results": []}, "on_error"),
        ("/results?dryrun=true", {"results": []}, "dryrun"),
        ("/flat", {"experiment": 1, "f": 1}, "experiment"),
    ],
)
def test_a_bad_request_is_refused_by_its_field(lab, path, body, field):
    assert refusal(lab.http.post(lab.path + path, content=json.dumps(body)))["field"] == field


@pytest.mark.parametrize(
    "path", ["/campaigns/none", "/campaigns/a%00b/front", "{}/experiments/1", "{}/suggestions/1", "/none"]
)
def test_what_is_not_there_is_404(lab, path):
    assert refusal(lab.http.get(path.format(lab.path)), 404)["code"] == "not_found"


def test_metadata_keeps_any_json_but_no_reply_holds_nan(lab):
    result = {"parameters": {"x": 0, "y": 0}, "metadata": {"a\0": ["\0", float("nan"), 10**30]}}
    answer(lab.http.post(f"{lab.path}/results", content=json.dumps({"results": [result]})))
    assert lab.experiments()[0]["metadata"] == {"a\0": ["\0", None, 10**30]}


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[" * 100_000])
def test_a_body_that_is_not_json_is_refused(server, body):
    assert refusal(server.http.post("/campaigns", content=body))["code"] == "invalid_json"


def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_length(server):
    for content in (b" " * (33 * 2**20), (b" " * 2**20 for _ in range(33))):
        assert "32 MB" in refusal(server.http.post("/campaigns", content=content), 413)["detail"]


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "rebound.example"}, "foreign_host"),
        ({"Origin": "http://page.example"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
    ],
)
def test_without_keys_a_web_page_cannot_reach_the_service_but_a_probe_can(server, headers, code):
    assert refusal(server.http.post("/campaigns", json=PLANE, headers=headers), 403)["code"] == code
    answer(server.http.get("/healthz", headers=headers))
    answer(server.http.get("/campaigns", headers={"Origin": server.url}))


def test_the_api_describes_itself_with_no_dangling_reference(server):
    text = server.http.get("/openapi.json").text
    referenced = {part.partition('"')[0] for part in text.split('"$ref":"')[1:]}
    assert referenced <= {f"#/components/schemas/{name}" for name in json.loads(text)["components"]["schemas"]}
    assert "http" not in server.http.get("/docs").text.replace("window.location", "")

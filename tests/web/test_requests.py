import pytest

from tests.lab import Lab, refusal, row


@pytest.mark.parametrize(
    ("method", "path", "field"),
    [("POST", "/suggest?key=plate-1", "key"), ("GET", "/experiments?staus=pending", "staus")],
)
def test_an_unknown_query_field_is_refused_not_passed_over(server, method, path, field):
    lab = Lab(server.http)
    problem = refusal(server.http.request(method, lab.path + path))
    assert (problem["field"], "format" in problem["allowed"], lab.experiments()) == (field, True, [])


@pytest.mark.parametrize("headers", [{"X-Forwarded-For": "127.0.0.1"}, {"Forwarded": "for=127.0.0.1"}])
def test_without_keys_a_request_through_a_proxy_is_refused(server, headers):
    assert "proxy" in refusal(server.http.get("/campaigns", headers=headers), 403)["detail"]


def test_a_whole_number_may_come_with_a_decimal_point(server):
    lab = Lab(server.http, seed=7.0)
    assert len(lab.suggest(2.0)) == 2
    assert lab.report({"experiment": 2.0, "outcomes": {"f": 1, "g": 1}}) == [(2, "closed")]
    assert refusal(lab.send({"experiment": 1.5}))["field"] == "experiment"


def test_progress_has_a_column_for_each_objective_and_leaves_out_what_was_not_run(server):
    lab = Lab(server.http)
    lab.suggest(3)
    lab.report({"experiment": 1, "outcomes": {"f": 1}}, {"experiment": 3, "status": "error"}, row(0, 0, 2, 3))
    assert lab.get("/progress") == {
        "experiments": [1, 3, 4],
        "suggestions": [1, 1, None],
        "next": None,
        "feasible": [False, False, True],
        "objectives": {"f": [1, None, 2], "g": [None, None, 3]},
    }


def test_a_list_narrowed_to_some_ids_is_still_filtered_and_paged(server):
    lab = Lab(server.http)
    lab.run(lab.suggest(6)[2:3])
    page = lab.get("/experiments", ids="6,99,1,3,2,4,2", status="pending", after=1, limit=2)
    assert ([one["id"] for one in page["experiments"]], page["next"]) == ([2, 4], 4)

"""Every list that can grow is read in pages by `limit`, `after` and `next`, and whole without them."""

import pytest

from paretolab import Client
from paretolab.wire import PAGE
from tests.lab import PLANE, Lab, answer, refusal, row


def pages(http, path, part, **query):
    replies = [answer(http.get(path, params=query))]
    while replies[-1]["next"] is not None:
        replies.append(answer(http.get(path, params=query | {"after": replies[-1]["next"]})))
    return [reply[part] for reply in replies]


@pytest.mark.parametrize("part", ["versions", "experiments", "progress", "front"])
def test_the_pages_of_a_campaigns_list_make_up_the_whole(http, lab, part):
    lab.report(*(row(n / 10, 0, 10 - n, n) for n in (3, 1, 4, 2, 5)))
    for budget in range(10, 14):
        answer(lab.patch(budget=budget))
    path, entries = f"{lab.path}/{part}", "versions" if part == "versions" else "experiments"
    (whole,) = pages(http, path, entries)
    assert len(whole) == 5
    assert pages(http, path, entries, limit=2) == [whole[:2], whole[2:4], whole[4:]]
    assert pages(http, path, entries, limit=5) == [whole]
    assert refusal(http.get(path, params={"limit": 0}))["field"] == "limit"


def test_campaigns_are_paged_past_those_that_are_archived_meanwhile(http, new_lab):
    labs = [new_lab() for _ in range(6)]
    answer(labs[2].patch(status="archived"))
    first = answer(http.get("/campaigns", params={"after": labs[0].id, "limit": 2}))
    assert ([one["id"] for one in first["campaigns"]], first["next"]) == ([labs[1].id, labs[3].id], labs[3].id)
    answer(labs[3].patch(status="archived"))
    (rest,) = pages(http, "/campaigns", "campaigns", after=first["next"], limit=2)
    assert [one["id"] for one in rest] == [labs[4].id, labs[5].id]
    assert refusal(http.get("/campaigns", params={"after": "nobody"}))["field"] == "after"


def test_the_client_and_the_dashboard_read_on_past_the_first_page(server):
    ids = [Lab(server.http).id for _ in range(PAGE + 1)]
    with Client(server.url) as client:
        assert [one.id for one in client.campaigns()][-len(ids) :] == ids
        campaign = client.create(PLANE)
        for budget in range(1, PAGE + 1):
            campaign.edit(budget=budget)
        assert [one.version for one in campaign.versions()] == list(range(1, PAGE + 2))
    page = server.http.get("/").text
    assert [one for one in ids if one not in page] == []
    for one in ids:
        answer(Lab.at(server.http, one).patch(status="archived"))

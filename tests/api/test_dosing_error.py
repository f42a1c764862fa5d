"""A recipe counts for the front if it was run about as it should be. Suggestions are still exact."""

import pandas as pd
import pytest

from paretolab import Client

GOAL = [{"name": "conv", "goal": "max"}]


def counts(server, recipe, parameters, *constraints):
    with Client(server.url, key="") as client:
        campaign = client.create({"parameters": parameters, "constraints": constraints, "objectives": GOAL})
        campaign.ingest(recipe | {"conv": 1})
        (experiment,) = campaign.experiments()
        assert len(campaign.front().experiments) == experiment.feasible == (not experiment.flags)
        return experiment.feasible


@pytest.mark.parametrize(
    ("weighed", "expected"),
    [((20.01, 18.02, 11.99), True), ((19.9, 17.8, 11.9), True), ((50.1, 0, -0.02), True), ((22, 20, 13), False)],
)
def test_a_weighed_mixture(server, weighed, expected):
    recipe = dict(zip("abc", weighed, strict=True))
    assert counts(server, recipe, [{"name": n, "min": 0, "max": 50} for n in recipe], "a + b + c == 50") == expected


@pytest.mark.parametrize(
    ("reached", "parameter", "expected"),
    [
        (140.1, {"min": 40, "max": 140}, True),
        (161, {"min": 40, "max": 140}, False),
        (1012, {"min": 1000, "max": 1010}, False),
        (101, {"min": 1, "max": 100, "type": "integer"}, False),
        (50.3, {"values": [30, 50, 70], "type": "discrete"}, True),
        (55, {"values": [30, 50, 70], "type": "discrete"}, False),
    ],
)
def test_a_value_at_its_bound(server, reached, parameter, expected):
    assert counts(server, {"temp": reached}, [{"name": "temp", **parameter}]) == expected


def test_a_count_of_ingredients_is_exact(server):
    parameters = [{"name": name, "min": 0, "max": 50} for name in "abc"]
    assert not counts(server, {"a": 25, "b": 25, "c": 0.1}, parameters, "nonzero(a, b, c) <= 2")


def test_every_published_p3ht_film_counts(server, data_dir):
    table = pd.read_csv(data_dir / "lab_tables" / "p3ht" / "table.csv")
    *names, outcome = table.columns
    spec = {"parameters": [{"name": name, "min": 0, "max": 100} for name in names]}
    spec |= {"constraints": [" + ".join(names) + " == 100"], "objectives": [{"name": outcome, "goal": "max"}]}
    with Client(server.url, key="") as client:
        campaign = client.create(spec)
        campaign.ingest(table)
        assert [one.feasible for one in campaign.experiments()] == [True] * len(table)

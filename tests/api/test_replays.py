"""Whatever was reported, and however it was corrected since, sending it again changes nothing."""

import random

import pytest

from tests.lab import Lab

FEW = [
    {"name": "x", "type": "discrete", "values": [1, 2, 3]},
    {"name": "s", "type": "categorical", "values": ["u", "v"]},
]


def some_row(rng, size):
    """So few recipes and readings that rows often collide."""
    result = {"outcomes": {name: rng.randint(1, 3) for name in "fg" if rng.random() < 0.6}}
    if size and rng.random() < 0.3:
        result["experiment"] = rng.randint(1, size)
    else:
        result["parameters"] = {"x": rng.randint(1, 3), "s": rng.choice("uv")}
    if rng.random() < 0.2:
        result["status"] = rng.choice(["infeasible", "error", "cancelled"])
    return result


def some_correction(rng):
    return rng.choice(
        [
            {"outcomes": {rng.choice("fg"): rng.choice([None, 7, 8])}},
            {"parameters": {"x": rng.randint(1, 3)}},
            {"status": rng.choice(["excluded", "completed", "infeasible", "error"])},
        ]
    )


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 49, 109])
def test_no_earlier_report_changes_anything_when_it_is_sent_again(server, seed):
    rng, lab, accepted = random.Random(seed), Lab(server.http, parameters=FEW), []
    lab.suggest(3)
    for _ in range(20):
        size = len(lab.experiments())
        if rng.random() < 0.25:
            assert lab.patch(f"/experiments/{rng.randint(1, size)}", **some_correction(rng)).status_code in (200, 422)
        else:
            rows = [some_row(rng, size) for _ in range(rng.randint(1, 3))]
            status = lab.send(*rows).status_code
            assert status in (200, 409)
            accepted += [rows] * (status == 200)
    before = lab.experiments()
    for rows in accepted:
        assert {action for _, action in lab.report(*rows)} == {"unchanged"}, rows
    assert lab.experiments() == before

import subprocess
import sys

import numpy as np
import pytest

from paretolab.analysis.forecasts import Forecast
from paretolab.strategies.base import Proposal
from paretolab.strategies.planner import is_starting
from tests.strategies.lab import Lab, distinct, listed, number, space_of


def started(model, parameters=None):
    lab = Lab(space_of(parameters or [number("a"), number("b")], initial=4), "qnehvi", {"qnehvi": model})
    lab.run(4)
    return lab


def test_the_start_lasts_until_enough_results_are_usable():
    space = space_of([number("a"), number("b")], strategy="unsga3")
    lab = Lab(space, "unsga3", measure=lambda r: None if r["a"] > 0.5 else (1, 2))
    lab.run(8)
    lab.ask(8)
    assert lab.history().usable.sum() == 4
    assert is_starting(lab.history())
    lab.tell(list(lab.pending))
    lab.ask(2)
    assert [set(made.strategies) for made in lab.plans] == [{"sobol"}, {"sobol"}, {"unsga3"}]


@pytest.mark.falls_back
def test_a_failed_strategy_keeps_its_points_and_the_rest_are_labelled(caplog):
    def model(task, batch):
        batch.add(np.array([0.25, 0.75]))
        raise RuntimeError("not positive definite")

    lab = started(model)
    lab.states["qnehvi"] = {"scale": 1e300}
    batch = lab.ask(4, may_fall_back=True)
    made = lab.plans[-1]
    assert batch[0] == {"a": 0.25, "b": 0.75}
    assert made.strategies == ["qnehvi", "unsga3", "unsga3", "unsga3"]
    assert made.fell_back
    assert "qnehvi failed" in made.notices[0]
    assert "not positive definite" in caplog.text
    assert set(made.states) == {"sobol", "unsga3"}


def test_a_short_batch_is_topped_up_and_forecasts_stay_with_their_points():
    def model(task, batch):
        batch.add(np.array([0.25, 0.75]))
        return Proposal({"kept": 1}, Forecast({"f": np.array([3.0])}, {"f": np.array([0.5])}, np.ones(1)))

    lab = started(model)
    assert distinct(lab.ask(3)) == 3
    made = lab.plans[-1]
    assert [{name: (one.mean, one.sd) for name, one in row.items()} for row in made.predicted] == [
        {"f": (3, 0.5)},
        {},
        {},
    ]
    assert made.states["qnehvi"] == {"kept": 1}
    assert made.notices == []


def test_a_shared_range_is_tried_at_three_spread_levels_before_the_model_chooses():
    chose = []

    def model(task, batch):
        chose.append(bool(batch.shared.any()))
        batch.fill(np.random.default_rng(0))
        return Proposal({})

    lab = started(model, [number("T", 100, 200, per_batch=True), number("b")])
    for _ in range(3):
        lab.run(4)
    assert chose == [False, False, True]
    assert np.diff(sorted(recipe["T"] for recipe in lab.done[:12:4])).min() >= 20


@pytest.mark.parametrize("name", ["sobol", "unsga3"])
def test_a_shared_level_with_room_is_chosen(name):
    lab = Lab(space_of([listed("T", [30, 50, 70], per_batch=True), listed("b", range(4))]), name)
    lab.tell([{"T": heat, "b": b} for heat, used in ((30, 4), (50, 1), (70, 3)) for b in range(used)])
    assert [[recipe["T"] for recipe in lab.run(3)] for _ in range(3)] == [[50] * 3, [70], []]


def test_importing_the_planner_loads_nothing_heavy():
    code = "import sys, paretolab.strategies.planner; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "paretolab.space" in loaded
    assert not {"torch", "pymoo", "scipy.stats", "scipy.optimize"} & set(loaded)

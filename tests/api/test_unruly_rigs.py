"""Whole campaigns through rigs that misbehave, over real sockets."""

import time

import numpy as np
import pytest

from paretolab import pareto
from tests.lab import Lab, answer, recipes

ZDT1 = "/instruments/zdt1"
SHAPE = {"dim": 3}


class Robot:
    """Keeps a rig busy. It sends every request twice, as if each reply had been lost."""

    def __init__(self, http, habits, **spec):
        self.http = http
        self.lab = Lab(http, **answer(http.get(f"{ZDT1}/campaign", params=SHAPE)) | spec, strategy="qnehvi")
        self.rig = "/rigs/" + answer(http.post(f"{ZDT1}/rigs", params=SHAPE, json=habits), 201)["id"]
        self.results, self.refusals = [], 0

    def collect(self):
        new = answer(self.http.get(f"{self.rig}/results", params={"after": len(self.results)}))["results"]
        if new:
            self.lab.report(*new)
            assert {action for _, action in self.lab.report(*new)} == {"unchanged"}
        self.results += new
        time.sleep(0.005)

    def run(self, rounds, count, *, overlap):
        # With two batches in hand, the second meets a full rig however long the model takes.
        for number in range(2 if overlap else 0):
            self.lab.suggest(count, key=str(number))
        for number in range(rounds):
            batch = self.lab.suggest(count, key=str(number))
            assert self.lab.suggest(count, key=str(number)) == batch
            while (reply := self.http.post(f"{self.rig}/runs", json={"experiments": batch})).status_code == 429:
                self.refusals += 1
                self.collect()
            answer(reply, 202)
            answer(self.http.post(f"{self.rig}/runs", json={"experiments": batch}), 202)
            self.collect()
            while len(self.results) < (number + 1) * count and not (overlap and number + 1 < rounds):
                self.collect()
        return self.lab.experiments()


def true_hypervolume(http, experiments):
    orders = {"experiments": [{"parameters": one} for one in recipes(experiments)]}
    results = answer(http.post(f"{ZDT1}/measure", params=SHAPE | {"noise": 0}, json=orders))["results"]
    return pareto.hypervolume(np.array([[*one["outcomes"].values()] for one in results]), np.array([1.1, 1.1])).value


def test_every_misbehaviour_at_once_loses_and_doubles_nothing_and_the_front_is_good(server):
    habits = {"seed": 1, "noise": 0.002, "delay": [0, 0.4], "capacity": 7, "clog": {"x2": {"min": 0.7}}}
    habits |= {"error_rate": 0.1, "missing_rate": 0.1, "setpoint_error": 0.002, "drift": 2e-5}
    robot = Robot(server.http, habits, objectives=[{"name": f, "goal": "min", "threshold": 1.1} for f in ("f1", "f2")])
    experiments = robot.run(12, 6, overlap=True)

    finished = [one["experiment"] for one in robot.results]
    assert sorted(finished) == [one["id"] for one in experiments] == list(range(1, 73))
    assert finished != sorted(finished) and robot.refusals
    assert {one["status"] for one in experiments} == {"completed", "partial", "infeasible", "error"}
    assert any(one["suggested"] for one in experiments)
    for result in robot.results:
        stored = experiments[result["experiment"] - 1]
        assert stored["outcomes"] == result.get("outcomes", {})
        suggested = stored["suggested"] or stored["parameters"]
        for name, reached in result.get("parameters", {}).items():
            # A value within a millionth of the suggested one is an echo of it, and leaves that one stored.
            echo = reached == pytest.approx(suggested[name], rel=1e-6, abs=0)
            assert stored["parameters"][name] == (suggested[name] if echo else reached)
    asked = [tuple((one["suggested"] or one["parameters"]).values()) for one in experiments if one["status"] != "error"]
    assert len(set(asked)) == len(asked)
    # The true front, f2 = 1 - sqrt(f1), has 1.21 - 1/3 = 0.877 above it.
    assert true_hypervolume(server.http, robot.lab.get("/front")["experiments"]) > 0.8


def test_a_clog_where_the_goal_looks_best_is_learned_and_errors_do_not_steer(server):
    # The goal is the most x1, and 30% of its range clogs.
    objectives = [{"name": "f1", "goal": "max"}, {"name": "f2", "goal": "min"}]
    robot = Robot(server.http, {"seed": 1, "clog": {"x1": {"min": 0.7}}, "error_rate": 0.15}, objectives=objectives)
    experiments = robot.run(15, 4, overlap=False)
    statuses, late = [one["status"] for one in experiments], np.array([one["x1"] for one in recipes(experiments)[30:]])
    assert "infeasible" in statuses and "error" in statuses
    assert (late > 0.7).mean() < 0.1 and late[late < 0.7].max() > 0.6

    broken = [one for one in experiments if one["status"] == "error" and one["parameters"]["x1"] < 0.66]
    predictions = answer(robot.lab.post("/predict", {"points": recipes(broken), "wait": 100}))["predictions"]
    # Had the errors been taken for failures, these very recipes would be the ones expected to fail.
    assert len(broken) >= 3 and np.median([one["success"] for one in predictions]) > 0.8

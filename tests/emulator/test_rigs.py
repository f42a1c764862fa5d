import numpy as np
import pytest

from paretolab.errors import Busy, Conflict
from paretolab.wire import Report
from paretolab_emulator import rigs
from paretolab_emulator.instruments import analytic
from paretolab_emulator.wire import Order, Shape

POINT = {"x1": 0.25, "x2": 0.0}
COUPLING = {"catalyst": "P1-L4", "t_res": 300, "temperature": 100, "catalyst_loading": 1}


def set_up(http, name="zdt1", **habits):
    reply = http.post(f"/instruments/{name}/rigs?dim=2", json={"seed": 1} | habits)
    assert reply.status_code == 201, reply.text
    return f"/rigs/{reply.json()['id']}"


def submit(http, rig, recipes, first=1):
    experiments = [{"id": n, "parameters": recipe} for n, recipe in enumerate(recipes, first)]
    return http.post(f"{rig}/runs", json={"experiments": experiments})


def run(http, recipes, **habits):
    rig = set_up(http, **habits)
    assert submit(http, rig, recipes).status_code == 202
    report = http.get(f"{rig}/results").json()
    Report.model_validate(report)
    return report["results"]


class Bench:
    """A rig on a clock that the test moves."""

    def __init__(self, **habits):
        self.now = 0
        self.rig = rigs.Rig(analytic.build("zdt1", Shape(dim=2)), rigs.Habits(seed=1, **habits), lambda: self.now)

    def submit(self, ids):
        self.rig.submit([Order(id=n, parameters=POINT) for n in ids])

    def finished(self, at, after=0):
        self.now = at
        return [result.experiment for result in self.rig.results(after)]


def test_a_rig_behaves_unless_it_is_asked_not_to(http):
    assert run(http, [POINT]) == [{"experiment": 1, "outcomes": {"f1": 0.25, "f2": 0.5}}]
    assert http.post("/instruments/zdt1/rigs").status_code == 201


def test_runs_take_time_and_finish_out_of_order_and_polling_loses_none():
    bench = Bench(delay=(10, 20))
    bench.submit(range(20))
    assert bench.finished(at=9.9) == []
    early = bench.finished(at=15)
    bench.submit([20])
    late = bench.finished(at=40, after=len(early))
    assert 0 < len(early) < 20 and early != sorted(early)
    assert sorted(early + late) == list(range(21))
    assert bench.finished(at=40) == early + late


def test_a_full_rig_takes_none_of_a_batch_until_there_is_room():
    bench = Bench(delay=(5, 5), capacity=3)
    bench.submit([1, 2])
    with pytest.raises(Busy):
        bench.submit([3, 4])
    assert bench.finished(at=5) == [1, 2]
    bench.submit([3, 4])
    assert bench.finished(at=10) == [1, 2, 3, 4]


def test_capacity_is_429_for_now_and_422_for_ever(http):
    rig = set_up(http, capacity=2, delay=[1000, 1000])
    assert submit(http, rig, [POINT] * 3).status_code == 422
    assert submit(http, rig, [POINT] * 2).json()["running"] == 2
    assert submit(http, rig, [POINT], first=3).status_code == 429
    assert submit(http, rig, [POINT] * 2).json()["running"] == 2


def test_an_id_is_run_once_and_keeps_its_recipe(http):
    rig = set_up(http)
    submit(http, rig, [POINT])
    submit(http, rig, [POINT, POINT])
    assert submit(http, rig, [POINT | {"x1": 0.5}]).status_code == 409
    assert [result["experiment"] for result in http.get(f"{rig}/results").json()["results"]] == [1, 2]
    assert len(http.get(f"{rig}/results?after=1").json()["results"]) == 1


def test_a_clog_is_the_region_where_all_its_conditions_hold(http):
    recipes = [COUPLING, COUPLING | {"temperature": 80}, COUPLING | {"catalyst": "P2-L1"}]
    results = run(http, recipes, name="suzuki", clog={"temperature": {"min": 90}, "catalyst": ["P1-L4"]})
    assert results[0] == {"experiment": 1, "status": "infeasible"}
    assert all(set(result) == {"experiment", "outcomes"} for result in results[1:])


def test_errors_and_missing_outcomes_come_at_their_rates(http):
    results = run(http, [POINT] * 1500, error_rate=0.2, missing_rate=0.1)
    errors = [result for result in results if result.get("status") == "error"]
    assert len(errors) / 1500 == pytest.approx(0.2 + 0.8 * 0.1**2, abs=0.03)
    assert all("outcomes" not in result for result in errors)
    partial = [result for result in results if len(result.get("outcomes", ())) == 1]
    assert len(partial) / 1500 == pytest.approx(0.8 * 2 * 0.1 * 0.9, abs=0.03)


def test_a_missed_set_point_is_reported_and_measured(http):
    results = run(http, [{"x1": 0.5, "x2": 0}] * 500, setpoint_error=0.02)
    reached = np.array([list(result["parameters"].values()) for result in results])
    assert reached[:, 0].std() == pytest.approx(0.02, rel=0.1) and reached.min() == 0
    assert [result["outcomes"]["f1"] for result in results] == reached[:, 0].tolist()


def test_drift_grows_with_each_run(http):
    results = run(http, [POINT] * 3, drift=0.01)
    assert [result["outcomes"]["f2"] for result in results] == pytest.approx([0.5, 0.6, 0.7])


def test_a_seed_gives_the_same_mishaps(http):
    habits = {"noise": 0.1, "error_rate": 0.3, "missing_rate": 0.2, "setpoint_error": 0.01}
    first, again, other = (run(http, [POINT] * 20, seed=seed, **habits) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("habits", "field"),
    [
        ({"delay": [-1, 1]}, "delay"),
        ({"delay": [2, 1]}, "delay"),
        ({"error_rate": 2}, "error_rate"),
        ({"clog": {"flow": {"min": 1}}}, "clog.flow"),
        ({"clog": {"t_res": {"min": 2, "max": 1}}}, "clog.t_res"),
        ({"clog": {"t_res": ["P1-L4"]}}, "clog.t_res"),
        ({"clog": {"catalyst": ["P9"]}}, "clog.catalyst"),
        ({"capacty": 1}, "capacty"),
    ],
)
def test_impossible_habits_are_refused_by_field(http, habits, field):
    reply = http.post("/instruments/suzuki/rigs", json=habits)
    assert (reply.status_code, reply.json()["field"]) == (422, field)


def test_the_rig_that_was_used_longest_ago_is_forgotten(http):
    kept, dropped = set_up(http), set_up(http)
    for _ in range(rigs.RIGS - 1):
        assert http.get(kept).status_code == 200
        set_up(http)
    assert (http.get(kept).status_code, http.get(dropped).status_code) == (200, 404)


def test_a_rig_refuses_more_than_it_can_keep_and_keeps_what_it_has():
    bench, accepted = Bench(), 0
    with pytest.raises(Conflict, match="4 MB"):
        while accepted < 20_000:
            bench.submit(range(accepted, accepted + 1500))
            accepted += 1500
    assert bench.finished(at=0) == list(range(accepted))

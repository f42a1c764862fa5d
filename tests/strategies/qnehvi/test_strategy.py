import numpy as np
import pytest
import torch

from paretolab.models import posterior
from paretolab.strategies import botorch_baseline
from paretolab.strategies.gpu import Engine
from tests.strategies.qnehvi.lab import Lab, bowls, goals, inputs, uniform


def on_bowls(rows=30, size=3, scale=1.0, **more):
    x = uniform(rows, size)
    return Lab(inputs(size), goals(2, **more)).tell(x, scale * bowls(x))


def near_the_front(values, within=0.1):
    return (np.abs(values[:, 1:] - 0.5) < within).all() and (np.abs(values[:, 0] - 0.5) < 0.3 + within).all()


@pytest.mark.parametrize("scale", [1, 1e12, 1e-12])
def test_suggestions_are_as_good_at_any_scale(scale):
    lab = on_bowls(scale=scale)
    values = lab.ask(4)
    assert near_the_front(values)
    assert np.column_stack(list(lab.forecast.mean.values())) / scale == pytest.approx(bowls(values), abs=0.03)


def test_a_batch_depends_on_the_task_alone():
    first, second = on_bowls(), on_bowls()
    for lab in (first, second):
        lab.run(bowls, 1, 3)
    torch.manual_seed(1)
    expected = first.ask(3)
    torch.manual_seed(2)
    before = torch.get_rng_state()
    assert np.array_equal(second.ask(3), expected) and second.state == first.state
    assert torch.equal(torch.get_rng_state(), before)


def test_state_from_another_spec_or_damaged_state_is_rebuilt():
    lab, other = on_bowls(), on_bowls(size=2)
    expected = lab.ask(2)
    other.ask(1)
    (layout,) = lab.state
    for lab.state in (other.state, {layout: 7}, {layout: {"y0": {"raw": [1], "asinh": None, "cold_at": 3}, "y1": []}}):
        assert np.array_equal(lab.ask(2), expected)


def test_pending_points_push_the_next_ones_away():
    running = on_bowls().ask(3)
    values = on_bowls().ask(3, pending=running)
    assert near_the_front(values) and np.abs(values[:, :1] - running[:, 0]).min() > 0.015


def test_it_seeks_feasibility_when_nothing_is_feasible():
    def measure(x):
        return np.column_stack([x[:, 0], x[:, 1], 70 + 15 * x[:, 0] + 15 * x[:, 2]])

    x = 0.6 * uniform(10, 3)
    lab = Lab(inputs(3), goals(2), outcome_constraints=[{"name": "purity", "min": 99}]).tell(x, measure(x))
    assert lab.outcomes[:, 2].max() < 90
    assert (lab.run(measure, 3, 4).outcomes[-4:, 2] >= 98.9).all()


def test_it_stays_within_a_narrow_band():
    x = uniform(20, 3)
    lab = Lab(inputs(3), goals(2), outcome_constraints=[{"name": "ph", "min": 8, "max": 8.3}])
    values = lab.tell(x, np.column_stack([bowls(x), 10 * x[:, 1]])).ask(4)
    assert values[:, 1] == pytest.approx(0.815, abs=0.017)


def test_it_heads_for_thresholds_that_nothing_has_reached():
    lab = on_bowls(rows=14, size=4, threshold=0.095)
    assert not (lab.outcomes < 0.095).all(axis=1).any()
    assert (lab.run(bowls, 4, 4).outcomes < 0.095).all(axis=1).any()


@pytest.mark.parametrize("seed", range(2))
def test_it_learns_to_avoid_a_region_that_fails(seed):
    lab, values = Lab(inputs(3), goals(2, "max")), uniform(8, 3, seed)
    while len(lab.values) < 60:
        outcomes = np.column_stack([values[:, 0] * (1 + values[:, 1]), values[:, 0] * (2 - values[:, 1] ** 2)])
        values = lab.tell(values, outcomes, failed=values[:, 0] > 0.7).ask(4)
    assert lab.failed[-32:].mean() < 0.1
    assert np.median(lab.values[-32:, 0]) > 0.6


@pytest.mark.parametrize(("rows", "reading", "failed"), [(8, 0, False), (1, 3, False), (0, 0, False), (6, 0, True)])
def test_with_nothing_to_go_on_it_explores(rows, reading, failed):
    lab = Lab(inputs(3), goals(2)).tell(uniform(rows, 3), np.full((rows, 2), reading), failed=failed)
    values = lab.ask(4)
    assert np.sort(np.linalg.norm(values[:, None] - values, axis=2), axis=1)[:, 1].min() > 0.15
    assert np.isfinite(lab.forecast.success).all()


def test_partial_rows_teach_each_outcome():
    x = uniform(60, 3)
    y = bowls(x)
    y[::2, 0] = y[1::2, 1] = np.nan
    assert near_the_front(Lab(inputs(3), goals(2)).tell(x, y).ask(4))


def test_outcomes_with_no_data_are_not_forecast_and_the_rest_still_steer():
    x = uniform(30, 3)
    lab = Lab(inputs(3), goals(3), outcome_constraints=[{"name": "ph", "min": 100}])
    values = lab.tell(x, np.column_stack([bowls(x), np.full((30, 2), np.nan)])).ask(4)
    assert list(lab.forecast.mean) == ["y0", "y1"] and np.isfinite(list(lab.forecast.mean.values())).all()
    assert np.median(bowls(values).sum(axis=1)) < np.median(bowls(x).sum(axis=1))


def test_a_target_is_hit_from_readings_on_both_sides():
    x = uniform(12, 2)
    lab = Lab(inputs(2), goals(1, "target", target=520)).tell(x, 400 + 200 * x[:, 0] + 50 * x[:, 1])
    values = lab.ask(1)
    assert 400 + values @ [200, 50] == pytest.approx(520, abs=2)
    assert lab.forecast.mean["y0"][0] == pytest.approx(520, abs=2)


def test_computed_objectives_need_no_readings():
    formulas = ["x0 + (x1 - 0.5) ** 2", "1 - x0 + (x1 - 0.5) ** 2"]
    objectives = [goal | {"formula": formula} for goal, formula in zip(goals(2), formulas, strict=True)]
    values = Lab(inputs(2), objectives).tell(uniform(6, 2), []).ask(5)
    assert values[:, 1] == pytest.approx(0.5, abs=0.05) and np.ptp(values[:, 0]) > 0.4


def test_a_computed_objective_trades_off_against_a_measured_one():
    x = uniform(20, 2)
    lab = Lab(inputs(2), [{"name": "x0", "goal": "min"}, *goals(1, "max")]).tell(x, x[:, 0] - (x[:, 1] - 0.3) ** 2)
    values = lab.ask(5)
    assert values[:, 1] == pytest.approx(0.3, abs=0.1) and np.ptp(values[:, 0]) > 0.4


def test_rows_outside_the_bounds_teach_but_do_not_set_the_bar():
    x = np.array([[20.0], [25], [30], [35], [65], [70], [75], [80], [90]])
    lab = Lab([{"name": "t", "min": 40, "max": 60}], goals(1)).tell(x, (x - 53) ** 2)
    assert lab.ask(1)[0, 0] == pytest.approx(53, abs=2)
    lab = Lab([{"name": "t", "min": 40, "max": 60}], goals(1, "max")).tell(x, x)
    assert lab.ask(1)[0, 0] == pytest.approx(60, abs=0.5)


@pytest.mark.parametrize("context", [True, False], ids=["context", "fixed"])
@pytest.mark.parametrize("humidity", [0.2, 0.8])
def test_the_recipe_suits_the_given_conditions_even_poor_ones(context, humidity):
    x = uniform(40, 2)
    lab = Lab([*inputs(1), {"name": "humidity", "min": 0, "max": 1, "context": context}], goals(1))
    values = lab.tell(x, (x[:, 0] - x[:, 1]) ** 2 + x[:, 1]).ask(1, fixed={"humidity": humidity})
    assert values[0] == pytest.approx(humidity, abs=0.08)


@pytest.mark.parametrize("good", [30, 50, 70])
def test_the_model_chooses_the_plates_temperature(good):
    oven = {"name": "oven", "type": "discrete", "values": [30, 50, 70], "per_batch": True}
    solvent = {"name": "solvent", "type": "categorical", "values": ["water", "ethanol"]}
    x = np.column_stack([uniform(36, 2), np.repeat([30, 50, 70], 12), np.arange(36) % 2])
    y = bowls(x[:, :2]) + (0.3 * (x[:, 2] != good) + 0.05 * x[:, 3])[:, None]
    assert set(Lab([*inputs(2), oven, solvent], goals(2)).tell(x, y).ask(24)[:, 2]) == {good}


def test_a_shared_value_is_chosen_for_the_whole_batch_not_its_best_point():
    # Oven a has the one best trade-off and nothing else; oven b has a whole front that is nearly as good.
    oven = {"name": "oven", "type": "categorical", "values": ["a", "b"], "per_batch": True}
    objectives = goals(2, "max", threshold=0)
    x = np.column_stack([np.tile(np.linspace(0, 1, 21), 2), np.repeat([0.0, 1.0], 21)])
    y = np.where(x[:, 1:] == 0, 0.6 * x[:, [0, 0]], np.column_stack([x[:, 0], 1 - x[:, 0]]))
    # The readings lie just off the space, so they teach without filling the front.
    lab = Lab([*inputs(1), oven, {"name": "z", "min": 0, "max": 1}], objectives)
    lab.tell(np.column_stack([x, np.full(42, -0.03)]), y)
    assert lab.ask(1, fixed={"z": 0})[0, 1] == 0
    assert set(lab.ask(12, fixed={"z": 0})[:, 1]) == {1}


@pytest.mark.parametrize("size", [500, 50_000])
def test_it_finds_the_best_rows_of_a_pool(size):
    pool = uniform(size, 3, 5)
    values = on_bowls().ask(3, pool=pool)
    assert near_the_front(values, 0.15 if size == 500 else 0.06)
    assert all((pool == point).all(axis=1).any() for point in values)


@pytest.mark.parametrize(("objectives", "rows", "count"), [(3, 200, 96), (8, 40, 4), (12, 40, 2)])
def test_many_objectives_are_traded_off_along_the_front(objectives, rows, count):
    x = uniform(rows, 3)
    y = (x[:, :1] - np.linspace(0.2, 0.8, objectives)) ** 2 + ((x[:, 1:] - 0.5) ** 2).sum(axis=1, keepdims=True)
    values = Lab(inputs(3), goals(objectives)).tell(x, y).ask(count)
    assert near_the_front(values) and np.ptp(values[:, 0]) > 0.05


def test_ten_thousand_rows_are_fitted_on_a_part():
    assert near_the_front(on_bowls(rows=10_000).ask(8), 0.05)


def test_a_batch_fills_when_there_is_no_room_to_draw_every_pick(monkeypatch):
    monkeypatch.setattr(posterior, "CELLS", 2 * 40**2)
    assert near_the_front(on_bowls().ask(16), 0.2)


def test_stock_botorch_honours_limits_and_pending_points():
    x = uniform(16, 2)
    lab = Lab(inputs(2), goals(2), outcome_constraints=[{"name": "ph", "max": 4}])
    lab.tell(x, np.column_stack([bowls(x), 10 * x[:, 1]]))
    first = lab.ask(1, strategy=botorch_baseline.propose)
    assert np.array_equal(lab.ask(1, strategy=botorch_baseline.propose), first)
    second = lab.ask(1, pending=first, strategy=botorch_baseline.propose)
    assert 0.25 < first[0, 1] < 0.42 and 0.25 < second[0, 1] < 0.42
    assert abs(first[0, 0] - second[0, 0]) > 0.03


def test_stock_botorch_takes_one_objective_and_fixed_values():
    x = uniform(16, 2)
    lab = Lab(inputs(2), goals(1)).tell(x, bowls(x)[:, 0])
    assert lab.ask(1, strategy=botorch_baseline.propose, fixed={"x1": 0.5})[0] == pytest.approx([0.2, 0.5], abs=0.15)


def test_an_engine_offers_both_strategies_and_reports_a_broken_device():
    engine = Engine(1)
    assert set(engine.strategies) == {"qnehvi", "qnehvi-botorch"} and engine.healthy()
    engine.device = "meta"
    assert not engine.healthy()


def test_only_large_jobs_go_to_a_card():
    engine = Engine(1)
    engine.device = "cuda"
    for rows, objectives, device in [(10_000, 2, "cpu"), (100, 12, "cpu"), (600, 6, "cuda")]:
        task = Lab(inputs(2), goals(objectives)).tell(uniform(rows, 2), uniform(rows, objectives)).task()
        assert engine.device_for(task).type == device


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
@pytest.mark.parametrize("objectives", [2, 3])
def test_cuda_suggests_points_near_the_front(objectives):
    x = uniform(30, 3)
    lab = Lab(inputs(3), goals(objectives), outcome_constraints=[{"name": "ph", "max": 9}])
    lab.tell(x, np.column_stack([bowls(x)[:, [0, 1, 1][:objectives]], 10 * x[:, 1]]))
    assert near_the_front(lab.ask(4, device=torch.device("cuda")), 0.15)


def test_a_threshold_that_rules_nothing_out_does_not_blind_it():
    assert near_the_front(on_bowls(threshold=1e50).ask(4), 0.15)

"""Replicates, stated errors and near-repeats."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from paretolab.strategies.gpu import Engine
from tests.strategies.qnehvi.lab import Lab, bowls, goals, inputs, uniform

ANALYST = Engine(1)


@pytest.mark.parametrize("noise", [0.05, 0.5])
def test_the_noise_is_learned_from_replicates(noise):
    x = uniform(8, 3).repeat(6, axis=0)
    y = np.sin(9 * x).sum(axis=1) + noise * np.random.default_rng(1).normal(size=len(x))
    forecast = ANALYST.forecast(Lab(inputs(3), goals(1)).tell(x, y).task(), x[::6])
    assert forecast.sd["y0"] == pytest.approx(noise, rel=0.5)


def test_replicates_are_pooled_before_any_subset_is_taken():
    # The best single readings are the luckiest, so a subset of them would lift every mean.
    x = np.linspace(0, 1, 20)[:, None].repeat(200, axis=0)
    y = np.sin(6 * x[:, 0]) + np.random.default_rng(0).normal(size=len(x))
    task = Lab(inputs(1), goals(1, "max")).tell(x, y).task()
    errors = ANALYST.forecast(task, x[::200]).mean["y0"] - np.sin(6 * x[::200, 0])
    assert np.abs(errors).max() < 0.15
    assert ANALYST.explain(task).outcomes["y0"].results == 4000


@pytest.mark.parametrize("rows", [6, 150])
def test_a_stated_sd_of_zero_is_believed_however_rough_the_readings(rows):
    x, y = uniform(rows, 4), uniform(rows, 1, seed=1)
    forecast = ANALYST.forecast(Lab(inputs(4), goals(1)).tell(x, y, sd=0).task(), x)
    assert forecast.mean["y0"] == pytest.approx(y[:, 0], abs=1e-3) and forecast.sd["y0"].max() < 0.01


def test_a_stated_sd_is_the_least_that_a_forecast_has():
    x = uniform(12, 1)
    assert ANALYST.forecast(Lab(inputs(1), goals(1)).tell(x, x, sd=0.4).task(), x).sd["y0"].min() >= 0.4


def test_replicates_weigh_by_their_stated_errors():
    x = np.array([[0.0], [0.5], [0.5], [1.0]])
    lab = Lab(inputs(1), goals(1)).tell(x, [0, 8, 2, 0], sd=np.array([[0.01], [0.01], [10], [0.01]]))
    assert ANALYST.forecast(lab.task(), x[1:2]).mean["y0"] == pytest.approx(8, abs=0.5)


def test_a_noisy_campaign_spends_no_wells_on_near_repeats():
    def near_repeats(**settings):
        rng, x = np.random.default_rng(0), uniform(4, 2)

        def measure(values):
            return bowls(values)[:, 0] + 0.03 * rng.normal(size=len(values))

        lab = Lab(inputs(2), goals(1)).tuned(**settings).tell(x, measure(x)).run(measure, 14, 4)
        return np.tril(cdist(lab.values, lab.values, "chebyshev") < 0.01, -1).any(axis=1).sum()

    assert near_repeats() == 0 and near_repeats(repeat_radius=0) >= 3

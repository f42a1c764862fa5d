import numpy as np
import pytest
import torch
from gpytorch.mlls import ExactMarginalLogLikelihood
from linear_operator.utils.errors import NotPSDError

from paretolab_optimiser.strategies.qnehvi import ModelAnalyst, fitting, gp, posterior
from paretolab_optimiser.strategies.qnehvi.scale import Scale
from paretolab_optimiser.strategies.qnehvi.surrogate import Surrogate
from tests.strategies.qnehvi.lab import CPU, Lab, bowls, goals, inputs, uniform

ANALYST = ModelAnalyst(CPU)


def problem(rows, seed):
    x = torch.tensor(uniform(rows, 3, seed))
    data = gp.Data(x, torch.sin(4 * x).sum(dim=1), 0.01 * x[:, 0], torch.ones(3, dtype=torch.bool))
    return data, gp.Loss(data).centre + torch.tensor(uniform(1, 12, seed)[0] - 0.5)


def test_fast_loss_is_botorchs_up_to_a_constant_with_the_same_gradient():
    data, offsets = problem(25, 0)[0], []
    for seed in range(3):
        raw = problem(25, seed)[1]
        model, parameters = gp.build(data, raw)
        expected = -ExactMarginalLogLikelihood(model.likelihood, model)(model(data.x), data.y)
        slopes = torch.cat([one.view(-1) for one in torch.autograd.grad(expected, list(parameters.values()))])
        value, gradient = gp.closure(gp.Loss(data), parameters)
        assert torch.cat(gradient).numpy() == pytest.approx(slopes.numpy(), rel=1e-5, abs=1e-7)
        offsets.append(float(expected.detach() - value))
    assert np.ptp(offsets) < 1e-7


def test_posterior_is_botorchs_for_outcomes_with_different_rows():
    problems, x = [problem(20, 0), problem(9, 1)], torch.tensor(uniform(7, 3, 2))
    means, sds = posterior.Posterior([data for data, _ in problems], torch.stack([raw for _, raw in problems])).moments(
        x
    )
    for (data, raw), mean, sd in zip(problems, means, sds, strict=True):
        expected = gp.build(data, raw)[0].posterior(x)
        torch.testing.assert_close(mean, expected.mean.T)
        torch.testing.assert_close(sd**2, expected.variance.T)


def test_points_drawn_one_by_one_have_the_joint_covariance():
    (data, raw), rng = problem(10, 0), np.random.default_rng(0)
    x = torch.tensor(0.4 + 0.2 * uniform(4, 3, 3))
    worlds = posterior.Posterior([data], raw[None]).branch(20_000, 4)
    drawn = torch.cat([worlds.draw(part, rng) for part in (x[:2], x[2:3], x[3:])], dim=2)[0]
    expected = gp.build(data, raw)[0].posterior(x).covariance_matrix.detach()
    torch.testing.assert_close(drawn.T.cov(), expected, rtol=0, atol=0.03 * float(expected.max()))


def test_a_singular_covariance_gets_jitter_and_a_hopeless_one_raises():
    ones = torch.ones(3, 3, dtype=torch.float64)
    factor = gp.cholesky(ones, ones[0, :1])
    torch.testing.assert_close(factor @ factor.T, ones)
    with pytest.raises(NotPSDError):
        gp.cholesky(-ones, ones[0, :1])


def test_a_warm_fit_that_fails_is_done_again_cold(monkeypatch):
    x = uniform(15, 2)
    lab = Lab(inputs(2), goals(2)).tell(x, bowls(x))
    cold, fit = lab.ask(2), fitting._fit

    def fail_when_warm(readings, saved):
        if saved:
            raise NotPSDError
        return fit(readings, saved)

    monkeypatch.setattr(fitting, "_fit", fail_when_warm)
    assert np.array_equal(lab.ask(2), cold)


@pytest.mark.parametrize("bend", [None, (3.0, 0.03), (-1e100, 1.0)])
def test_a_scale_rises_and_can_be_undone_even_past_the_readings(bend):
    scale, values = Scale(np.geomspace(1, 100, 20), bend), np.linspace(-200, 400, 50)
    assert (np.diff(scale.forward(values)) > 0).all()
    assert scale.backward(torch.tensor(scale.forward(values))).numpy() == pytest.approx(values)


def test_an_outcome_that_spans_decades_is_bent_and_a_plain_one_is_not():
    x = uniform(50, 3)
    plain = np.sin(3 * x).sum(axis=1) + 0.05 * np.random.default_rng(1).normal(size=50)
    lab = Lab(inputs(3), goals(2)).tell(x, np.column_stack([plain, np.exp(4 * plain)]))
    assert [bool(scale.bend) for scale in Surrogate(lab.task(), CPU, np.random.default_rng(0)).scales] == [False, True]


@pytest.mark.parametrize("noise", [0.01, 0.3])
def test_forecasts_of_noisy_readings_are_calibrated(noise):
    x = uniform(580, 3)
    y = 100 + np.sin(3 * x).sum(axis=1) + noise * np.random.default_rng(1).normal(size=580)
    forecast = ANALYST.forecast(Lab(inputs(3), goals(1)).tell(x[:80], y[:80]).task(), x[80:])
    assert 0.75 < np.std((y[80:] - forecast.mean[:, 0]) / forecast.sd[:, 0]) < 1.35
    assert np.median(forecast.sd) < 1.5 * noise


def test_replicates_inform_the_noise():
    x = np.linspace(0, 1, 6)[:, None]
    lab = Lab(inputs(1), goals(1)).tell(x, 10 * x)
    before = ANALYST.forecast(lab.task(), x[2:3]).sd[0, 0]
    after = ANALYST.forecast(lab.tell(x[[2, 2]], [4.0, 6.0]).task(), x[2:3]).sd[0, 0]
    assert before < 0.3 and after > 0.5


def test_a_reading_with_a_large_known_sd_counts_for_little():
    x = np.linspace(0, 1, 9)[:, None]
    y, sd = 10 * x, np.full((9, 1), 0.05)
    y[4], sd[4] = 15, 20
    assert ANALYST.forecast(Lab(inputs(1), goals(1)).tell(x, y, sd).task(), x[4:5]).mean[0, 0] == pytest.approx(
        5, abs=0.2
    )


def test_success_is_the_chance_of_lying_between_both_limits():
    x = uniform(30, 1)
    lab = Lab(inputs(1), goals(1), outcome_constraints=[{"name": "ph", "min": 4, "max": 6}])
    forecast = ANALYST.forecast(lab.tell(x, np.hstack([x, 10 * x])).task(), np.array([[0.2], [0.5], [0.6], [0.8]]))
    assert forecast.success == pytest.approx([0, 1, 0.5, 0], abs=0.1)


def test_explanation_finds_what_matters_and_admits_what_it_cannot_predict():
    x = uniform(60, 3)
    x[:, 2] = (3 * x[:, 2]).astype(int)
    noise = np.random.default_rng(1).normal(size=(60, 2))
    y = np.column_stack([6 * x[:, 0] + 1.5 * (x[:, 2] == 1) + 0.1 * noise[:, 0], noise[:, 1], np.full(60, np.nan)])
    solvent = {"name": "solvent", "type": "categorical", "values": ["a", "b", "c"]}
    explained = ANALYST.explain(Lab([*inputs(2), solvent], goals(3)).tell(x, y).task())
    assert set(explained) == {"y0", "y1"}
    # The variances of the two terms are 3 and 0.5.
    assert explained["y0"].importance == pytest.approx([3 / 3.5, 0, 0.5 / 3.5], abs=0.06)
    assert explained["y0"].results == 60 and explained["y0"].r2 > 0.98
    assert explained["y0"].rmse == pytest.approx(0.1, rel=0.3)
    assert explained["y1"].r2 < 0.3

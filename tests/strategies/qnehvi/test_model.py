import itertools

import numpy as np
import pytest
import torch
from scipy.optimize import Bounds, minimize
from scipy.special import log_ndtr

from paretolab.engine_settings import DEFAULTS
from paretolab.models import fitted, posterior
from paretolab.models.likelihood import Priors, maximise, negative_log_likelihood
from paretolab.models.limits import log_below
from paretolab.models.smooth_kernel import Inputs, SmoothKernel, priors
from paretolab.models.training import TrainingSet
from paretolab.models.transforms import OutcomeTransform
from paretolab.strategies import qnehvi
from paretolab.strategies.gpu import Engine
from tests.strategies.qnehvi.lab import CPU, Lab, bowls, goals, inputs, uniform
from tests.strategies.qnehvi.oracle import botorch_model

ANALYST = Engine(1)


pytestmark = pytest.mark.filterwarnings("ignore::botorch.exceptions.warnings.InputDataWarning")
TRAINING = TrainingSet(Lab(inputs(3), goals(1)).task().observations, DEFAULTS, np.random.default_rng(0), CPU)
PRIOR = Priors(*torch.tensor(priors(TRAINING), dtype=torch.float64).T)


def problem(*sizes):
    """Models with so many readings each, and hyperparameters near the prior's."""
    x = torch.tensor(uniform(len(sizes) * max(sizes), 3)).view(len(sizes), -1, 3)
    absent = torch.arange(max(sizes))[:, None] >= torch.tensor(sizes)[:, None, None]
    data = posterior.Data(
        x,
        torch.sin(4 * x).sum(dim=2, keepdim=True),
        (0.01 * x[..., :1]).masked_fill(absent, posterior.ABSENT),
        torch.ones_like(x[..., :1]),
    )
    return data, PRIOR.centre + torch.tensor(uniform(len(sizes), len(PRIOR.centre), 1) - 0.5)


def botorch_loss(data, raw):
    model = botorch_model(data, raw, 0).train()
    return -float(model.likelihood(model(data.x[0])).log_prob(data.y[0, :, 0]))


def test_the_loss_and_its_gradient_are_botorchs():
    data, raw = problem(25)
    value, gradient, _ = negative_log_likelihood(raw, Inputs.of(data.x), data.y, data.variance)
    assert float(value) + 25 / 2 * np.log(2 * np.pi) == pytest.approx(botorch_loss(data, raw))
    steps = 1e-5 * torch.eye(raw.shape[1], dtype=torch.float64)
    slopes = [(botorch_loss(data, raw + step) - botorch_loss(data, raw - step)) / 2e-5 for step in steps]
    assert gradient[0].numpy() == pytest.approx(slopes, rel=1e-4, abs=1e-5)


def test_a_short_fit_does_as_well_as_scipy_run_to_its_end():
    data, raw = problem(40)

    def loss(point):
        point = torch.tensor(point)
        value, gradient, _ = negative_log_likelihood(point[None], Inputs.of(data.x), data.y, data.variance)
        offset = (point - PRIOR.centre) / PRIOR.width
        return float(value + offset @ offset / 2), (gradient[0] + offset / PRIOR.width).numpy()

    best = minimize(loss, raw[0].numpy(), jac=True, bounds=Bounds(PRIOR.low.numpy(), PRIOR.high.numpy())).fun
    assert loss(raw[0].numpy())[0] > best + 10
    assert float(maximise(data, PRIOR, raw, DEFAULTS.cold_steps, DEFAULTS)[0]) < best + 1


def test_posterior_is_botorchs_for_outcomes_with_different_rows():
    (data, raw), x = problem(20, 9), torch.tensor(uniform(7, 3, 2))
    for index, (mean, sd) in enumerate(
        zip(*posterior.GaussianPosterior(SmoothKernel(raw), data, lambda x: x, {}, {}).moments(x), strict=True)
    ):
        expected = botorch_model(data, raw, index).posterior(x)
        torch.testing.assert_close(mean, expected.mean.T)
        torch.testing.assert_close(sd**2, expected.variance.T)


def test_the_chance_of_meeting_a_limit_is_scipys_far_into_the_tail():
    limits = np.concatenate([-np.geomspace(1e9, 10, 200), np.linspace(-10, 10, 41)])
    assert log_below(torch.tensor(limits)).numpy() == pytest.approx(log_ndtr(limits), rel=3e-4, abs=1e-15)


def test_points_drawn_one_by_one_have_the_joint_covariance():
    (data, raw), rng = problem(10), np.random.default_rng(0)
    x = torch.tensor(0.4 + 0.2 * uniform(4, 3, 3))
    sampler = posterior.GaussianPosterior(SmoothKernel(raw), data, lambda x: x, {}, {}).sampler(20_000, 4)
    drawn = torch.cat([sampler.draw(part, rng) for part in (x[:2], x[2:3], x[3:])], dim=2)[0]
    expected = botorch_model(data, raw, 0).posterior(x).covariance_matrix
    torch.testing.assert_close(drawn.T.cov(), expected, rtol=0, atol=0.03 * float(expected.max()))


def test_a_singular_covariance_gets_jitter_and_a_hopeless_one_raises():
    ones = torch.ones(1, 3, 3, dtype=torch.float64)
    factor = posterior.cholesky(ones, ones[:, :1, :1])
    torch.testing.assert_close(factor @ factor.mT, ones)
    assert posterior.cholesky(ones - 5e-5 * torch.eye(3), ones[:, :1, :1]).isfinite().all()
    with pytest.raises(FloatingPointError):
        posterior.cholesky(-ones, ones[:, :1, :1])


def test_a_warm_fit_that_fails_is_done_again_cold(monkeypatch):
    x = uniform(15, 2)
    lab = Lab(inputs(2), goals(2)).tell(x, bowls(x))
    cold, fit, calls = lab.ask(2), fitted.maximise, itertools.count()

    def fail_at_first(*given):
        loss, raw = fit(*given)
        return (loss, raw) if next(calls) else (loss + torch.inf, raw * torch.nan)

    monkeypatch.setattr(fitted, "maximise", fail_at_first)
    assert np.array_equal(lab.ask(2), cold)


def test_a_ripple_that_passed_for_noise_is_found_once_there_are_enough_readings():
    x = uniform(300, 4)
    y = 4 * x.sum(axis=1) + 0.3 * np.sin(40 * x[:, 2])
    lab = Lab(inputs(4), goals(1)).tell(x[:15], y[:15])
    lab.ask(1)
    task = lab.tell(x[15:100], y[15:100]).task()
    assert np.std(ANALYST.forecast(task, x[100:]).mean["y0"] - y[100:]) < 0.05
    task = lab.tuned(ripple_noise=np.inf).task()
    assert np.std(ANALYST.forecast(task, x[100:]).mean["y0"] - y[100:]) > 0.15


@pytest.mark.parametrize("bend", [None, (3.0, 0.03), (-1e100, 1.0)])
def test_a_scale_rises_and_can_be_undone_even_past_the_readings(bend):
    scale, values = OutcomeTransform(np.geomspace(1, 100, 20), bend), np.linspace(-200, 400, 50)
    assert (np.diff(scale.forward(values)) > 0).all()
    assert scale.backward(torch.tensor(scale.forward(values))).numpy() == pytest.approx(values)


def test_an_outcome_that_spans_decades_is_bent_and_a_plain_one_is_not():
    x = uniform(50, 3)
    plain = np.sin(3 * x).sum(axis=1) + 0.05 * np.random.default_rng(1).normal(size=50)
    lab = Lab(inputs(3), goals(2)).tell(x, np.column_stack([plain, np.exp(4 * plain)]))
    assert [
        bool(one.asinh) for one in qnehvi.fit(lab.task(), CPU, np.random.default_rng(0))[1].transforms.values()
    ] == [False, True]


@pytest.mark.parametrize(("rows", "noise", "widest"), [(80, 0.01, 0.02), (80, 0.3, 0.45), (5, 0.1, 1)])
def test_forecasts_of_noisy_readings_are_calibrated(rows, noise, widest):
    errors, widths = [], []
    for seed in range(12):
        x = uniform(rows + 100, 3, seed)
        y = 100 + np.sin(3 * x).sum(axis=1) + noise * np.random.default_rng(seed).normal(size=len(x))
        forecast = ANALYST.forecast(Lab(inputs(3), goals(1)).tell(x[:rows], y[:rows]).task(), x[rows:])
        errors.append((y[rows:] - forecast.mean["y0"]) / forecast.sd["y0"])
        widths.append(forecast.sd["y0"])
    assert 0.75 < np.std(errors) < 1.35
    assert np.median(widths) < widest


def test_a_steep_learning_curve_is_learned_better_as_a_fidelity():
    x = uniform(140, 4)
    x[:, 3] = 0.001 + 0.999 * x[:, 3] ** 3
    y = bowls(x[:, :3])[:, 0] + x[:, 3] ** -0.2

    def error(**more):
        lab = Lab([*inputs(3), {"name": "share", "min": 0.001, "max": 1, **more}], goals(1), cost="share")
        return np.abs(ANALYST.forecast(lab.tell(x[:40], y[:40]).task(), x[40:]).mean["y0"] - y[40:]).mean()

    assert error(fidelity=True, target=1) < 0.7 * error()


def test_replicates_inform_the_noise():
    x = np.linspace(0, 1, 6)[:, None]
    lab = Lab(inputs(1), goals(1)).tell(x, 10 * x)
    before = ANALYST.forecast(lab.task(), x[2:3]).sd["y0"][0]
    after = ANALYST.forecast(lab.tell(x[[2, 2]], [4.0, 6.0]).task(), x[2:3]).sd["y0"][0]
    assert before < 0.3 and after > 0.5


def test_a_reading_with_a_large_known_sd_counts_for_little():
    x = np.linspace(0, 1, 9)[:, None]
    y, sd = 10 * x, np.full((9, 1), 0.05)
    y[4], sd[4] = 15, 20
    assert ANALYST.forecast(Lab(inputs(1), goals(1)).tell(x, y, sd).task(), x[4:5]).mean["y0"][0] == pytest.approx(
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
    explained = ANALYST.explain(Lab([*inputs(2), solvent], goals(3)).tell(x, y).task()).outcomes
    assert set(explained) == {"y0", "y1"}
    # The variances of the two terms are 3 and 0.5.
    assert list(explained["y0"].importance.values()) == pytest.approx([3 / 3.5, 0, 0.5 / 3.5], abs=0.06)
    assert explained["y0"].results == 60 and explained["y0"].r2 > 0.98
    assert explained["y0"].rmse == pytest.approx(0.1, rel=0.3)
    assert explained["y1"].r2 < 0.3

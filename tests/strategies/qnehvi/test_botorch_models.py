import numpy as np
import pytest
import torch
from botorch.models import SingleTaskGP
from botorch.models.ensemble import EnsembleModel

from paretolab.models.botorch_adapter import BoTorchModel
from paretolab.strategies import qnehvi
from tests.strategies.qnehvi.lab import CPU, Lab, bowls, goals, inputs, uniform

pytestmark = pytest.mark.filterwarnings("ignore::botorch.exceptions.warnings.BotorchWarning")


class Quadratics(EnsembleModel):
    """Least squares on bootstrap samples: a model that is no Gaussian process."""

    _num_outputs = 1

    def __init__(self, x, y):
        super().__init__()
        rows = torch.randint(len(x), (32, len(x)))
        self.slopes = torch.linalg.lstsq(self.terms(x)[rows], y[rows]).solution

    def terms(self, x):
        return torch.cat([torch.ones_like(x[..., :1]), x, x**2], dim=-1)

    def forward(self, X):
        return self.terms(X) @ self.slopes


def lab_with(build, noise=0.0):
    x = uniform(25, 3)
    lab = Lab(inputs(3), goals(2)).tell(x, bowls(x) + noise * np.random.default_rng(0).normal(size=(25, 2)))
    lab.model = BoTorchModel(build)
    return lab


def test_the_posterior_is_the_models_own():
    built, points = [], uniform(5, 3, 1)
    lab = lab_with(lambda x, y: built.append(SingleTaskGP(x, y)) or built[-1], 0.02)
    _, posterior = qnehvi.fit(lab.task(), CPU, np.random.default_rng(0))
    with torch.no_grad():
        expected = built[1].posterior(torch.tensor(points), observation_noise=True)
        mean, sd = posterior.predictive(points)
        drawn = posterior.sampler(20_000, 5).draw(points, np.random.default_rng(0))[1]
        covariance = built[1].posterior(torch.tensor(points)).covariance_matrix
    torch.testing.assert_close(mean[1], expected.mean.T)
    torch.testing.assert_close(sd[1] ** 2, expected.variance.T)
    torch.testing.assert_close(drawn.T.cov(), covariance, rtol=0, atol=0.03 * float(covariance.max()))


@pytest.mark.parametrize("build", [SingleTaskGP, Quadratics])
def test_it_steers_the_batch_and_one_seed_gives_one_batch(build):
    values = lab_with(build, 0.002).ask(3)
    assert values[:, 1:] == pytest.approx(0.5, abs=0.12)
    assert np.array_equal(lab_with(build, 0.002).ask(3), values)

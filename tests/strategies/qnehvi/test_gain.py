import moocore
import numpy as np
import pytest
import torch
from botorch.acquisition.multi_objective.monte_carlo import qNoisyExpectedHypervolumeImprovement
from botorch.acquisition.multi_objective.objective import IdentityMCMultiOutputObjective
from botorch.models import ModelListGP
from botorch.sampling import SobolQMCNormalSampler

from paretolab.acquisition import fronts
from paretolab.acquisition.hypervolume import HypervolumeGain
from paretolab.engine_settings import EngineSettings
from paretolab.strategies import qnehvi
from tests.strategies.qnehvi.lab import CPU, Lab, bowls, goals, inputs, uniform
from tests.strategies.qnehvi.oracle import botorch_model


def exact_gains(front, points):
    def volume(values):
        return moocore.hypervolume(-values, ref=np.zeros(values.shape[1])) if len(values) else 0.0

    return np.array([volume(np.vstack([front, point])) - volume(front) for point in points])


@pytest.mark.parametrize("size", [0, 1, 30])
@pytest.mark.parametrize("decimals", [1, 12], ids=["ties", "no ties"])
def test_two_objective_gain_is_exact_in_every_sample(size, decimals):
    values = np.random.default_rng(0).random((2, 4, size + 60)).round(decimals)
    tensor = torch.tensor(values)
    grown = fronts.Staircases(tensor[..., : size // 2]).plus(tensor[..., size // 2 : size])
    for sample, gains in enumerate(grown.gain(tensor[..., size:])):
        points = values[:, sample].T
        assert gains.numpy() == pytest.approx(exact_gains(points[:size], points[size:]), abs=1e-12)


@pytest.mark.parametrize(("objectives", "nadir"), [(1, 0), (3, 0), (3, 0.9), (4, 0.5), (6, 0)])
def test_gain_along_rays_is_close_to_exact_even_far_from_the_reference(objectives, nadir):
    points = np.abs(np.random.default_rng(1).normal(size=(40, objectives)))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    points[20:] *= 1.3
    points = nadir + (1 - nadir) * points
    values = torch.tensor(points.T)[:, None].expand(-1, 256, -1)
    nadirs = torch.full((objectives,), nadir, dtype=torch.float64)
    rays = fronts.empty(nadirs, EngineSettings(samples=256), np.random.default_rng(0))
    gains = rays.plus(values[..., :20]).gain(values[..., 20:]).mean(dim=0).numpy()
    exact = exact_gains(points[:20], points[20:])
    assert gains == pytest.approx(exact, rel=0.1, abs=0.02 * exact.max())


@pytest.mark.filterwarnings("ignore::botorch.exceptions.warnings.BotorchWarning")
@pytest.mark.parametrize(("pending", "limited"), [(0, False), (3, False), (2, True)])
def test_acquisition_agrees_with_botorch_on_the_same_model(pending, limited):
    x, rng = uniform(16, 3), np.random.default_rng(0)
    y = np.column_stack([-bowls(x), x[:, 1] - 0.5])[:, : 2 + limited] + 0.03 * rng.normal(size=(16, 2 + limited))
    limits = [{"name": "limit", "max": 0}] * limited
    lab = Lab(inputs(3), goals(2, "max", threshold=-0.7), outcome_constraints=limits).tell(x, y, sd=0.03)
    training, model = qnehvi.fit(lab.tuned(samples=8192, dead_zone=0, few_results=0, repeat_radius=0).task(), CPU, rng)
    scales = list(model.transforms.values())
    assert not any(scale.asinh for scale in scales)
    running, points = 0.3 + 0.4 * uniform(pending, 3, 1), 0.2 + 0.6 * uniform(12, 3, 2)
    ours = HypervolumeGain(training, model, running, 1)

    torch.manual_seed(0)
    raw = training.tensor([one["raw"] for one in model.state[training.layout].values()])
    zeros = [float(scale.forward(np.array(0.0))) for scale in scales]
    theirs = qNoisyExpectedHypervolumeImprovement(
        ModelListGP(*(botorch_model(model.data, raw, index) for index in range(len(raw)))),
        ref_point=[float(scale.forward(np.array(-0.7))) for scale in scales[:2]],
        X_baseline=torch.tensor(np.vstack([x, running])),
        sampler=SobolQMCNormalSampler(torch.Size([1024]), seed=0),
        objective=IdentityMCMultiOutputObjective([0, 1]),
        constraints=[lambda samples: samples[..., 2] - zeros[2]] if limited else None,
    )
    with torch.no_grad():
        expected = theirs(torch.tensor(points)[:, None]).numpy() * scales[0].spread * scales[1].spread
    gains = np.exp(ours.score(points)) * float(ours.objectives.unit.prod())
    assert gains == pytest.approx(expected, rel=0.08, abs=0.02 * expected.max())

"""Any BoTorch model, in place of ours."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch
from botorch.fit import fit_fully_bayesian_model_nuts, fit_gpytorch_mll
from botorch.models.utils import check_no_nans
from botorch.utils.sampling import manual_seed
from botorch.utils.transforms import is_fully_bayesian
from gpytorch.mlls import ExactMarginalLogLikelihood
from gpytorch.models import ExactGP
from torch import Tensor

from paretolab.models.posterior import ABSENT, Data, GaussianPosterior, Points, Process
from paretolab.models.training import TrainingSet
from paretolab.models.transforms import OutcomeTransform


@dataclass(frozen=True)
class BoTorchModel:
    """`build(x, y)` makes one outcome's model: `x` is (rows, features) in [0, 1], and `y` (rows, 1), standardised.

    An exact GP that comes back in training mode is fitted here. Any other model must come back fitted.
    """

    build: Callable[[Tensor, Tensor], Any]

    def _fitted(self, x: Tensor, y: Tensor) -> Any:
        if not hasattr(model := self.build(x, y), "posterior"):
            raise TypeError(f"`model` must return a BoTorch model, but returned {type(model).__name__}")
        if is_fully_bayesian(model) and model.training:
            fit_fully_bayesian_model_nuts(model, disable_progbar=True)
        elif isinstance(model, ExactGP) and model.training:
            fit_gpytorch_mll(ExactMarginalLogLikelihood(model.likelihood, model))
        return model.eval()

    def fit(self, training: TrainingSet, state: Mapping[str, object]) -> GaussianPosterior:
        transforms, models = {name: OutcomeTransform(one.y) for name, one in training.outcomes.items()}, []
        # BoTorch needs gradients, and draws from torch's global generator.
        with torch.inference_mode(False), torch.enable_grad(), manual_seed(int(training.rng.integers(2**31))):
            for name, one in training.outcomes.items():
                x, y = training.features(one.values), training.tensor(transforms[name].forward(one.y))[:, None]
                models.append(self._fitted(x, y) if len(y) else None)
        x = training.features(training.observations.values[:1]).expand(len(models), -1, -1)
        nothing = Data(x, zeros := torch.zeros_like(x[..., :1]), zeros + ABSENT, zeros)
        return GaussianPosterior(_Posteriors(models, x[0]), nothing, training.features, transforms, {})


def _moments(posterior: Any) -> tuple[Tensor, Tensor]:
    """The mean and covariance. A posterior that is not normal is taken as the normal one that has the same."""
    if hasattr(posterior, "values"):  # An ensemble.
        members = posterior.values[..., 0]
        return members.mean(0), members.T.cov().view(members.shape[1], -1)
    size, normal = posterior.mean.shape[-2], getattr(posterior, "_posterior", posterior).distribution
    # A transformed posterior wraps a normal one, whose correlations it keeps. A mixture has a batch of them.
    stretch = (posterior.variance[..., 0] / normal.variance).sqrt().view(-1, size, 1)
    means, covariances = posterior.mean.view(-1, size), stretch * normal.covariance_matrix * stretch.mT
    return means.mean(0), covariances.mean(0) + means.T.cov(correction=0)


class _Posteriors(Process):
    """The fitted models, as a prior that has no more readings to come. An outcome with no model is standard normal."""

    def __init__(self, models: list[Any], example: Tensor) -> None:
        self.models = models
        self.amplitude = example.new_ones(len(models), 1, 1)
        noise = self._each(example, observation_noise=True)[1] - self._each(example)[1]
        self.noise = noise.clamp_min(1e-9)

    def _each(self, x: Tensor, **options: bool) -> tuple[Tensor, Tensor]:
        unknown = x.new_zeros(len(x)), torch.eye(len(x)).to(x)
        pairs = [_moments(one.posterior(x, **options)) if one and len(x) else unknown for one in self.models]
        means, covariances = (torch.stack(part) for part in zip(*pairs, strict=True))
        check_no_nans(covariances)
        return means, covariances

    def points(self, x: Tensor) -> Points:
        x = x if x.dim() == 2 else x[0]
        mean, covariance = self._each(x)
        return x.expand(len(mean), -1, -1), mean[..., None], covariance.diagonal(dim1=1, dim2=2)[..., None]

    def covariance(self, a: Points, b: Points) -> Tensor:
        size = a[0].shape[1]
        return self._each(torch.cat([a[0][0], b[0][0]]))[1][:, :size, size:]

    def mean(self, points: Points) -> Tensor:
        return points[1].mT

    def variance(self, points: Points) -> Tensor:
        return points[2].mT

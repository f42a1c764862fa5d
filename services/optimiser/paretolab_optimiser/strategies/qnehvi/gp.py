"""One outcome's Gaussian process: BoTorch's model and fitting, with a loss whose gradient is written out by hand."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import torch
from botorch.models import SingleTaskGP
from botorch.models.transforms.input import Warp
from botorch.models.transforms.utils import kumaraswamy_warp
from botorch.optim.core import scipy_minimize
from botorch.settings import validate_input_scaling
from gpytorch.constraints import Positive
from gpytorch.kernels import MaternKernel, ScaleKernel
from gpytorch.likelihoods import FixedNoiseGaussianLikelihood
from gpytorch.means import ConstantMean
from gpytorch.priors import LogNormalPrior, NormalPrior
from gpytorch.settings import min_fixed_noise
from linear_operator.utils.errors import NotPSDError
from torch import Tensor

EDGE = 1e-3
"""The warp keeps this far from the ends of a range, where its slope can be infinite."""
JITTERS = (1e-9, 1e-7, 1e-5, 1e-3)


class Belief(NamedTuple):
    """A normal prior and a range, for the logarithm of a hyperparameter (for the mean: for itself)."""

    centre: float
    width: float
    low: float
    high: float


WARP = Belief(0.0, 0.32, -2.0, 2.0)
AMPLITUDE = Belief(0.0, 2.0, -4.0, 7.0)
NOISE = Belief(-4.0, 3.0, math.log(1e-6), 1.0)
MEAN = Belief(0.0, 2.0, -10.0, 10.0)


def length_belief(features: int) -> Belief:
    """Lengths grow with the square root of the dimension, as distances do."""
    return Belief(0.5 * math.log(features) - 0.4, 1.0, -4.0, 6.0)


class Hyper(NamedTuple):
    """Hyperparameters, for outcomes of variance 1. The first three are (..., features), the rest (..., 1)."""

    length: Tensor
    concentration1: Tensor
    concentration0: Tensor
    amplitude: Tensor
    noise: Tensor
    mean: Tensor

    @classmethod
    def of(cls, raw: Tensor) -> "Hyper":
        """From the vector that is fitted and saved: the same order, all but the mean as logarithms."""
        features = raw.shape[-1] // 3 - 1
        return cls._make([*torch.split(raw[..., :-1].exp(), [features] * 3 + [1, 1], dim=-1), raw[..., -1:]])

    def embed(self, x: Tensor) -> Tensor:
        """Features in the coordinates where the kernel depends on distance alone."""
        warped: Tensor = kumaraswamy_warp(x, self.concentration0, self.concentration1, EDGE)
        return (warped - 0.5) / self.length


@dataclass(frozen=True)
class Data:
    x: Tensor
    """(rows, features), in [0, 1]."""
    y: Tensor
    """(rows,), standardised."""
    variance: Tensor
    """(rows,): the noise that is known. More is learned on top of it."""
    numeric: Tensor
    """(features,): which are warped."""


def _distance(a: Tensor, b: Tensor) -> Tensor:
    """Between the rows of `a` and of `b`, times the square root of 5."""
    lengths = a.square().sum(-1)[..., :, None] + b.square().sum(-1)[..., None, :]
    product = torch.addmm if a.ndim == 2 else torch.baddbmm
    return product(lengths, a, b.mT, beta=5, alpha=-10).clamp_min_(1e-30).sqrt_()


def correlation(a: Tensor, b: Tensor) -> Tensor:
    """Matérn 5/2 between embedded points."""
    r = _distance(a, b)
    return torch.addcmul(r, r, r, value=1 / 3).add_(1).mul_(r.neg().exp_())


def cholesky(matrix: Tensor, amplitude: Tensor, least: float = 0.0) -> Tensor:
    """The lower factor, with as little jitter as it takes, relative to `amplitude`. Raises if none is enough."""
    for jitter in (least, *JITTERS):
        steadied = matrix + torch.diag_embed(jitter * amplitude.expand(matrix.shape[:-1])) if jitter else matrix
        factor: Tensor
        factor, failures = torch.linalg.cholesky_ex(steadied)
        if not failures.any():
            return factor
    raise NotPSDError("the covariance is not positive definite")


def factorise(data: Data, hyper: Hyper) -> Tensor:
    """The Cholesky factor of the readings' covariance."""
    z = hyper.embed(data.x)
    return cholesky(hyper.amplitude * correlation(z, z) + torch.diag(hyper.noise + data.variance), hyper.amplitude)


class Loss:
    """The negative log posterior of the hyperparameters for each row, up to a constant, and its gradient."""

    def __init__(self, data: Data) -> None:
        self.data = data
        features = data.x.shape[1]
        beliefs = [length_belief(features)] * features + [WARP] * (2 * features) + [AMPLITUDE, NOISE, MEAN]
        self.centre, self.width, self.low, self.high = data.x.new_tensor(beliefs).T.contiguous()
        for bound in (self.low, self.high):
            bound[features:-3] *= data.numeric.repeat(2)
        self.log_x = (data.x * (1 - 2 * EDGE) + EDGE).log()

    def __call__(self, raw: Tensor) -> tuple[Tensor, Tensor]:
        data, hyper = self.data, Hyper.of(raw)
        log_power = self.log_x * hyper.concentration1
        rest = -log_power.expm1()
        log_tail = rest.log() * hyper.concentration0
        tail = log_tail.exp()
        z = (0.5 - tail) / hyper.length

        r = _distance(z, z)
        decay = r.neg().exp_().mul_(hyper.amplitude)
        slope = torch.addcmul(decay, r, decay)
        covariance = torch.addcmul(slope, r.square_(), decay, value=1 / 3)
        noise = hyper.noise + data.variance
        covariance.diagonal().add_(noise)
        factor = cholesky(covariance, hyper.amplitude)
        precision = torch.cholesky_inverse(factor).mT
        residual = data.y - hyper.mean
        weights = precision @ residual
        misfit = residual @ weights

        # Twice the derivative by the covariance; the chain rule leads from it back to each hyperparameter.
        by_covariance = precision.addr_(weights, weights, alpha=-1)
        by_noise = by_covariance.diagonal() / 2
        by_square = slope.mul_(by_covariance)
        by_z = (by_square @ z - by_square.sum(1, keepdim=True) * z) * (5 / 3)
        by_log_tail = -by_z * tail / hyper.length
        gradient = torch.cat(
            [
                -(by_z * z).sum(0),
                (by_log_tail * log_power * (1 - 1 / rest)).sum(0) * hyper.concentration0,
                (by_log_tail * log_tail).sum(0),
                ((len(z) - misfit) / 2 - by_noise @ noise)[None],
                by_noise.sum() * hyper.noise,
                -weights.sum()[None],
            ]
        )
        surprise = (raw - self.centre) / self.width
        value = (misfit + surprise @ surprise) / 2 + factor.diagonal().log().sum()
        return value / len(z), (gradient + surprise / self.width) / len(z)


def build(data: Data, raw: Tensor) -> tuple[SingleTaskGP, dict[str, Tensor]]:
    """The BoTorch model with these hyperparameters, and its parameters in the order of `Hyper`."""

    def prior(belief: Belief) -> LogNormalPrior:
        # A log-normal density has a factor 1/x, which moves its peak by the variance.
        return LogNormalPrior(*raw.new_tensor([belief.centre + belief.width**2, belief.width]), validate_args=False)

    def by_logarithm() -> Positive:
        return Positive(transform=torch.exp, inv_transform=torch.log)

    features = data.x.shape[1]
    warp = Warp(
        features,
        list(range(features)),
        eps=EDGE,
        concentration1_prior=prior(WARP),
        concentration0_prior=prior(WARP),
        bounds=raw.new_tensor([[0.0], [1.0]]).expand(2, features),
    )
    matern = MaternKernel(
        ard_num_dims=features, lengthscale_prior=prior(length_belief(features)), lengthscale_constraint=by_logarithm()
    )
    kernel = ScaleKernel(matern, outputscale_prior=prior(AMPLITUDE), outputscale_constraint=by_logarithm())
    mean = ConstantMean(NormalPrior(MEAN.centre, MEAN.width))
    with min_fixed_noise(double_value=0.0), validate_input_scaling(False):
        likelihood = FixedNoiseGaussianLikelihood(
            data.variance, learn_additional_noise=True, noise_prior=prior(NOISE), noise_constraint=by_logarithm()
        )
        model = SingleTaskGP(
            data.x,
            data.y[:, None],
            likelihood=likelihood,
            covar_module=kernel,
            mean_module=mean,
            input_transform=warp.to(raw),
            outcome_transform=None,
        )
    parameters = {
        "length": matern.raw_lengthscale,
        "concentration1": warp.concentration1,
        "concentration0": warp.concentration0,
        "amplitude": kernel.raw_outputscale,
        "noise": likelihood.second_noise_covar.raw_noise,
        "mean": mean.raw_constant,
    }
    for name, value in _as_parameters(raw).items():
        parameters[name].data.copy_(value.view_as(parameters[name]))
    return model, parameters


def _as_parameters(raw: Tensor) -> dict[str, Tensor]:
    """BoTorch keeps the warp's concentrations as they are, not as logarithms."""
    length, first, second = raw[:-3].view(3, -1)
    return dict(zip(Hyper._fields, [length, first.exp(), second.exp(), *raw[-3:, None]], strict=True))


def _as_raw(parameters: dict[str, Tensor]) -> Tensor:
    raw = torch.cat([parameter.data.view(-1) for parameter in parameters.values()])
    raw[parameters["length"].numel() : -3].log_()
    return raw


def closure(loss: Loss, parameters: dict[str, Tensor]) -> tuple[Tensor, Sequence[Tensor]]:
    """What BoTorch's own loss closure gives for the model that has these parameters, without autograd."""
    raw, features = _as_raw(parameters), parameters["length"].numel()
    value, gradient = loss(raw)
    gradient[features:-3] /= raw[features:-3].exp()
    return value, torch.split(gradient, [features] * 3 + [1] * 3)


def fit(data: Data, start: Tensor, steps: int) -> tuple[float, Tensor]:
    """The loss and the hyperparameters after at most `steps` of BoTorch's L-BFGS-B."""
    loss = Loss(data)
    _, parameters = build(data, start.clamp(loss.low, loss.high))
    low, high = _as_parameters(loss.low), _as_parameters(loss.high)
    bounds = {name: (low[name], high[name]) for name in parameters}
    options = {"maxiter": steps, "maxfun": 2 * steps, "ftol": 1e-5}
    result = scipy_minimize(partial(closure, loss, parameters), parameters, bounds, options=options)
    return float(result.fval), _as_raw(parameters)

"""How likely the smooth kernel's hyperparameters are, and the search for the likeliest."""

from typing import NamedTuple

import torch
from torch import Tensor

from paretolab.checkpoints import checkpoint
from paretolab.engine_settings import EngineSettings
from paretolab.models.posterior import ABSENT, EXACT, NUGGET, Data
from paretolab.models.smooth_kernel import DEGREES, LEVEL_SD, Inputs, SmoothKernel


class Priors(NamedTuple):
    """The fields of `smooth_kernel.priors`, each (hyperparameters,)."""

    centre: Tensor
    width: Tensor
    low: Tensor
    high: Tensor


def _by_moves(slope: Tensor, z: Tensor, moves: Tensor, weights: Tensor, excess: Tensor) -> Tensor:
    """The pulls, then a row with the gradient, for hyperparameters that move the places `z` along one feature.

    `slope` is how fast a surface's covariance falls with half the squared distance. `moves` is (models, rows, 3,
    features), and so is the result, but for its extra row.
    """
    place, both = z[:, :, None], moves * z[:, :, None]
    columns = torch.cat([torch.ones_like(place), place, moves, both], dim=2)
    sums = (slope @ (columns.flatten(2) * weights)).view(columns.shape)
    pulls = place * sums[:, :, 2:5] + moves * sums[:, :, 1:2] - both * sums[:, :, :1] - sums[:, :, 5:]
    drawn = slope * excess
    by_place = drawn @ z - drawn.sum(2, keepdim=True) * z
    return torch.cat([pulls, (moves * by_place[:, :, None]).sum(1, keepdim=True)], dim=1)


def negative_log_likelihood(raw: Tensor, inputs: Inputs, y: Tensor, variance: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Its value up to a constant, its gradient, and a root of its curvature.

    The last is (models, rows, hyperparameters). Its Gram matrix is the average information of Gilmour, Thompson and
    Cullis (1995), which costs little more than the gradient. A model that cannot be factorised gets infinity.
    """
    kernel, (models, rows, features) = SmoothKernel(raw), inputs.logs.shape
    noise = kernel.noise * (variance != EXACT)
    z, effects = kernel.points(inputs)
    smooth, distance, decay = kernel.surfaces(z, z)
    slope = decay.addcmul(decay, distance)
    rough = slope.addcmul(distance.square_(), decay, value=1 / 3)
    for surface in (smooth, rough):
        surface.diagonal(dim1=1, dim2=2).mul_(1 + NUGGET)
    covariance = (smooth + rough).baddbmm_(effects, effects.mT).add_(LEVEL_SD**2)
    covariance.diagonal(dim1=1, dim2=2).add_((noise + variance)[..., 0])
    factor, failures = torch.linalg.cholesky_ex(covariance)
    if failures.any():
        factor[failures > 0] = torch.eye(rows).to(factor)
    precision = torch.cholesky_inverse(factor).mT
    weights = torch.cholesky_solve(y, factor)
    value = (y * weights).sum((1, 2)) / 2 + factor.diagonal(dim1=1, dim2=2).log().sum(1)

    # For each hyperparameter, with D the covariance's derivative by it: `pulls` is D times the weights, and the
    # gradient is half of the sum of D's products with `excess`.
    excess = precision.baddbmm_(weights, weights.mT, alpha=-1)
    power = inputs.logs * kernel.inner
    rest = -power.expm1()
    log_tail = rest.log() * kernel.outer
    by_log_tail = z - 0.5 / kernel.length
    moves = torch.stack([-z, by_log_tail * power * (1 - 1 / rest) * kernel.outer, by_log_tail * log_tail], dim=2)
    coarse = _by_moves(smooth, z, moves, weights, excess)
    fine = _by_moves(slope, z, moves, weights, excess) * (kernel.finer.square() * (5 / 3))[:, None]
    by_detail = -fine[:, :, 0]
    by_effect = torch.cat(
        [effects * (weights.mT @ effects), (effects * (excess @ effects)).sum(1, keepdim=True) / 2], 1
    )
    by_effect = by_effect.view(models, -1, features, DEGREES)
    by_surface = [
        torch.cat([one @ weights, (one * excess).sum((1, 2), keepdim=True) / 2], 1) for one in (smooth, rough)
    ]
    by_noise = torch.cat([weights * noise, excess.diagonal(dim1=1, dim2=2)[:, None] @ noise / 2], 1)
    parts = [(coarse + fine).flatten(2), by_detail, by_effect.sum(3), by_effect.sum(2), *by_surface]
    pulls, gradient = torch.cat([*parts, by_detail.sum(2, keepdim=True), by_noise], dim=2).tensor_split([rows], dim=1)
    root = torch.linalg.solve_triangular(factor, pulls, upper=False) * 0.5**0.5
    return value.masked_fill_(failures > 0, torch.inf), gradient[:, 0], root


def _newton(gradient: Tensor, root: Tensor, diagonal: Tensor) -> Tensor:
    """The step under the curvature `root.mT @ root + diagonal`, solved in the smaller of the root's dimensions."""
    unit = diagonal.rsqrt()
    root, pull = root * unit[:, None], (gradient * unit)[..., None]
    wide = root.shape[2] > root.shape[1]
    gram = root @ root.mT if wide else root.mT @ root
    gram.diagonal(dim1=1, dim2=2).add_(1)
    solved = torch.cholesky_solve(root @ pull if wide else pull, torch.linalg.cholesky_ex(gram)[0])
    return ((root.mT @ solved - pull if wide else -solved)[..., 0] * unit).nan_to_num_(0, 0, 0)


def maximise(data: Data, prior: Priors, start: Tensor, steps: int, settings: EngineSettings) -> tuple[Tensor, Tensor]:
    """Each model's negative log posterior and hyperparameters, after at most so many damped Newton steps."""
    inputs, raw, stiffness = Inputs.of(data.x), start.clamp(prior.low, prior.high), prior.width**-2
    loss, step, promise = torch.full_like(raw[:, 0], torch.inf), torch.zeros_like(raw), torch.zeros_like(raw[:, 0])
    live = torch.arange(len(raw), device=raw.device)
    for _ in range(steps):
        checkpoint()
        trial = (raw[live] + step[live]).clamp_(prior.low, prior.high)
        value, gradient, root = negative_log_likelihood(
            trial, Inputs(*(one[live] for one in inputs)), data.y[live], data.variance[live]
        )
        prior_gradient = (trial - prior.centre) * stiffness
        value += (prior_gradient * (trial - prior.centre)).sum(1) / 2
        gradient += prior_gradient
        held = torch.where(gradient > 0, trial <= prior.low, trial >= prior.high)
        onward = _newton(
            gradient, root, (stiffness + gradient.abs() / settings.newton_stride).masked_fill_(held, ABSENT)
        )
        better = value < loss[live]
        raw[live[better]], loss[live[better]] = trial[better], value[better]
        step[live] = torch.where(better[:, None], onward, settings.newton_retreat * step[live])
        promise[live] = torch.where(better, -(gradient * onward).sum(1) / 2, settings.newton_retreat * promise[live])
        if not len(live := live[promise[live] > settings.newton_tolerance]):
            break
    return loss, raw

"""The engine's model, assembled from GPyTorch's, torch's and SciPy's own parts, as a BoTorch model."""

import numpy as np
import torch
from botorch.models import SingleTaskGP
from gpytorch import kernels, means, settings
from scipy.special import eval_sh_legendre

from paretolab.models.posterior import ABSENT
from paretolab.models.smooth_kernel import DEGREES, EDGE, LEVEL_SD, Hyperparameters


class Reference(kernels.Kernel):
    def __init__(self, parts):
        super().__init__()
        self.parts, size = parts, len(parts.length)
        self.smooth = kernels.RBFKernel(ard_num_dims=size).double()
        self.rough = kernels.MaternKernel(2.5, ard_num_dims=size).double()
        self.smooth.lengthscale = parts.length
        self.rough.lengthscale = parts.length / parts.detail / parts.fineness

    def warped(self, x):
        def cdf(value):
            return 1 - (1 - value**self.parts.inner) ** self.parts.outer

        return cdf(EDGE + (1 - 2 * EDGE) * x)

    def effects(self, x):
        degrees = np.arange(1, DEGREES + 1)
        basis = torch.tensor(eval_sh_legendre(degrees, x.numpy()[..., None]) * np.sqrt(2 * degrees + 1))
        return (basis * torch.outer(self.parts.effect, self.parts.degree).sqrt()).flatten(-2)

    def forward(self, x1, x2, diag=False, **_):
        warped = self.warped(x1), self.warped(x2)
        covariance = self.effects(x1) @ self.effects(x2).mT + LEVEL_SD**2
        covariance = covariance + self.parts.smooth * self.smooth.forward(*warped)
        covariance = covariance + self.parts.rough * self.rough.forward(*warped)
        return covariance.diagonal(dim1=-2, dim2=-1) if diag else covariance


def botorch_model(data, raw, index):
    """One of the models in `data`, without the rows that only pad it."""
    parts, present = Hyperparameters.of(raw[index].exp()), data.variance[index, :, 0] < ABSENT
    x, y, variance = (part[index, present] for part in data[:3])
    with settings.min_fixed_noise(double_value=0):
        model = SingleTaskGP(
            x,
            y,
            variance + parts.noise,
            covar_module=Reference(parts),
            mean_module=means.ZeroMean(),
            outcome_transform=None,
        )
    return model.requires_grad_(False)

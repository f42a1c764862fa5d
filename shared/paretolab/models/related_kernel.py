"""The kernel over several campaigns: this one is a blend of the earlier ones, plus a pattern of its own.

That pattern has its own hyperparameters, or a large campaign that is no help would decide which parameters matter here.
"""

import math

import torch
from torch import Tensor
from torch.nn.functional import normalize

from paretolab.engine_settings import Normal
from paretolab.models.posterior import Points, Process
from paretolab.models.product_kernel import NOISE_FLOOR, Inputs, ProductKernel


def blocks(inputs: Inputs) -> tuple[list[int], list[int]]:
    """The sizes of the groups of hyperparameters: those that only this campaign's readings tell of, and the rest."""
    earlier = inputs.campaigns - 1
    return [len(inputs.mean), 1, 1, earlier], [len(inputs.mean), earlier + 1, earlier + 1]


def _drawn(prior: Normal, z: Tensor) -> Tensor:
    return prior.mean + prior.sd * z


def _akin(z: Tensor, kinship: float) -> Tensor:
    """A standard normal for each campaign, with this correlation: one campaign's few rows would tell too little."""
    return math.sqrt(kinship) * z[:, :1] + math.sqrt(1 - kinship) * z[:, 1:]


class RelatedKernel(Process):
    """Each earlier campaign has an offset, a pattern that they all share, a pattern of its own, and scatter."""

    def __init__(self, inputs: Inputs, z: Tensor, noise_share: float) -> None:
        settings, (ours, theirs) = inputs.training.settings, blocks(inputs)
        own, likeness, scale, weights, shared, common, scatter = z.split_with_sizes(ours + theirs, dim=1)
        self.shared, self.own = ProductKernel(inputs, shared), ProductKernel(inputs, own, noise_share)
        self.amplitude, self.noise, self.offset = self.shared.amplitude, self.own.noise, settings.campaign_variance
        common = _drawn(settings.common_share, _akin(common, settings.kinship)).sigmoid()
        self.scatter = _drawn(settings.scatter, _akin(scatter, settings.kinship)).sigmoid()
        weights = _drawn(settings.campaign_weight, weights).softmax(dim=1)
        # The prior has weight at exactly 0, so that a campaign that is no help can be left out altogether.
        borrowed = _drawn(settings.likeness, likeness).relu().tanh().square()
        # Less is borrowed from a blend that is mostly noise. A noisy campaign counts for little beside better ones.
        parts = normalize(weights * (1 - self.scatter), p=1, dim=1)
        borrowed *= 1 - (parts * self.scatter).sum(dim=1, keepdim=True).square()

        patterns = torch.cat([common.sqrt()[..., None], torch.diag_embed((1 - common).sqrt())], dim=2)
        self.earlier = patterns * (1 - self.scatter).sqrt()[..., None]
        """(models, earlier campaigns, patterns)"""
        blend = weights[:, None] @ self.earlier
        self.blend = normalize(blend, dim=2) * borrowed.sqrt()[..., None]
        size = _drawn(settings.campaign_scale, scale).exp()[..., None]
        self.loadings = torch.cat([size * self.blend, self.earlier], dim=1)
        self.own_share = size.square() * (1 - borrowed[..., None])

    def likeness(self) -> Tensor:
        """(models, earlier campaigns): the correlation of each with this one."""
        return (self.blend * self.earlier).sum(dim=2)

    def points(self, x: Tensor) -> Points:
        """Those of the two kernels, then the loadings on the shared one, and the campaign as a row of 0 and 1."""
        campaign = x.reshape(-1, x.shape[-1])[:, -1].long()
        which = torch.eye(self.loadings.shape[1]).to(x)[campaign].expand(len(self.loadings), -1, -1)
        return *self.shared.points(x), *self.own.points(x), self.loadings[:, campaign], which

    def extra_variance(self, points: Points) -> Tensor:
        earlier = self.scatter[..., None] + NOISE_FLOOR
        return points[5] @ torch.cat([self.own.noise, earlier], dim=1)

    def covariance(self, a: Points, b: Points) -> Tensor:
        covariance = self.shared.pattern(a[:2], b[:2]).mul_(a[4] @ b[4].mT).add_(a[5][0] @ b[5][0].T, alpha=self.offset)
        i, j = (one[5][0, :, 0].nonzero()[:, 0] for one in (a, b))
        if len(i) and len(j):
            own = self.own.pattern((a[2][:, i], a[3][:, i]), (b[2][:, j], b[3][:, j]))
            covariance[:, i[:, None], j] += own.mul_(self.own_share)
        return covariance

    def variance(self, points: Points) -> Tensor:
        own = self.own.amplitude * self.own_share * points[5][:, None, :, 0]
        return self.shared.amplitude * points[4].square().sum(2)[:, None] + own + self.offset

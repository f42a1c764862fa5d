"""The model for few results: hyperparameters are sampled, not fitted, and every forecast averages over them.

Thirty results do not fix twenty length scales, and a best fit pretends that they do.
"""

import copy
from collections.abc import Mapping
from typing import Self

import numpy as np
import torch
from pydantic import FiniteFloat, TypeAdapter, ValidationError
from torch import Tensor

from paretolab.checkpoints import checkpoint
from paretolab.models.posterior import Data, GaussianPosterior, factorise, modelled_rows
from paretolab.models.product_kernel import Inputs, ProductKernel
from paretolab.models.related_kernel import RelatedKernel, blocks
from paretolab.models.training import WORKS, Readings, TrainingSet
from paretolab.models.transforms import OutcomeTransform, likeliest_asinh
from paretolab.pareto import Floats

_SAVED = TypeAdapter(tuple[int, tuple[FiniteFloat, FiniteFloat] | None, list[list[FiniteFloat]]])


def state_key(training: TrainingSet) -> str:
    return f"averaged {training.layout}"


class AveragedModel:
    def fit(self, training: TrainingSet, state: Mapping[str, object]) -> Mixture:
        inputs, mixture, kept = Inputs(training), Mixture(), {}
        saved = state.get(key := state_key(training))
        for name in training.outcomes:
            own = Inputs(training, works=True) if name == WORKS else inputs
            chains = _Chains(own, name, saved.get(name) if isinstance(saved, dict) else None)
            kept[name] = [len(chains.table), chains.transform.asinh, chains.z.round(decimals=4).tolist()]
            mixture.add(name, chains)
        mixture.state = {key: kept}
        return mixture


class _Chains:
    """One outcome's hyperparameters, by preconditioned Crank-Nicolson: it needs no gradient and no tuning."""

    def __init__(self, inputs: Inputs, name: str, saved: object) -> None:
        training, settings = inputs.training, inputs.training.settings
        self.inputs, self.rng, self.own = inputs, training.rng, training.outcomes[name]
        self.earlier = [outcomes.get(name) for outcomes in training.earlier.values()]
        goal = next((one.goal for one in training.space.spec.objectives if one.name == name), "target")
        self.pessimism = settings.pessimism * {"max": 1, "min": -1, "target": 0}[goal]
        self.blocks = list(map(sum, blocks(inputs))) if any(self.earlier) else [len(inputs.mean)]
        shape = settings.chains, sum(self.blocks)
        try:
            rows, asinh, z = _SAVED.validate_python(saved)
            self.z = training.tensor(np.reshape(z, shape).clip(-8, 8))
        except ValidationError, ValueError:
            rows, asinh, self.z = 0, None, training.tensor(self.rng.standard_normal(shape))
        self._use(asinh if asinh and asinh[1] > 0 and len(np.unique(self.own.y)) > 1 else None)
        # Chains that are far behind the data need longer to catch up.
        behind = len(self.table) > settings.warm_growth * rows + settings.warm_rows
        with inputs.same_points():
            self._sample(settings.cold_chain_steps if behind else settings.chain_steps)
        if len(self.own.y) >= settings.asinh_levels and not any(self.earlier):
            data = self.data(settings.sampled_rows)
            factor = factorise(self.kernel(self.z[:1]), data)[0]
            y, limits = self.own.y[: settings.sampled_rows], training.limits.get(name, ())
            if (asinh := likeliest_asinh(y, limits, factor, settings)) != self.transform.asinh:
                self._use(asinh)
                with inputs.same_points():
                    self._sample(settings.chain_steps)

    def _use(self, asinh: tuple[float, float] | None) -> None:
        """Standardise each campaign's readings by themselves, and let the campaigns take turns."""
        known = [one for one in self.earlier if one]
        self.transform = OutcomeTransform(self.own.y, None if known else asinh)
        if known:
            self.transform.borrow([one.y for one in known], len(self.own.y), self.inputs.training.settings)
        if self.transform.varies:
            self.transform.shift(self.pessimism)
        tables, turns = [self._table(self.own, self.transform, 0)], [np.arange(len(self.own.y), dtype=float)]
        for campaign, one in enumerate(self.earlier, 1):
            if one:
                tables.append(self._table(one, OutcomeTransform(one.y), campaign))
                turns.append(np.arange(len(one.y)) * len(known) + 0.5)
        self.order = np.argsort(np.concatenate(turns), kind="stable")
        self.table = torch.cat(tables)[self.order.tolist()]

    def _table(self, readings: Readings, transform: OutcomeTransform, campaign: int) -> Tensor:
        return modelled_rows(readings, self.inputs(readings.values, campaign), transform)

    def kernel(self, z: Tensor) -> ProductKernel | RelatedKernel:
        # What replicates scatter by is in the data already. The more there are, the less noise is left to learn.
        noise_share = (1 + len(self.own.recipe) - len(self.own)) ** -self.inputs.training.settings.replicate_trust
        return (RelatedKernel if any(self.earlier) else ProductKernel)(self.inputs, z, noise_share)

    def data(self, rows: int | None = None) -> Data:
        return Data.of([self.table[:rows]])

    def _sample(self, steps: int) -> None:
        settings, tensor = self.inputs.training.settings, self.inputs.training.tensor
        if not len(self.table) or not self.table[:, -3].any():
            # Readings that do not vary tell nothing, and the priors' centres spread a batch most evenly.
            self.z.zero_()
            return
        data = self.data(settings.sampled_rows)

        def log_likelihood(z: Tensor) -> Tensor:
            factor = factorise(self.kernel(z), data)
            white = torch.linalg.solve_triangular(factor, data.y, upper=False)[..., 0]
            return torch.addcmul(factor.diagonal(dim1=1, dim2=2).log(), white, white, value=0.5).sum(1).neg_()

        # Each proposal moves a random part of the hyperparameters by a random amount, so some suit any posterior.
        (chains, size), steps = self.z.shape, steps * len(self.blocks)
        # Blocks take turns: a hundred earlier readings would veto moves in what only this campaign's few can tell.
        block = np.repeat(np.arange(len(self.blocks)), self.blocks)
        shares = settings.moved_hyperparameters / (np.take(self.blocks, block) + settings.moved_hyperparameters)
        turns = np.arange(steps)[:, None, None] % len(self.blocks) == block
        moved = self.rng.random((steps, chains, size)) < shares * turns
        strides = self.rng.uniform(*settings.chain_strides, (steps, chains, 1)) * moved
        keeps, kicks = tensor(np.sqrt(1 - strides**2)), tensor(strides * self.rng.standard_normal(strides.shape))
        current, thresholds = log_likelihood(self.z), tensor(-self.rng.exponential(size=(steps, chains)))
        for step in range(steps):
            checkpoint()
            proposal = torch.addcmul(kicks[step], keeps[step], self.z)
            proposed = log_likelihood(proposal)
            accepted = proposed - current > thresholds[step]
            self.z, current = torch.where(accepted[:, None], proposal, self.z), torch.where(accepted, proposed, current)
            if step == steps // 2:
                lost = current < current.median() - settings.lost_chain
                self.z[lost], current[lost] = self.z[current.argmax()].clone(), current.max()


class Mixture:
    """A `Posterior` with one Gaussian process for each outcome and chain. Each sample belongs to one chain."""

    def __init__(self) -> None:
        self.transforms: dict[str, OutcomeTransform] = {}
        self.state: dict[str, object] = {}
        self._parts: list[GaussianPosterior] = []
        self._chains: dict[str, _Chains] = {}
        self._samples = 0

    def add(self, name: str, chains: _Chains) -> None:
        self.transforms[name], self._chains[name] = chains.transform, chains
        self._parts.append(GaussianPosterior(chains.kernel(chains.z), chains.data(), chains.inputs, {}, {}))
        self.noise = torch.stack([part.noise.mean(0) for part in self._parts])

    @property
    def evidence(self) -> float:
        """By how much log likelihood a reading is likelier under the chains than as pure noise, on average."""
        gains = [
            (part.whitener.diagonal(dim1=1, dim2=2).log() + (1 - part.white[..., 0].square()) / 2).mean().item()
            for part, (name, transform) in zip(self._parts, self.transforms.items(), strict=True)
            if transform.varies and name != WORKS
        ]
        return float(np.mean(gains)) if gains else 0.0

    def _by_sample(self, parts: list[Tensor]) -> Tensor:
        """From (chains, its samples or 1, points) for each outcome."""
        return torch.stack([part.expand(-1, self._samples // len(part), -1).flatten(0, 1) for part in parts])

    def moments(self, values: Floats) -> tuple[Tensor, Tensor]:
        means, sds = (list(one) for one in zip(*(part.moments(values) for part in self._parts), strict=True))
        if self._samples:
            return self._by_sample(means), self._by_sample(sds)
        return _mixed(torch.stack(means, dim=1), torch.stack(sds, dim=1))

    def predictive(self, values: Floats) -> tuple[Tensor, Tensor]:
        mean, sd = self.moments(values)
        return mean, (sd.square() + self.noise).sqrt()

    def sampler(self, samples: int, points: int) -> Self:
        sampler, share = copy.copy(self), len(self._parts)
        sampler._parts = [part.sampler(samples // len(part.white), points, share) for part in self._parts]
        sampler._samples = samples
        return sampler

    def draw(self, values: Floats, rng: np.random.Generator) -> Tensor:
        return self._by_sample([part.draw(values, rng) for part in self._parts])

    def correlation(self, values: Floats) -> Tensor:
        return self._by_sample([part.correlation(values) for part in self._parts])

    def leave_one_out(self, outcome: str) -> tuple[Tensor, Tensor, Tensor]:
        chains, part = self._chains[outcome], self._parts[list(self.transforms).index(outcome)]
        own = np.flatnonzero(chains.order < len(chains.own.y)).tolist()
        mean, sd = (one[:, own] for one in part.held_out())
        return part.data.y[0, own, 0], *_mixed(mean, sd)

    def likeness(self, outcome: str) -> dict[str, float]:
        chains = self._chains[outcome]
        if not isinstance(kernel := chains.kernel(chains.z), RelatedKernel):
            return {}
        # The median, since one chain in eight may still be far from the others.
        found = kernel.likeness().quantile(0.5, dim=0).tolist()
        return {
            name: one
            for name, one, rows in zip(chains.inputs.training.earlier, found, chains.earlier, strict=True)
            if rows
        }


def _mixed(mean: Tensor, sd: Tensor) -> tuple[Tensor, Tensor]:
    """The moments of an even mixture along the first dimension."""
    centre = mean.mean(0)
    return centre, (sd.square() + (mean - centre).square()).mean(0).sqrt()

"""BoTorch's qLogNEHVI, with the settings of its tutorial on constrained multi-objective optimisation."""

from functools import cache, partial

import numpy as np
import torch
from botorch.acquisition.multi_objective.logei import qLogNoisyExpectedHypervolumeImprovement
from botorch.acquisition.multi_objective.objective import GenericMCMultiOutputObjective
from botorch.fit import fit_gpytorch_mll
from botorch.models import MixedSingleTaskGP, ModelListGP, SingleTaskGP
from botorch.optim import optimize_acqf, optimize_acqf_discrete
from botorch.optim.optimize_mixed import optimize_acqf_mixed_alternating
from botorch.sampling import SobolQMCNormalSampler
from gpytorch.mlls import SumMarginalLogLikelihood
from torch import Tensor

from benchmarks.harness import THREADS
from benchmarks.peers.box import Box, Suggest, Told
from paretolab.pareto import Floats

SAMPLES, RESTARTS, RAW_SAMPLES = 128, 10, 512


@cache
def warm_up() -> None:
    """qLogNEHVI compiles a kernel on first use, which is not to be timed."""
    torch.set_num_threads(THREADS)
    x = torch.rand(4, 2, dtype=torch.double)
    qLogNoisyExpectedHypervolumeImprovement(SingleTaskGP(x, x), [0.0, 0.0], x)(x[:1, None] / 2)


def build(box: Box, seed: int, batch: int) -> Suggest:
    warm_up()
    torch.manual_seed(seed)
    return _Peer(box, batch).suggest


class _Peer:
    """Numbers are searched in the unit cube, and categories by index. Objectives are negated losses."""

    def __init__(self, box: Box, batch: int) -> None:
        self.box, self.batch = box, batch
        self.results: list[Told] = []
        categorical = np.array([one.type == "categorical" for one in box.parameters])
        self.categories = np.flatnonzero(categorical).tolist()
        self.span = np.where(categorical, 1.0, box.high - box.low)
        columns = {one.name: column for column, one in enumerate(box.parameters)}
        self.known = {
            index: columns[one.name]
            for index, one in enumerate(box.spec.objectives)
            if one.name in columns and one.goal != "target"
        }
        """Objectives that are a parameter need no model."""
        self.modelled = [index for index in range(len(box.reference)) if index not in self.known]

    def unit(self, points: Floats) -> Tensor:
        return torch.tensor((points - self.box.low) / self.span)

    def objectives(self, samples: Tensor, X: Tensor) -> Tensor:
        found = dict(zip(self.modelled, samples.unbind(-1), strict=False))
        for index, column in self.known.items():
            value = self.box.low[column] + self.span[column] * X[..., column]
            sign = 1 if self.box.spec.objectives[index].goal == "max" else -1
            found[index] = sign * value.expand(samples.shape[:-1])
        return torch.stack([found[index] for index in sorted(found)], dim=-1)

    def suggest(self, told: Told) -> Floats:
        self.results.append(told)
        points, losses, violations = map(np.vstack, zip(*self.results, strict=True))
        x, y = self.unit(points), torch.tensor(np.hstack([-losses[:, self.modelled], violations]))
        gp = partial(MixedSingleTaskGP, cat_dims=self.categories) if self.categories else SingleTaskGP
        model = ModelListGP(*(gp(x, column) for column in y.T.unsqueeze(-1)))
        fit_gpytorch_mll(SumMarginalLogLikelihood(model.likelihood, model))
        acquisition = qLogNoisyExpectedHypervolumeImprovement(
            model,
            (-self.box.reference).tolist(),
            x,
            prune_baseline=True,
            sampler=SobolQMCNormalSampler(torch.Size([SAMPLES])),
            objective=GenericMCMultiOutputObjective(self.objectives),
            constraints=[lambda z, i=i: z[..., i] for i in range(len(self.modelled), y.shape[1])] or None,
        )
        if self.box.pool is None:
            picks = self.search(acquisition)
        else:
            picks = optimize_acqf_discrete(acquisition, self.batch, self.unit(self.box.untried(points)))[0]
        return np.asarray(self.box.low + self.span * picks.detach().numpy())

    def search(self, acquisition: qLogNoisyExpectedHypervolumeImprovement) -> Tensor:
        box = self.box
        levels = {
            column: ((own - box.low[column]) / self.span[column]).tolist()
            for column, own in enumerate(box.levels)
            if own is not None
        }
        if levels:
            categories = {column: levels.pop(column) for column in self.categories}
            optimise = partial(optimize_acqf_mixed_alternating, discrete_dims=levels, cat_dims=categories)
        else:
            optimise = partial(optimize_acqf, options={"batch_limit": 5, "maxiter": 200})
        picks: Tensor = optimise(
            acquisition,
            self.unit(np.array([box.low, box.high])),
            q=self.batch,
            num_restarts=RESTARTS,
            raw_samples=RAW_SAMPLES,
            sequential=True,
            inequality_constraints=[self.linear(row) for row in box.inequalities] or None,
            equality_constraints=[self.linear(row) for row in box.equalities] or None,
        )[0]
        return picks

    def linear(self, row: Floats) -> tuple[Tensor, Tensor, float]:
        """BoTorch's form: columns, coefficients, and the least that their sum may be."""
        columns = np.flatnonzero(row[:-1])
        least = float(row[:-1] @ self.box.low + row[-1])
        return torch.tensor(columns), torch.tensor(-(row[:-1] * self.span)[columns]), least

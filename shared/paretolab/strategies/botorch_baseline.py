"""Stock BoTorch qNEHVI, as Low et al. ran it: the yardstick for the default strategy.

One GP for each outcome, 128 quasi-random samples, the batch optimised jointly from 2 restarts and 128 raw samples.
"""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter

import numpy as np
import torch
from botorch.acquisition.multi_objective.monte_carlo import qNoisyExpectedHypervolumeImprovement
from botorch.acquisition.multi_objective.objective import GenericMCMultiOutputObjective
from botorch.exceptions.warnings import BotorchWarning, NumericsWarning
from botorch.fit import fit_gpytorch_mll
from botorch.models import ModelListGP, SingleTaskGP
from botorch.optim import optimize_acqf
from botorch.sampling import SobolQMCNormalSampler
from gpytorch.mlls import SumMarginalLogLikelihood
from torch import Tensor

from paretolab.checkpoints import checkpoint
from paretolab.pareto import Floats
from paretolab.space import Batch
from paretolab.strategies.base import Proposal, Task

SAMPLES = 128
RESTARTS = 2
RAW_SAMPLES = 128
_in_use = threading.Lock()


@contextmanager
def _alone() -> Iterator[None]:
    """BoTorch's generator and GPyTorch's settings are global, so a process makes one such batch at a time."""
    while not _in_use.acquire(timeout=0.05):
        checkpoint()
    try:
        yield
    finally:
        _in_use.release()


def propose(task: Task, batch: Batch, device: torch.device) -> Proposal:
    # BoTorch draws from torch's global generator, so that is seeded here and put back afterwards.
    with _alone(), torch.random.fork_rng(devices=[device] if device.type == "cuda" else []), warnings.catch_warnings():
        warnings.simplefilter("ignore", BotorchWarning)
        warnings.simplefilter("ignore", NumericsWarning)
        torch.manual_seed(task.seed)
        unit = _optimise(task, batch, device)
    for point in unit:
        values, ok = batch.repair(point[None])
        if ok[0]:
            batch.add(values[0])
    return Proposal({})


def _optimise(task: Task, batch: Batch, device: torch.device) -> Floats:
    def tensor(array: Floats) -> Tensor:
        return torch.tensor(array, dtype=torch.float64, device=device)

    observations, space = task.observations, batch.space
    objectives = observations.spec.objectives
    x = space.encode(observations.values)
    # Every column is modelled, computed objectives too, as a gain over the reference or a violation of the limits.
    y = np.column_stack([observations.reference - observations.losses, observations.violations])
    y = y / np.where((spread := np.nanstd(y, axis=0)) > 0, spread, 1)
    models = [
        SingleTaskGP(tensor(x[rows]), tensor(y[rows, column, None])) for column, rows in enumerate(np.isfinite(y).T)
    ]
    model = ModelListGP(*models)
    fit_gpytorch_mll(
        SumMarginalLogLikelihood(model.likelihood, model), optimizer_kwargs={"callback": lambda *_: checkpoint()}
    )

    def gains(samples: Tensor, X: Tensor | None = None) -> Tensor:
        """BoTorch's hypervolume needs two objectives, so a lone one is paired with a constant."""
        own = samples[..., : len(objectives)]
        return own if len(objectives) > 1 else torch.cat([own, torch.ones_like(own)], dim=-1)

    pending = np.vstack([task.pending, batch.values])
    baseline = observations.usable & observations.admissible
    # Not the log variant: that one compiles C++ on first use, and waits for ever if it finds a stale lock file.
    acquisition = qNoisyExpectedHypervolumeImprovement(
        model,
        ref_point=[0.0] * max(len(objectives), 2),
        X_baseline=tensor(x[baseline if baseline.any() else observations.usable]),
        X_pending=tensor(space.encode(pending)) if len(pending) else None,
        sampler=SobolQMCNormalSampler(torch.Size([SAMPLES])),
        objective=GenericMCMultiOutputObjective(gains),
        constraints=[itemgetter((..., column)) for column in range(len(objectives), y.shape[1])] or None,
        prune_baseline=True,
    )
    acquisition.register_forward_pre_hook(lambda *_: checkpoint())
    example = space.encode(batch.sample(1, np.random.default_rng(task.seed)))
    if not len(example) or not batch.free.any():
        return example
    points, _ = optimize_acqf(
        acquisition,
        bounds=tensor(np.outer([0.0, 1.0], np.ones(x.shape[1]))),
        q=batch.missing,
        num_restarts=RESTARTS,
        raw_samples=RAW_SAMPLES,
        fixed_features={int(column): example[0, column] for column in np.flatnonzero(~batch.free)} or None,
        options={"batch_limit": 5, "maxiter": 200},
    )
    unit: Floats = points.detach().cpu().numpy()
    return unit

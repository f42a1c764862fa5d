"""Ways to fit one outcome. Each takes features, targets, and features spread over the search space."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

from paretolab.pareto import Floats
from paretolab_emulator.instruments.surrogates import Process, Regressor, Trees, matern

type Method = Callable[[Floats, Floats, Floats], Regressor]

ROUNDS = 200
DEPTH = 8


def _process(inputs: Floats, targets: Floats, length: Floats | float) -> Process:
    offset, scale = float(targets.mean()), float(targets.std()) or 1
    kernel = ConstantKernel(1, (1e-2, 1e2)) * Matern(length, (0.05, 100), nu=2.5) + WhiteKernel(0.1, (1e-6, 10))
    with warnings.catch_warnings():
        # An input that does not matter ends at the longest length scale, which is as it should be.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = GaussianProcessRegressor(kernel).fit(inputs, (targets - offset) / scale)
    signal = model.kernel_.k1
    weights: Floats = model.alpha_ * signal.k1.constant_value * scale
    return Process(inputs, np.atleast_1d(signal.k2.length_scale), weights, offset)


def gaussian_process(inputs: Floats, targets: Floats, centres: Floats) -> Process:
    """A process with a length scale for each feature, restated on `centres` so that it holds no row of the table."""
    exact = _process(inputs, targets, np.full(inputs.shape[1], np.sqrt(inputs.shape[1]) / 2))
    points = np.vstack([centres, inputs])
    basis = matern(points / exact.lengths, centres / exact.lengths)
    weights = np.linalg.lstsq(basis, exact(points) - exact.offset, rcond=1e-9)[0].astype(float)
    return Process(centres, exact.lengths, weights, exact.offset)


def smoothed_forest(inputs: Floats, targets: Floats, centres: Floats) -> Process:
    """A process with one length scale, fitted to what a random forest says at `centres`."""
    return _process(centres, RandomForestRegressor(100, random_state=0).fit(inputs, targets).predict(centres), 0.5)


def boosted_trees(inputs: Floats, targets: Floats, centres: Floats) -> Trees:
    return boost(inputs, targets, leaf=int(np.clip(len(inputs) // 30, 2, 20)))


def boost(inputs: Floats, targets: Floats, *, leaf: int, rounds: int = ROUNDS, rising_last: bool = False) -> Trees:
    """Gradient boosting. With `rising_last`, the prediction never falls as the last feature grows."""
    offset, scale = float(targets.mean()), float(targets.std()) or 1
    model = HistGradientBoostingRegressor(
        max_iter=rounds,
        max_depth=DEPTH,
        min_samples_leaf=leaf,
        early_stopping=False,
        monotonic_cst=[0] * (inputs.shape[1] - 1) + [int(rising_last)],
        random_state=0,
    ).fit(inputs, (targets - offset) / scale)
    return _as_arrays(model, offset, scale)


def _as_arrays(model: Any, offset: float, scale: float) -> Trees:
    # scikit-learn offers no public view of these trees; a test holds the copy to its predictions.
    trees = [predictor.nodes for (predictor,) in model._predictors]
    sizes = [len(tree) for tree in trees]
    roots, nodes = np.cumsum([0, *sizes[:-1]]), np.concatenate(trees)
    children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
    children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
    return Trees(
        roots=roots.astype(np.int32),
        feature=nodes["feature_idx"].astype(np.int32),
        threshold=nodes["num_threshold"].copy(),
        children=children.astype(np.int32),
        value=nodes["value"] * scale,
        depth=int(nodes["depth"].max()),
        offset=offset + scale * model._baseline_prediction.item(),
    )

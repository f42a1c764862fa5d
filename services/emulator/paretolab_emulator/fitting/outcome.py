"""Fitting and cross-validating one outcome, with the noise of its repeats as Baird, Parikh and Sparks model it.

Rows with the same inputs are a set. A row's rank is its dense percentile rank in its set. The model is the set's
mean plus a scatter that takes the rank as an input, so a random rank gives noise of the size and shape seen nearby.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold

from paretolab.pareto import Floats
from paretolab_emulator.fitting.regressors import Method, boost
from paretolab_emulator.instruments.surrogates import Scatter, Surrogate
from paretolab_emulator.wire import Accuracy

FOLDS = 5
LEAST_REPEATED_SETS = 10
RANK_LEVELS = 1_000
SCATTER_ROUNDS = 80
SKEWED = 2


@dataclass(frozen=True)
class OutcomeFit:
    surrogate: Surrogate
    method: str
    accuracy: Accuracy
    """Of unseen sets, each row at its own rank."""
    repeats_sd: tuple[float, float] | None
    """The mean SD within a set: the table's, and the model's at random ranks."""


def accuracy(truth: Floats, predicted: Floats) -> Accuracy:
    errors, variance = predicted - truth, truth.var()
    square = float(np.mean(errors**2))
    r2 = 1 - square / variance if variance else None
    return Accuracy(rmse=square**0.5, mae=np.abs(errors).mean(), r2=r2, count=len(truth))


def rank_repeats(sets: Floats, readings: Floats) -> pd.DataFrame:
    """For each row: its `set`, and that set's `size`, `mean` and `sd`; its `rank`, and whether it is the `first`."""
    rows = pd.DataFrame({"set": sets, "reading": readings})
    groups = rows.groupby("set")["reading"]
    return rows.assign(
        size=groups.transform("size"),
        mean=groups.transform("mean"),
        sd=groups.transform("std"),
        rank=groups.rank(method="dense", pct=True),
        first=~rows["set"].duplicated(),
    )


def fit_outcome(
    inputs: Floats, readings: Floats, centres: Floats, methods: Mapping[str, Method], *, noisy: bool
) -> OutcomeFit:
    """Fit by the method that predicts unseen sets best. `noisy`: model the scatter, where there are enough repeats."""
    log = bool(readings.min() > 0 and pd.Series(readings).skew() > SKEWED)
    sets = pd.DataFrame(inputs).groupby(list(range(inputs.shape[1]))).ngroup().to_numpy()
    rows = rank_repeats(sets, np.log(readings) if log else readings)
    noisy = noisy and (rows["first"] & (rows["sd"] > 0)).sum() >= LEAST_REPEATED_SETS
    held_out = {name: np.empty(len(rows)) for name in methods}
    for train, test in GroupKFold(FOLDS, shuffle=True, random_state=0).split(inputs, groups=sets):
        known = inputs[train], rows.iloc[train]
        scatter = _scatter(*known) if noisy else None
        for name, method in methods.items():
            surrogate = _surrogate(*known, centres, method, scatter, log=log)
            held_out[name][test] = _predict(surrogate, inputs[test], rows["rank"].to_numpy()[test])
    scores = {name: accuracy(readings, predicted) for name, predicted in held_out.items()}
    best = min(scores, key=lambda name: scores[name].rmse)
    surrogate = _surrogate(inputs, rows, centres, methods[best], _scatter(inputs, rows) if noisy else None, log=log)
    return OutcomeFit(surrogate, best, scores[best], _repeats_sd(surrogate, inputs, sets, readings))


def _surrogate(
    inputs: Floats, rows: pd.DataFrame, centres: Floats, method: Method, scatter: Scatter | None, *, log: bool
) -> Surrogate:
    first = rows["first"].to_numpy()
    return Surrogate(method(inputs[first], rows["mean"].to_numpy()[first], centres), scatter, log)


def _scatter(inputs: Floats, rows: pd.DataFrame) -> Scatter | None:
    repeated = (rows["size"] > 1).to_numpy()
    rows = rows[repeated]
    if rows.empty:
        return None
    # Repeats lie closer to their own mean than to the true one.
    distance = (rows["reading"] - rows["mean"]) * np.sqrt(rows["size"] / (rows["size"] - 1))
    given = np.column_stack([inputs[repeated], rows["mean"], rows["rank"]])
    leaf = int(np.clip(len(rows) // 10, 2, 50))
    trees = boost(given, distance.to_numpy(), leaf=leaf, rounds=SCATTER_ROUNDS, rising_last=True)
    levels = (np.arange(RANK_LEVELS) + 0.5) / RANK_LEVELS
    return Scatter(trees, np.quantile(rows["rank"].to_numpy(), levels, method="inverted_cdf"))


def _predict(surrogate: Surrogate, inputs: Floats, ranks: Floats) -> Floats:
    starts = range(0, len(inputs), 512)
    return np.concatenate([surrogate(inputs[at : at + 512], ranks[at : at + 512]) for at in starts])


def _repeats_sd(surrogate: Surrogate, inputs: Floats, sets: Floats, readings: Floats) -> tuple[float, float] | None:
    if surrogate.scatter is None:
        return None
    ranks = surrogate.scatter.draw(np.random.default_rng(0).random(len(sets)))
    real, emulated = (
        pd.Series(one).groupby(sets).std().mean() for one in (readings, _predict(surrogate, inputs, ranks))
    )
    return real, emulated

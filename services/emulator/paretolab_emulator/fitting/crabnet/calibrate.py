"""The shape of each output from the tables; its dependence on the fidelity, and its noise, from published figures."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import brentq, least_squares
from scipy.stats import spearmanr
from sklearn.linear_model import LassoCV, LinearRegression
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict

from paretolab.pareto import Floats
from paretolab_emulator.fitting.crabnet import published
from paretolab_emulator.fitting.crabnet.pieces import QUERIED_FIDELITY, Pieces, values_of
from paretolab_emulator.fitting.outcome import FOLDS, accuracy
from paretolab_emulator.instruments.crabnet import (
    COLUMN,
    FIDELITIES,
    CrabNet,
    Output,
    Wobble,
    runtime_terms,
    scaled,
    terms,
)
from paretolab_emulator.wire import Accuracy

PACE = ("epochs_step", "batch_size", "lr", "emb_scaler")
"""Assumed to count for more when there is little data, since they set how far training gets."""
QUERIED = FIDELITIES.tolist().index(QUERIED_FIDELITY)
LEVELS = np.array([0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99])
QUIET = Wobble(0, 0, 1)


def calibrate(pieces: Pieces, sample: Floats) -> tuple[CrabNet, dict[str, Accuracy]]:
    """The model, and its cross-validated errors. `sample` is values spread over the space and the fidelities."""
    (mae, mae_error), (rmse, rmse_error) = (_shape(pieces, name, sample) for name in ("mae", "rmse"))
    error_terms, fidelity = terms(scaled(sample)), sample[:, -1]
    mae = _mae_by_fidelity(mae, error_terms @ mae.weights, fidelity, pieces.outputs["mae"])
    rmse = _follow(rmse, mae, error_terms @ rmse.weights, fidelity, pieces.outputs["rmse"])
    reruns = pieces.reruns[pieces.reruns["block"] == "sobol"]
    runtime, runtime_error = _runtime(reruns, sample)
    mae = _with_noise(mae, mae.score(error_terms @ mae.weights, fidelity), "mae")
    runtime = _with_noise(runtime, runtime.score(runtime_terms(sample) @ runtime.weights, fidelity), "runtime")
    # Nothing is published on the noise of the RMSE. The re-runs show how it goes with that of the MAE.
    scores = pd.DataFrame({"mae": _score(mae, reruns["mae"]), "rmse": _score(rmse, reruns["rmse"])})
    scatter = scores - scores.groupby(reruns["set_id"].to_numpy()).transform("mean")
    rmse = replace(
        rmse, wobble=replace(mae.wobble, scale=mae.wobble.scale * scatter["rmse"].std() / scatter["mae"].std())
    )
    model = CrabNet(mae, rmse, runtime, float(scatter["mae"].corr(scatter["rmse"])), formulation=False)
    return model, {"mae": mae_error, "rmse": rmse_error, "runtime": runtime_error}


def _score(output: Output, readings: Floats) -> Floats:
    """The inverse of `Output.reading`."""
    if output.bounds is None:
        return np.log(readings)
    score: Floats = np.log((np.asarray(readings) - output.bounds[0]) / (output.bounds[1] - np.asarray(readings)))
    return score


def _lasso(rows: Floats, scores: Floats) -> Floats:
    scale = np.maximum(rows.std(axis=0), 1e-9)
    model = LassoCV(alphas=20, eps=1e-2, cv=3, tol=1e-3).fit(rows / scale, scores)
    weights: Floats = model.coef_ / scale
    weights[0] = model.intercept_
    return weights


def _shape(pieces: Pieces, name: str, sample: Floats) -> tuple[Output, Accuracy]:
    """An error at the queried fidelity, in two parts: the terms that hold no input of `PACE`, and the others."""
    inputs, answers = pieces.queries[name]
    flat = np.ones(len(FIDELITIES))
    output = Output(np.empty(0), flat, np.column_stack([flat, flat]), QUIET, np.array(published.EXTREMES[name]))
    rows, scores, held_out = terms(inputs), _score(output, answers), np.empty(len(answers))
    for train, test in KFold(FOLDS, shuffle=True, random_state=0).split(rows):
        held_out[test] = rows[test] @ _lasso(rows[train], scores[train])
    still = inputs.copy()
    still[:, [COLUMN[one] for one in PACE]] = 0.5
    pace = (terms(still) != rows).any(axis=0)
    weights = _lasso(rows, scores)[:, None] * np.column_stack([~pace, pace])
    middle = (terms(scaled(sample)) @ weights).mean(axis=0)
    weights[0] -= middle
    return replace(output, weights=weights, level=flat * middle.sum()), accuracy(answers, output.reading(held_out))


def _misfit(output: Output, parts: Floats, fidelity: Floats, real: Floats) -> Floats:
    misfit: Floats = np.quantile(output.reading(output.score(parts, fidelity)), LEVELS) / np.quantile(real, LEVELS) - 1
    return misfit


def _levels(output: Output, parts: Floats, medians: tuple[float, ...], lowest: float) -> Output:
    """Put the medians at the published ones. None is published for the lowest fidelity."""
    scores = _score(output, np.array(medians))
    return replace(output, level=np.append(scores[0] + lowest, scores) - np.median(parts @ output.gains.T, axis=0))


def _mae_by_fidelity(output: Output, parts: Floats, fidelity: Floats, real: Floats) -> Output:
    """Turn the balance of the parts until each fidelity ranks recipes as published; then fit the spread."""
    spread = parts.std(axis=0)

    def gains(angle: float) -> Floats:
        direction: Floats = np.array([np.cos(angle), np.sin(angle)]) / spread
        return direction * float(parts.sum(axis=1).std() / (parts @ direction).std())

    def turned(start: float, way: int, correlation: float) -> float:
        def gap(angle: float) -> float:
            return float(spearmanr(parts @ gains(start), parts @ gains(start + way * angle)).statistic - correlation)

        return start + way * float(brentq(gap, 0, np.pi / 2, xtol=1e-4))

    full = turned(np.arctan2(spread[1], spread[0]), -1, published.SPEARMAN_WITH_FULL[QUERIED - 1])
    angles = [*(turned(full, 1, correlation) for correlation in published.SPEARMAN_WITH_FULL[:-1]), full]
    balance = np.array([gains(angle) for angle in (angles[0], *angles)])

    def candidate(knobs: Floats) -> Output:
        widened = replace(output, gains=balance * _widths(knobs[1:]))
        return _levels(widened, parts, published.MEDIAN_MAE, knobs[0])

    return candidate(least_squares(lambda knobs: _misfit(candidate(knobs), parts, fidelity, real), [1, 0, 0]).x)


def _widths(powers: Floats) -> Floats:
    """The spread as a power of the fidelity: one power below the queried fidelity, and another above it."""
    # The published errors barely change above 0.75.
    ratio = FIDELITIES.clip(max=0.75) / QUERIED_FIDELITY
    widths: Floats = (ratio ** np.where(ratio < 1, *powers))[:, None]
    return widths


def _follow(output: Output, leader: Output, parts: Floats, fidelity: Floats, real: Floats) -> Output:
    """The RMSE moves with the fidelity as the MAE does, by an amount that is fitted to its own quantiles."""

    def candidate(knobs: Floats) -> Output:
        level = output.level + knobs[0] * (leader.level - leader.level[QUERIED])
        return replace(output, level=level, gains=leader.gains * _widths(knobs[1:]))

    return candidate(least_squares(lambda knobs: _misfit(candidate(knobs), parts, fidelity, real), [1, 0, 0]).x)


def _runtime(reruns: pd.DataFrame, sample: Floats) -> tuple[Output, Accuracy]:
    """A power law, with the exponents of the re-runs and the medians of the benchmark's own GPUs."""
    values = values_of(reruns)
    rows, seconds = np.column_stack([runtime_terms(values), np.log(values[:, -1])]), reruns["runtime"].to_numpy()
    folds = GroupKFold(FOLDS, shuffle=True, random_state=0)
    held_out = cross_val_predict(LinearRegression(), rows, np.log(seconds), groups=reruns["set_id"], cv=folds)
    *powers, by_fidelity = LinearRegression().fit(rows, np.log(seconds)).coef_
    output = Output(np.array(powers)[:, None], np.empty(0), np.ones((len(FIDELITIES), 1)), QUIET, None)
    lowest = by_fidelity * np.log(FIDELITIES[0] / FIDELITIES[1])
    output = _levels(output, runtime_terms(sample) @ output.weights, published.MEDIAN_RUNTIME, lowest)
    return output, accuracy(seconds, np.exp(held_out))


def noise_figures(repeats: Floats) -> Floats:
    """`published.NOISE_FIGURES` of (repeats, sets) readings."""
    sds = repeats.std(axis=0, ddof=1)
    return np.append(np.quantile(sds, [0.05, 0.5, 0.95]), spearmanr(sds, repeats.mean(axis=0)).statistic)


def _with_noise(output: Output, scores: Floats, name: str) -> Output:
    luck = np.random.default_rng(0).random((published.REPEATS, len(scores)))

    def wobble(knobs: Floats) -> Wobble:
        return Wobble(float(np.exp(knobs[0])), float(knobs[1]), float(knobs[2]))

    def misfit(knobs: Floats) -> Floats:
        noise = wobble(knobs)
        figures, wanted = noise_figures(output.reading(noise(scores, noise.shock(luck)))), published.NOISE[name]
        # The medians and the correlation count for more than the tails.
        return np.append(np.log(figures[:3] / wanted[:3]) * [1, 4, 1], 6 * (figures[3] - wanted[3]))

    return replace(output, wobble=wobble(least_squares(misfit, [-3.5, 0.1, 1.5], diff_step=0.02).x))

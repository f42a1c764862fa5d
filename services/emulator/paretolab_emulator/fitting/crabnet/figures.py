"""The emulator's statistics beside the published ones."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import spearmanr

from paretolab.pareto import Floats
from paretolab_emulator.fitting.crabnet import published
from paretolab_emulator.fitting.crabnet.calibrate import noise_figures
from paretolab_emulator.instruments.base import Response
from paretolab_emulator.instruments.crabnet import COLUMN, NUMBERS
from paretolab_emulator.wire import Figure

OUTPUTS = list(published.QUANTILES)


def compare(respond: Response, sample: Floats) -> list[Figure]:
    rng = np.random.default_rng(1)
    repeats = np.stack([respond(sample, rng.random((len(sample), len(OUTPUTS)))) for _ in range(published.REPEATS)])
    full = _at(sample, 1)
    best = respond(full, rng.random((len(full), len(OUTPUTS))))[: len(full) // 50 * 50, 0].reshape(-1, 50).min(axis=1)
    rows = [
        *_distributions(repeats),
        *_fidelity(respond, sample),
        *_importance(respond, sample, rng),
        ("mae: best of 50 at random, at full fidelity", published.BEST_MAE_OF_50_AT_RANDOM, best.mean(), False),
    ]
    return [Figure(name=name, source=source, emulated=ours, fitted=fitted) for name, source, ours, fitted in rows]


type Row = tuple[str, float, float, bool]


def _at(sample: Floats, fidelity: float) -> Floats:
    return np.column_stack([sample[:, :-1], np.full(len(sample), fidelity)])


def _distributions(repeats: Floats) -> Iterator[Row]:
    runs = dict(zip(OUTPUTS, np.moveaxis(repeats, 2, 0), strict=True))
    for name, quantiles in published.QUANTILES.items():
        for level, value in zip(published.LEVELS, quantiles, strict=True):
            yield f"{name}: {level:.0%} quantile", value, np.quantile(runs[name], level), name in published.EXTREMES
    for (first, second), value in published.CORRELATIONS.items():
        ours = spearmanr(runs[first].mean(axis=0), runs[second].mean(axis=0)).statistic
        yield f"{first}: Spearman with {second}", value, ours, False
    for name, values in published.NOISE.items():
        for figure, value, ours in zip(published.NOISE_FIGURES, values, noise_figures(runs[name]), strict=True):
            yield f"{name}: SD of repeats, {figure}", value, ours, True
        pooled = runs[name].var(axis=0, ddof=1).mean() ** 0.5
        yield f"{name}: SD of repeats, pooled", published.POOLED_SD[name], pooled, False


def _fidelity(respond: Response, sample: Floats) -> Iterator[Row]:
    full = respond(_at(sample, 1))[:, 0]
    for n, fidelity in enumerate(published.FIDELITIES):
        mae, _, runtime, _ = respond(_at(sample, fidelity)).T
        where = f"train_frac {fidelity:g}"
        yield f"{where}: median mae", published.MEDIAN_MAE[n], float(np.median(mae)), True
        yield f"{where}: median runtime", published.MEDIAN_RUNTIME[n], float(np.median(runtime)), True
        if fidelity < 1:
            yield f"{where}: Spearman with full", published.SPEARMAN_WITH_FULL[n], spearmanr(mae, full).statistic, True
            overlap = (mae <= np.quantile(mae, 0.1))[full <= np.quantile(full, 0.1)].mean()
            yield f"{where}: overlap of the best tenth", published.TOP_TENTH_OVERLAP[n], overlap, False


def _importance(respond: Response, sample: Floats, rng: np.random.Generator) -> Iterator[Row]:
    """Each input's share of the change from shuffling it alone: near a Shapley share, where effects mostly add."""
    readings, changes = respond(sample), []
    for column in range(len(NUMBERS)):
        shuffled = sample.copy()
        shuffled[:, column] = rng.permutation(sample[:, column])
        changes.append(np.abs(respond(shuffled) - readings).mean(axis=0))
    shares = np.array(changes) / np.sum(changes, axis=0)
    for n, name in enumerate(OUTPUTS):
        for one, share in published.IMPORTANCE[name].items():
            yield f"{name}: share of {one}", share, shares[COLUMN[one], n], False

"""Training CrabNet on the Matbench experimental band gaps: hyperparameters in; errors, runtime and size out."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from paretolab.pareto import Floats
from paretolab.spec import Spec

INTEGERS = {
    "N": (1, 10),
    "d_model": (100, 1024),
    "dim_feedforward": (1024, 4096),
    "epochs_step": (5, 20),
    "heads": (1, 10),
    "k": (2, 10),
    "pe_resolution": (2500, 10_000),
    "ple_resolution": (2500, 10_000),
    "batch_size": (32, 256),
    "out_hidden4": (32, 512),
}
REALS = {
    "alpha": (0, 1),
    "dropout": (0, 1),
    "emb_scaler": (0, 1),
    "eps": (1e-7, 1e-4),
    "fudge": (0, 0.1),
    "lr": (1e-4, 6e-3),
    "pos_scaler": (0, 1),
    "weight_decay": (0, 1),
    "betas1": (0.5, 0.9999),
    "betas2": (0.5, 0.9999),
}
NUMBERS = INTEGERS | REALS
CHOICES = {
    "bias": ["False", "True"],
    "criterion": ["RobustL1", "RobustL2"],
    "elem_prop": ["mat2vec", "magpie", "onehot"],
}
FIDELITY = {"name": "train_frac", "type": "continuous", "min": 0.01, "max": 1, "fidelity": True, "target": 1}
COLUMN = {name: column for column, name in enumerate([*NUMBERS, *CHOICES, "train_frac"])}
LOW, HIGH = np.transpose(list(NUMBERS.values()))

FIDELITIES = np.array([0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1])
KNEES = np.array([0.04, 0.1, 0.2, 0.35, 0.5, 0.7, 0.85])
RUNTIME_INPUTS = ("N", "epochs_step", "batch_size", "d_model", "dim_feedforward")
# Noise is cut off at this quantile, so that a heavy tail cannot give an absurd reading.
RAREST = 1e-3


def campaign(*, formulation: bool = False) -> Spec:
    """The benchmark's space or, as a `formulation`, its numeric inputs scaled to 0-1 and totalling one."""
    parameters: list[dict[str, Any]] = [
        {"name": name, "type": "continuous", "min": 0, "max": 1}
        if formulation
        else {"name": name, "type": "integer" if name in INTEGERS else "continuous", "min": low, "max": high}
        for name, (low, high) in NUMBERS.items()
    ]
    parameters += [{"name": name, "type": "categorical", "values": values} for name, values in CHOICES.items()]
    total = " + ".join(NUMBERS) + " == 1" if formulation else "emb_scaler + pos_scaler <= 1"
    # For the benchmark, about the worst hundredth of the published runs is of no interest.
    thresholds = (1.2, 1.7, 1200, 2e7) if formulation else (1.0, 1.5, 1200, 1e8)
    outputs = {"mae": "eV", "rmse": "eV", "runtime": "s", "model_size": "parameters"}
    objectives = [
        {"name": name, "goal": "min", "unit": unit, "threshold": threshold}
        for (name, unit), threshold in zip(outputs.items(), thresholds, strict=True)
    ]
    space = {"parameters": [*parameters, FIDELITY], "constraints": ["betas1 <= betas2", total]}
    return Spec.model_validate({**space, "objectives": objectives, "cost": "runtime"})


def model_size(values: Floats) -> Floats:
    """The exact number of trainable parameters."""
    layers, asked, inner, heads = (values[:, COLUMN[name]] for name in ("N", "d_model", "dim_feedforward", "heads"))
    heads = heads + heads % 2
    width = heads * np.round(asked / heads)
    size = layers * (4 * width**2 + 2 * width * inner + 9 * width + inner) + 2249 * width + 1_378_566
    return np.asarray(np.where(width == 1024, size - 1024**2, size))


def scaled(values: Floats) -> Floats:
    """(points, 23): the numeric hyperparameters in 0-1, then the index of each choice."""
    return np.hstack([(values[:, : len(NUMBERS)] - LOW) / (HIGH - LOW), values[:, len(NUMBERS) : -1]])


def unscaled(values: Floats) -> Floats:
    """Values whose numeric hyperparameters are in 0-1, in the benchmark's own units."""
    return np.hstack([LOW + values[:, : len(NUMBERS)] * (HIGH - LOW), values[:, len(NUMBERS) :]])


def terms(inputs: Floats) -> Floats:
    """What an error's score is linear in: a broken line in each scaled input, and the product of each pair."""
    numbers, (bias, criterion, elements) = inputs[:, : len(NUMBERS)], inputs[:, len(NUMBERS) :].T
    plain = np.column_stack([numbers, bias, criterion, elements == 1, elements == 2]) - 0.5
    beyond = numbers[:, :, None] - KNEES
    bends = np.maximum(np.where(KNEES <= 0.5, -beyond, beyond), 0).reshape(len(inputs), -1)
    first, second = np.transpose(list(combinations(range(plain.shape[1]), 2)))
    return np.hstack([np.ones((len(inputs), 1)), plain, bends, plain[:, first] * plain[:, second]])


def runtime_terms(values: Floats) -> Floats:
    return np.log(values[:, [COLUMN[name] for name in RUNTIME_INPUTS]])


@dataclass(frozen=True)
class Wobble:
    """Noise on a score: heavy-tailed, and wider or narrower as the score grows."""

    scale: float
    growth: float
    tail: float

    def shock(self, luck: Floats) -> Floats:
        odds = np.log(luck / (1 - luck)).clip(np.log(RAREST), -np.log(RAREST))
        shock: Floats = np.sign(odds) * np.abs(odds) ** self.tail
        return shock

    def __call__(self, score: Floats, shock: Floats) -> Floats:
        return score + self.scale * np.exp(self.growth * score) * shock


@dataclass(frozen=True)
class Output:
    """A score is `level` plus the parts weighted by `gains`, which both vary with the fidelity."""

    weights: Floats
    """(terms, parts)"""
    level: Floats
    """(FIDELITIES,)"""
    gains: Floats
    """(FIDELITIES, parts)"""
    wobble: Wobble
    bounds: Floats | None
    """An error is a logistic function of its score, between these. The runtime has none: its score is its log."""

    def score(self, parts: Floats, fidelity: Floats) -> Floats:
        curves = [self.level, *self.gains.T]
        level, *gains = (np.interp(np.log(fidelity), np.log(FIDELITIES), curve) for curve in curves)
        score: Floats = level + (parts * np.transpose(gains)).sum(axis=1)
        return score

    def reading(self, score: Floats) -> Floats:
        if self.bounds is None:
            return np.exp(score)
        reading: Floats = self.bounds[0] + np.ptp(self.bounds) * (1 + np.tanh(score / 2)) / 2
        return reading


@dataclass(frozen=True)
class CrabNet:
    mae: Output
    rmse: Output
    runtime: Output
    shared_luck: float
    """The correlation of the two errors among the repeats of a set."""
    formulation: bool

    def __call__(self, spec: Spec, values: Floats, luck: Floats | None = None) -> Floats:
        values = unscaled(values) if self.formulation else values.copy()
        values[:, : len(INTEGERS)] = values[:, : len(INTEGERS)].round()
        outputs, error_terms = (self.mae, self.rmse, self.runtime), terms(scaled(values))
        inputs = (error_terms, error_terms, runtime_terms(values))
        scores = [one.score(rows @ one.weights, values[:, -1]) for one, rows in zip(outputs, inputs, strict=True)]
        if luck is not None:
            shocks = [one.wobble.shock(luck[:, n]) for n, one in enumerate(outputs)]
            shocks[1] = self.shared_luck * shocks[0] + np.sqrt(1 - self.shared_luck**2) * shocks[1]
            scores = [one.wobble(score, shock) for one, score, shock in zip(outputs, scores, shocks, strict=True)]
        readings = [one.reading(score) for one, score in zip(outputs, scores, strict=True)]
        return np.column_stack([*readings, model_size(values)])

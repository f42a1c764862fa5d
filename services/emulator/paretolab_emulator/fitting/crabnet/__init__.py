"""An approximation of the CrabNet benchmark from its public pieces, for those who do not have its table."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.stats import qmc, spearmanr

from paretolab.pareto import Floats
from paretolab_emulator.fitting.crabnet.calibrate import calibrate
from paretolab_emulator.fitting.crabnet.figures import compare
from paretolab_emulator.fitting.crabnet.pieces import read_pieces, values_of
from paretolab_emulator.fitting.front import GENERATIONS, survey
from paretolab_emulator.fitting.region import OpenRegion
from paretolab_emulator.instruments.crabnet import CHOICES, COLUMN, FIDELITIES, INTEGERS, CrabNet, campaign, unscaled
from paretolab_emulator.instruments.stored import Fitted
from paretolab_emulator.wire import Accuracy, Card, Figure

DRAWN = 2**16
PROVENANCE = (
    "An approximation of the benchmark of Baird, Parikh and Sparks (doi:10.26434/chemrxiv-2023-9s6r7; data "
    "doi:10.5281/zenodo.7694268), made without its table. The MAE and RMSE are fitted to 1,000 answers of the authors' "
    "surrogate at train_frac 0.5, from the Acceleration Consortium, and are cross-validated against those. The runtime "
    "is a power law, fitted to and cross-validated on 200 of the authors' re-runs on later GPUs. Fidelity and noise "
    "are calibrated to published figures. The model size is exact. The benchmark's errors are optimistic, since one "
    "network was trained through all five folds, and so are these."
)
FORMULATION = (
    " Here the 20 numeric inputs are scaled to 0-1 and total one. The data barely cover that region: no run of the "
    "benchmark is near it, so the errors are extrapolated. The figures set them beside real re-runs there."
)


def sobol_sample(seed: int) -> Floats:
    """Values spread evenly within both constraints, as the benchmark's own were."""
    unit = qmc.Sobol(len(COLUMN), rng=seed).random(DRAWN)
    named = dict(zip(COLUMN, unit.T, strict=True))
    unit = unit[(named["betas1"] <= named["betas2"]) & (named["emb_scaler"] + named["pos_scaler"] <= 1)]
    values = unscaled(unit)
    for name, (low, high) in (INTEGERS | {name: (0, len(ones) - 1) for name, ones in CHOICES.items()}).items():
        values[:, COLUMN[name]] = low + np.floor(unit[:, COLUMN[name]] * (high - low + 1))
    values[:, -1] = FIDELITIES[0] + unit[:, -1] * np.ptp(FIDELITIES)
    return values


def benchmark(data: Path, open_region: OpenRegion) -> Fitted:
    model, errors = calibrate(read_pieces(data / "crabnet"), sobol_sample(0))
    figures = compare(partial(model, campaign()), sobol_sample(1))
    return _instrument("crabnet", "CrabNet's hyperparameters", PROVENANCE, model, errors, figures, open_region)


def formulation(data: Path, open_region: OpenRegion) -> Fitted:
    pieces = read_pieces(data / "crabnet")
    model, errors = calibrate(pieces, sobol_sample(0))
    runs = pieces.reruns[pieces.reruns["block"] == "simplex"]
    figures = []
    for name, ours in zip(errors, model(campaign(), values_of(runs)).T, strict=False):
        real, where = runs[name].to_numpy(), f"{name} of 200 re-runs"
        figures += [
            Figure(name=f"{where}: median", source=np.median(real), emulated=np.median(ours), fitted=False),
            Figure(name=f"{where}: Spearman", source=1, emulated=spearmanr(real, ours).statistic, fitted=False),
        ]
    model, title = replace(model, formulation=True), "PseudoCrab: CrabNet's hyperparameters as a formulation"
    return _instrument("pseudocrab", title, PROVENANCE + FORMULATION, model, errors, figures, open_region)


def _instrument(
    name: str,
    title: str,
    provenance: str,
    model: CrabNet,
    errors: dict[str, Accuracy],
    figures: list[Figure],
    open_region: OpenRegion,
) -> Fitted:
    spec = campaign(formulation=model.formulation)
    front, ranges = survey(spec, partial(model, spec), open_region(spec, {}), GENERATIONS)
    card = Card(
        name=name,
        title=title,
        kind="fitted",
        provenance=provenance,
        ranges=ranges,
        cross_validation=errors,
        figures=figures,
    )
    return Fitted(card, spec, front, model)

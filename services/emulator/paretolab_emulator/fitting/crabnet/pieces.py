"""The public tables that bear on the benchmark. They are three populations, and are never pooled."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from paretolab.pareto import Floats
from paretolab_emulator.instruments.crabnet import CHOICES, COLUMN, NUMBERS

QUERIED_FIDELITY = 0.5
_QUERIES = {"mae": "CrabNet_lookup_testing_y1.csv", "rmse": "CrabNet_lookup_training_y2.csv"}
_QUERIED_ORDER = (
    *("N", "alpha", "d_model", "dim_feedforward", "dropout", "emb_scaler", "epochs_step", "eps", "fudge", "heads"),
    *("k", "lr", "pe_resolution", "ple_resolution", "pos_scaler", "weight_decay", "batch_size", "out_hidden4"),
    *("betas1", "betas2"),
)


@dataclass(frozen=True)
class Pieces:
    queries: dict[str, tuple[Floats, Floats]]
    """Scaled inputs and answers of the authors' surrogate, for each error, at `QUERIED_FIDELITY`."""
    reruns: pd.DataFrame
    """Real runs on later GPUs and without the benchmark's leak between folds, in the blocks `sobol` and `simplex`."""
    outputs: dict[str, Floats]
    """Real outputs of the benchmark, without their inputs."""


def read_pieces(folder: Path) -> Pieces:
    queries = {}
    for name, file in _QUERIES.items():
        table = pd.read_csv(folder / "v1_surrogate_queries" / file)
        numbers = table[[f"x{_QUERIED_ORDER.index(one) + 1}" for one in NUMBERS]]
        choices = [table[column].str[-1].astype(int) for column in ("c1", "c2", "c3")]
        queries[name] = np.column_stack([numbers, *choices]), table["Target"].to_numpy()
    reruns = pd.read_csv(folder / "rerun_v2/rerun_400.csv", dtype={"bias": str})
    outputs = pd.read_csv(folder / "v1_outputs/values_unpaired_5000.csv").groupby("output")["y_true"]
    return Pieces(queries, reruns, {name: column.to_numpy() for name, column in outputs})


def values_of(runs: pd.DataFrame) -> Floats:
    indices = {name: runs[name].map(choices.index) for name, choices in CHOICES.items()}
    values: Floats = runs.assign(**indices)[list(COLUMN)].to_numpy(float)
    return values

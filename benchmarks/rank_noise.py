"""Time `paretolab emulator fit` on a generated table with the size and the columns of CrabNet's sobol_regression.csv.

    python -m benchmarks.rank_noise [--fraction 0.05]

The rows come from the shipped `crabnet` instrument. Needs Linux or macOS, for the child's peak memory.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from paretolab_emulator.catalogue import Catalogue
from paretolab_emulator.fitting.crabnet import sobol_sample
from paretolab_emulator.instruments.crabnet import CHOICES, COLUMN, INTEGERS
from paretolab_emulator.wire import Shape

SETS_BY_REPEATS = {1: 130, 2: 1_294, 3: 6_647, 4: 16_835, 5: 16_644}
HEADER = (
    "_id,session_id,timestamp,N,alpha,d_model,dim_feedforward,dropout,emb_scaler,eps,epochs_step,fudge,heads,k,lr,"
    "pe_resolution,ple_resolution,pos_scaler,weight_decay,batch_size,out_hidden4,betas1,betas2,bias,train_frac,"
    "criterion,elem_prop,hardware,model_size,runtime,runtime_rank,mae,mae_rank,rmse,rmse_rank"
)


def write_table(path: Path, fraction: float) -> int:
    rng, instrument = np.random.default_rng(0), Catalogue(path.parent).find("crabnet", Shape())
    repeats = np.repeat(list(SETS_BY_REPEATS), [round(count * fraction) for count in SETS_BY_REPEATS.values()])
    sets = rng.permutation(np.repeat(np.arange(len(repeats)), repeats))
    values = np.vstack([sobol_sample(seed) for seed in range(3)])[sets]
    chunks = np.array_split(values, len(values) // 1_000 + 1)
    readings = np.vstack([instrument.respond(chunk, rng.random((len(chunk), 4))) for chunk in chunks])
    names = [*COLUMN, *(outcome.name for outcome in instrument.spec.measured)]
    table = pd.DataFrame(np.hstack([values, readings]), columns=names)
    table = table.astype(dict.fromkeys([*INTEGERS, *CHOICES, "model_size"], int))
    for name, choices in CHOICES.items():
        table[name] = np.array(choices)[table[name]]
    for name in ("mae", "rmse", "runtime"):
        table[f"{name}_rank"] = table[name].groupby(sets).rank(method="dense", pct=True)
    table["_id"] = [rng.bytes(12).hex() for _ in sets]
    table = table.assign(session_id=rng.bytes(18).hex(), timestamp=1.67e9 + rng.random(len(sets)), hardware="2080ti")
    table[HEADER.split(",")].to_csv(path, index=False)
    return len(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fraction", type=float, default=1, choices=[0.01, 0.05, 0.1, 0.25, 0.5, 1])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sobol_regression.csv"
        rows = write_table(path, parser.parse_args().fraction)
        command = ["emulator", "fit", str(path), "--campaign", "crabnet", "--data-dir", folder]
        start = time.perf_counter()
        subprocess.run([Path(sys.executable).with_name("paretolab"), *command], check=True)
        seconds, child = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        peak = child.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(f"{rows:,} rows, {path.stat().st_size / 1e6:.0f} MB")
        print(f"{seconds:.0f} s ({child.ru_utime + child.ru_stime:.0f} s of CPU), peak memory {peak / 1e9:.2f} GB")


if __name__ == "__main__":
    main()

"""What choosing the fidelity saves on `crabnet`, through HTTP.

    python -m benchmarks.fidelity --seeds 5

The objectives are the MAE and the model's size, and the cost is the runtime. For each seed, a campaign at full fidelity
sets the goal: its final hypervolume. One with the fidelity on then runs until it reaches that, or has spent as much.
Campaigns learn from noisy readings; hypervolumes and runtimes are scored without noise, and include the start.
"""

import argparse
import itertools
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks.harness import hardware, own_server, print_table
from benchmarks.problems import history_of
from paretolab import Client, pareto
from paretolab.flat import Row
from paretolab.space import Space
from paretolab.spec import Spec

INSTRUMENT = "crabnet"
OBJECTIVES = ("mae", "model_size")


class Standing(NamedTuple):
    experiments: int
    at_target: int
    runtime: float
    hypervolume: float
    """As a share of the box between 0 and the thresholds."""


def narrowed(body: dict[str, list[dict[str, object]]]) -> Spec:
    return Spec.model_validate(body | {"objectives": [one for one in body["objectives"] if one["name"] in OBJECTIVES]})


def campaign(client: Client, spec: Spec, seed: int, batch: int, *, cheap_runs: bool = True) -> Iterator[Standing]:
    """Where the campaign stands after its start, and after each batch."""
    rig, remote, space = client.instrument(INSTRUMENT), client.create(spec, seed=seed), Space(spec)
    fixed = {one.name: one.target for one in spec.parameters if one.target is not None and not cheap_runs}
    exact: list[Row] = []
    for count in itertools.chain([spec.initial_count], itertools.repeat(batch)):
        rows = remote.suggest(count, fixed=fixed)
        readings = rig.measure(rows, seed=seed)
        remote.ingest([{name: value for name, value in row.items() if name != "rmse"} for row in readings])
        exact += rig.measure(rows, noise=0)
        history = history_of(space, exact)
        volume = pareto.hypervolume(history.losses[history.feasible], history.reference).value
        runtime = float(np.sum([row["runtime"] for row in exact], dtype=float))
        yield Standing(len(exact), int(history.feasible.sum()), runtime, volume / history.reference.prod())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=5, help="how many, from 0")
    parser.add_argument("--rounds", type=int, default=25, help="of the campaign at full fidelity")
    parser.add_argument("--batch", type=int, default=4)
    parser.add_argument("--no-cheap-runs", action="store_true", help="weigh costs, but fix the fidelity at its target")
    given = parser.parse_args()
    shares: list[float] = []
    with own_server() as server, Client(server.url, key="") as client:
        path = f"/instruments/{INSTRUMENT}/campaign"
        full, free = (narrowed(server.http.get(path, params={"fidelity": on}).json()) for on in (False, True))

        def compare(seed: int) -> list[object]:
            goal = next(itertools.islice(campaign(client, full, seed, given.batch), given.rounds, None))
            standings = campaign(client, free, seed, given.batch, cheap_runs=not given.no_cheap_runs)
            end = next(one for one in standings if one.hypervolume >= goal.hypervolume or one.runtime >= goal.runtime)
            reached = end.hypervolume >= goal.hypervolume
            shares.append(end.runtime / goal.runtime if reached else np.inf)
            share = f"{shares[-1]:.0%}" if reached else f"not reached: {end.hypervolume:.4f}"
            runtimes = (f"{one.runtime:,.0f}" for one in (goal, end))
            return [seed, f"{goal.hypervolume:.4f}", *runtimes, share, f"{end.experiments} ({end.at_target})"]

        header = ["Seed", "Goal", "Runtime at full fidelity, s", "With fidelity, s", "Share", "Experiments (at target)"]
        print_table(header, map(compare, range(given.seeds)))
    print(f"Median share of the runtime: {median(shares):.0%}. {hardware()}")


if __name__ == "__main__":
    main()

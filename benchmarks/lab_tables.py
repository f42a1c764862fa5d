"""Campaigns replayed through HTTP on published laboratory tables, beside BayBE's recorded runs.

    python -m benchmarks.lab_tables runs.jsonl --modes smiles related shuffled --seeds 20

The same command resumes. A table's folder holds `table.csv` and `problem.json`. One whose name starts with `t_` has
several tasks: the seed chooses the one to optimise, and the others give the related results.

plain     categories are only names
smiles    categories have their structures, where the table gives them
related   as smiles, and the campaign learns from 100 results of the other tasks
shuffled  as related, with those outcomes shuffled, so that they are of no help
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.harness import data_folder, hardware, own_server, print_table, versions
from paretolab import Client
from paretolab.client import RemoteCampaign
from paretolab.spec import Spec
from paretolab.wire import Result
from paretolab_cli.study.replay import answer, fill_pool
from paretolab_cli.study.table import Table

BAYBE = Path(__file__).with_name("traces") / "lab_tables_baybe.csv"
MODES = ("plain", "smiles", "related", "shuffled")
WITH_RELATED = ("related", "shuffled")
BATCH, RELATED_RESULTS, SMALL_TABLE = 4, 100, 200
# Constants are chosen on `tune`; `confirm` is only ever scored. BayBE was not run on `other`, which is in no mean.
SETS = {
    "tune": [
        *("agnp_mekki", "buchwald_a", "buchwald_d", "catechol_solvent", "hplc", "liquid_toluene", "oer_plate_3496"),
        *("oer_plate_4098", "photoswitch", "t_buchwald"),
    ],
    "confirm": [
        *("additives_1", "arylation_scope", "crossed_barrel", "direct_arylation", "edboplus_suzuki", "p3ht"),
        *("perovskites_gap", "photo_pce10", "suzuki_hein", "t_additives", "t_arylation_scope", "t_direct_arylation"),
    ],
    "other": ["redoxmers"],
}
SET_OF = {table: name for name, tables in SETS.items() for table in tables}


def has_tasks(table: str) -> bool:
    return table.startswith("t_")


class Problem:
    """A table as one seed sees it."""

    def __init__(self, folder: Path, seed: int) -> None:
        problem = json.loads((folder / "problem.json").read_text("utf-8"))
        self.seed, self.task, self._parameters = seed, problem.get("task"), problem["parameters"]
        text = [self.task, *(one["name"] for one in self._parameters if one["type"] == "categorical")]
        rows = pd.read_csv(folder / "table.csv", dtype=dict.fromkeys(filter(None, text), str), keep_default_na=False)
        parameters = [_parameter(one, sorted(set(rows[one["name"]]))) for one in self._parameters]
        self.spec = Spec.model_validate({"seed": seed, "parameters": parameters, "objectives": problem["objectives"]})
        if self.task:
            tasks = sorted(set(rows[self.task]))
            own = rows[self.task] == tasks[seed % len(tasks)]
            rows, self._others = rows[own], rows[~own]
        self.table = Table(self.spec, self._results(rows)).shuffled(seed)
        self.experiments = 24 if self.task else 32 if len(rows) < SMALL_TABLE else 48
        # Regret is averaged over the ends of batches: from the third on, but from the first where there are tasks.
        self._scored = np.arange(BATCH if self.task else 3 * BATCH, self.experiments + 1, BATCH)

    def body(self, *, smiles: bool) -> dict[str, Any]:
        body = self.spec.model_dump(exclude_unset=True)
        for parameter, given in zip(body["parameters"], self._parameters, strict=True):
            if smiles and "smiles" in given:
                parameter["smiles"] = {category: given["smiles"][category] for category in parameter["values"]}
        return body

    def related(self, *, shuffled: bool) -> list[list[Result]]:
        """For each of the other tasks."""
        rows = self._others.sample(min(RELATED_RESULTS, len(self._others)), random_state=self.seed)
        if shuffled:
            outcomes = [one.name for one in self.spec.measured]
            rows[outcomes] = rows[outcomes].sample(frac=1, random_state=self.seed).to_numpy()
        return [self._results(part) for _, part in rows.groupby(self.task)]

    def scores(self, picked: Sequence[int]) -> dict[str, float]:
        regret = self.table.regret()
        return {
            "regret": regret.curve(self.table.objectives[list(picked)], self._scored).mean(),
            "random_regret": regret.of_random_search(self._scored).mean(),
        }

    def _results(self, rows: pd.DataFrame) -> list[Result]:
        parts = (rows[[one.name for one in part]] for part in (self.spec.parameters, self.spec.measured))
        pairs = zip(*(part.to_dict("records") for part in parts), strict=True)
        return [Result(parameters=recipe, outcomes=outcomes) for recipe, outcomes in pairs]


def _parameter(given: dict[str, Any], levels: list[Any]) -> dict[str, Any]:
    if given["type"] == "categorical":
        return {"name": given["name"], "type": "categorical", "values": levels}
    return {"name": given["name"], "min": levels[0], "max": levels[-1]}


def replay(create: Callable[..., Any], problem: Problem, mode: str) -> dict[str, Any]:
    """The time covers the whole campaign, from its creation and that of the related ones."""
    body = problem.body(smiles=mode != "plain")
    related = problem.related(shuffled=mode == "shuffled") if mode in WITH_RELATED else []
    start, sources, picked, made_by = time.perf_counter(), list[RemoteCampaign](), list[int](), Counter[str | None]()
    for results in related:
        sources.append(create(body))
        sources[-1].report(results)
    campaign = create(body | ({"learn_from": [one.id for one in sources]} if sources else {}))
    fill_pool(campaign, problem.table)
    for _ in range(problem.experiments // BATCH):
        batch = campaign.ask(BATCH)
        if len(batch.experiments) != BATCH:
            raise RuntimeError(f"a short batch. {batch.notices}")
        picked += answer(campaign, problem.table, batch)
        made_by.update(one.strategy for one in batch.experiments)
    seconds = round(time.perf_counter() - start, 3)
    return problem.scores(picked) | {"seconds": seconds, "made_by": made_by, "picked": picked}


def ratios(runs: pd.DataFrame, mode: str) -> pd.DataFrame:
    """By table: the regret over random search's, and its standard error."""
    found = {}
    for table, own in runs[runs["mode"] == mode].groupby("table"):
        ratio = own.regret.sum() / own.random_regret.sum()
        found[table] = ratio, (own.regret - ratio * own.random_regret).sem() / own.random_regret.mean()
    return pd.DataFrame.from_dict(found, orient="index", columns=["ratio", "error"])


def _mean(column: pd.DataFrame, tables: list[str]) -> str:
    """Nothing unless every table was run, since a mean over fewer would not compare."""
    if not set(tables) <= set(column.index):
        return ""
    part = column.loc[tables]
    error = np.linalg.norm(part.error) / len(part)
    return f"{part.ratio.mean():.2f}" + ("" if np.isnan(error) else f" ± {error:.2f}")


def _rows(own: pd.DataFrame, columns: list[pd.DataFrame]) -> Iterator[list[object]]:
    seconds, seeds = own.groupby("table").seconds.mean(), own.groupby("table").size()
    for table in seconds.index:
        yield [table, SET_OF[table], seeds[table], *(_mean(one, [table]) for one in columns), f"{seconds[table]:.2f}"]
    for label, sets in (("tune", ["tune"]), ("confirm", ["confirm"]), ("both", ["tune", "confirm"])):
        if tables := [table for table in seconds.index if SET_OF[table] in sets]:
            means = (_mean(one, tables) for one in columns)
            yield [f"**Mean of {len(tables)}**", label, "", *means, f"{seconds[tables].median():.2f} (median table)"]


def print_tables(runs: pd.DataFrame, modes: Sequence[str]) -> None:
    baybe = pd.read_csv(BAYBE)
    for mode, tasks in product(modes, (False, True)):
        if (own := runs[(runs["mode"] == mode) & (runs.table.map(has_tasks) == tasks)]).empty:
            continue
        columns = {"paretolab": ratios(runs, mode)}
        if mode in WITH_RELATED:
            columns["paretolab, cold start"] = ratios(runs, "smiles")
        if mode == "related" or not tasks:
            peer = "related" if tasks else "smiles"
            columns[f"BayBE, {peer}"] = ratios(baybe, peer)
        print(f"### {mode}{', tables with tasks' if tasks else ''}: regret over random search's\n")
        print_table(["Table", "Set", "Seeds", *columns, "Seconds a campaign"], _rows(own, list(columns.values())))
        print(f"Experiments by strategy: {dict(sum(map(Counter, own.made_by), Counter()))}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="of runs, one JSON object a line")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=["smiles", *WITH_RELATED])
    parser.add_argument("--tables", nargs="+", choices=[*SETS, *SET_OF], default=list(SETS), metavar="SET_OR_TABLE")
    parser.add_argument("--seeds", type=int, default=20, help="0 only prints what the file has")
    parser.add_argument("--url", help="of a server to use, and not one of its own")
    asked = parser.parse_args()
    tables = list(dict.fromkeys(table for name in asked.tables for table in SETS.get(name, [name])))
    runs = list(map(json.loads, asked.file.read_text("utf-8").splitlines())) if asked.file.exists() else []
    done = {(run["seed"], run["mode"], run["table"]) for run in runs}
    keys = product(range(asked.seeds), dict.fromkeys(asked.modes), tables)
    if waiting := [key for key in keys if key not in done and (key[1] not in WITH_RELATED or has_tasks(key[2]))]:
        folder, machine = data_folder() / "lab_tables", {"versions": versions(), "hardware": hardware()}
        with ExitStack() as stack:
            client = stack.enter_context(Client(asked.url or stack.enter_context(own_server()).url))
            # A new worker's first campaign pays for its imports.
            replay(client.create, Problem(folder / waiting[0][2], 0), waiting[0][1])
            for seed, mode, table in waiting:
                run = replay(client.create, Problem(folder / table, seed), mode)
                runs.append({"table": table, "mode": mode, "seed": seed} | run | machine)
                with asked.file.open("a", encoding="utf-8") as file:
                    file.write(json.dumps(runs[-1]) + "\n")
    if shown := [run for run in runs if run["table"] in tables]:
        print_tables(pd.DataFrame(shown), asked.modes)


if __name__ == "__main__":
    main()

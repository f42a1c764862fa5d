"""Campaigns that pick rows from a table, over HTTP."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paretolab.client import Client, RemoteCampaign
from paretolab.pareto import Floats
from paretolab.wire import Suggestion
from paretolab_cli.study.design import TableStudy, Trial
from paretolab_cli.study.running import Record, Runner
from paretolab_cli.study.table import Table
from paretolab_metrics.regret import regret_report
from paretolab_metrics.wire import RegretReport, RunSource


def fill_pool(campaign: RemoteCampaign, table: Table) -> None:
    campaign.add_pool(row.parameters for row in table.rows)


def answer(campaign: RemoteCampaign, table: Table, batch: Suggestion) -> list[int]:
    """Report the table's results for a batch, unless that was done before. Gives the rows that it picked."""
    picked = [table.row_of(one.parameters) for one in batch.experiments]
    results = [
        {"experiment": one.id, "status": table.rows[row].status, "outcomes": table.rows[row].outcomes}
        for one, row in zip(batch.experiments, picked, strict=True)
        if one.status == "pending"
    ]
    if results:
        campaign.report(results)
    return picked


@dataclass
class TableRunner(Runner):
    table: Table

    def _campaign(self, client: Client, trial: Trial, name: str) -> Record:
        table, picked = self.table.shuffled(trial.seed), list[int]()
        campaign = client.create(table.spec, name=name, strategy=trial.strategy, seed=trial.seed)
        fill_pool(campaign, table)
        finished = True
        while (left := trial.experiments - len(picked)) > 0:
            batch = self._ask(campaign, min(trial.batch_size, left), f"after-{len(picked)}")
            if isinstance(batch, str):
                finished = batch == "space_exhausted"
                break
            if not batch.experiments:
                break
            picked += answer(campaign, table, batch)
            self.advance(len(batch.experiments))
        values = table.objectives[picked]
        points = np.where(np.isnan(values), None, values).tolist()  # type: ignore[call-overload]
        return Record(trial=trial, finished=finished, run=RunSource(points=points))


def against_random_search(study: TableStudy, table: Table, records: Sequence[Record]) -> RegretReport:
    runs: dict[tuple[str, int], list[Floats]] = {}
    for record in records:
        values = np.array(record.run.points, dtype=float)
        runs.setdefault((record.trial.strategy, record.trial.batch_size), []).append(values)
    return regret_report(study.title, table.regret(), runs, study.experiments)

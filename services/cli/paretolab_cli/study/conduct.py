"""A whole study: its runs in parallel, then its report."""

import math
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from pydantic_core import to_json

from paretolab.client import Client
from paretolab.errors import Invalid
from paretolab_cli.printing import counted, progress_bar, say, say_notices, say_table
from paretolab_cli.study.design import Study, TableStudy, Trial, plan_replays, plan_trials
from paretolab_cli.study.replay import TableRunner, against_random_search
from paretolab_cli.study.running import Record, Runner
from paretolab_cli.study.table import Table, read_table
from paretolab_cli.writing import write_file
from paretolab_metrics.pages import standalone
from paretolab_metrics.wire import RunsReport


def conduct(study: Study, clients: Sequence[Client], out: Path, stem: str, minutes: float | None) -> None:
    """A study on emulated instruments."""
    if records := _records(plan_trials(study, clients[0]), Runner, clients, out, minutes):
        reports = _compared(study, records, clients[0])
        page = standalone(study.title, [RunsReport.model_validate(report) for report in reports.values()])
        _write_report(out, stem, to_json(reports), page)


def load_table(study: TableStudy, folder: Path) -> Table:
    """Refuses a table on which the study would show nothing."""
    table, notices = read_table(folder / study.table, folder / study.campaign, study.sheet_options)
    say_notices(notices)
    if (count := len(table.rows)) <= study.experiments:
        fix = f"set `experiments` to about {count // 4}" if count >= 8 else "add results"
        detail = f"the table has {counted(count, 'usable recipe')}, so {study.experiments} experiments leave no choice"
        raise Invalid(f"{detail}; {fix}", field="experiments")
    table.regret()
    return table


def rehearse(
    study: TableStudy, table: Table, clients: Sequence[Client], out: Path, stem: str, minutes: float | None
) -> None:
    """A study on a table. Only finished runs are scored."""
    trials = plan_replays(study, table, clients[0])
    records = _records(trials, partial(TableRunner, table=table), clients, out, minutes)
    if finished := [record for record in records if record.finished]:
        report = against_random_search(study, table, finished)
        rows = (
            [one.strategy, one.batch_size, one.runs, *(n if n is None else round(n, 2) for n in (one.ratio, one.error))]
            for one in report.compared
        )
        say_table(["strategy", "batch size", "runs", "regret over random search's", "standard error"], rows)
        _write_report(out, stem, to_json(report), standalone(study.title, [report]))


def _records(
    trials: Sequence[Trial], kind: Callable[..., Runner], clients: Sequence[Client], out: Path, minutes: float | None
) -> list[Record]:
    """Run what is still to do. Each client carries one run at a time."""
    (out / "runs").mkdir(parents=True, exist_ok=True)
    if not (prefix := out / "runs" / "prefix").exists():
        prefix.write_text(f"study-{secrets.token_hex(3)}", "ascii")
    with progress_bar() as progress:
        task = progress.add_task("experiments", total=sum(trial.experiments for trial in trials))
        deadline = time.monotonic() + (math.inf if minutes is None else 60 * minutes)
        runner = kind(out / "runs", prefix.read_text("ascii"), deadline, lambda count: progress.advance(task, count))
        waiting = [trial for trial in trials if not ((record := runner.recorded(trial)) and record.finished)]
        runner.advance((len(trials) - len(waiting)) * trials[0].experiments)
        _run_all(runner, waiting, clients)
    records = [record for trial in trials if (record := runner.recorded(trial))]
    finished = sum(record.finished for record in records)
    more = "" if finished == len(trials) else " The time was up: the same command goes on from here."
    say(f"{finished} of {counted(len(trials), 'run')} finished.{more}")
    return records


def _run_all(runner: Runner, trials: Sequence[Trial], clients: Sequence[Client]) -> None:
    idle: SimpleQueue[Client] = SimpleQueue()
    for client in clients:
        idle.put(client)

    def run(trial: Trial) -> None:
        client = idle.get()
        try:
            runner.run(client, trial)
        finally:
            idle.put(client)

    with ThreadPoolExecutor(len(clients)) as pool:
        try:
            for future in as_completed([pool.submit(run, trial) for trial in trials]):
                future.result()
        finally:
            # After a failure or Ctrl-C, the other runs stop at their next batch.
            runner.deadline = -math.inf


def _compared(study: Study, records: Sequence[Record], client: Client) -> dict[str, object]:
    reports: dict[str, object] = {}
    for name in dict.fromkeys(record.trial.instrument for record in records):
        rig = client.instrument(name, dim=max(study.dimensions))
        runs = [record.run for record in records if record.trial.instrument == name]
        reports[name] = client.compare(
            {"title": name, "objectives": rig.spec.objectives, "true_front": rig.front(), "runs": runs}
        )
    return reports


def _write_report(out: Path, stem: str, data: bytes, page: bytes) -> None:
    write_file(out / f"{stem}.json", data, force=True)
    write_file(out / f"{stem}.html", page, force=True)
    say(f"The report: {(out / f'{stem}.html').resolve()}")

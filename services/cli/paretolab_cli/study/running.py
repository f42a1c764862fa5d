"""One run of a study, over HTTP, and its record on disk."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from paretolab.client import Client, RemoteCampaign, RemoteInstrument
from paretolab.drafts import drafting
from paretolab.errors import Conflict, Unavailable
from paretolab.fields import Model, parse
from paretolab.files import load_document
from paretolab.flat import from_experiment
from paretolab.wire import Suggestion
from paretolab_cli.study.design import Trial
from paretolab_metrics.wire import RunSource


class Record(Model):
    trial: Trial
    finished: bool
    run: RunSource


@dataclass
class Runner:
    folder: Path
    prefix: str
    """Of the campaigns' names, so that a fresh folder never resumes the campaigns of an old one."""
    deadline: float
    """On the monotonic clock."""
    advance: Callable[[int], None]

    def recorded(self, trial: Trial) -> Record | None:
        path = self._path(trial)
        return parse(Record, load_document(path)) if path.exists() else None

    def run(self, client: Client, trial: Trial) -> None:
        """Names and keys make every request repeatable, so a run that was cut short goes on from where it was."""
        if time.monotonic() >= self.deadline:
            return
        record = self._campaign(client, trial, f"{self.prefix}-{trial.name}")
        with drafting(self._path(trial)) as file:
            file.write(record.model_dump_json().encode())

    def _path(self, trial: Trial) -> Path:
        return self.folder / f"{trial.name}.json"

    def _campaign(self, client: Client, trial: Trial, name: str) -> Record:
        rig = client.instrument(trial.instrument, dim=trial.dimension)
        objectives = rig.spec.objectives
        if trial.reference:
            pairs = zip(objectives, trial.reference, strict=True)
            objectives = [one.model_copy(update={"threshold": value}) for one, value in pairs]
        campaign = client.create(rig.spec, name=name, strategy=trial.strategy, seed=trial.seed, objectives=objectives)
        finished = self._loop(campaign, rig, trial)
        return Record(trial=trial, finished=finished, run=_without_noise(campaign, rig, trial, finished=finished))

    def _loop(self, campaign: RemoteCampaign, rig: RemoteInstrument, trial: Trial) -> bool:
        sizes = [min(trial.batch_size, left) for left in range(trial.experiments, 0, -trial.batch_size)]
        for number, size in enumerate([rig.spec.initial_count, *sizes]):
            if isinstance(batch := self._ask(campaign, size, f"batch-{number}"), str):
                return batch == "space_exhausted"
            if rows := [from_experiment(one) for one in batch.experiments if one.status == "pending"]:
                campaign.ingest(rig.measure(rows, noise=trial.noise, seed=trial.seed << 32 | number))
            self.advance(size if number else 0)
        return True

    def _ask(self, campaign: RemoteCampaign, count: int, key: str) -> Suggestion | str:
        """A batch, or why there is none: `not_ready` by the deadline, or `space_exhausted`."""
        if (left := self.deadline - time.monotonic()) <= 0:
            return "not_ready"
        try:
            return campaign.ask(count, key=key, timeout=left)
        except (Unavailable, Conflict) as error:
            if error.code not in ("not_ready", "space_exhausted"):
                raise
            return error.code


def _without_noise(campaign: RemoteCampaign, rig: RemoteInstrument, trial: Trial, *, finished: bool) -> RunSource:
    """A run is scored on what its recipes really give: lucky readings would flatter it."""
    done = [one for one in campaign.experiments() if one.status != "pending"]
    rows = rig.measure([one.parameters for one in done], noise=0) if done else []
    points = [
        [(one.outcomes | row).get(objective.name) for objective in rig.spec.objectives]
        for one, row in zip(done, rows, strict=True)
    ]
    return RunSource.model_validate(
        {
            "label": trial.label if finished else f"{trial.label} (unfinished)",
            "points": points,
            "feasible": [one.feasible for one in done],
            "batches": [one.suggestion for one in done],
            "batch_size": trial.batch_size,
            "dimension": len(rig.spec.parameters),
        }
    )

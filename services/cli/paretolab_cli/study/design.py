"""A study file, and the runs that it stands for."""

import hashlib
import math
from collections.abc import Sized
from itertools import product
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, JsonValue, model_validator

from paretolab import limits
from paretolab.client import Client
from paretolab.errors import Invalid
from paretolab.fields import BatchSize, Counting, Model, Name, Number, parse
from paretolab.files import load_document
from paretolab.sheets import SheetOptions
from paretolab.spec import StrategyName
from paretolab_cli.study.table import Table
from paretolab_metrics.wire import EXPERIMENTS_IN_ALL, RUNS, Point

SOME = Field(min_length=1)


def _digest(*models: BaseModel) -> str:
    return hashlib.sha256("".join(one.model_dump_json() for one in models).encode()).hexdigest()[:10]


class Trial(Model):
    """One run of a study."""

    seed: int
    instrument: str
    strategy: StrategyName
    batch_size: int
    dimension: int | None = None
    """None for a fitted instrument, which has the shape of its data."""
    noise: float | None = None
    reference: list[float] | None = None
    experiments: int
    edition: str
    """Of the server and the instrument, so that a run from before an upgrade or a new fit is not taken for this one."""

    @property
    def name(self) -> str:
        return f"{self.instrument}-{self.strategy}-{self.seed}-{_digest(self)}"

    @property
    def label(self) -> str:
        noise = "" if self.noise is None else f", noise {self.noise:g}"
        reference = f", reference ({', '.join(f'{one:g}' for one in self.reference)})" if self.reference else ""
        return self.strategy + noise + reference


class Study(Model):
    """Every combination of the lists is run once with each seed."""

    title: Name
    instruments: Annotated[list[Name], SOME]
    strategies: Annotated[list[StrategyName], SOME] = ["qnehvi", "unsga3"]
    batch_sizes: Annotated[list[BatchSize], SOME] = [8]
    dimensions: Annotated[list[Counting], SOME] = [8]
    noise: Annotated[list[Annotated[Number, Field(ge=0)] | None], SOME] = [None]
    references: Annotated[list[Point | None], SOME] = [None]
    seeds: Counting = 5
    experiments: Annotated[Counting, Field(le=limits.EXPERIMENTS)] = 192
    quick: dict[str, JsonValue] = {}

    @model_validator(mode="after")
    def _fits_a_report(self) -> Self:
        axes: list[Sized] = [self.strategies, self.batch_sizes, self.dimensions, self.noise, self.references]
        runs = self.seeds * math.prod(map(len, axes))
        if runs > RUNS or runs * (self.experiments + 2 * max(self.dimensions) + 2) > EXPERIMENTS_IN_ALL:
            raise ValueError(f"an instrument may have {RUNS} runs and {EXPERIMENTS_IN_ALL:,} experiments, not more")
        return self


class TableStudy(Model):
    """Like `Study`, on a table of results. Its files are named from the folder of the study's own."""

    title: Name
    table: str
    campaign: str
    sheet_options: SheetOptions = SheetOptions()
    strategies: Annotated[list[StrategyName], SOME] = ["qnehvi"]
    batch_sizes: Annotated[list[BatchSize], SOME] = [4]
    seeds: Annotated[Counting, Field(le=RUNS)] = 20
    experiments: Annotated[Counting, Field(le=limits.EXPERIMENTS)] = 48
    quick: dict[str, JsonValue] = {}


def load_study(path: Path, *, quick: bool) -> Study | TableStudy:
    document = load_document(path)

    def parsed(fields: dict[str, JsonValue]) -> Study | TableStudy:
        return parse(TableStudy, fields) if {"table", "campaign"} & document.keys() else parse(Study, fields)

    study = parsed({"title": path.stem} | document)
    if quick and not study.quick:
        raise Invalid(f"{path} has no quick form", field="quick")
    return parsed(document | {"title": f"{study.title} (quick form)"} | study.quick) if quick else study


def plan_replays(study: TableStudy, table: Table, client: Client) -> list[Trial]:
    """By seed first, like `plan_trials`."""
    edition = f"{client.release()} {_digest(table.spec, *table.rows)}"
    axes = range(study.seeds), dict.fromkeys(study.strategies), dict.fromkeys(study.batch_sizes)
    common = {"instrument": "table", "experiments": study.experiments, "edition": edition}
    return [
        parse(Trial, common | {"seed": seed, "strategy": strategy, "batch_size": size})
        for seed, strategy, size in product(*axes)
    ]


def plan_trials(study: Study, client: Client) -> list[Trial]:
    """By seed first, so that a study that is cut short is still balanced. A bad instrument is refused here."""
    shapes, release = [], client.release()
    for name, dimension in product(study.instruments, study.dimensions):
        rig = client.instrument(name, dim=dimension)
        card = rig.card()
        shapes.append((name, dimension if card.kind == "analytic" else None, f"{release} {_digest(card)}"))
        if any(one and len(one) != len(rig.spec.objectives) for one in study.references):
            raise Invalid(f"each needs a value for every objective of {name}", field="references")
    axes = range(study.seeds), shapes, study.strategies, study.batch_sizes, study.noise, study.references
    trials = (
        Trial(
            seed=seed,
            instrument=name,
            strategy=strategy,
            batch_size=size,
            dimension=dimension,
            noise=noise,
            reference=reference,
            experiments=study.experiments,
            edition=edition,
        )
        for seed, (name, dimension, edition), strategy, size, noise, reference in product(*axes)
    )
    return list({trial.name: trial for trial in trials}.values())

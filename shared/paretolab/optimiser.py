"""A campaign in this process. Notebooks and the service's workers call this same class."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, Unpack, cast, get_args

from pydantic import BaseModel

from paretolab import wire
from paretolab.campaign import views
from paretolab.campaign.advice import advise
from paretolab.campaign.batches import Draft, allowance, plain_ask, show_batch
from paretolab.campaign.corrections import correct_experiment, find_experiment
from paretolab.campaign.edits import check_and_edit, first_row
from paretolab.campaign.front import find_front, model_front
from paretolab.campaign.learning import Find, copy_earlier
from paretolab.campaign.predictions import checked_points, predictions
from paretolab.campaign.snapshot import Snapshot
from paretolab.engine_settings import DEFAULTS, EngineSettings
from paretolab.errors import Invalid, NotFound, key_reused
from paretolab.fields import jsonable, parse
from paretolab.ledger.base import Ledger, Storage
from paretolab.ledger.in_memory import InMemory
from paretolab.ledger.rows import VersionRow
from paretolab.results import journal
from paretolab.results.pool import add_to_pool
from paretolab.results.reports import Take, Upload, record_results, take_upload
from paretolab.spec import Spec
from paretolab.strategies.base import Analyst, OwnModel, State, Strategy, Task
from paretolab.strategies.in_process import InProcess
from paretolab.strategies.planner import is_starting, plan
from paretolab.verbs import Asking, Reporting, Verbs
lazy from paretolab.files import read_file, spec_fields
lazy from paretolab.models.base import Model
lazy from paretolab.models.botorch_adapter import BoTorchModel
lazy from paretolab.sheets import SheetOptions, is_workbook


class Optimiser(Verbs):
    """A campaign in memory, with the verbs and rows of the client. It needs no server, and writes no file.

    `spec` is a `Spec`, a dict or a campaign file, and `changes` replace its fields: `Optimiser("films.yaml", seed=7)`.
    `model` takes the default one's place: a `Model`, or a function `(x, y)` that builds a BoTorch model. With one seed,
    one history and as many `threads`, a server gives the same batches. Use it from one thread at a time.

    `learn_from` takes other optimisers, as a list or by name: `Optimiser(spec, learn_from={"spring": spring})`.
    """

    _log = logging.getLogger(__name__)

    def __init__(
        self,
        spec: Spec | Mapping[str, object] | str | Path,
        *,
        model: Model | Callable[..., object] | None = None,
        settings: EngineSettings = DEFAULTS,
        threads: int = 1,
        **changes: object,
    ) -> None:
        if not isinstance(settings, EngineSettings):
            raise TypeError("`settings` must be an `EngineSettings`, from `paretolab.engine_settings`")
        if threads < 1:
            raise Invalid("must be at least 1", field="threads", given=threads)
        own = _as_model(model)
        fields, find = self._with_names(spec_fields(spec) | changes, own)
        ledger, engine = InMemory(first_row(_checked(Spec, fields))), InProcess(threads)
        ledger.earlier_rows.add(copy_earlier(ledger.spec, find))
        ledger.versions.add([VersionRow(1, ledger.campaign.spec, ledger.campaign.created_at, None)])
        self._open(ledger, engine.strategies, engine, settings, own)

    @staticmethod
    def _with_names(fields: Mapping[str, object], model: OwnModel) -> tuple[Mapping[str, object], Find]:
        """The fields with names in place of the optimisers in `learn_from`, and the way to find those."""
        given, named = fields.get("learn_from"), list[tuple[object, object]]()
        given = [given] if isinstance(given, Optimiser) else given
        if isinstance(given, Mapping):
            named = list(given.items())
        elif isinstance(given, list | tuple):
            named = [(one.info.name or one.info.id if isinstance(one, Optimiser) else one, one) for one in given]
        if named and model is not None and isinstance(model, BoTorchModel):
            raise Invalid("a BoTorch `model` is given only this campaign's results", field="learn_from")

        def find(name: str) -> list[Storage]:
            if found := [one._storage for key, one in named if key == name and isinstance(one, Optimiser)]:
                return found
            raise Invalid("takes the earlier `Optimiser` itself, not only its name", field="learn_from", given=name)

        return ({**fields, "learn_from": [name for name, _ in named]} if named or given == {} else fields), find

    @classmethod
    def on(cls, storage: Storage, strategies: Mapping[str, Strategy], analyst: Analyst | None) -> Self:
        """For a campaign that is kept elsewhere, as a worker's is in the database."""
        optimiser = cls.__new__(cls)
        optimiser._open(storage, strategies, analyst, DEFAULTS, None)
        return optimiser

    def _open(
        self,
        storage: Storage,
        strategies: Mapping[str, Strategy],
        analyst: Analyst | None,
        settings: EngineSettings,
        model: OwnModel,
    ) -> None:
        self._storage, self._strategies, self._analyst = storage, strategies, analyst
        self._settings, self._model = settings, model
        self._notices: dict[int, list[str]] = {}
        self._keys: dict[str, tuple[wire.Ask, int]] = {}

    def __repr__(self) -> str:
        return f"Optimiser(name={self.info.name!r}, counts={self.info.counts})"

    def refresh(self) -> wire.Campaign:
        """The present spec and counts. Experiments that are overdue expire here."""
        if self._storage.look(lambda ledger: ledger.spec.expire_after):
            self._storage.change(journal.expire_overdue)
        return self._storage.look(views.show_campaign)

    @property
    def info(self) -> wire.Campaign:
        return self.refresh()

    def ask(self, count: int = 1, **asking: Unpack[Asking]) -> wire.Suggestion:
        """Nobody else asks, and nothing queues, so `station`, `deadline` and `timeout` have no place here."""
        key = asking.pop("key", None)
        ask = plain_ask(self.refresh(), _checked(wire.Ask, {**asking, "count": count}))
        if key is not None and (known := self._keys.get(str(key))):
            if known[0] != ask:
                raise key_reused(str(key))
            return self.suggestion(known[1])
        draft = self.draft(ask)
        assert draft, "this process has every strategy"

        def store(ledger: Ledger) -> int:
            number = ledger.take_suggestion_number()
            self._notices[number] = draft.store(ledger, number)
            return number

        number = self._storage.change(store)
        if key is not None:
            self._keys[str(key)] = ask, number
        return self.suggestion(number)

    def draft(self, ask: wire.Ask, *, fallback: bool = False) -> Draft | None:
        """Compute a batch, and store nothing. None if it needs a strategy that is not here, and may not fall back."""
        count, snapshot = self._storage.look(lambda ledger: (allowance(ledger, ask.count), Snapshot.load(ledger)))
        allowed = ask.model_copy(update={"count": count})
        name: str = snapshot.space.spec.strategy
        if name not in self._strategies:
            if not fallback and not is_starting(snapshot.observations):
                return None
            name = "unsga3"
        task = self._task(snapshot, allowed, dict(snapshot.states))
        return Draft(snapshot, ask.count, allowed, plan(self._strategies, name, task, snapshot.batch(allowed)))

    def suggestion(self, number: int) -> wire.Suggestion:
        if number not in self._notices:
            raise NotFound("the campaign has no such suggestion", field="suggestion", given=number)
        return self._storage.look(lambda ledger: show_batch(ledger, number, self._notices[number]))

    def cancel(self, suggestion: int) -> wire.Suggestion:
        """Cancel those experiments of a suggestion that are still pending."""

        def close(ledger: Ledger) -> None:
            journal.close_pending(ledger, ledger.experiments.where(suggestion=suggestion), "cancelled", None)

        if suggestion in self._notices:
            self._storage.change(close)
        return self.suggestion(suggestion)

    def experiments(self, status: wire.Status | None = None) -> list[wire.Experiment]:
        if status is not None:
            _require_one_of("status", status, get_args(wire.Status))
        self.refresh()
        equal = {"status": status} if status else {}
        return self._storage.look(lambda one: views.show_experiments(one.space, one.experiments.where(**equal)))

    def experiment(self, number: int) -> wire.ExperimentDetail:
        """One experiment, with its history."""
        return self._storage.look(lambda ledger: views.show_detail(ledger, find_experiment(ledger, number)))

    def correct(self, number: int, **correction: object) -> wire.ExperimentDetail:
        """Change an experiment by the fields of `wire.Correction`: `outcomes`, `status`, `confirm`, `reason`..."""
        checked = _checked(wire.Correction, correction)
        return self._storage.change(lambda ledger: correct_experiment(ledger, number, checked, None))

    def edit(self, /, **changes: object) -> wire.Campaign:
        """Change fields of the spec, or the `status`. `parameters` and `objectives` are merged by name."""
        fields, find = self._with_names(changes, self._model)
        return check_and_edit(self._storage, _as_sent(fields), None, find)

    def versions(self) -> list[wire.Version]:
        return self._storage.look(lambda ledger: views.show_versions(ledger.versions.where()))

    def front(self, *, by: wire.FrontBy = "readings") -> wire.Front:
        """With `by="model"`, experiments are judged by the model's estimates, so that a lucky reading does not win."""
        _require_one_of("by", by, get_args(wire.FrontBy))
        if by == "readings":
            return find_front(self._storage)
        analyst, task, snapshot, _ = self._question([])
        return self._storage.look(model_front(analyst, task, snapshot.history.numbers[snapshot.history.teaching]).show)

    def predict_recipes(self, recipes: Sequence[Mapping[str, object]]) -> list[wire.Prediction]:
        analyst, task, snapshot, points = self._question(_checked(wire.PredictRequest, {"points": recipes}).points)
        points = [snapshot.assumed | point for point in points]
        return predictions(snapshot.space, points, analyst.forecast(task, snapshot.space.values(points)))

    def insights(self) -> wire.Insights:
        """Which parameters matter, and how well the model fits."""
        analyst, task, _, _ = self._question([])
        return analyst.explain(task)

    def advice(self) -> wire.Advice:
        """Whether to stop, and why."""
        return advise(self._storage)

    def _task(self, snapshot: Snapshot, ask: wire.Ask, state: State) -> Task:
        return Task(snapshot.observations, snapshot.pending(ask), snapshot.seed, state, self._settings, self._model)

    def _question(self, points: list[wire.Recipe]) -> tuple[Analyst, Task, Snapshot, list[wire.Recipe]]:
        assert self._analyst, "questions to the model go to the gpu queue"
        checked, snapshot = self._storage.look(
            lambda ledger: (checked_points(ledger, points), Snapshot.load(ledger, with_pool=False))
        )
        return self._analyst, self._task(snapshot, wire.Ask(), snapshot.states.get("qnehvi", {})), snapshot, checked

    def _store[R: wire.Receipt](
        self, receipt: type[R], rows: Path | list[object], options: SheetOptions | None, reporting: Reporting
    ) -> R:
        pool = receipt is wire.PoolReceipt
        if isinstance(rows, Path):
            workbook, options = is_workbook(rows), options or SheetOptions()
            upload = Upload.of_sheet(read_file(rows), self.refresh(), options, workbook=workbook, pool=pool)
        else:
            upload = Upload.of_documents(_as_sent(rows), pool=pool)
        upload = replace(upload, skip=bool(reporting.get("skip_bad")), dry_run=bool(reporting.get("dry_run")))
        take = cast(Take[R], add_to_pool if pool else record_results)
        return self._storage.change(lambda ledger: take_upload(ledger, upload, take))


def _as_sent(document: object) -> Any:
    """As a server would get it: with no NumPy values, and nothing that the caller could still change."""
    return json.loads(json.dumps(document, default=jsonable))


def _checked[M: BaseModel](model: type[M], document: object) -> M:
    return parse(model, _as_sent(document))


def _require_one_of(field: str, given: str, allowed: tuple[str, ...]) -> None:
    if given not in allowed:
        raise Invalid(f"must be one of: {', '.join(allowed)}", field=field, given=str(given), allowed=list(allowed))


def _as_model(model: Model | Callable[..., object] | None) -> OwnModel:
    if model is None or (isinstance(model, Model) and not isinstance(model, type)):
        return model
    # A model that is already built can be called too, but knows only the data that it was built with.
    if not callable(model) or (hasattr(model, "posterior") and not isinstance(model, type)):
        raise TypeError("`model` must be a function (x, y) that builds a BoTorch model, or a `models.base.Model`")
    return BoTorchModel(model)

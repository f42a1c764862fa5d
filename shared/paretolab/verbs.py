"""The verbs on flat rows, which a campaign on a server and one in memory share."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypedDict, Unpack

lazy import pandas as pd

from paretolab.flat import Row, as_rows, from_experiment, to_results
from paretolab.wire import Campaign, Experiment, PoolReceipt, Prediction, Receipt, Result, Status, Suggestion
lazy from paretolab.sheets import SheetOptions

type Rows = Iterable[Mapping[str, object]]


class Asking(TypedDict, total=False):
    fixed: Mapping[str, object]
    """Values that hold for this batch, those of contexts included."""
    bounds: Mapping[str, Sequence[object] | Mapping[str, float]]
    constraints: Sequence[str]
    key: str | int | None
    """Your own name for this request: the same key gives the same batch, also after your program restarts."""
    station: str | None
    """With no `key`: this station's unfinished experiments again, while there are any."""
    deadline: float | None
    """Seconds after which the server settles for a U-NSGA-III batch."""
    timeout: float | None
    """Seconds after which to stop waiting and raise `Unavailable`. By default the wait has no end."""


class Reporting(TypedDict, total=False):
    skip_bad: bool
    """Store the good rows even if others are refused."""
    dry_run: bool
    """Say what would happen, and store nothing."""


class Verbs(ABC):
    _log: logging.Logger
    """Is told of each notice."""

    def suggest(self, count: int = 1, **asking: Unpack[Asking]) -> list[Row]:
        """The next experiments, as flat rows. Add the outcomes to each, and hand them to `ingest`."""
        suggestion = self.ask(count, **asking)
        self._warn(suggestion.notices)
        return [from_experiment(experiment) for experiment in suggestion.experiments]

    def ingest(self, rows: Rows | Mapping[str, object], **reporting: Unpack[Reporting]) -> Receipt:
        """Store flat rows, or one: all of them or none. `None` and NaN are not measured."""
        receipt = self.report(self._results(rows, require_outcomes=True), **reporting)
        self._warn([*receipt.notices, *map(str, receipt.skipped)])
        return receipt

    def report(self, results: Iterable[Result | Mapping[str, object]], **reporting: Unpack[Reporting]) -> Receipt:
        """Like `ingest`, for rows in the API's nested form."""
        return self._upload(Receipt, list(results), None, reporting)

    def report_sheet(
        self, path: str | Path, options: SheetOptions | None = None, **reporting: Unpack[Reporting]
    ) -> Receipt:
        """Store the results in a CSV file or an xlsx workbook."""
        return self._upload(Receipt, Path(path), options, reporting)

    def add_pool(
        self, candidates: Rows | str | Path, options: SheetOptions | None = None, **reporting: Unpack[Reporting]
    ) -> PoolReceipt:
        """Add flat rows, or a sheet's, to the only recipes that may be suggested. Some may be measured already."""
        if isinstance(candidates, str | Path):
            return self._upload(PoolReceipt, Path(candidates), options, reporting)
        results = self._results(candidates, require_outcomes=False)
        return self._upload(PoolReceipt, list(results), None, reporting)

    def predict(self, points: Rows) -> list[Prediction]:
        """What the model expects of the recipes in these flat rows."""
        return self.predict_recipes([result.parameters for result in self._results(points, require_outcomes=False)])

    def to_frame(self) -> pd.DataFrame:
        """Every experiment as a flat row, in a pandas data frame that `ingest` takes back."""
        spec, rows = self.refresh(), list(map(from_experiment, self.experiments()))
        named = [one.name for part in (spec.parameters, spec.objectives, spec.measured) for one in part]
        columns = dict.fromkeys(["experiment", "status", *named, *(key for row in rows for key in row)])
        return pd.DataFrame(rows, columns=list(columns))

    @abstractmethod
    def ask(self, count: int = 1, **asking: Unpack[Asking]) -> Suggestion:
        """Like `suggest`, with the whole reply: predictions, strategies and notices."""

    @abstractmethod
    def predict_recipes(self, recipes: Sequence[Mapping[str, object]]) -> list[Prediction]:
        """Like `predict`, for rows that hold parameters and nothing else."""

    @abstractmethod
    def experiments(self, status: Status | None = None) -> list[Experiment]: ...

    @abstractmethod
    def refresh(self) -> Campaign:
        """The present spec and counts."""

    @abstractmethod
    def _store[R: Receipt](
        self, receipt: type[R], rows: Path | list[object], options: SheetOptions | None, reporting: Reporting
    ) -> R:
        """Take a sheet, or nested rows: as candidates if a `PoolReceipt` is wanted, else as results."""

    def _upload[R: Receipt](
        self, receipt: type[R], rows: Path | list[object], options: SheetOptions | None, reporting: Reporting
    ) -> R:
        if unknown := reporting.keys() - Reporting.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
        return self._store(receipt, rows, options, reporting)

    def _results(self, rows: Rows | Mapping[str, object], *, require_outcomes: bool) -> list[Result]:
        return self._read_rows(as_rows(rows, self.refresh), require_outcomes=require_outcomes)

    def _read_rows(self, rows: list[Mapping[str, object]], *, require_outcomes: bool) -> list[Result]:
        return to_results(self.refresh(), rows, require_outcomes=require_outcomes, warn=self._log.warning)

    def _warn(self, notices: Iterable[str]) -> None:
        for notice in notices:
            self._log.warning("%s", notice)

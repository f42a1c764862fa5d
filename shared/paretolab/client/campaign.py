"""A campaign on a server."""

import json
import math
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Unpack

from pydantic import BaseModel

from paretolab.client.connection import MODEL_WAIT, Connection, Query, log
from paretolab.client.instrument import InstrumentFront
from paretolab.errors import Conflict, Invalid, Unavailable
from paretolab.files import read_file
from paretolab.flat import to_results
from paretolab.sheets import CSV_TYPE, WORKBOOK_TYPE, SheetOptions, is_workbook
from paretolab.spec import RESERVED
from paretolab.verbs import Asking, Reporting, Verbs
from paretolab.wire import (
    DEFAULT_WAIT,
    PAGE,
    Advice,
    Campaign,
    Experiment,
    ExperimentDetail,
    ExperimentPage,
    Front,
    FrontBy,
    Insights,
    PoolReceipt,
    Prediction,
    Predictions,
    Receipt,
    Result,
    Status,
    Suggestion,
    Version,
    VersionList,
)


class RemoteCampaign(Verbs):
    """Get one from `Client.create` or `Client.open`."""

    _log = log

    def __init__(self, connection: Connection, info: Campaign) -> None:
        self.id = info.id
        self.info = info
        """The spec and the counts, as of the last `refresh` or `edit`."""
        self._connection = connection
        self._path = f"/campaigns/{info.id}"

    def __repr__(self) -> str:
        return f"RemoteCampaign(id={self.id!r}, name={self.info.name!r})"

    def ask(self, count: int = 1, **asking: Unpack[Asking]) -> Suggestion:
        timeout = asking.pop("timeout", None)
        give_up = time.monotonic() + (math.inf if timeout is None else timeout)

        def wait() -> float:
            return min(DEFAULT_WAIT, max(0, give_up - time.monotonic()))

        # A station's requests are safe to repeat as they are, and a key would turn that off.
        if asking.get("key") is None and asking.get("station") is None:
            asking["key"] = uuid.uuid4().hex
        suggestion = self._send(Suggestion, "POST", "/suggest", {**asking, "count": count, "wait": wait()})
        while suggestion.status == "waiting":
            if not wait():
                detail = f"suggestion {suggestion.id} is not ready; fetch it later by that number, or cancel it"
                raise Unavailable(detail, code="not_ready", given=suggestion.id)
            # These say why, such as that no worker is running.
            self._warn(suggestion.notices)
            suggestion = self.suggestion(suggestion.id, wait=wait())
        if suggestion.status == "cancelled" and not suggestion.experiments:
            raise Conflict(f"suggestion {suggestion.id} was cancelled", code="cancelled", given=suggestion.id)
        return suggestion

    def suggestion(self, number: int, *, wait: float = 0) -> Suggestion:
        return self._connection.get(Suggestion, f"{self._path}/suggestions/{number:d}", {"wait": wait})

    def cancel(self, suggestion: int) -> Suggestion:
        """Cancel those experiments of a suggestion that are still pending."""
        return self._send(Suggestion, "DELETE", f"/suggestions/{suggestion:d}")

    def experiments(self, status: Status | None = None) -> list[Experiment]:
        pages = self._connection.pages(ExperimentPage, f"{self._path}/experiments", {"status": status})
        return [one for page in pages for one in page.experiments]

    def experiment(self, number: int) -> ExperimentDetail:
        """One experiment, with its history."""
        return self._send(ExperimentDetail, "GET", f"/experiments/{number:d}")

    def correct(self, number: int, **correction: object) -> ExperimentDetail:
        """Change an experiment by the fields of `wire.Correction`: `outcomes`, `status`, `confirm`, `reason`..."""
        return self._send(ExperimentDetail, "PATCH", f"/experiments/{number:d}", correction)

    def front(self, *, by: FrontBy = "readings") -> Front:
        """With `by="model"`, experiments are judged by the model's estimates, so that a lucky reading does not win."""
        query: Query = {} if by == "readings" else {"by": by, "wait": MODEL_WAIT}
        return self._connection.get(Front, f"{self._path}/front", query)

    def predict_recipes(self, recipes: Sequence[Mapping[str, object]]) -> list[Prediction]:
        return self._send(Predictions, "POST", "/predict", {"points": recipes, "wait": MODEL_WAIT}).predictions

    def insights(self) -> Insights:
        """Which parameters matter, and how well the model fits."""
        return self._connection.get(Insights, f"{self._path}/insights", {"wait": MODEL_WAIT})

    def advice(self) -> Advice:
        """Whether to stop, and why."""
        return self._send(Advice, "GET", "/advice")

    def report_page(self, true_front: InstrumentFront | None = None) -> bytes:
        """The campaign's report, as one self-contained HTML file."""
        body = {"true_front": true_front} if true_front else {}
        return self._connection.send("POST", f"/reports{self._path}", body, query={"format": "html"}).content

    def refresh(self) -> Campaign:
        self.info = self._send(Campaign, "GET", "")
        return self.info

    def edit(self, /, **changes: object) -> Campaign:
        """Change fields of the spec, or the `status`. `parameters` and `objectives` are merged by name."""
        self.info = self._send(Campaign, "PATCH", "", changes)
        return self.info

    def versions(self) -> list[Version]:
        pages = self._connection.pages(VersionList, f"{self._path}/versions", {"limit": PAGE})
        return [one for page in pages for one in page.versions]

    def export(self) -> bytes:
        """The whole campaign, for `Client.import_campaign`."""
        return self._connection.send("GET", f"{self._path}/export").content

    def _send[M: BaseModel](self, model: type[M], method: str, path: str, body: object = None) -> M:
        return self._connection.read(model, self._connection.send(method, self._path + path, body))

    def _read_rows(self, rows: list[Mapping[str, object]], *, require_outcomes: bool) -> list[Result]:
        names = {*RESERVED, *(one.name for one in self.info.parameters), *(one.name for one in self.info.measured)}
        # Someone may since have made any other key a measured outcome, which the older spec would set aside.
        if all(names.issuperset(row) for row in rows):
            with suppress(Invalid):
                return to_results(self.info, rows, require_outcomes=require_outcomes, warn=log.warning)
        return super()._read_rows(rows, require_outcomes=require_outcomes)

    def _store[R: Receipt](
        self, receipt: type[R], rows: Path | list[object], options: SheetOptions | None, reporting: Reporting
    ) -> R:
        query = {"on_error": "skip" if reporting.get("skip_bad") else None, "dry_run": reporting.get("dry_run")}
        body: object = {"results": rows}
        content_type, path = "application/json", "/pool" if receipt is PoolReceipt else "/results"
        if isinstance(rows, Path):
            content_type, body = WORKBOOK_TYPE if is_workbook(rows) else CSV_TYPE, read_file(rows)
        if options:
            query |= options.model_dump(exclude_defaults=True)
            query["columns"] = json.dumps(options.columns) if options.columns else None
        response = self._connection.send(
            "POST", self._path + path, body, query=query, content_type=content_type, once=not reporting.get("dry_run")
        )
        return self._connection.read(receipt, response)

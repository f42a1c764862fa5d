"""A client that also asks the metrics service for reports."""

from collections.abc import Mapping

from paretolab.client import Client
from paretolab.client.instrument import InstrumentFront
from paretolab_metrics.wire import RunsReport


class Reporter(Client):
    def campaign_page(self, campaign: str, true_front: InstrumentFront) -> bytes:
        path, body = f"/reports/campaigns/{campaign}", {"true_front": true_front}
        return self._connection.send("POST", path, body, query={"format": "html"}).content

    def compare(self, request: Mapping[str, object]) -> RunsReport:
        return self._connection.read(RunsReport, self._connection.send("POST", "/reports/runs", request))

"""An instrument of the emulator."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from urllib.parse import quote

from paretolab.client.connection import Connection, Query
from paretolab.fields import Reply
from paretolab.flat import Row, to_results
from paretolab.spec import Spec
from paretolab.wire import Recipe, Report


class InstrumentSummary(Reply):
    name: str
    title: str
    kind: str


class InstrumentList(Reply):
    instruments: list[InstrumentSummary]


class InstrumentCard(InstrumentSummary, extra="allow"):
    provenance: str
    cross_validation: dict[str, dict[str, float | None]] = {}


class InstrumentFront(Reply, extra="allow"):
    objectives: list[str]
    points: list[list[float]]
    """In lab units, with a column for each objective."""
    parameters: list[Recipe] | None = None
    reference: dict[str, float | None]
    hypervolume: float


class RemoteInstrument:
    """A stand-in for a lab's rig. Get one from `Client.instrument`."""

    def __init__(self, connection: Connection, name: str, shape: Query, *, fidelity: bool = False) -> None:
        self._connection, self._shape, self._fidelity = connection, shape, fidelity
        self._path = f"/instruments/{quote(name, safe='')}"

    @cached_property
    def spec(self) -> Spec:
        """A campaign for this instrument, ready for `Client.create`."""
        return self._connection.get(Spec, f"{self._path}/campaign", {**self._shape, "fidelity": self._fidelity or None})

    def card(self) -> InstrumentCard:
        """Where the instrument comes from, and how far to trust it."""
        return self._connection.get(InstrumentCard, self._path, self._shape)

    def front(self) -> InstrumentFront:
        """The true, or best known, front."""
        return self._connection.get(InstrumentFront, f"{self._path}/front", self._shape)

    def measure(
        self, rows: Iterable[Mapping[str, object]], *, noise: float | None = None, seed: int | None = None
    ) -> list[Row]:
        """The flat rows with their outcomes added, ready for `RemoteCampaign.ingest`."""
        rows = list(rows)
        orders = [{"parameters": one.parameters} for one in to_results(self.spec, rows, require_outcomes=False)]
        query = {**self._shape, "noise": noise, "seed": seed}
        response = self._connection.send("POST", f"{self._path}/measure", {"experiments": orders}, query=query)
        return [
            {**row, **result.outcomes, "status": result.status or "completed"}
            for row, result in zip(rows, self._connection.read(Report, response).results, strict=True)
        ]

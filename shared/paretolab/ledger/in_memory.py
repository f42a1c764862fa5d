"""A ledger that lasts as long as its process."""

import copy
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from paretolab.ledger import rows
from paretolab.ledger.base import Ledger, Table, WithSpec
from paretolab.ledger.earlier import Earlier
from paretolab.ledger.history import History
from paretolab.pareto import Floats
from paretolab.wire import Status


class DictTable[R](Table[R]):
    """Its dict is replaced, never changed, so a shallow copy is a table of its own."""

    def __init__(self, *key: str) -> None:
        self._key = attrgetter(*key)
        self._rows: dict[Any, R] = {}

    def where(self, **equal: object) -> list[R]:
        return sorted((row for row in self._rows.values() if equal.items() <= vars(row).items()), key=self._key)

    def among(self, column: str, values: Collection[object]) -> list[R]:
        wanted = set(values)
        return sorted((row for row in self._rows.values() if getattr(row, column) in wanted), key=self._key)

    def stream(self) -> Iterator[R]:
        return iter(self.where())

    def column(self, name: str) -> Iterator[Any]:
        return map(attrgetter(name), self.where())

    def add(self, rows: Sequence[R], *, unless_there: bool = False) -> None:
        self.save([row for row in rows if self._key(row) not in self._rows])

    def save(self, rows: Sequence[R]) -> None:
        self._rows = self._rows | {self._key(row): row for row in rows}

    def delete(self) -> None:
        self._rows = {}


class InMemory(WithSpec):
    """A `Ledger`, and its own `Storage`. A change is made on a copy, which takes its place if all goes well."""

    def __init__(self, campaign: rows.CampaignRow) -> None:
        self.campaign = campaign
        self.versions = DictTable[rows.VersionRow]("version")
        self.experiments = DictTable[rows.ExperimentRow]("id")
        self.changes = DictTable[rows.ChangeRow]("experiment", "revision")
        self.fingerprints = DictTable[rows.FingerprintRow]("digest", "experiment")
        self.candidates = DictTable[rows.CandidateRow]("id")
        self.states = DictTable[rows.StateRow]("strategy")
        self.earlier_rows = DictTable[rows.EarlierRow]("name")
        self._earlier: tuple[int, Earlier] | None = None
        self._pool: dict[tuple[int, int], Floats] = {}

    def look[T](self, work: Callable[[Ledger], T], *, long: bool = False) -> T:
        return work(self)

    def change[T](self, work: Callable[[Ledger], T], *, long: bool = False) -> T:
        draft = copy.copy(self)
        vars(draft).update({name: copy.copy(part) for name, part in vars(self).items()})
        result = work(draft)
        vars(self).update(vars(draft))
        return result

    def undo(self) -> None:
        vars(self).clear()

    def history(self) -> History:
        return History.of(self.space, self.experiments.where())

    def pool(self) -> Floats | None:
        if not self.campaign.pool_size:
            return None
        if (key := (self.campaign.version, self.campaign.pool_size)) not in self._pool:
            self._pool = {key: self.space.values(list(self.candidates.column("parameters")))}
        return self._pool[key]

    def earlier(self) -> Earlier:
        if self._earlier is None or self._earlier[0] != self.campaign.version:
            self._earlier = self.campaign.version, Earlier(self.space, self.earlier_rows.where())
        return self._earlier[1]

    def counts(self) -> dict[Status, int]:
        return dict(Counter(self.experiments.column("status")))

    def overdue(self, now: float) -> list[rows.ExperimentRow]:
        return [row for row in self.experiments.where(status="pending") if row.expires_at and row.expires_at <= now]

    def update(self, **changes: Any) -> None:
        changes.setdefault("revision", self.campaign.revision + 1)
        self.campaign = replace(self.campaign, **changes)

    def last_experiment(self) -> int:
        return self.campaign.size

    def count_experiments(self, numbers: list[int], revision: int) -> None:
        self.update(size=self.campaign.size + len(numbers), revision=revision)

    def take_suggestion_number(self) -> int:
        self.update(last_suggestion=self.campaign.last_suggestion + 1, revision=self.campaign.revision)
        return self.campaign.last_suggestion

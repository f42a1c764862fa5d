"""What the rules of a campaign ask of whatever keeps it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any, Protocol

from paretolab.ledger import rows
from paretolab.ledger.earlier import Earlier
from paretolab.ledger.history import History
from paretolab.pareto import Floats
from paretolab.space import Space
from paretolab.spec import Spec
from paretolab.wire import Status


@lru_cache(maxsize=1024)
def space_of(spec: str) -> Space:
    return Space(Spec.model_validate_json(spec))


def spec_text(spec: Spec) -> str:
    return spec.model_dump_json(exclude_defaults=True)


class Table[R](Protocol):
    """Rows come in the order of their keys."""

    def where(self, **equal: object) -> list[R]: ...
    def among(self, column: str, values: Collection[object]) -> list[R]: ...
    def stream(self) -> Iterator[R]: ...
    def column(self, name: str) -> Iterator[Any]: ...
    def add(self, rows: Sequence[R], *, unless_there: bool = False) -> None: ...
    def save(self, rows: Sequence[R]) -> None: ...
    def delete(self) -> None: ...

    def first(self, **equal: object) -> R | None:
        return next(iter(self.where(**equal)), None)


class WithSpec:
    campaign: rows.CampaignRow

    @property
    def space(self) -> Space:
        return space_of(self.campaign.spec)

    @property
    def spec(self) -> Spec:
        return self.space.spec


class Ledger(Protocol):
    """One campaign, at one moment."""

    campaign: rows.CampaignRow

    @property
    def versions(self) -> Table[rows.VersionRow]: ...
    @property
    def experiments(self) -> Table[rows.ExperimentRow]: ...
    @property
    def changes(self) -> Table[rows.ChangeRow]: ...
    @property
    def fingerprints(self) -> Table[rows.FingerprintRow]: ...
    @property
    def candidates(self) -> Table[rows.CandidateRow]: ...
    @property
    def states(self) -> Table[rows.StateRow]: ...
    @property
    def earlier_rows(self) -> Table[rows.EarlierRow]: ...

    @property
    def space(self) -> Space: ...
    @property
    def spec(self) -> Spec: ...

    def history(self) -> History:
        """All of the experiments, as arrays."""

    def pool(self) -> Floats | None:
        """The values of the candidates, if there are any. Row n is candidate n + 1."""

    def earlier(self) -> Earlier:
        """The copied results of the campaigns in `learn_from`, as arrays."""

    def counts(self) -> dict[Status, int]: ...

    def overdue(self, now: float) -> list[rows.ExperimentRow]: ...

    def update(self, **changes: Any) -> None:
        """Change the campaign's own row, and start a new revision."""

    def last_experiment(self) -> int:
        """The highest number that may have been given out."""

    def count_experiments(self, numbers: list[int], revision: int) -> None:
        """Take in new experiments, whose numbers follow `last_experiment`."""

    def take_suggestion_number(self) -> int: ...

    def undo(self) -> None:
        """Take back all that was written. The ledger is of no use afterwards."""


class Storage(Protocol):
    """Opens one campaign's ledger for a piece of work, which it may run again. `long` work must hold up no others."""

    def look[T](self, work: Callable[[Ledger], T], *, long: bool = False) -> T: ...

    def change[T](self, work: Callable[[Ledger], T], *, long: bool = False) -> T:
        """Keep all that the work writes or, if it raises, nothing."""

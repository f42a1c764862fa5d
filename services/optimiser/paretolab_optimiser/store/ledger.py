"""A campaign in the database, as the library's rules see it."""

from paretolab.ledger.earlier import Earlier
from paretolab.ledger.history import History
from paretolab.pareto import Floats
from paretolab_optimiser.store import numbering
from paretolab_optimiser.store.cache import cache
from paretolab_optimiser.store.transaction import Transaction


class Ledger(Transaction):
    def history(self) -> History:
        return cache.history(self)

    def pool(self) -> Floats | None:
        return cache.pool(self)

    def earlier(self) -> Earlier:
        return cache.earlier(self)

    def last_experiment(self) -> int:
        return numbering.last_numbers(self).experiment

    def count_experiments(self, numbers: list[int], revision: int) -> None:
        numbering.count_experiments(self, numbers, revision)

    def take_suggestion_number(self) -> int:
        return numbering.take_suggestion_number(self)

"""A process's copies of the campaigns that it works on, so that a batch need not read the whole history again.

The database stays the only record: each use checks the copy against the log of writes, in the caller's transaction.
That must be a snapshot or hold the campaign's lock, or a copy could hold rows that are newer than its mark.
"""

import threading
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache

from paretolab.ledger.earlier import Earlier
from paretolab.ledger.history import History
from paretolab.pareto import Floats
from paretolab_optimiser.store.table import CHUNK
from paretolab_optimiser.store.transaction import Transaction
from paretolab_optimiser.store.writes import Mark

CACHE_BYTES = 128 * 2**20
ENTRY_BYTES = 2048


class _Copy[T: (History, Floats, Earlier)](NamedTuple):
    spec: str
    mark: Mark | None
    content: T


class Cache:
    """The copies that were used last, as many as fit."""

    def __init__(self, size: int) -> None:
        self._turn = threading.Lock()
        self._copies: LRUCache[tuple[str, str], _Copy[Any]] = LRUCache(
            size, lambda copy: copy.content.nbytes + len(copy.spec) + ENTRY_BYTES
        )

    def _find(self, ledger: Transaction, part: str) -> _Copy[Any] | None:
        with self._turn:
            copy = self._copies.get((ledger.campaign.id, part))
        return copy if copy and copy.spec == ledger.campaign.spec else None

    def _keep[T: (History, Floats, Earlier)](self, ledger: Transaction, part: str, mark: Mark | None, content: T) -> T:
        # What is larger than the whole cache is refused, and read anew each time.
        with self._turn, suppress(ValueError):
            self._copies[ledger.campaign.id, part] = _Copy(ledger.campaign.spec, mark, content)
        return content

    def history(self, ledger: Transaction) -> History:
        space, copy = ledger.space, self._find(ledger, "experiments")
        mark, changed = ledger.experiments.since(copy.mark if copy else None)
        if copy and changed == set():
            history: History = copy.content
            return history
        if copy is None or changed is None or len(changed) > CHUNK:
            history, changed = History.of(space, []), None
        else:
            history = copy.content
        for part in ledger.experiments.fields(changed):
            history = history.overlaid(History.of_fields(space, part))
        for array in history.arrays:
            array.setflags(write=False)
        return self._keep(ledger, "experiments", mark, history)

    def pool(self, ledger: Transaction) -> Floats | None:
        if not ledger.campaign.pool_size:
            return None
        copy = self._find(ledger, "candidates")
        mark, changed = ledger.candidates.since(copy.mark if copy else None)
        if copy and changed == set():
            values: Floats = copy.content
            return values
        recipes = ledger.candidates.column("parameters")
        values = np.vstack([ledger.space.values(chunk) for chunk in iter(lambda: list(islice(recipes, CHUNK)), [])])
        values.setflags(write=False)
        return self._keep(ledger, "candidates", mark, values)

    def earlier(self, ledger: Transaction) -> Earlier:
        if not ledger.spec.learn_from:
            return Earlier(ledger.space, [])
        copy = self._find(ledger, "earlier")
        mark = Mark(ledger.campaign.version, " ".join(ledger.earlier_rows.column("digest")))
        if copy and copy.mark == mark:
            earlier: Earlier = copy.content
            return earlier
        return self._keep(ledger, "earlier", mark, Earlier(ledger.space, ledger.earlier_rows.where()))


cache = Cache(CACHE_BYTES)

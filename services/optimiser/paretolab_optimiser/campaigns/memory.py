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

from paretolab.pareto import Floats
from paretolab_optimiser.campaigns.knowledge import Knowledge
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.table import CHUNK
from paretolab_optimiser.store.writes import Mark

MEMORY_BYTES = 128 * 2**20
ENTRY_BYTES = 2048


class _Copy[T: (Knowledge, Floats)](NamedTuple):
    spec: str
    mark: Mark | None
    content: T


class Memory:
    """The copies that were used last, as many as fit."""

    def __init__(self, size: int) -> None:
        self._turn = threading.Lock()
        self._copies: LRUCache[tuple[str, str], _Copy[Any]] = LRUCache(
            size, lambda copy: copy.content.nbytes + len(copy.spec) + ENTRY_BYTES
        )

    def _find(self, ledger: Ledger, part: str) -> _Copy[Any] | None:
        with self._turn:
            copy = self._copies.get((ledger.campaign.id, part))
        return copy if copy and copy.spec == ledger.campaign.spec else None

    def _keep[T: (Knowledge, Floats)](self, ledger: Ledger, part: str, mark: Mark | None, content: T) -> T:
        # What is larger than the whole memory is refused, and read anew each time.
        with self._turn, suppress(ValueError):
            self._copies[ledger.campaign.id, part] = _Copy(ledger.campaign.spec, mark, content)
        return content

    def knowledge(self, ledger: Ledger) -> Knowledge:
        """All of the campaign's experiments."""
        space, copy = ledger.space, self._find(ledger, "experiments")
        mark, changed = ledger.experiments.since(copy.mark if copy else None)
        if copy and changed == set():
            known: Knowledge = copy.content
            return known
        if copy is None or changed is None or len(changed) > CHUNK:
            parts = [Knowledge.of(space, facts) for facts in ledger.experiments.all_facts()]
            known = Knowledge.joined(parts or [Knowledge.of(space, [])])
        else:
            facts = ledger.experiments.facts(changed)
            known = copy.content.overlaid(Knowledge.of(space, facts))
        for array in known.arrays:
            array.setflags(write=False)
        return self._keep(ledger, "experiments", mark, known)

    def pool(self, ledger: Ledger) -> Floats | None:
        """The values of the campaign's candidates, if it has any. Row n is candidate n + 1."""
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


memory = Memory(MEMORY_BYTES)

"""Metadata tell runs apart: two rows that differ in a rack or a barcode are two runs, whatever they read."""

import heapq
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress

from pydantic import JsonValue

from paretolab.ledger.rows import ExperimentRow, FingerprintRow
from paretolab.results.indexes import digest_of
from paretolab.wire import Metadata


def _plain(value: JsonValue) -> str:
    """The same for a value and for the text that a sheet holds of it."""
    if isinstance(value, str):
        value = value.strip()
        with suppress(ValueError, RecursionError):
            value = json.loads(value.lower() if value in ("TRUE", "FALSE", "True", "False") else value)
    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value, sort_keys=True)


def differing_keys(stored: Metadata, given: Metadata) -> list[str]:
    """A key that only one of them has a value for is no difference."""
    pairs = ((key, stored.get(key), value) for key, value in given.items())
    return [
        key for key, a, b in pairs if a != b and a not in (None, "") and b not in (None, "") and _plain(a) != _plain(b)
    ]


class MetadataIndex:
    """Finds a row's run among many with one recipe and one reading, such as a plate of blanks, without a scan."""

    def __init__(self, metadata: Mapping[int, Metadata]) -> None:
        self._metadata = metadata
        self._by_key: dict[str, dict[str | None, list[int]]] = {}

    def _groups(self, key: str) -> dict[str | None, list[int]]:
        if key not in self._by_key:
            groups = self._by_key[key] = defaultdict(list)
            for number, metadata in self._metadata.items():
                groups[None if metadata.get(key) in (None, "") else _plain(metadata[key])].append(number)
        return self._by_key[key]

    def agreeing(self, given: Metadata) -> Iterable[int]:
        """In order, the experiments that agree in the key which rules out the most."""
        entries = ((self._groups(key), value) for key, value in given.items() if value not in (None, ""))
        options = [(groups[None], groups[_plain(value)]) for groups, value in entries]
        return heapq.merge(*min(options, key=lambda pair: sum(map(len, pair)))) if options else self._metadata


def entry_digest(key: str, value: JsonValue) -> str:
    return digest_of(repr(("metadata", key, _plain(value))))


def replaced_entries(before: ExperimentRow, after: ExperimentRow) -> set[FingerprintRow]:
    """The values that a change overwrote. They are kept, so that the row which brought them stays a replay."""
    keys = differing_keys(before.metadata, after.metadata)
    return {FingerprintRow(entry_digest(key, before.metadata[key]), before.id) for key in keys}

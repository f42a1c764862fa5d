"""Metadata tell runs apart: two rows that differ in a rack or a barcode are two runs, whatever they read."""

import json
from contextlib import suppress

from pydantic import JsonValue

from paretolab.wire import Metadata
from paretolab_optimiser.campaigns.digests import digest_of
from paretolab_optimiser.store.rows import ExperimentRow, FingerprintRow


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


def entry_digest(key: str, value: JsonValue) -> str:
    return digest_of(repr(("metadata", key, _plain(value))))


def replaced_entries(before: ExperimentRow, after: ExperimentRow) -> set[FingerprintRow]:
    """The values that a change overwrote. They are kept, so that the row which brought them stays a replay."""
    keys = differing_keys(before.metadata, after.metadata)
    return {FingerprintRow(entry_digest(key, before.metadata[key]), before.id) for key in keys}

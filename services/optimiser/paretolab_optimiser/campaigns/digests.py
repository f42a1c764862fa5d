"""Short digests that say whether two things are the same."""

import hashlib
import json
import math
from collections.abc import Mapping

from paretolab.wire import Recipe, Status

MEASURING: tuple[Status | None, ...] = (None, "pending", "partial", "completed")


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def content_digest(document: object) -> str:
    return _hash(json.dumps(document, sort_keys=True))


def _single(value: float | str) -> object:
    """A number as a 32-bit float holds it, at any size: many controllers echo no more."""
    if isinstance(value, str):
        return value
    fraction, exponent = math.frexp(value)
    return math.ldexp(round(fraction * 2**24), exponent - 24).hex()


def recipe_digest(recipe: Recipe) -> str:
    return _hash(repr([(name, _single(recipe[name])) for name in sorted(recipe)]))


def fingerprint(recipe: Recipe, outcomes: Mapping[str, float], status: Status | None) -> str:
    """The same for two reports of one result, also after a spreadsheet has shortened its readings."""
    readings = [(name, f"{outcomes[name] + 0.0:.10g}") for name in sorted(outcomes)]
    return _hash(repr((recipe_digest(recipe), readings, None if status in MEASURING else status)))

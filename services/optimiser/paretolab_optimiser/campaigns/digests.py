"""Short digests that say whether two things are the same."""

import hashlib
import json
import math

from paretolab.errors import Conflict
from paretolab.wire import Recipe


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def content_digest(document: object) -> str:
    """The same for 1 and 1.0, and for any order of keys."""
    return digest_of(json.dumps(json.loads(json.dumps(document), parse_int=float), sort_keys=True))


def key_reused(key: str | None) -> Conflict:
    return Conflict("this key was used with other content", code="key_reused", field="key", given=key)


def _single(value: float | str) -> object:
    """A number as a 32-bit float holds it, at any size."""
    if isinstance(value, str):
        return value
    fraction, exponent = math.frexp(value)
    return math.ldexp(round(fraction * 2**24), exponent - 24).hex()


def recipe_digest(recipe: Recipe) -> str:
    return digest_of(repr([(name, _single(recipe[name])) for name in sorted(recipe)]))

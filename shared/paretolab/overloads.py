"""Telling an instrument's overload code from a reading, where an outcome declares no `valid` range."""

from collections.abc import Iterable

import numpy as np

FACTOR = 1e9
WITNESSES = 3


def ceiling(sizes: Iterable[float], trusted: float = 0) -> float:
    """The size from which one outcome's readings are overloads. `trusted` is that of the largest confirmed one."""
    rest, found = np.sort([size for size in sizes if size > 0]), np.inf
    while len(rest) and rest[-1] > trusted:
        # An instrument that overloads twice gives its overload code twice; the two do not vouch for each other.
        below = rest[rest < rest[-1]]
        if len(below) < WITNESSES or rest[len(below)] <= FACTOR * below[-1]:
            break
        rest, found = below, rest[len(below)]
    return float(found)

"""Finding a recipe among many. Each index only narrows the search: `space.duplicates.same_recipe` decides."""

import hashlib
import math
import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import lru_cache

from paretolab.ledger.rows import MEASURED, Readings
from paretolab.space.duplicates import rounding, same_recipe
from paretolab.space.rules import TOLERANCE
from paretolab.spec import Parameter, Spec
from paretolab.wire import Recipe, Status

CELL = 0.01


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


@lru_cache(maxsize=2**14)
def _scatter(text: str) -> float:
    """A number from 1 to 2 that depends only on the text."""
    return 1 + zlib.crc32(text.encode() * 2) / 2**32


def _placed(spec: Spec) -> list[Parameter]:
    """The parameters that every recipe has."""
    return [one for one in spec.parameters if not one.context and not one.when]


class Fingerprints:
    """Digests of readings and of roughly where their recipe lies: the index by which replays are found."""

    def __init__(self, spec: Spec) -> None:
        self._weights = {one.name: _scatter(one.name) for one in _placed(spec)}
        self._computed = {one.name for one in spec.objectives} - {one.name for one in spec.measured}
        self.basis = self._weights, self._computed
        """All that the digests take from the spec."""

    def _place(self, recipe: Recipe) -> float:
        """A sum of logarithms, so that an echo moves it by a known amount at any scale."""
        place = 0.0
        for name, weight in self._weights.items():
            if value := recipe.get(name):
                place += weight * (_scatter(value) if isinstance(value, str) else math.log(abs(value)))
        return place

    def _digest(self, cell: int, outcomes: Readings, status: Status) -> str:
        # Ten digits survive a spreadsheet.
        readings = [(name, f"{outcomes[name] + 0.0:.10g}") for name in sorted(outcomes.keys() - self._computed)]
        return digest_of(repr((cell, readings, "measured" if status in MEASURED else status)))

    def of(self, recipe: Recipe, outcomes: Readings, status: Status) -> str:
        return self._digest(math.floor(self._place(recipe) / CELL), outcomes, status)

    def around(self, recipe: Recipe, outcomes: Readings, status: Status) -> list[str]:
        """Those of every recipe that this one may be an echo of; its own first."""
        place, slack = self._place(recipe), 3 * TOLERANCE * len(self._weights)
        cells = dict.fromkeys(math.floor((place + shift) / CELL) for shift in (0, -slack, slack))
        return [self._digest(cell, outcomes, status) for cell in cells]


class Nearby:
    """Experiments, sorted along one line through the space so that those at a recipe are found without a scan."""

    def __init__(self, spec: Spec, recipes: Iterable[tuple[int, Recipe]]) -> None:
        self._spec = spec
        self._axes = [(one, _scatter(one.name) / ((one.max or 1) - (one.min or 0) or 1)) for one in _placed(spec)]
        groups: dict[tuple[tuple[str, float | str], ...], deque[int]] = defaultdict(deque)
        for number, recipe in recipes:
            groups[tuple(recipe.items())].append(number)
        self._groups = sorted(
            ((dict(key), numbers) for key, numbers in groups.items()), key=lambda g: self._place(g[0])
        )
        self._places = [self._place(recipe) for recipe, _ in self._groups]

    def _place(self, recipe: Recipe) -> float:
        values = ((recipe.get(one.name, 0), weight) for one, weight in self._axes)
        return sum(weight * (_scatter(value) if isinstance(value, str) else value) for value, weight in values)

    def oldest(self, recipe: Recipe, accepts: Callable[[int], bool], spent: Callable[[int], bool]) -> int | None:
        """The first experiment at this recipe that is accepted. One that is `spent` must stay so: it is dropped."""
        if not self._groups:
            return None
        numeric = ((recipe.get(one.name, 0), one.tolerance or 0, abs(weight)) for one, weight in self._axes)
        slack = sum(w * (2 * rounding(v) + tolerance) for v, tolerance, w in numeric if not isinstance(v, str))
        place, found = self._place(recipe), []
        window = slice(bisect_left(self._places, place - slack), bisect_right(self._places, place + slack))
        for known, numbers in self._groups[window]:
            while numbers and spent(numbers[0]):
                numbers.popleft()
            if numbers and same_recipe(self._spec, known, recipe, as_run=True):
                found.append(next((number for number in numbers if not spent(number) and accepts(number)), None))
        return min(filter(None, found), default=None)

"""The values that one parameter can take. Every method works on a column of points."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from paretolab.pareto import Floats
from paretolab.spec import Parameter

# The part of the unit interval that stands for zero, where a parameter allows it.
ZERO_SHARE = 0.2


@dataclass(frozen=True)
class Interval:
    """Anything from `low` to `high`, and perhaps `zero`."""

    low: float
    high: float
    log: bool = False
    zero: bool = False

    @property
    def count(self) -> float:
        return math.inf

    @property
    def _ends(self) -> tuple[float, float]:
        return (math.log(self.low), math.log(self.high)) if self.log else (self.low, self.high)

    def encode(self, values: Floats) -> Floats:
        start, end = self._ends
        scaled = np.log(np.maximum(values, self.low * 1e-3)) if self.log else values
        unit = (scaled - start) / (end - start or 1.0)
        if not self.zero:
            return unit
        near_zero = ZERO_SHARE * (1 + values / self.low) / 2
        return np.where(values < self.low, near_zero, ZERO_SHARE + (1 - ZERO_SHARE) * unit)

    def decode(self, unit: Floats) -> Floats:
        """The values at these coordinates, not yet rounded."""
        start, end = self._ends
        inner = (unit - ZERO_SHARE) / (1 - ZERO_SHARE) if self.zero else unit
        values = start * (1 - inner) + end * inner
        if self.log:
            values = np.where(inner <= 0, self.low, np.where(inner >= 1, self.high, np.exp(values)))
        return np.where(unit < ZERO_SHARE, 0.0, np.maximum(values, self.low)) if self.zero else values

    def snap(self, values: Floats) -> Floats:
        """The nearest values that are allowed."""
        inside = self._round(values)
        return np.where(values < self.low / 2, 0.0, inside) if self.zero else inside

    def _round(self, values: Floats) -> Floats:
        return np.minimum(np.maximum(values, self.low), self.high)

    def within(self, low: float, high: float) -> Axis | None:
        """What is left between two limits, if anything."""
        zero = self.zero and low <= 0 <= high
        low, high = self._inner(max(low, self.low), min(high, self.high))
        if low < high:
            return replace(self, low=low, high=high, zero=zero)
        left = [0.0] * zero + [low] * (low == high)
        return Listed(np.array(left)) if left else None

    def _inner(self, low: float, high: float) -> tuple[float, float]:
        return low, high


@dataclass(frozen=True)
class Grid(Interval):
    """Whole steps from `low`. They are counted in units of 1 / `scale`, so each value is the double of its decimal."""

    step: float = 1.0
    scale: float = 1.0

    @cached_property
    def steps(self) -> int:
        return round((self.high - self.low) / self.step)

    @property
    def count(self) -> float:
        return self.steps + 1 + self.zero

    @property
    def _ends(self) -> tuple[float, float]:
        # Half a step more at each end gives every value the same share of the unit interval.
        return super()._ends if self.log else (self.low - self.step / 2, self.high + self.step / 2)

    @property
    def levels(self) -> Floats:
        return np.append(np.zeros(int(self.zero)), self._at(np.arange(self.steps + 1.0)))

    def _at(self, index: Floats) -> Floats:
        if self.scale == 1:
            return np.where(index == self.steps, self.high, self.low + index * self.step)
        return (round(self.low * self.scale) + index * round(self.step * self.scale)) / self.scale

    def _round(self, values: Floats) -> Floats:
        return self._at(np.rint((super()._round(values) - self.low) / self.step))

    def _inner(self, low: float, high: float) -> tuple[float, float]:
        index = np.array([np.ceil((low - self.low) / self.step - 1e-9), np.floor((high - self.low) / self.step + 1e-9)])
        first, last = self._at(index).tolist()
        return first, last

    def shift(self, values: Floats, steps: Floats) -> Floats:
        """The values that lie some steps away. From zero, the first step is to `low`."""
        index = np.maximum(np.rint((values - self.low) / self.step), -1) + steps
        return np.where(self.zero & (index < 0), 0.0, self._at(np.clip(index, 0, self.steps)))


@dataclass(frozen=True)
class Listed:
    """One of some rising `levels`: discrete values, the indices of categories, or a single fixed value."""

    levels: Floats
    log = False
    zero = False

    @property
    def low(self) -> float:
        return float(self.levels[0])

    @property
    def high(self) -> float:
        return float(self.levels[-1])

    @property
    def count(self) -> float:
        return len(self.levels)

    def encode(self, values: Floats) -> Floats:
        reach = self.high - self.low or abs(self.low) or 1.0
        ranks = np.interp(values, self.levels, np.arange(self.count))
        beyond = (values - np.clip(values, self.low, self.high)) / reach
        return np.asarray((ranks + 0.5 + 0.5 * np.sign(beyond)) / self.count + beyond)

    def decode(self, unit: Floats) -> Floats:
        return self.levels.take((unit * self.count).astype(np.intp), mode="clip")

    def snap(self, values: Floats) -> Floats:
        return np.asarray(self.levels[np.searchsorted((self.levels[1:] + self.levels[:-1]) / 2, values)])

    def shift(self, values: Floats, steps: Floats) -> Floats:
        return self.levels.take((np.searchsorted(self.levels, values) + steps).astype(np.intp), mode="clip")

    def within(self, low: float, high: float) -> Axis | None:
        left = self.levels[(self.levels >= low) & (self.levels <= high)]
        return Listed(left) if len(left) else None


Axis = Interval | Listed


def axis_of(parameter: Parameter, *, stepped: bool = True) -> Axis:
    low, high = parameter.min, parameter.max
    if low is None or high is None:
        values = parameter.values or []
        numbers = range(len(values)) if parameter.type == "categorical" else sorted(map(float, values))
        return Listed(np.array(numbers, dtype=float))
    step = parameter.step or float(parameter.type == "integer")
    size = max(abs(low), abs(high))
    # A step that doubles cannot resolve is no step.
    if step < size * 2**-53 or not step or not stepped:
        return Interval(low, high, parameter.log, parameter.allow_zero)
    first, last, stride = (Decimal(repr(float(number))) for number in (low, high, step))
    top = min(float(first + stride * int((last - first) / stride + Decimal("1e-9"))), high)
    decimals = max(0, *(-int(number.normalize().as_tuple().exponent) for number in (first, stride)))
    scale = 10.0**decimals if decimals <= 22 and size * 10**decimals < 2**50 else 1.0
    return Grid(low, top, parameter.log, parameter.allow_zero, step, scale)


def bounded(unit: Floats) -> Floats:
    """Finite coordinates: the middle for what is unknown, and at most ten ranges outside."""
    return np.where(np.isnan(unit), 0.5, np.minimum(np.maximum(unit, -10.0), 11.0))

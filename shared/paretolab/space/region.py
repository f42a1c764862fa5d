"""The points that some axes and rules allow: the exact check, and the repair of points that fail it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from paretolab.limits import MAGNITUDE
from paretolab.pareto import Bools, Floats
from paretolab.space.axes import Axis, Grid, Interval, Listed
from paretolab.space.expressions import Term
from paretolab.space.projection import PAIRS, Box, Projector, Stepped
from paretolab.space.rules import ROUND_OFF, Rule, as_numbers

# The share of its range that a continuous parameter gets at least, where a count needs it in use.
LEAST_USE = 1e-3
# The most numbers in one working array of a repair.
WORKING_SIZE = 4_000_000


class Condition(NamedTuple):
    """The parameter in `column` applies only while that in `parent` is one of `categories`."""

    column: int
    parent: int
    categories: Floats


def applying(conditions: Sequence[Condition], values: Floats) -> Bools:
    applies = np.ones(values.shape, dtype=bool)
    for column, parent, categories in conditions:
        applies[:, column] &= np.isin(values[:, parent], categories)
    return applies


@dataclass(frozen=True)
class Region:
    """An unknown context is an axis whose only level is NaN. Batch totals among the `rules` are not its concern."""

    axes: Sequence[Axis]
    conditions: Sequence[Condition]
    rules: Sequence[Rule]
    formulas: Sequence[Term]

    @cached_property
    def point_rules(self) -> list[Rule]:
        return [rule for rule in self.rules if not rule.total]

    @cached_property
    def choices(self) -> list[tuple[list[int], int, int]]:
        return [rule.choice for rule in self.point_rules if rule.choice]

    @cached_property
    def low(self) -> Floats:
        """The least value of each parameter, zero included."""
        return np.array([0.0 if axis.zero else axis.low for axis in self.axes])

    @cached_property
    def high(self) -> Floats:
        return np.array([axis.high for axis in self.axes])

    @cached_property
    def continuous(self) -> Bools:
        return np.array([type(axis) is Interval for axis in self.axes])

    @cached_property
    def uneven(self) -> dict[int, Axis]:
        """The axes that are more than a plain range, and so are handled one at a time."""
        return {j: axis for j, axis in enumerate(self.axes) if type(axis) is not Interval or axis.log or axis.zero}

    @cached_property
    def can_be_zero(self) -> Bools:
        return np.array([axis.snap(np.zeros(1))[0] == 0 for axis in self.axes])

    @cached_property
    def _projector(self) -> Projector:
        return Projector([rule for rule in self.point_rules if not rule.choice], len(self.axes))

    @cached_property
    def _ruled(self) -> list[int]:
        return sorted({column for rule in self.point_rules for column in rule.columns})

    @cached_property
    def _stepped(self) -> Stepped:
        axes = {column: self.axes[column] for column in self._ruled}
        return {column: axis for column, axis in axes.items() if isinstance(axis, Grid | Listed) and axis.count > 1}

    def decode(self, unit: Floats) -> Floats:
        """The values at these coordinates, not yet rounded."""
        values = self.low * (1 - unit) + self.high * unit
        for column, axis in self.uneven.items():
            values[:, column] = axis.decode(unit[:, column])
        return values

    def snap(self, values: Floats) -> Floats:
        """The nearest values on the axes, whatever the rules say."""
        snapped = np.minimum(np.maximum(values, self.low), self.high)
        for column, axis in self.uneven.items():
            snapped[:, column] = axis.snap(values[:, column])
        return np.where(applying(self.conditions, snapped), snapped, np.nan) if self.conditions else snapped

    def holds(self, values: Floats) -> Bools:
        """Which points are exactly on the axes and meet the rules."""
        snapped = self.snap(as_numbers(values) if self.uneven else values)
        same = snapped == values
        if self.uneven:
            same |= np.isnan(snapped) & np.isnan(values)
        on_axes: Bools = np.ones(len(values), dtype=bool) if same.all() else same.all(axis=1)
        return on_axes & self.obeys(values)

    def obeys(self, values: Floats, equality: float = ROUND_OFF) -> Bools:
        """Which points meet the rules, and give each formula a value."""
        good = np.ones(len(values), dtype=bool)
        numbers = as_numbers(values) if self.rules or self.formulas else values
        for rule in self.point_rules:
            slack: float | Floats = equality
            if not rule.equal:
                # Round-off excuses only decimals on steps: a continuous value can always be a little smaller.
                slack = np.where(numbers[:, [j for j in rule.columns if self.continuous[j]]].any(axis=1), 0, ROUND_OFF)
            good &= rule.holds(numbers, slack)
        for formula in self.formulas:
            good &= np.abs(formula(numbers)) <= MAGNITUDE
        return good

    def repair(self, rough: Floats) -> tuple[Floats, Bools]:
        """Nearby points on the axes, and which of them meet the rules. `rough` holds no NaN that applies."""
        values = self.snap(rough)
        good = self.obeys(values)
        if not self.point_rules:
            return values, good
        chunk = max(1, WORKING_SIZE // (len(self.point_rules) * (PAIRS + 6 * len(self.axes))))
        has_zeros = bool(self.choices) or any(self.axes[column].zero for column in self._ruled)
        start = values.copy()
        with np.errstate(all="ignore"):
            for regroup in (False, True)[: 1 + has_zeros]:
                broken = np.flatnonzero(~good)
                for first in range(0, len(broken), chunk):
                    rows = broken[first : first + chunk]
                    values[rows], good[rows] = self._mend(start[rows], regroup)
        return values, good

    def _mend(self, values: Floats, regroup: bool) -> tuple[Floats, Bools]:
        """Meet the rules with the ingredients that each point uses or, to `regroup`, with those that they call for."""
        numbers, box = as_numbers(values), self._box(values)
        if regroup:
            numbers = self._projector.project(numbers, box)
        self._choose_ingredients(numbers, box)
        numbers = self._projector.project(numbers, box)
        if self._stepped:
            numbers = self._rebalance(self._projector.round(numbers, box, self._stepped), box)
        good = self.obeys(numbers)
        if self._stepped and not good.all():
            walked = self._projector.walk(numbers[~good], box[~good], self._stepped)
            numbers[~good] = self._rebalance(walked, box[~good])
            good[~good] = self.obeys(numbers[~good])
        return np.where(np.isnan(values), np.nan, numbers), good

    def _rebalance(self, numbers: Floats, box: Box) -> Floats:
        """Let the continuous parameters make up for the rounding of the others."""
        if not self.continuous[self._ruled].any():
            return numbers
        low, high = (np.where(self.continuous, limit, numbers) for limit in (box.low, box.high))
        return self._projector.project(numbers, Box(low, high, box.reach))

    def _box(self, values: Floats) -> Box:
        absent = np.isnan(values)
        reach = np.where(absent, 0.0, self.high - self.low)
        for column, axis in self.uneven.items():
            if axis.log:
                reach[:, column] = np.fmax(values[:, column], axis.low) * np.log(axis.high / axis.low)
        return Box(np.where(absent, 0.0, self.low), np.where(absent, 0.0, self.high), reach)

    def _choose_ingredients(self, numbers: Floats, box: Box) -> None:
        """Narrow the box in place, so that moving within it keeps each count, and each gap above zero."""
        for columns, fewest, most in self.choices:
            low, high, amount = box.low[:, columns], box.high[:, columns], numbers[:, columns]
            needed = ((low > 0) | (high < 0) | ~self.can_be_zero[columns]) & ((low != 0) | (high != 0))
            share = np.abs(amount) / np.maximum(np.abs(low), np.abs(high))
            rank = ranks(np.where(needed, 2.0, np.where(np.isnan(share), -1.0, share)))
            used, unused = rank < fewest, (rank >= most) & ~needed
            if fewest:
                least = self._least_use[:, columns]
                up = (amount > 0) | ((amount == 0) & (high > 0))
                low = np.where(used & up, np.clip(least[1], low, high), low)
                high = np.where(used & ~up, np.clip(least[0], low, high), high)
            box.low[:, columns], box.high[:, columns] = np.where(unused, 0.0, low), np.where(unused, 0.0, high)
        for column in self._ruled:
            if (axis := self.axes[column]).zero:
                low, high = box.low[:, column], box.high[:, column]
                used = (high > 0) & ((low > 0) | (numbers[:, column] >= axis.low / 2))
                box.low[:, column], box.high[:, column] = axis.low * used, high * used

    @cached_property
    def _least_use(self) -> Floats:
        """(2, parameters): the values next to zero, below it and above it."""
        least = np.outer([-LEAST_USE, LEAST_USE], self.high - self.low)
        for column, axis in enumerate(self.axes):
            if isinstance(axis, Grid | Listed) and not np.isnan(axis.low):
                near = axis.shift(axis.snap(np.zeros(1)), np.array([-1.0, 0.0, 1.0]))
                least[:, column] = max(near[near < 0], default=0), min(near[near > 0], default=0)
        return least


def ranks(scores: Floats) -> Floats:
    """The place of each score in its row, from 0 for the highest."""
    order = np.argsort(-scores, axis=1, kind="stable")
    places = np.empty(scores.shape)
    np.put_along_axis(places, order, np.arange(scores.shape[1]), axis=1)
    return places

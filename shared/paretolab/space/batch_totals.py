"""Sharing out what a `batch_total` allows. A `use` is (points, totals)."""

from collections.abc import Callable, Sequence

import numpy as np

from paretolab.pareto import Floats
from paretolab.space.rules import Rule, as_numbers

# The part of its even share, above the least that a point can use, that is kept for each point still missing.
KEPT_SHARE = 0.5
HALVINGS = 6


class BatchTotals:
    def __init__(self, totals: Sequence[Rule]) -> None:
        self.totals = totals
        self.limits = np.array([rule.stock for rule in totals])

    def use(self, values: Floats) -> Floats:
        numbers = as_numbers(values)
        return np.column_stack([rule.left(numbers) for rule in self.totals])

    def rules(self, caps: Floats) -> list[Rule]:
        return [rule.capped(cap) for rule, cap in zip(self.totals, caps.tolist(), strict=True)]

    def thrifty(self, find: Callable[[list[Rule], Floats], Floats], added: Floats, missing: int) -> Floats:
        """As many of the `missing` points as fit into what is left, using little of it; the thriftiest first.

        `find` gives new points that meet some rules, other than those that it is shown.
        """
        left = self.limits - self.use(added).sum(axis=0)
        points = find(self.rules(left), added[:0])
        floor = np.minimum(left, 0)
        for halving in range(HALVINGS):
            if not len(points):
                break
            cheap = self.use(points[:missing])
            if halving and (cheap.sum(axis=0) <= left * KEPT_SHARE).all():
                break
            caps = (floor + cheap.max(axis=0)) / 2 if halving else np.maximum(left / missing * KEPT_SHARE, floor)
            more = find(self.rules(caps), points)
            floor = floor if len(more) else caps
            points = np.vstack([points, more])
            points = points[np.argsort((self.use(points) / (np.abs(left) + 1e-300)).sum(axis=1), kind="stable")]
        fits = (self.use(points[:missing]).cumsum(axis=0) <= left + 1e-15 * np.abs(self.limits)).all(axis=1)
        return points[: np.cumprod(fits).sum()]

    def caps(self, added: Floats, reserve: Floats, count: int) -> Floats:
        """The most that the next point may use, so that the points of the `reserve` still fit after it."""
        left: Floats = self.limits - self.use(added).sum(axis=0)
        use = self.use(reserve[: count - len(added)])
        if not len(use):
            return left
        least: Floats = use.min(axis=0)
        share = least + KEPT_SHARE * (self.limits / count - least)
        kept: Floats = np.maximum(use[:-1].sum(axis=0), share * (len(use) - 1))
        most: Floats = np.maximum(left - kept, use[-1])
        return np.minimum(most, left)

"""Finding the valid points that chance misses: by listing a grid with pruning, or by integer programming."""

from collections.abc import Iterator

import numpy as np
lazy from scipy import optimize, sparse

from paretolab.pareto import Floats
from paretolab.space.axes import Grid, Listed
from paretolab.space.region import Region, applying
from paretolab.space.rules import as_numbers

CHUNK_NUMBERS = 200_000
LISTED_LEVELS = 1_000_000
SOLVER_SECONDS = 2.0


def listing(region: Region, effort: int) -> Iterator[Floats]:
    """Valid points, a few at a time: every combination of levels, until `effort` numbers have been handled.

    A continuous parameter starts from the middle of its range, or from zero, and is moved as the rules need.
    """
    width = len(region.axes)
    children = {condition.column for condition in region.conditions}
    order = sorted(range(width), key=lambda column: (column in children, region.axes[column].count))
    levels = [_levels(region, column) for column in range(width)]
    loose = np.array([axis.count > LISTED_LEVELS for axis in region.axes])
    linear = [(rule.affine, rule.equal) for rule in region.point_rules if rule.affine is not None]
    affine = np.array([*(row for row, _ in linear), *(-row for row, equal in linear if equal)]).reshape(-1, width + 1)
    slopes, optional = affine[:, :-1], np.isin(np.arange(width), list(children))
    ends = as_numbers(np.array([region.low, region.high, np.where(optional, 0.0, region.low)]))
    least = (slopes * ends[:, None]).min(axis=0)
    slack = 1e-12 * (np.abs(slopes) @ np.abs(ends).max(axis=0) + np.abs(affine[:, -1]))
    chunk, work = CHUNK_NUMBERS // width, 0

    def extend(heads: Floats, depth: int) -> Iterator[Floats]:
        nonlocal work
        if depth == width:
            values, good = region.repair(heads) if loose.any() else (heads, region.obeys(heads))
            work += heads.size * (20 if loose.any() else 1)
            yield values[good]
            return
        column, options = order[depth], levels[order[depth]]
        unset = loose | np.isin(np.arange(width), order[depth + 1 :])
        for first in range(0, len(heads) * len(options), chunk):
            if (work := work + chunk * width // 10) > effort:
                return
            head, option = np.divmod(np.arange(first, min(first + chunk, len(heads) * len(options))), len(options))
            points = heads[head]
            work += points.size
            applies = applying([one for one in region.conditions if one.column == column], points)[:, column]
            points[:, column] = np.where(applies, options[option], np.nan)
            numbers = as_numbers(points) * ~unset
            keep = (applies | (option == 0)) & (numbers @ slopes.T + least @ unset + affine[:, -1] <= slack).all(axis=1)
            for columns, fewest, most in region.choices:
                used = np.count_nonzero(numbers[:, columns], axis=1)
                keep &= (used <= most) & (used + unset[columns].sum() >= fewest)
            if keep.any():
                yield from extend(points[keep], depth + 1)

    return extend(np.zeros((1, width)), 0)


def _levels(region: Region, column: int) -> Floats:
    axis = region.axes[column]
    if isinstance(axis, Grid | Listed) and axis.count <= LISTED_LEVELS:
        return axis.levels
    return axis.snap(np.array([(axis.low + axis.high) / 2] + [0.0] * int(region.can_be_zero[column])))


type Sum = dict[int, float]


class Program:
    """A region's linear rules, counts and conditions as a mixed-integer program. Curved rules are left out."""

    def __init__(self, region: Region) -> None:
        self._upper: list[float] = []
        self._whole: list[bool] = []
        self._rows: list[tuple[Sum, float, float]] = []
        self._region = region
        self._amounts, in_use = zip(*map(self._add_axis, range(len(region.axes))), strict=True)
        self._add_conditions(in_use)
        for columns, fewest, most in region.choices:
            self._rows.append(({key: 1.0 for column in columns for key in in_use[column]}, fewest, most))
        for rule in region.point_rules:
            if (affine := rule.affine) is not None:
                terms = {key: affine[j] * factor for j in rule.columns for key, factor in self._amounts[j].items()}
                scale = max(map(abs, terms.values()), default=0.0) or 1.0
                limit = float(np.clip(-affine[-1] / scale, -1e18, 1e18))
                scaled = {key: factor / scale for key, factor in terms.items()}
                self._rows.append((scaled, limit if rule.equal else -np.inf, limit))

    def _variable(self, upper: float = 1.0, whole: bool = True) -> int:
        self._upper.append(upper)
        self._whole.append(whole)
        return len(self._upper) - 1

    def _add_axis(self, column: int) -> tuple[Sum, Sum]:
        """Its value, and whether that is other than zero, as sums of variables."""
        axis = self._region.axes[column]
        if isinstance(axis, Listed):
            amount = {self._variable(): level for level in as_numbers(axis.levels).tolist() if level}
            return amount, dict.fromkeys(amount, 1.0)
        grid = isinstance(axis, Grid) and axis.steps <= LISTED_LEVELS
        steps = axis.count - 1 - axis.zero if grid else 1.0
        used, index = self._variable(), self._variable(steps, grid)
        self._rows.append(({index: 1.0, used: -steps}, -np.inf, 0.0))
        if grid and axis.low == 0:
            self._rows.append(({index: 1.0, used: -1.0}, 0.0, np.inf))
        return {used: axis.low, index: (axis.high - axis.low) / steps}, {used: 1.0}

    def _add_conditions(self, in_use: tuple[Sum, ...]) -> None:
        """A parameter is in use only if it applies, and then it must be, unless it can be zero."""
        for column, used in enumerate(in_use):
            needed, least = dict(used), 1.0
            self._rows.append((used, 0.0, 1.0))
            for _, parent, categories in (one for one in self._region.conditions if one.column == column):
                # The first category has no variable: it is chosen when no other is.
                first = float(0 in categories and self._region.can_be_zero[parent])
                unmet = {key: first - (level in categories) for key, level in self._amounts[parent].items()}
                self._rows.append((used | unmet, -np.inf, first))
                needed, least = needed | unmet, least + first - 1
            if not self._region.can_be_zero[column] and not np.isnan(self._region.low[column]):
                self._rows.append((needed, least, np.inf))

    def solve(self, rng: np.random.Generator) -> Floats | None:
        """(1, parameters): a rough solution in a random direction; no rows if time ran out; None if there is none."""
        self._variable(0.0)
        matrix = sparse.dok_array((len(self._rows), len(self._upper)))
        for row, (terms, _, _) in enumerate(self._rows):
            for key, factor in terms.items():
                matrix[row, key] = factor
        _, lower, upper = zip(*self._rows, strict=True)
        result = optimize.milp(
            rng.normal(size=len(self._upper)) / np.maximum(self._upper, 1),
            constraints=optimize.LinearConstraint(matrix.tocsc(), lower, upper),
            integrality=self._whole,
            bounds=optimize.Bounds(0, self._upper),
            options={"time_limit": SOLVER_SECONDS, "mip_rel_gap": 1.0},
        )
        if result.x is None:
            return None if result.status == 2 else np.empty((0, len(self._amounts)))
        return np.array([[sum(result.x[key] * factor for key, factor in one.items()) for one in self._amounts]], float)

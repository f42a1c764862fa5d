"""Moving points onto their constraints. Arrays are (points, parameters), or (points, rules) for a rule's excess."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from paretolab.checkpoints import checkpoint
from paretolab.pareto import Bools, Floats
from paretolab.space.axes import Grid, Listed
from paretolab.space.rules import ROUND_OFF, Rule

# Aiming this far inside an inequality, relative to its terms, lets it hold in whatever order they are added.
MARGIN = 1e-12
NEWTON_STEPS = 16
RESTARTS = 3
WALK_STEPS = 8
STRIDES = np.array([-1.0, 1, -2, 2, -3, 3])
PAIRS = 512

type Stepped = dict[int, Grid | Listed]


@dataclass(frozen=True)
class Box:
    """The limits of each point, and the `reach`: the size of a move that spans the parameter's unit interval."""

    low: Floats
    high: Floats
    reach: Floats

    def __getitem__(self, rows: Bools | NDArray[np.intp]) -> Box:
        return Box(self.low[rows], self.high[rows], self.reach[rows])

    def clip(self, numbers: Floats) -> Floats:
        return np.minimum(np.maximum(numbers, self.low), self.high)


class Projector:
    def __init__(self, rules: Sequence[Rule], width: int) -> None:
        linear = [rule for rule in rules if rule.affine is not None]
        self._curved = [rule for rule in rules if rule.affine is None]
        affine = np.array([rule.affine for rule in linear]).reshape(-1, width + 1)
        self._matrix, self._offset = affine[:, :-1], affine[:, -1]
        self._equal = np.array([rule.equal for rule in [*linear, *self._curved]], dtype=bool)

    def _measure(self, numbers: Floats) -> tuple[Floats, Floats]:
        """Each rule's excess, and the size of its terms."""
        excess = numbers @ self._matrix.T + self._offset
        size = np.abs(numbers) @ np.abs(self._matrix.T) + np.abs(self._offset)
        if self._curved:
            excess = np.column_stack([excess, *(_finite(rule.excess(numbers)) for rule in self._curved)])
            size = np.column_stack([size, *(_finite(rule.size(numbers)) for rule in self._curved)])
        return excess, size

    def _slopes(self, numbers: Floats, reach: Floats) -> Floats:
        """(points, rules, parameters), or (1, rules, parameters) if all rules are linear."""
        if not self._curved:
            return self._matrix[None]
        slopes = np.zeros((len(numbers), len(self._equal), numbers.shape[1]))
        slopes[:, : len(self._matrix)] = self._matrix
        for row, rule in enumerate(self._curved, len(self._matrix)):
            here, moved = rule.excess(numbers), numbers.copy()
            for column in rule.columns:
                moved[:, column] += 1e-8 * reach[:, column]
                slopes[:, row, column] = (rule.excess(moved) - here) / (moved[:, column] - numbers[:, column])
                moved[:, column] = numbers[:, column]
        return _finite(slopes)

    def project(self, numbers: Floats, box: Box) -> Floats:
        """Nearby points within the box that meet the rules, where some are found. Steps are ignored."""
        numbers = box.clip(numbers)
        for _ in range(RESTARTS if self._curved or len(self._equal) > 1 else len(self._equal)):
            self._descend(numbers, box)
        return numbers

    def _descend(self, result: Floats, box: Box) -> None:
        """Newton steps in place. A parameter that hits a limit stays there; a rule that was broken stays tight."""
        rows, numbers = np.arange(len(result)), result
        weight = box.reach * (box.low < box.high)
        tight = np.tile(self._equal, (len(result), 1))
        clipped, before = np.zeros(len(result), dtype=bool), np.full(tight.shape, np.inf)
        for _ in range(NEWTON_STEPS):
            checkpoint()
            excess, size = self._measure(numbers)
            broken = np.where(self._equal, np.abs(excess) > ROUND_OFF / 2 * size, excess > -MARGIN / 2 * size)
            tight |= broken
            gap = (excess + MARGIN * size * ~self._equal) * tight
            # Points whose rules conflict would go on for ever, so each step must have changed something.
            progress = clipped | (broken & ((np.abs(gap) < 0.9 * before) | (before == 0))).any(axis=1)
            keep = np.flatnonzero(broken.any(axis=1) & progress)
            if not len(keep):
                return
            if len(keep) < len(rows):
                rows, numbers, box = rows[keep], numbers[keep], box[keep]
                weight, tight, gap = weight[keep], tight[keep], gap[keep]
            aim = numbers - _finite(self._step(self._slopes(numbers, box.reach), weight, gap, tight))
            numbers = result[rows] = box.clip(aim)
            clipped, before = (numbers != aim).any(axis=1), np.abs(gap)
            weight *= numbers == aim

    def _step(self, slopes: Floats, weight: Floats, gap: Floats, tight: Bools) -> Floats:
        """The shortest move, measured in `weight`, that takes `gap` off the tight rules."""
        if len(self._equal) == 1:
            scaled = slopes[:, 0] * weight
            return np.asarray(scaled * weight * (gap[:, 0] / np.einsum("pd,pd->p", scaled, scaled))[:, None])
        scaled = slopes * weight[:, None] * tight[:, :, None]
        length = np.sqrt(np.einsum("prd,prd->pr", scaled, scaled))
        length[length == 0] = np.inf
        scaled = _finite(scaled / length[:, :, None])
        # The ridges keep dependent rules solvable, and let equalities win over the margins of inequalities.
        gram = scaled @ scaled.transpose(0, 2, 1) + np.diag(np.where(self._equal, 1e-12, 1e-7))
        pull = np.linalg.solve(gram, _finite(gap / length)[:, :, None])
        return np.asarray((scaled * pull).sum(axis=1) * weight)

    def round(self, numbers: Floats, box: Box, stepped: Stepped) -> Floats:
        """Put values on their steps. Within an equality, each takes up what rounding the coarser ones left over."""
        numbers, left = numbers.copy(), dict(stepped)
        for row in self._matrix[self._equal[: len(self._matrix)]]:
            owed = np.zeros(len(numbers))
            coarseness = {j: abs(row[j]) * (axis.high - axis.low) / axis.count for j, axis in left.items() if row[j]}
            for j in sorted(coarseness, key=coarseness.__getitem__, reverse=True):
                aim = numbers[:, j] + owed / row[j]
                numbers[:, j] = _snap(left.pop(j), aim, box.low[:, j], box.high[:, j])
                owed = (aim - numbers[:, j]) * row[j]
        for j, axis in left.items():
            numbers[:, j] = _snap(axis, numbers[:, j], box.low[:, j], box.high[:, j])
        return numbers

    def walk(self, numbers: Floats, box: Box, stepped: Stepped) -> Floats:
        """Mend what rounding broke, by a few steps of one or two parameters at a time."""
        numbers, rows = numbers.copy(), np.arange(len(numbers))
        columns = np.repeat(list(stepped), len(STRIDES))
        single, pairs = np.arange(len(columns)), _pairs(len(stepped))
        for _ in range(WALK_STEPS):
            checkpoint()
            excess, size = self._measure(numbers[rows])
            broken = (self._breach(excess) > ROUND_OFF * size).any(axis=1)
            rows, excess, size = rows[broken], excess[broken], size[broken]
            if not len(rows):
                break
            here, limits = numbers[rows], box[rows]
            options = np.hstack([axis.shift(here[:, j, None], STRIDES) for j, axis in stepped.items()])
            allowed = (options >= limits.low[:, columns]) & (options <= limits.high[:, columns])
            slopes = self._slopes(here, limits.reach)
            scale = np.abs(slopes * limits.reach[:, None]).sum(axis=2)[:, None] + 1e-300
            # (points, moves, rules)
            change = np.where(allowed, options - here[:, columns], 0)[:, :, None]
            effect = change * slopes[:, :, columns].transpose(0, 2, 1) / scale
            excess = excess[:, None] / scale
            now = self._breach(excess).sum(axis=2)[:, 0]
            stuck = np.arange(len(rows))
            for moves in (single[None], pairs):
                if not moves.size or not len(stuck):
                    continue
                after = excess[stuck] + sum(effect[stuck][:, move] for move in moves)
                # Of the moves that do equally well, the first is the shortest.
                cost = self._breach(after).sum(axis=2) + 1e-14 * np.arange(moves.shape[1])
                best = cost.argmin(axis=1)
                better = cost.min(axis=1) < now[stuck] * (1 - 1e-6)
                for move in moves[:, best]:
                    made = better & allowed[stuck, move]
                    numbers[rows[stuck[made]], columns[move[made]]] = options[stuck[made], move[made]]
                stuck = stuck[~better]
            rows = np.delete(rows, stuck)
        return numbers

    def _breach(self, excess: Floats) -> Floats:
        return np.asarray(np.maximum(excess, excess * np.where(self._equal, -1.0, 0.0)))


@cache
def _pairs(axes: int) -> NDArray[np.intp]:
    """(2, pairs): moves of two different axes, the shorter ones first."""
    first, second = np.triu_indices(axes * len(STRIDES), 1)
    pairs = np.array([first, second])[:, first // len(STRIDES) != second // len(STRIDES)]
    length = np.abs(STRIDES[pairs % len(STRIDES)]).sum(axis=0)
    return pairs[:, np.argsort(length + np.random.default_rng(0).random(len(length)))[:PAIRS]]


def _snap(axis: Grid | Listed, numbers: Floats, low: Floats, high: Floats) -> Floats:
    return np.minimum(np.maximum(axis.snap(np.minimum(np.maximum(numbers, low), high)), low), high)


def _finite(numbers: Floats) -> Floats:
    return np.where(np.isfinite(numbers), numbers, 0.0)

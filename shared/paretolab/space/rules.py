"""Constraints on parameters."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from paretolab.pareto import Bools, Floats
from paretolab.space.expressions import Parser, Term
from paretolab.spec import Parameter

# Both are relative. The first covers binary arithmetic on decimals; the second, what a lab reports.
ROUND_OFF = 2e-15
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Rule:
    """`left <= right + allowance`, or `left == right`."""

    text: str
    field: str
    left: Term
    right: Term
    equal: bool = False
    total: bool = False
    """`left` is summed over the batch."""
    allowance: float = 0.0

    @cached_property
    def columns(self) -> list[int]:
        return sorted(self.left.columns | self.right.columns)

    @cached_property
    def affine(self) -> Floats | None:
        """`excess` as coefficients and a constant, if it is linear."""
        if self.left.affine is None or self.right.affine is None:
            return None
        affine = self.left.affine - self.right.affine
        affine[-1] -= self.allowance
        return affine

    @cached_property
    def choice(self) -> tuple[list[int], int, int] | None:
        """For n-choose-k: the columns, and the fewest and the most of them that may be in use."""
        for count, bound in ((self.left, self.right), (self.right, self.left)):
            if count.counted and bound.affine is not None and not bound.columns:
                size = len(count.counted)
                limit = np.clip(bound.affine[-1] + self.allowance, -1, size + 1)
                fewest = int(np.ceil(limit)) if self.equal or count is self.right else 0
                most = int(np.floor(limit)) if self.equal or count is self.left else size
                return list(count.counted), fewest, most
        return None

    def excess(self, numbers: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self.left(numbers) - (self.right(numbers) + self.allowance)

    def size(self, numbers: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self.left.size(numbers) + self.right.size(numbers)

    def holds(self, numbers: Floats, slack: float | Floats) -> Bools:
        """Where it is met, to within a relative `slack`."""
        excess = self.excess(numbers)
        with np.errstate(all="ignore"):
            return np.isfinite(excess) & ((np.abs(excess) if self.equal else excess) <= slack * self.size(numbers))

    @property
    def stock(self) -> float:
        """The limit of a batch total."""
        return float(self.right(np.zeros((1, 0)))[0])

    def capped(self, cap: float) -> Rule:
        """A batch total as a rule that one point uses no more than `cap`."""
        return replace(self, total=False, allowance=cap - self.stock)


def parse_rules(texts: Sequence[str], parameters: Sequence[Parameter]) -> list[Rule]:
    return [_parse(text, parameters, f"constraints[{index}]") for index, text in enumerate(texts)]


def _parse(text: str, parameters: Sequence[Parameter], field: str) -> Rule:
    parser = Parser(text, parameters, field)
    tree = parser.tree
    if not isinstance(tree, ast.Compare) or len(tree.ops) != 1:
        raise parser.refusal("a constraint needs exactly one <=, >= or ==")
    left, right = tree.left, tree.comparators[0]
    if isinstance(tree.ops[0], ast.GtE):
        left, right = right, left
    equal = isinstance(tree.ops[0], ast.Eq)
    match left:
        case ast.Call(func=ast.Name(id="batch_total"), args=[used], keywords=[]) if not equal:
            rule = Rule(text, field, parser.term(used), parser.term(right), total=True)
            if rule.right.columns:
                raise parser.refusal("the limit of a `batch_total` must be a number")
        case _:
            rule = Rule(text, field, parser.term(left), parser.term(right), equal)
    if not rule.columns:
        raise parser.refusal("a constraint must name a parameter")
    if equal and rule.affine is None and rule.choice is None:
        raise parser.refusal(
            "an equality must be linear, or `nonzero(...) == NUMBER`: multiply it out, or give a band with <= and >="
        )
    return rule


def as_numbers(values: Floats) -> Floats:
    """Values as expressions see them: what does not apply counts as 0."""
    return np.where(np.isnan(values), 0.0, values)

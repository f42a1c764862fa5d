"""Arithmetic on parameters. The text is parsed into NumPy calls from a whitelist, and is never run as code."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from paretolab import limits
from paretolab.errors import Invalid
from paretolab.pareto import Floats
from paretolab.spec import Parameter

_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|`(?P<quoted>(?:[^`]|``)+)`"
    r"|(?P<word>\w+)(?P<call>\s*\()?"
    r"|(?P<sign>\*\*|<=|>=|==|[-+*/(),])"
    r"|(?P<other>\S)"
)
_HINTS = {"^": "write a power as **", "<": "use <=", ">": "use >=", "=": "use <=, >= or ==", "`": "it is not closed"}
_QUOTE = "put a name with spaces or signs in backticks"
_OF_ONE: dict[str, np.ufunc] = {
    "abs": np.abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "tanh": np.tanh,
    "floor": np.floor,
    "ceil": np.ceil,
}
_OF_MANY: dict[str, np.ufunc] = {"min": np.minimum, "max": np.maximum}
_FUNCTIONS = (*_OF_ONE, *_OF_MANY, "nonzero", "batch_total")
_SUMS: dict[type, np.ufunc] = {ast.Add: np.add, ast.Sub: np.subtract}
_PRODUCTS: dict[type, np.ufunc] = {ast.Mult: np.multiply, ast.Div: np.divide}


@dataclass(frozen=True)
class Term:
    """A function of `numbers`: values with 0 for what does not apply."""

    compute: Callable[[Floats], Floats]
    columns: frozenset[int]
    affine: Floats | None = None
    """If it is linear: a coefficient for each parameter, then the constant."""
    addends: tuple[Term, ...] = ()
    counted: tuple[int, ...] = ()
    """If it is `nonzero` of plain parameters: their columns."""

    def __call__(self, numbers: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self.compute(numbers) + np.zeros(len(numbers))

    def size(self, numbers: Floats) -> Floats:
        """How large the things are that it adds up, which sets the scale of its round-off."""
        if self.affine is not None:
            return np.asarray(np.abs(numbers) @ np.abs(self.affine[:-1]) + abs(self.affine[-1]))
        return np.asarray(sum(np.abs(term(numbers)) for term in self.addends or (self,)))


class Parser:
    """Reads one expression, and blames `field` for its faults."""

    def __init__(self, text: str, parameters: Sequence[Parameter], field: str) -> None:
        self._text, self._parameters, self._field = text, parameters, field
        self._columns = {parameter.name: column for column, parameter in enumerate(parameters)}
        self._leaves: dict[str, Term] = {}
        # Python sees only placeholders: it would normalise Unicode names and refuse those that are its keywords.
        source = " ".join(map(self._placeholder, _TOKEN.finditer(text)))
        try:
            self.tree = ast.parse(source, mode="eval").body
        except SyntaxError, RecursionError, MemoryError:
            raise self.refusal(
                f"is not arithmetic of at most {limits.EXPRESSION_DEPTH} levels: check its brackets and operators"
            ) from None

    def refusal(self, detail: str) -> Invalid:
        return Invalid(detail, field=self._field, given=self._text.encode(errors="replace").decode())

    def _placeholder(self, token: re.Match[str]) -> str:
        if token["sign"]:
            return token["sign"]
        if token["other"]:
            raise self.refusal(f"{token['other']!r} is not allowed: {_HINTS.get(token['other'], _QUOTE)}")
        if token["call"]:
            if token["word"] not in _FUNCTIONS:
                raise self.refusal(f"{token['word']!r} is not one of the functions {', '.join(_FUNCTIONS)}; {_QUOTE}")
            return f"{token['word']}("
        name = f"leaf{len(self._leaves)}"
        if token["number"]:
            self._leaves[name] = self._constant(float(token["number"]))
        else:
            self._leaves[name] = self._parameter(token["word"] or token["quoted"].replace("``", "`"))
        return name

    def _constant(self, number: float) -> Term:
        if not abs(number) <= limits.MAGNITUDE:
            raise self.refusal(f"its numbers must be finite, and at most {limits.MAGNITUDE:g} in size")
        return Term(lambda _: np.array(number), frozenset(), np.append(np.zeros(len(self._parameters)), number))

    def _parameter(self, name: str) -> Term:
        if name not in self._columns:
            raise self.refusal(f"{name!r} is not a parameter; {_QUOTE}")
        column = self._columns[name]
        if self._parameters[column].type == "categorical":
            raise self.refusal(f"{name!r} is a category, not a number")
        return Term(lambda x: x[:, column], frozenset([column]), np.eye(1, len(self._parameters) + 1, column)[0])

    def term(self, node: ast.expr, depth: int = 0) -> Term:
        if depth > limits.EXPRESSION_DEPTH:
            raise self.refusal(f"is nested more than {limits.EXPRESSION_DEPTH} levels deep")
        with np.errstate(all="ignore"):
            term = self._build(node, depth + 1)
        if not term.columns:
            return self._constant(float(term(np.zeros((1, 0)))[0]))
        if term.affine is not None and not (np.abs(term.affine) <= limits.MAGNITUDE).all():
            raise self.refusal(f"divides by zero, or has a factor over {limits.MAGNITUDE:g}")
        return term

    def _build(self, node: ast.expr, depth: int) -> Term:
        match node:
            case ast.Name(id=name):
                return self._leaves[name]
            case ast.UnaryOp(op=ast.UAdd()):
                return self.term(node.operand, depth)
            case ast.UnaryOp(op=ast.USub()):
                return _product([self._constant(-1.0), self.term(node.operand, depth)], [np.multiply])
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                return _sum(*self._chain(node, _SUMS, depth))
            case ast.BinOp(op=ast.Mult() | ast.Div()):
                return _product(*self._chain(node, _PRODUCTS, depth))
            case ast.BinOp(op=ast.Pow()):
                return _fold([self.term(node.left, depth), self.term(node.right, depth)], [np.power])
            case ast.Call(func=ast.Name(id=name), args=[_, *_], keywords=[]) if name in _FUNCTIONS:
                return self._call(name, [self.term(argument, depth) for argument in node.args])
            case ast.Compare():
                raise self.refusal("a comparison cannot be used as a number")
        raise self.refusal("is not arithmetic: check its brackets, commas and operators")

    def _chain(self, node: ast.expr, signs: dict[type, np.ufunc], depth: int) -> tuple[list[Term], list[np.ufunc]]:
        """The operands and operations of `a + b - c`, which is one level however long it is."""
        terms, operations = [], []
        while isinstance(node, ast.BinOp) and type(node.op) in signs:
            terms.append(self.term(node.right, depth))
            operations.append(signs[type(node.op)])
            node = node.left
        return [self.term(node, depth), *reversed(terms)], operations[::-1]

    def _call(self, name: str, terms: list[Term]) -> Term:
        if name == "batch_total":
            raise self.refusal("a total over the batch is written `batch_total(EXPRESSION) <= NUMBER`")
        if name in _OF_MANY:
            return _fold(terms, [_OF_MANY[name]] * (len(terms) - 1))
        if name == "nonzero":
            columns = _columns(terms)
            plain = len(columns) == len(terms) and all(map(_is_parameter, terms))
            return Term(
                lambda x: reduce(np.add, ((term.compute(x) != 0) * 1.0 for term in terms)),
                columns,
                counted=tuple(sorted(columns)) if plain else (),
            )
        if len(terms) > 1:
            raise self.refusal(f"`{name}` takes one argument")
        return Term(lambda x: _OF_ONE[name](terms[0].compute(x)), terms[0].columns)


def _is_parameter(term: Term) -> bool:
    return term.affine is not None and not term.affine[-1] and np.count_nonzero(term.affine) == len(term.columns) == 1


def _columns(terms: list[Term]) -> frozenset[int]:
    return frozenset().union(*(term.columns for term in terms))


def _fold(
    terms: list[Term], operations: list[np.ufunc], affine: Floats | None = None, addends: tuple[Term, ...] = ()
) -> Term:
    """Left to right, as a person who checks the result would."""

    def compute(numbers: Floats) -> Floats:
        result = terms[0].compute(numbers)
        for operation, term in zip(operations, terms[1:], strict=True):
            result = operation(result, term.compute(numbers))
        return result

    return Term(compute, _columns(terms), affine, addends)


def _sum(terms: list[Term], operations: list[np.ufunc]) -> Term:
    affine = terms[0].affine
    for operation, term in zip(operations, terms[1:], strict=True):
        affine = None if affine is None or term.affine is None else operation(affine, term.affine)
    return _fold(terms, operations, affine, tuple(terms))


def _product(terms: list[Term], operations: list[np.ufunc]) -> Term:
    affine = terms[0].affine
    for operation, term in zip(operations, terms[1:], strict=True):
        if affine is None or term.affine is None:
            affine = None
        elif not term.columns:
            affine = operation(affine, term.affine[-1])
        else:
            affine = affine[-1] * term.affine if operation is np.multiply and not affine[:-1].any() else None
    return _fold(terms, operations, affine)


def parse_formula(text: str, parameters: Sequence[Parameter], field: str) -> Term:
    parser = Parser(text, parameters, field)
    return parser.term(parser.tree)

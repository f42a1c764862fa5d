"""What one request leaves of a space."""

import numpy as np

from paretolab.errors import Invalid
from paretolab.fields import Value
from paretolab.space.axes import Axis, Listed
from paretolab.space.region import Region
from paretolab.space.rules import parse_rules
from paretolab.space.space import Space
from paretolab.wire import Ask, Bounds, Recipe

SHOWN_VALUES = 20


def pinned(number: float) -> Listed:
    return Listed(np.array([number]))


def region_for(space: Space, ask: Ask, assumed: Recipe, *, pooled: bool) -> Region:
    """Raises `Invalid` for a request that does not fit the space. A pool's rows need not be on the steps."""
    axes = list(space.ranges if pooled else space.axes)
    for name, bounds in ask.bounds.items():
        column = _column(space, name, "bounds")
        axes[column] = _narrowed(space, column, axes[column], bounds)
    for name, value in ask.fixed.items():
        column = _column(space, name, "fixed")
        axes[column] = _fixed(space, column, axes[column], value)
    rules = [*space.rules, *parse_rules(ask.constraints, space.spec.parameters)]
    formulas = list(space.formulas.values())
    needed = {column for rule in rules for column in rule.columns}.union(*(one.columns for one in formulas))
    for column, parameter in enumerate(space.spec.parameters):
        if not parameter.context or parameter.name in ask.fixed or (pooled and parameter.target is None):
            continue
        axes[column] = pinned(assumption(space, column, assumed))
        if column in needed and np.isnan(axes[column].low):
            raise Invalid("a constraint or formula needs the value of this context", field=f"fixed.{parameter.name}")
    return Region(axes, space.conditions, rules, formulas)


def assumption(space: Space, column: int, assumed: Recipe) -> float:
    """The value of a context that a request does not give: its target, else what is assumed, else NaN."""
    parameter = space.spec.parameters[column]
    value = assumed.get(parameter.name) if parameter.target is None else parameter.target
    if value is None or (parameter.type == "categorical" and space.number(column, value) < 0):
        return np.nan
    return float(space.ranges[column].snap(np.array([space.number(column, value)]))[0])


def _column(space: Space, name: str, field: str) -> int:
    if name not in space.columns:
        raise Invalid(f"{name!r} is not a parameter", field=field, allowed=list(space.columns))
    return space.columns[name]


def _refusal(space: Space, column: int, field: str, detail: str, given: Value | None = None) -> Invalid:
    parameter = space.spec.parameters[column]
    if parameter.values:
        allowed = ", ".join(map(str, parameter.values[:SHOWN_VALUES])) + ", ..." * (
            len(parameter.values) > SHOWN_VALUES
        )
    else:
        steps = f" in steps of {parameter.step:g}" if parameter.step else ""
        allowed = f"{'0, or ' * parameter.allow_zero}{parameter.min:g} to {parameter.max:g}{steps}"
    if isinstance(given, str):
        given = given.encode(errors="replace").decode()
    return Invalid(f"{detail} ({allowed})", field=f"{field}.{parameter.name}", given=given, allowed=allowed)


def _level(space: Space, column: int, axis: Axis, value: Value, field: str) -> float:
    """The value of the axis that `value` stands for."""
    if isinstance(value, str) == (space.spec.parameters[column].type == "categorical"):
        number = np.array([space.number(column, value)])
        if space.near(column, axis, number)[0]:
            return float(axis.snap(number)[0])
    raise _refusal(space, column, field, "must be one of the parameter's values, and within any `bounds`", value)


def _fixed(space: Space, column: int, axis: Axis, value: Value) -> Axis:
    # A context is measured, so it need not be on a step.
    return pinned(_level(space, column, space.ranges[column] if space.context[column] else axis, value, "fixed"))


def _narrowed(space: Space, column: int, axis: Axis, bounds: list[Value] | Bounds) -> Axis:
    parameter = space.spec.parameters[column]
    if parameter.context:
        raise Invalid("a context is not chosen: give its value in `fixed`", field=f"bounds.{parameter.name}")
    match bounds:
        case Bounds() if parameter.type != "categorical":
            left = axis.within(
                -np.inf if bounds.min is None else bounds.min, np.inf if bounds.max is None else bounds.max
            )
        case [int() | float() as low, int() | float() as high] if parameter.type != "categorical":
            left = axis.within(float(low), float(high))
        case [_, *_] if parameter.values:
            left = Listed(np.unique([_level(space, column, axis, value, "bounds") for value in bounds]))
        case _:
            form = "a list of its values" if parameter.values else "[lowest, highest], within its range"
            raise _refusal(space, column, "bounds", f"must be {form}")
    if left is None:
        raise _refusal(space, column, "bounds", "leaves none of the parameter's values")
    return left

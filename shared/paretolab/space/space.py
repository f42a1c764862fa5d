"""A campaign's parameters and constraints: conversions, and checks on what a lab reports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from paretolab.errors import Invalid
from paretolab.fields import Value
from paretolab.limits import MAGNITUDE
from paretolab.pareto import Bools, Floats
from paretolab.space.axes import Axis, Interval, Listed, axis_of, bounded
from paretolab.space.categories import Distances
from paretolab.space.expressions import Term, parse_formula
from paretolab.space.molecules import parse as parse_smiles
from paretolab.space.region import Condition, Region, applying
from paretolab.space.rules import TOLERANCE, Rule, as_numbers, parse_rules
from paretolab.space.search import has_a_point, require_a_point, valid_points
from paretolab.spec import Spec
from paretolab.wire import Recipe

COSTS_CHECKED = 256
DOSING_ERROR = 0.02
"""How far a rig may miss a value, as a share of that value or of the range, whichever is less."""


class Space:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        parameters = spec.parameters
        self.columns = {parameter.name: column for column, parameter in enumerate(parameters)}
        self.axes = [axis_of(parameter) for parameter in parameters]
        self.context = np.array([parameter.context for parameter in parameters])
        self.categorical = np.array([parameter.type == "categorical" for parameter in parameters])
        self.rules = parse_rules(spec.constraints, parameters)
        self.formulas = {
            objective.name: parse_formula(objective.formula, parameters, f"objectives[{index}].formula")
            for index, objective in enumerate(spec.objectives)
            if objective.formula
        }
        self.fidelity = next((column for column, parameter in enumerate(parameters) if parameter.fidelity), None)
        self.cost: Term | None = None
        if spec.cost and not spec.cost_outcome:
            self.cost = self.formulas.get(spec.cost_name or "") or parse_formula(spec.cost, parameters, "cost")
        self._indices: dict[int, dict[Value, float]] = {
            column: {category: float(index) for index, category in enumerate(parameter.values or ())}
            for column, parameter in enumerate(parameters)
            if parameter.type == "categorical"
        }
        self.conditions = [
            Condition(column, self.columns[name], np.array([self.number(self.columns[name], one) for one in allowed]))
            for column, parameter in enumerate(parameters)
            for name, allowed in (parameter.when or {}).items()
        ]

    def check(self) -> None:
        """Raise `Invalid` if nothing satisfies the constraints, or a structure, a fidelity or a cost cannot work."""
        for index, parameter in enumerate(self.spec.parameters):
            for category, smiles in (parameter.smiles or {}).items():
                if parse_smiles(smiles) is None:
                    detail = f"the structure of {category!r} is not valid SMILES"
                    raise Invalid(detail, field=f"parameters[{index}].smiles.{category}", given=ascii(smiles)[1:-1])
        region = Region(self.axes, self.conditions, self.rules, list(self.formulas.values()))
        require_a_point(region)
        if (column := self.fidelity) is not None:
            target, axes = np.array([self.spec.parameters[column].target], dtype=float), list(self.axes)
            axes[column] = Listed(target)
            if not self.near(column, self.axes[column], target)[0] or not has_a_point(replace(region, axes=axes)):
                raise Invalid("must be on the steps, and meet the constraints", field=f"parameters[{column}].target")
        if self.cost:
            points = next(filter(len, valid_points(region, COSTS_CHECKED, np.random.default_rng(0))), self.values([]))
            costs = self.cost(as_numbers(points))
            if (wrong := ~((costs >= 0) & (costs <= MAGNITUDE))).any():
                detail = f"must be a finite number of 0 or more, but is {costs[wrong][0]:g} for an allowed recipe"
                raise Invalid(detail, field="cost", given=self.spec.cost)

    def number(self, column: int, value: Value) -> float:
        """One value of a recipe as it stands in `values`."""
        return self._indices[column].get(value, -1.0) if column in self._indices else float(value)

    def values(self, recipes: Sequence[Recipe]) -> Floats:
        values = np.empty((len(recipes), len(self.columns)))
        for name, column in self.columns.items():
            given = [recipe.get(name) for recipe in recipes]
            if indices := self._indices.get(column):
                values[:, column] = [np.nan if one is None else indices.get(one, -1.0) for one in given]
            else:
                values[:, column] = np.array(given, dtype=float)
        return np.where(self.applies(values), values, np.nan)

    def recipes(self, values: Floats) -> list[Recipe]:
        columns = [self._as_sent(column, numbers) for column, numbers in enumerate((values + 0.0).T.tolist())]
        return [
            {name: value for name, value in zip(self.columns, row, strict=True) if value is not None}
            for row in zip(*columns, strict=True)
        ]

    def _as_sent(self, column: int, numbers: list[float]) -> list[Value | None]:
        parameter = self.spec.parameters[column]
        listed = parameter.values or []
        if parameter.type == "categorical":
            return [listed[int(number)] if number >= 0 else None for number in numbers]
        if parameter.type == "integer":
            listed = [int(number) for number in set(numbers) if number.is_integer()]
        written = {float(value): value for value in listed}
        return [written.get(number, number) if number == number else None for number in numbers]

    def encode(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return bounded(np.column_stack([axis.encode(one) for axis, one in zip(self.axes, values.T, strict=True)]))

    @cached_property
    def scales(self) -> list[Axis]:
        """The axes as a model sees them: discrete values lie as far apart as they are, not evenly."""
        pairs = zip(self.spec.parameters, self.axes, strict=True)
        return [Interval(axis.low, axis.high, one.log) if one.type == "discrete" else axis for one, axis in pairs]

    @cached_property
    def distances(self) -> dict[int, Distances]:
        """By column, for the parameters that have descriptors or structures."""
        return {
            column: Distances(one) for column, one in enumerate(self.spec.parameters) if one.smiles or one.descriptors
        }

    def applies(self, values: Floats) -> Bools:
        return applying(self.conditions, values)

    def contains(self, values: Floats) -> Bools:
        """Which points are within the bounds, choices and constraints, to within ordinary dosing error."""
        inside = np.ones(len(values), dtype=bool)
        for _, broken in self._objections(values):
            inside &= ~broken
        return inside

    def breaches(self, values: Floats) -> list[list[str]]:
        """For each point, what `contains` objects to."""
        found: list[list[str]] = [[] for _ in values]
        for words, broken in self._objections(values):
            for row in np.flatnonzero(broken):
                found[row].append(words)
        return found

    def _objections(self, values: Floats) -> Iterator[tuple[str, Bools]]:
        applies = self.applies(values)
        for column, parameter in enumerate(self.spec.parameters):
            missing = np.isnan(values[:, column])
            if not parameter.context:
                yield f"{parameter.name} has no value", applies[:, column] & missing
            outside = applies[:, column] & ~missing & ~self._in_range(column, values[:, column])
            words = "one of its values" if parameter.values else f"within {parameter.min:g} to {parameter.max:g}"
            yield f"{parameter.name} is not {words}", outside
        numbers = as_numbers(values)
        for rule in self.rules:
            if not rule.total:
                yield f"breaks {rule.text}", self._breaks(rule, numbers) & self._known(values, rule.columns)

    def _dosing_error(self, column: int, numbers: Floats) -> Floats:
        """Counts and categories have none, and it never spans half of the way between two listed values."""
        parameter, axis = self.spec.parameters[column], self.ranges[column]
        if parameter.type in ("integer", "categorical"):
            return np.zeros(len(numbers))
        error = DOSING_ERROR * np.minimum(np.abs(numbers), axis.high - axis.low or np.inf)
        return np.minimum(error, np.diff(axis.levels).min(initial=np.inf) / 4) if isinstance(axis, Listed) else error

    def _in_range(self, column: int, numbers: Floats) -> Bools:
        axis = self.ranges[column]
        nearest = axis.snap(numbers)
        # A balance that should read zero is judged by the smallest dose, or else by the range.
        error = self._dosing_error(column, np.where(nearest == 0, axis.low or axis.high, nearest))
        return self.near(column, axis, numbers) | (np.abs(numbers - nearest) <= error)

    def _breaks(self, rule: Rule, numbers: Floats) -> Bools:
        """Where the rule is missed by more than the dosing errors of all its parameters could explain."""
        broken = ~rule.holds(numbers, TOLERANCE)
        if broken.any():
            moved = numbers[broken]
            excess = rule.excess(moved)
            left = np.abs(excess)
            for column in rule.columns:
                given, error = moved[:, column].copy(), self._dosing_error(column, moved[:, column])
                mended = np.zeros(len(moved))
                for moved[:, column] in (given - error, given + error):
                    with np.errstate(all="ignore"):
                        change = np.sign(excess) * (excess - rule.excess(moved))
                    mended = np.maximum(mended, np.nan_to_num(change, posinf=0))
                moved[:, column], left = given, left - mended
            broken[broken] = ~(left <= 0)
        return broken

    @cached_property
    def ranges(self) -> list[Axis]:
        """The axes without their steps."""
        return [axis_of(parameter, stepped=False) for parameter in self.spec.parameters]

    def near(self, column: int, axis: Axis, numbers: Floats) -> Bools:
        """Which of one parameter's numbers `axis` allows, as nearly as a lab reports them."""
        nearest, whole = axis.snap(numbers), self.axes[column]
        span = whole.high - whole.low
        # Nothing is near zero in relative terms, so there the range sets the scale.
        at_zero = whole.low if whole.low > 0 else span
        scale = np.where(nearest == 0, at_zero, np.abs(nearest))
        return np.asarray(np.abs(numbers - nearest) <= TOLERANCE * scale)

    def _known(self, values: Floats, columns: Sequence[int]) -> Bools:
        """Where no context among these columns is unknown."""
        return np.asarray(~np.isnan(values[:, [column for column in columns if self.context[column]]]).any(axis=1))

    def on_target(self, values: Floats) -> Bools:
        return self._at_targets(values, range(len(self.axes)))

    def at_target_fidelity(self, values: Floats) -> Bools:
        return self._at_targets(values, [] if self.fidelity is None else [self.fidelity])

    def promoted(self, values: Floats) -> Floats:
        """The same recipes at the target fidelity."""
        if self.fidelity is None:
            return values
        values = values.copy()
        values[:, self.fidelity] = self.spec.parameters[self.fidelity].target
        return values

    def _at_targets(self, values: Floats, columns: Sequence[int]) -> Bools:
        found = np.ones(len(values), dtype=bool)
        for column in columns:
            if (parameter := self.spec.parameters[column]).target is not None:
                target = self.number(column, parameter.target)
                close = np.abs(values[:, column] - target) <= (parameter.tolerance or 0)
                found &= close | self.near(column, Listed(np.array([target])), values[:, column])
        return found

    def computed(self, values: Floats) -> dict[str, Floats]:
        """The objectives that are a formula or a parameter. NaN where one is not a finite number."""
        numbers, found = as_numbers(values), {}
        for name in (objective.name for objective in self.spec.objectives):
            if formula := self.formulas.get(name):
                result, columns = formula(numbers), list(formula.columns)
            elif name in self.columns:
                result, columns = numbers[:, self.columns[name]], [self.columns[name]]
            else:
                continue
            found[name] = np.where((np.abs(result) <= MAGNITUDE) & self._known(values, columns), result, np.nan)
        return found

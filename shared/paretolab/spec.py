"""A campaign as the lab states it: what can be chosen, what is measured and what is wanted."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from paretolab import limits
from paretolab.errors import fault_at
from paretolab.fields import FIRST_FAULT, Counting, Expression, Flag, Model, Name, Number, Positive, Value, Whole

StrategyName = Literal["qnehvi", "unsga3", "sobol", "qnehvi-botorch"]
FIRST_RESULTS = 3
UNLESS_EMPTY = Field(exclude_if=lambda value: not value)
"""For fields that the client of 0.1.0 lacks: it refuses a spec that has them, even empty."""
RESERVED = ("experiment", "external_id", "status", "notice")
"""A flat row and a sheet keep these beside the parameters and outcomes."""


def _ordered(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] > pair[1]:
        raise ValueError("must be [lowest, highest]")
    return pair


Range = Annotated[tuple[Number, Number], AfterValidator(_ordered)]
Categories = Annotated[list[Name], FIRST_FAULT, BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
Descriptors = Annotated[list[Number], Field(min_length=1, max_length=limits.DESCRIPTORS), FIRST_FAULT]
Smiles = Annotated[str, Field(strict=True, min_length=1, max_length=limits.SMILES_LENGTH)]

_OPTIONS = {
    "continuous": {"min", "max", "step", "log", "allow_zero", "tolerance"},
    "integer": {"min", "max", "step", "log", "allow_zero", "tolerance"},
    "discrete": {"values", "log", "tolerance"},
    "categorical": {"values", "descriptors", "smiles"},
}


class Parameter(Model):
    """One input of an experiment."""

    name: Name
    type: Literal["continuous", "integer", "discrete", "categorical"] = "continuous"
    min: Number | None = None
    max: Number | None = None
    step: Positive | None = None
    """Values are `min` plus a whole number of steps."""
    log: Flag = False
    allow_zero: Flag = False
    """Zero, or anything from `min` to `max`."""
    values: Annotated[list[Value], Field(min_length=1, max_length=limits.CHOICES), FIRST_FAULT] | None = None
    descriptors: Annotated[dict[str, Descriptors], FIRST_FAULT] | None = None
    """Numbers that describe each category to the model: as many for each, in one order."""
    smiles: Annotated[Annotated[dict[str, Smiles], FIRST_FAULT] | None, UNLESS_EMPTY] = None
    """The structure of each category."""
    unit: Name | None = None
    per_batch: Flag = False
    """One value for a whole batch."""
    context: Flag = False
    """Given or measured, never chosen."""
    fidelity: Flag = False
    """Away from its `target` a run costs less, and only hints at the result."""
    target: Value | None = None
    """For a context or a fidelity: only experiments at this value count for the front."""
    when: Annotated[dict[str, Annotated[Categories, Field(min_length=1)]], FIRST_FAULT] | None = None
    """Applies only while each of these categorical parameters has one of the listed values."""
    tolerance: Positive | None = None
    """How far a reported value may be from the suggested one, and still be the same recipe."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for option in sorted(set().union(*_OPTIONS.values()) - _OPTIONS[self.type]):
            if getattr(self, option) is not None and getattr(self, option) is not False:
                raise ValueError(f"a parameter of type {self.type} takes no `{option}`")
        if self.type in ("continuous", "integer"):
            self._check_range()
        else:
            self._check_values()
        if self.context and (self.per_batch or self.when):
            raise ValueError("a context is not chosen, so it takes no `per_batch` or `when`")
        if self.fidelity and (self.type == "categorical" or self.context or self.per_batch or self.when):
            raise ValueError("a fidelity is a number chosen for each experiment: no `context`, `per_batch` or `when`")
        if self.fidelity and self.target is None:
            raise ValueError("a fidelity needs a `target`: the value at which results count")
        if self.target is not None:
            self._check_target(self.target)
        return self

    def applies(self, recipe: Mapping[str, object]) -> bool:
        """Whether a recipe meets `when`."""
        return not self.when or all(recipe.get(name) in categories for name, categories in self.when.items())

    def _check_range(self) -> None:
        if self.min is None or self.max is None:
            raise ValueError(f"a parameter of type {self.type} needs `min` and `max`")
        if self.min >= self.max:
            raise ValueError(f"`min` ({self.min:g}) must be below `max` ({self.max:g})")
        if (self.log or self.allow_zero) and self.min <= 0:
            raise ValueError("with `log` or `allow_zero`, `min` must be above 0")
        if self.type == "integer" and any(n % 1 or abs(n) > 2**53 for n in (self.min, self.max, self.step or 1)):
            raise ValueError("an integer's `min`, `max` and `step` must be whole numbers, at most 2^53 in size")
        if self.step and self.step > (self.max - self.min) * (1 + 1e-9):
            raise ValueError(f"`step` ({self.step:g}) must fit between `min` and `max`")

    def _check_values(self) -> None:
        if self.values is None:
            raise ValueError(f"a parameter of type {self.type} needs `values`")
        if repeated := [value for value, count in Counter(self.values).items() if count > 1]:
            raise ValueError(f"`values` must differ, but {repeated[0]!r} is there twice")
        if any(isinstance(value, str) != (self.type == "categorical") for value in self.values):
            raise ValueError("`values` must be text for a categorical parameter, and numbers for a discrete one")
        if self.log and min(map(float, self.values)) <= 0:
            raise ValueError("with `log`, `values` must be above 0")
        for option in ("descriptors", "smiles"):
            given = getattr(self, option)
            if given is not None and (missing := [value for value in self.values if value not in given]):
                raise ValueError(f"`{option}` has no entry for {missing[0]!r}")
        if len({len(numbers) for numbers in (self.descriptors or {}).values()}) > 1:
            raise ValueError("`descriptors` must give as many numbers for each category")

    def _check_target(self, target: float | str) -> None:
        if not (self.context or self.fidelity):
            raise ValueError("only a context or a fidelity takes a `target`")
        if self.min is not None and self.max is not None:
            allowed = not isinstance(target, str) and self.min <= target <= self.max
        else:
            allowed = target in (self.values or ())
        if not allowed:
            raise ValueError(f"`target` ({target!r}) must be one of the parameter's values")


class Outcome(Model):
    """Something that an experiment yields."""

    name: Name
    unit: Name | None = None
    valid: Range | None = None
    """What the instrument can really read. A reading outside it is held back until it is confirmed."""


class Objective(Outcome):
    """An outcome to minimise, maximise or bring to a target."""

    goal: Literal["min", "max", "target"]
    target: Number | None = None
    threshold: Number | None = None
    """The worst value of interest. For a target, the largest distance from it."""
    formula: Expression | None = None
    """Computed from the parameters, not measured."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.goal == "target") != (self.target is not None):
            raise ValueError('`target` goes with the goal "target", and that goal needs one')
        if self.goal == "target" and self.threshold is not None and self.threshold <= 0:
            raise ValueError("a target's `threshold` is the largest distance of interest, so it must be above 0")
        return self


class OutcomeConstraint(Outcome):
    """An outcome that must stay within limits for an experiment to count."""

    min: Number | None = None
    max: Number | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.min is None and self.max is None:
            raise ValueError("an outcome constraint needs `min`, `max` or both")
        if self.min is not None and self.max is not None and self.min >= self.max:
            raise ValueError(f"`min` ({self.min:g}) must be below `max` ({self.max:g})")
        return self


class Spec(Model):
    """The body of `POST /campaigns`."""

    name: Name | None = None
    parameters: Annotated[list[Parameter], Field(min_length=1, max_length=limits.PARAMETERS)]
    objectives: Annotated[list[Objective], Field(min_length=1, max_length=limits.OBJECTIVES)]
    constraints: Annotated[list[Expression], Field(max_length=limits.CONSTRAINTS)] = []
    outcome_constraints: Annotated[list[OutcomeConstraint], Field(max_length=limits.OUTCOME_CONSTRAINTS)] = []
    strategy: StrategyName = "qnehvi"
    seed: Whole | None = None
    """Drawn at random when the campaign is created, if missing."""
    initial: Whole | None = None
    """Usable results at which the strategy takes over from Sobol points. By default 3 for qnehvi, else 2(d + 1)."""
    budget: Counting | None = None
    """The most experiments to spend, pending ones included."""
    cost: Expression | None = None
    """Of one experiment: a formula of the parameters, or the name of a measured outcome."""
    cost_budget: Positive | None = None
    """The most cost to spend, pending experiments included."""
    expire_after: Positive | None = None
    """Seconds after which a pending experiment expires."""
    learn_from: Annotated[list[Name], Field(max_length=limits.EARLIER_CAMPAIGNS), UNLESS_EMPTY] = []
    """The names or ids of earlier campaigns. Their results are copied when they are named, and teach the model."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if all(parameter.context for parameter in self.parameters):
            raise fault_at("parameters", "must hold one that is chosen, not only contexts")
        self._check_names()
        self._check_cost()
        for index, name in enumerate(self.learn_from):
            if name in self.learn_from[:index]:
                raise fault_at(f"learn_from[{index}]", f"names {name!r} twice")
        parameters = {parameter.name: parameter for parameter in self.parameters}
        for index, parameter in enumerate(self.parameters):
            _check_condition(parameter, parameters, f"parameters[{index}].when")
        return self

    def _check_names(self) -> None:
        """Every name is used once, but for an objective with no formula that is named after a numeric parameter."""
        numeric = {parameter.name for parameter in self.parameters if parameter.type != "categorical"}
        seen: set[str] = set()
        for part in ("parameters", "objectives", "outcome_constraints"):
            for index, one in enumerate(getattr(self, part)):
                if one.name.strip().lower() in RESERVED:
                    raise fault_at(f"{part}[{index}].name", f"{one.name!r} is kept for a column of sheets")
                if isinstance(one, Objective) and one.formula is None and one.name in numeric:
                    numeric.remove(one.name)
                elif one.name in seen:
                    raise fault_at(f"{part}[{index}].name", f"{one.name!r} is already the name of something else")
                seen.add(one.name)
        for outcome in (*self.objectives, *self.outcome_constraints):
            if (column := f"{outcome.name} sd") in seen:
                raise fault_at("objectives", f"{column!r} is kept for the standard deviation of {outcome.name!r}")

    def _check_cost(self) -> None:
        fidelities = [index for index, parameter in enumerate(self.parameters) if parameter.fidelity]
        if len(fidelities) > 1:
            raise fault_at(f"parameters[{fidelities[1]}].fidelity", "a campaign can have only one fidelity")
        if fidelities and all(parameter.context or parameter.fidelity for parameter in self.parameters):
            raise fault_at("parameters", "must hold one that is chosen, besides the fidelity")
        if self.cost is None and (fidelities or self.cost_budget):
            raise fault_at("cost", "a fidelity or a `cost_budget` needs one: a formula, or a measured outcome's name")
        if name := self.cost_outcome:
            if name.strip().lower() in RESERVED:
                raise fault_at("cost", f"{name!r} is kept for a column of sheets")
            try:
                Outcome(name=name)
            except ValidationError as error:
                raise fault_at("cost", f"is no name for an outcome: {error.errors()[0]['msg']}") from None

    @property
    def cost_name(self) -> str | None:
        """The name that `cost` consists of, if it is no more than that."""
        if self.cost is None:
            return None
        text = self.cost.strip()
        if text.isidentifier() or any(one.name == text for one in (*self.objectives, *self.outcome_constraints)):
            return text
        return text[1:-1].replace("``", "`") if re.fullmatch("`(?:[^`]|``)+`", text) else None

    @property
    def cost_outcome(self) -> str | None:
        """The measured outcome that is the cost, unless that is computed."""
        if (name := self.cost_name) is None:
            return None
        computed = [one.name for one in self.parameters] + [one.name for one in self.objectives if one.formula]
        return None if name in computed else name

    @property
    def measured(self) -> list[Outcome]:
        """What the lab reports: objectives that are not computed, a cost that is nothing else, constrained outcomes."""
        parameters = {parameter.name for parameter in self.parameters}
        first: list[Outcome] = [one for one in self.objectives if one.formula is None and one.name not in parameters]
        if (cost := self.cost_outcome) and all(one.name != cost for one in (*first, *self.outcome_constraints)):
            first.append(Outcome(name=cost))
        return [*first, *self.outcome_constraints]

    @property
    def initial_count(self) -> int:
        chosen = sum(not parameter.context for parameter in self.parameters)
        return 2 * (chosen + 1) if self.initial is None else self.initial

    @property
    def sobol_until(self) -> int:
        """The usable results at which the strategy takes over. The default model needs no more than a small batch."""
        return FIRST_RESULTS if self.initial is None and self.strategy == "qnehvi" else max(self.initial_count, 1)

    def results_needed(self, *, taught: bool) -> int:
        """`sobol_until`, unless the model is `taught` by earlier campaigns: then it waits only for `initial`."""
        return (self.initial or 0) if taught and self.strategy == "qnehvi" else self.sobol_until


def _check_condition(parameter: Parameter, parameters: dict[str, Parameter], field: str) -> None:
    for name, categories in (parameter.when or {}).items():
        parent = parameters.get(name)
        if parent is None or parent.type != "categorical" or parent.when:
            raise fault_at(field, f"must name a categorical parameter that always applies, not {name!r}")
        if unknown := [category for category in categories if category not in (parent.values or ())]:
            raise fault_at(field, f"{unknown[0]!r} is not a value of {name!r}")

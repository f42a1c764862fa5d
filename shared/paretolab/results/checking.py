"""Checking what a caller sent against the campaign's spec."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from paretolab.errors import Conflict, Invalid
from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import Readings
from paretolab.spec import Parameter, Spec
from paretolab.wire import Metadata, Recipe, Result, Status

SHOWN_CHOICES = 50


@dataclass(frozen=True)
class SentRow:
    """A reported row whose names and types fit the campaign, with all that was not measured left out."""

    row: int
    experiment: int | None
    external_id: str | None
    state: Status
    """What the row says: `completed` if it measured anything, `pending` if it says nothing."""
    parameters: Recipe
    outcomes: Readings
    sd: Readings
    metadata: Metadata
    listed: Recipe | None = None
    """The recipe of the pool's candidate that has its `external_id`."""


def require_not_archived(ledger: Ledger) -> None:
    if ledger.campaign.status == "archived":
        raise Conflict('the campaign is archived; set its `status` to "active" to change it', code="archived")


def _unknown(part: str, name: str, known: Iterable[str]) -> Invalid:
    return Invalid("the campaign has no such name", code="unknown_name", field=f"{part}.{name}", allowed=list(known))


def as_text(value: float | str) -> str:
    """A controller, or a spreadsheet, may send the category "1" as a number."""
    return value if isinstance(value, str) else f"{value:.15g}"


class Checker:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._parameters = {parameter.name: parameter for parameter in ledger.spec.parameters}
        self._categories = {one.name: set(one.values or ()) for one in ledger.spec.parameters}
        self._measured = dict.fromkeys(outcome.name for outcome in ledger.spec.measured)
        self._computed = {objective.name for objective in ledger.spec.objectives} - set(self._measured)
        # Most rows need no change, and a large upload is checked under the lock: these let such a row pass at once.
        self._as_given = {one.name for one in ledger.spec.parameters if one.type in ("continuous", "discrete")}
        self._always = None if any(one.when for one in ledger.spec.parameters) else list(self._parameters)

    @cached_property
    def _earlier(self) -> list[Spec]:
        return [Spec.model_validate_json(version.spec) for version in self._ledger.versions.where()]

    def _category(self, parameter: Parameter, value: float | str) -> str:
        text = as_text(value)
        if text in self._categories[parameter.name]:
            return text
        # A choice that an edit took away may still be in the lab's history.
        earlier = (one for spec in self._earlier for one in spec.parameters if one.name == parameter.name)
        if any(text in (one.values or ()) for one in earlier):
            return text
        choices = (parameter.values or [])[:SHOWN_CHOICES]
        field = f"parameters.{parameter.name}"
        raise Invalid(f"{text[:200]!r} is not one of its values", field=field, given=text[:200], allowed=list(choices))

    def parameters(self, given: Mapping[str, float | str | None]) -> Recipe:
        recipe: Recipe = {}
        for name, value in given.items():
            if type(value) is float and name in self._as_given:
                recipe[name] = value
                continue
            parameter = self._parameters.get(name)
            if parameter is None:
                raise _unknown("parameters", name, self._parameters)
            if value is None:
                continue
            if parameter.type == "categorical":
                value = self._category(parameter, value)
            elif isinstance(value, str):
                raise Invalid("must be a number", field=f"parameters.{name}", given=value[:200])
            elif parameter.type == "integer" and value % 1 == 0 and abs(value) <= 2**53:
                value = int(value)
            recipe[name] = value
        return recipe

    def applicable(self, recipe: Recipe) -> Recipe:
        """The values that apply, in the spec's order."""
        if list(recipe) == self._always:
            return recipe
        return {n: recipe[n] for n, one in self._parameters.items() if n in recipe and one.applies(recipe)}

    def whole(self, recipe: Recipe) -> Recipe:
        """Like `applicable`, for a recipe that must have every value but those of contexts."""
        if list(recipe) == self._always:
            return recipe
        for name, parameter in self._parameters.items():
            if name not in recipe and not parameter.context and parameter.applies(recipe):
                raise Invalid("is missing", code="missing_parameter", field=f"parameters.{name}")
        return self.applicable(recipe)

    def readings(self, part: str, given: Mapping[str, float | None]) -> Readings:
        """The measured values. An objective that is computed may be echoed, but is never taken from the caller."""
        readings: Readings = {}
        for name, value in given.items():
            if name not in self._measured and name not in self._computed and not self._was_measured(name):
                raise _unknown(part, name, self._measured)
            if value is not None and name not in self._computed:
                if part == "sd" and value < 0:
                    raise Invalid("must not be negative", field=f"sd.{name}", given=value, allowed="0 or more")
                readings[name] = value
        return readings

    def _was_measured(self, name: str) -> bool:
        return any(outcome.name == name for spec in self._earlier for outcome in spec.measured)

    def _state(self, status: Status | None, outcomes: Readings) -> Status:
        if status in ("infeasible", "error", "excluded"):
            return status
        # Where every objective is computed, there is nothing to report but that the recipe was run.
        if outcomes or (not self._measured and status in (None, "partial", "completed")):
            return "completed"
        return status if status in ("cancelled", "expired") else "pending"

    def sent_row(self, row: int, result: Result) -> SentRow:
        parameters, outcomes = self.parameters(result.parameters), self.readings("outcomes", result.outcomes)
        state, sd = self._state(result.status, outcomes), self.readings("sd", result.sd)
        return SentRow(row, result.experiment, result.external_id, state, parameters, outcomes, sd, result.metadata)

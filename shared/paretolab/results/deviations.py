"""Whether the parameters beside an id are what the rig really reached, or the recipe of another experiment."""

import math
from collections.abc import Sequence

import numpy as np

from paretolab.errors import Conflict
from paretolab.ledger.rows import ExperimentRow
from paretolab.space.duplicates import same_value
from paretolab.spec import Parameter, Spec
from paretolab.wire import Recipe

DEVIATION = 0.1
"""How far a rig may miss a value, as a share of the parameter's range."""
OVERSHOOT = 0.25
"""The same for a value beyond the bounds, where no other suggestion lies."""
COINCIDENCE = 1e-3
"""A miss is taken for a mix-up if it would land so near another experiment less often than this."""
_FIX = (
    "Check the id; for a run of your own, leave it out (in a sheet, map the column to `metadata`); "
    "if the rig really ran this, `correct` (PATCH) the experiment's `parameters` first"
)


def _ends(parameter: Parameter) -> tuple[float, float]:
    numbers = [float(one) for one in parameter.values or (parameter.min, parameter.max) if one is not None]
    return min(numbers), max(numbers)


def _span(parameter: Parameter) -> float:
    low, high = _ends(parameter)
    return high - low or abs(low) or 1.0


def _is_small(parameter: Parameter, asked: float | str, reached: float | str) -> bool:
    if same_value(asked, reached, parameter.tolerance):
        return True
    if isinstance(asked, str) or isinstance(reached, str):
        return False
    low, high = _ends(parameter)
    if parameter.log and min(asked, reached) > 0 and low < high:
        share = abs(math.log(reached) - math.log(asked)) / math.log(high / low)
    else:
        share = abs(reached - asked) / (low if parameter.log else _span(parameter))
    inside = low <= reached <= high or reached == 0
    return round(share, 9) <= (DEVIATION if inside else OVERSHOOT)


def require_small_deviation(spec: Spec, owner: str, recipes: Sequence[Recipe], given: Recipe) -> None:
    """`recipes` are those that the owner has gone by, the present one first. A context is measured, so it is free."""
    if given in recipes:
        return
    for parameter in (one for one in spec.parameters if one.name in given and not one.context):
        name = parameter.name
        asked = [recipe[name] for recipe in recipes if name in recipe]
        if asked and not any(_is_small(parameter, one, given[name]) for one in asked):
            detail = f"{owner} has {name} = {asked[0]!r}, so {given[name]!r} is another recipe. {_FIX}"
            raise Conflict(detail, code="other_recipe", field=f"parameters.{name}", given=given[name], allowed=asked[0])


def deviates(spec: Spec, recipes: Sequence[Recipe], given: Recipe) -> bool:
    """Whether the values differ from each of the recipes by more than a `tolerance` that the lab declared."""
    chosen = [one for one in spec.parameters if one.name in given and not one.context]
    return not any(
        all(same_value(recipe.get(one.name, given[one.name]), given[one.name], one.tolerance) for one in chosen)
        for recipe in recipes
    )


class Neighbours:
    """The experiments that a row may have been mixed up with, though their recipes are close."""

    def __init__(self, spec: Spec, rows: Sequence[ExperimentRow]) -> None:
        chosen = [one for one in spec.parameters if not one.context]
        self._numeric = [one for one in chosen if one.type != "categorical"]
        self._categorical = [one.name for one in chosen if one.type == "categorical"]
        self._spans = np.array([_span(one) for one in self._numeric])
        self._ends = np.array([self._place({one.name: _ends(one)[n] for one in self._numeric}) for n in (0, 1)])
        self._rows = rows
        self._places = np.array([self._place(row.suggested or row.parameters) for row in rows])
        self._places = self._places.reshape(len(rows), len(self._numeric))

    def _place(self, recipe: Recipe) -> list[float]:
        return [float(recipe.get(one.name, 0)) / span for one, span in zip(self._numeric, self._spans, strict=True)]

    def require_own(self, row: ExperimentRow, given: Recipe) -> None:
        """Refuse values that are far nearer to another experiment's recipe than a miss could be by chance."""
        recipe = row.parameters | given
        asked, reached = np.array(self._place(row.parameters)), np.array(self._place(recipe))
        # A rig stops at its limits, so to meet another recipe there is no coincidence.
        telling = (reached != self._ends).all(axis=0) & (self._places != asked)
        dimensions = telling.sum(axis=1)
        nearer = np.minimum(COINCIDENCE ** (1 / dimensions.clip(min=1)), 1 / 3)
        distances = np.linalg.norm(self._places - reached, axis=1)
        for index in np.flatnonzero((dimensions > 0) & (distances < nearer * np.linalg.norm(asked - reached))).tolist():
            other = self._rows[index]
            if other.id != row.id and all(other.parameters.get(n) == recipe.get(n) for n in self._categorical):
                detail = f"this is the recipe of experiment {other.id}, not of experiment {row.id}. {_FIX}"
                raise Conflict(detail, code="other_recipe", field="experiment", given=row.id, allowed=other.id)

"""The copied results of earlier campaigns: stored by name, and read into this campaign's space."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Annotated

import numpy as np
from pydantic import Field

from paretolab.fields import Model
from paretolab.ledger.history import applicable
from paretolab.ledger.rows import EarlierRow, ExperimentRow
from paretolab.limits import MAGNITUDE
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.space import Space
from paretolab.spec import Spec

type Numbers = dict[str, list[Annotated[float, Field(ge=-MAGNITUDE, le=MAGNITUDE)] | None]]


class Columns(Model):
    """The `results` of an `EarlierRow`. Each list has a place for each result, and None where that has no value."""

    numbers: Numbers
    categories: dict[str, list[str | None]]
    readings: Numbers
    sd: Numbers

    @classmethod
    def of(cls, spec: Spec, rows: Sequence[ExperimentRow]) -> Columns:
        """Without readings that are held back, and values of parameters that did not apply."""
        recipes, outcomes = [row.parameters for row in rows], [one.name for one in spec.measured]
        values = {
            one.name: [recipe.get(one.name) if one.applies(recipe) else None for recipe in recipes]
            for one in spec.parameters
        }
        categories = {one.name: values.pop(one.name) for one in spec.parameters if one.type == "categorical"}
        readings = {name: [None if name in row.held else row.outcomes.get(name) for row in rows] for name in outcomes}
        sd = {name: [row.sd.get(name) for row in rows] for name in outcomes if any(name in row.sd for row in rows)}
        return cls.model_validate({"numbers": values, "categories": categories, "readings": readings, "sd": sd})


class Earlier(dict[str, Observations]):
    """For `Observations.earlier`: those campaigns of `learn_from` that have a reading of use, in its order."""

    def __init__(self, space: Space, rows: Iterable[EarlierRow]) -> None:
        # A category that is not listed here has one number in all the campaigns. Own results use -1.
        unlisted = defaultdict[str, int](count(-2, -1).__next__)
        for row in sorted(rows, key=lambda row: space.spec.learn_from.index(row.name)):
            if len(found := _observations(space, row, unlisted)):
                self[row.name] = found

    @property
    def nbytes(self) -> int:
        """With about as much again for what observations work out and keep."""
        return sum(2 * (one.values.nbytes + 16 * len(one) * len(one.readings)) for one in self.values())


def _observations(space: Space, row: EarlierRow, unlisted: defaultdict[str, int]) -> Observations:
    columns, outcomes = Columns.model_validate_json(row.results), [one.name for one in space.spec.measured]

    def table(named: Numbers, names: Sequence[str]) -> Floats:
        found = np.full((row.size, len(names)), np.nan)
        for place, name in enumerate(names):
            if name in named:
                found[:, place] = np.array(named[name], dtype=float).reshape(row.size)
        return found

    def number(column: int, category: str) -> float:
        return index if (index := space.number(column, category)) >= 0 else unlisted[category]

    categories: Numbers = {
        name: [None if one is None else number(column, one) for one in columns.categories[name]]
        for name, column in space.columns.items()
        if name in columns.categories
    }
    values = applicable(space, table(columns.numbers | categories, list(space.columns)))
    readings, sd = table(columns.readings, outcomes), table(columns.sd, outcomes)
    read = ~np.isnan(readings).all(axis=1)
    return Observations.of_table(space, values[read], readings[read], sd[read])

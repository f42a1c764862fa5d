"""A lab's table of results as an instrument: its recipes are the pool, and its rows are the answers."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Self

import numpy as np

from paretolab.errors import Invalid
from paretolab.files import load_spec, read_file
from paretolab.flat.layout import listed
from paretolab.observations import Observations
from paretolab.pareto import Floats
from paretolab.results.checking import as_text
from paretolab.sheets import SheetOptions, is_workbook, read_results
from paretolab.space import Space
from paretolab.space.duplicates import RecipeSet
from paretolab.space.pool import allowed
from paretolab.space.region import Region
from paretolab.spec import Spec
from paretolab.wire import Recipe, Result
from paretolab_metrics.regret import Regret

# A real campaign's limits would cut a rehearsal short.
_NOT_REHEARSED = dict.fromkeys(("name", "seed", "budget", "cost", "cost_budget", "expire_after"))


@dataclass(frozen=True)
class Table:
    spec: Spec
    rows: Sequence[Result]
    """One for each recipe: with every reading, or `infeasible`."""

    def shuffled(self, seed: int) -> Self:
        """So that no strategy gains from the order of the file."""
        return replace(self, rows=[self.rows[row] for row in np.random.RandomState(seed).permutation(len(self.rows))])

    def row_of(self, recipe: Recipe) -> int:
        """The nearest, since a server may round a suggestion in its last digits."""
        values = self._observations.values
        return int(np.nansum(np.abs(values - self._observations.space.values([recipe])), axis=1).argmin())

    @cached_property
    def objectives(self) -> Floats:
        """(rows, objectives), NaN for a row that failed or breaks an outcome constraint."""
        return np.where(self._observations.feasible[:, None], self._observations.objectives, np.nan)

    def regret(self) -> Regret:
        return Regret(self.spec.objectives, self.objectives)

    @cached_property
    def _observations(self) -> Observations:
        space = Space(self.spec)
        readings = np.array([[row.outcomes.get(one.name) for one in self.spec.measured] for row in self.rows], float)
        failed = np.array([row.status == "infeasible" for row in self.rows])
        return Observations.of_table(space, space.values([_recipe(row) for row in self.rows]), readings, failed=failed)


def read_table(path: Path, campaign: Path, options: SheetOptions) -> tuple[Table, list[str]]:
    """The table in a CSV file or a workbook, and notices of what was left out or averaged."""
    spec = load_spec(campaign).model_copy(update=_NOT_REHEARSED)
    if given := [one.name for one in spec.parameters if one.context or one.fidelity]:
        fix = "make it an ordinary parameter, or keep the rows of one value and take it out"
        raise Invalid(f"a table cannot be replayed with a context or a fidelity, such as {given[0]!r}; {fix}")
    sheet = read_results(read_file(path), spec, workbook=is_workbook(path), options=options)
    if sheet.faults:
        raise Invalid.listing(sheet.faults)
    space, notices = Space(spec), list(sheet.notices)
    values = space.values(recipes := [_recipe(row) for _, row in sheet.rows])
    whole = ~(np.isnan(values) & space.applies(values)).any(axis=1)
    inside = whole & allowed(space, Region(space.axes, space.conditions, space.rules, ()), values)
    groups = RecipeSet(space, np.ones(len(space.axes), dtype=bool)).groups(values)
    replicates: dict[int, dict[int, Result]] = {}
    outside, unread = list[int](), list[int]()
    for (number, row), first_like_it, good in zip(sheet.rows, groups.tolist(), inside, strict=True):
        if not good:
            outside.append(number)
        elif row.status == "infeasible" or (row.status in (None, "completed") and _readings(spec, [row])):
            replicates.setdefault(first_like_it, {})[number] = row
        else:
            unread.append(number)
    rows, merged = list[Result](), 0
    for group in replicates.values():
        first, *_ = runs = list(group.values())
        readings = _readings(spec, (row for row in runs if row.status != "infeasible"))
        if len(readings) == len(spec.measured):
            rows.append(Result(parameters=first.parameters, outcomes=readings))
        elif any(row.status == "infeasible" for row in runs):
            rows.append(Result(parameters=first.parameters, status="infeasible"))
        else:
            unread += group
            continue
        merged += len(runs) > 1
    if outside:
        notices.append(f"rows left out for a recipe that is incomplete or outside the campaign: {listed(outside)}")
    for one in (one for one in spec.parameters if one.type == "categorical"):
        named = dict.fromkeys(as_text(recipe[one.name]) for recipe in recipes if one.name in recipe)
        if strangers := [value for value in named if value not in (one.values or ())]:
            notices.append(f"the campaign's {one.name} has no value {listed(strangers)}")
    if unread:
        notices.append(f"rows left out for want of a valid reading: {listed(sorted(unread))}")
    if merged:
        notices.append(f"replicates were averaged for {merged:,} of the {len(rows):,} recipes")
    return Table(spec, rows), notices


def _recipe(row: Result) -> Recipe:
    return {name: value for name, value in row.parameters.items() if value is not None}


def _readings(spec: Spec, rows: Iterable[Result]) -> dict[str, float | None]:
    """The mean of each outcome that has a valid reading."""
    outcomes, means = [row.outcomes for row in rows], dict[str, float | None]()
    for outcome in spec.measured:
        low, high = outcome.valid or (-math.inf, math.inf)
        if valid := [
            value for one in outcomes if (value := one.get(outcome.name)) is not None and low <= value <= high
        ]:
            means[outcome.name] = fmean(valid)
    return means

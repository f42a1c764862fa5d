"""A table of results, as arrays."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from paretolab.errors import Fault, Invalid
from paretolab.files import read_file
from paretolab.overloads import ceiling
from paretolab.pareto import Floats
from paretolab.sheets import SheetOptions, is_workbook, read_results
from paretolab.spec import Spec
from paretolab.wire import Recipe, Result
from paretolab_emulator.fitting.region import OpenRegion, unpinned

SHOWN_ROWS = 10


@dataclass(frozen=True)
class Table:
    values: Floats
    readings: Floats
    """NaN is not measured."""
    notices: list[str]


def read_table(path: Path, spec: Spec, open_region: OpenRegion, options: SheetOptions) -> Table:
    """The measured rows of a CSV or xlsx file. Raises `Invalid` with every row that cannot be read."""
    sheet = read_results(read_file(path), spec, workbook=is_workbook(path), options=options)
    rows = [(row, one) for row, one in sheet.rows if one.outcomes and one.status in (None, "completed")]
    recipes = [_recipe(result) for _, result in rows]
    faults = [fault for (row, _), recipe in zip(rows, recipes, strict=True) for fault in _faults(spec, recipe, row)]
    if sheet.faults or faults:
        raise Invalid.listing(sheet.faults + faults)
    names = [one.name for one in spec.measured]
    readings = np.array([[one.outcomes.get(name) for name in names] for _, one in rows], float).reshape(-1, len(names))
    low, high = np.transpose([one.valid or _credible(readings[:, n]) for n, one in enumerate(spec.measured)])
    out_of_range = (readings < low) | (readings > high)
    notices = list(sheet.notices)
    if len(rows) < len(sheet.rows):
        notices.append(f"{len(sheet.rows) - len(rows)} rows left out: they failed, were excluded or have no reading")
    if out_of_range.any():
        where = ", ".join(str(rows[n][0]) for n in np.flatnonzero(out_of_range.any(axis=1))[:SHOWN_ROWS])
        notices.append(
            f"{out_of_range.sum()} readings left out as overloads or outside their `valid` range: rows {where}"
        )
    space = open_region(unpinned(spec), {}).space
    return Table(space.values(recipes), np.where(out_of_range, np.nan, readings), notices)


def _credible(readings: Floats) -> tuple[float, float]:
    """Where an outcome declares no `valid` range. An instrument's overload code would swamp the fit."""
    limit = float(np.nextafter(ceiling(np.abs(readings).tolist()), 0))
    return -limit, limit


def _recipe(result: Result) -> Recipe:
    return {name: value for name, value in result.parameters.items() if value is not None}


def _faults(spec: Spec, recipe: Recipe, row: int) -> list[Fault]:
    faults = []
    for one in spec.parameters:
        if one.name not in recipe:
            if not one.context and one.applies(recipe):
                faults.append(Fault(detail="is missing", field=one.name, row=row))
        elif one.type == "categorical" and recipe[one.name] not in (one.values or ()):
            faults.append(Fault(detail=f"{recipe[one.name]!r} is not one of {one.values}", field=one.name, row=row))
    return faults

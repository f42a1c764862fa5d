"""Flat dicts to results, and experiments to flat dicts."""

import math
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from pathlib import PurePath
from typing import Any

from paretolab.errors import Fault, Invalid
from paretolab.flat.layout import Layout, listed
from paretolab.flat.names import METADATA, Column, Names, sd_header
from paretolab.flat.states import tells_state
from paretolab.spec import Spec
from paretolab.wire import Experiment, Result

type Row = dict[str, Any]
"""`experiment`, `status`, `external_id`, parameters and outcomes by name, `<outcome> sd`, and any metadata."""


type Warn = Callable[[str], object]
"""Is told of each value that may not have been taken as it was meant."""


def as_rows(given: Any, spec: Callable[[], Spec]) -> list[Mapping[str, object]]:
    """The rows of a data frame or a list, or the one row. `spec` is asked only about a frame with a named index."""
    if hasattr(given, "columns") and hasattr(given, "iterrows"):
        if levels := [name for name in given.index.names if name is not None and name not in given.columns]:
            names = Names(spec())
            given = given.reset_index([name for name in levels if names.match(str(name))])
        if given.columns.has_duplicates:
            twice = listed(given.columns[given.columns.duplicated()].unique().map(str))
            raise Invalid(f"the data frame has several columns named {twice}; keep one of each")
        given = given.to_dict("records")
    if isinstance(given, str | PurePath):
        raise Invalid("takes rows, not a file; give a file's results to `report_sheet`")
    rows = [given] if hasattr(given, "keys") or not isinstance(given, Iterable) else list(given)
    for number, row in enumerate(rows, 1):
        if not hasattr(row, "keys"):
            detail = f"must be a dict of values by name, not {type(row).__name__}; a data frame will do for all rows"
            raise Invalid.listing([Fault(detail=detail, row=number)])
    return [row.to_dict() if hasattr(row, "to_dict") else dict(row) for row in rows]


def to_result(spec: Spec, row: Mapping[str, object], *, warn: Warn | None = None) -> Result:
    """The result that a flat row reports. `None` and NaN are values that are not there."""
    layout = Layout(Names(spec), [str(key) for key in row])
    result = _result(layout, row)
    _tell(warn, [layout])
    return result


def to_results(
    spec: Spec, rows: Iterable[Mapping[str, object]], *, require_outcomes: bool = True, warn: Warn | None = None
) -> list[Result]:
    """Like `to_result` for each row, with one refusal that lists every bad row."""
    names = Names(spec)
    layouts: dict[tuple[str, ...], Layout] = {}
    results: list[Result] = []
    faults: list[Fault] = []
    for number, row in enumerate(rows, 1):
        keys = tuple(map(str, row))
        try:
            if keys not in layouts:
                layouts[keys] = Layout(names, keys, require_outcomes=require_outcomes)
            results.append(_result(layouts[keys], row))
        except Invalid as error:
            faults += error.in_row(number)
    if faults:
        raise Invalid.listing(faults)
    _tell(warn, layouts.values())
    return results


def from_experiment(experiment: Experiment) -> Row:
    """An experiment as a flat row. Add the outcomes to it, and `to_result` takes it back."""
    row: Row = {"experiment": experiment.id, "status": experiment.status}
    if experiment.external_id is not None:
        row["external_id"] = experiment.external_id
    row |= experiment.parameters | experiment.outcomes | {sd_header(name): sd for name, sd in experiment.sd.items()}
    return row | {METADATA + key: value for key, value in experiment.metadata.items()}


def plain(value: object) -> object:
    """A NumPy or torch value as Python's own, and NaN as `None`."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    return None if isinstance(value, float) and math.isnan(value) else value


def _tell(warn: Warn | None, layouts: Iterable[Layout]) -> None:
    if warn:
        for warning in dict.fromkeys(warning for layout in layouts for warning in layout.warnings):
            warn(warning)


def _result(layout: Layout, row: Mapping[str, object]) -> Result:
    return layout.result(map(_value, layout.columns, row.values(), strict=True))


def _value(column: Column, value: object) -> object:
    value = plain(value)
    if isinstance(value, Enum) and (column == Column("own", "status") or tells_state(column.name)):
        return value.value if isinstance(value.value, str) else value.name
    if column.part == "metadata" and hasattr(value, "isoformat"):
        # A time that pandas lacks, NaT, is unequal to itself.
        return value.isoformat() if value == value else None
    return value

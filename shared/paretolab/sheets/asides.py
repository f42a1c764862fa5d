"""The rows of a table that are not experiments."""

import re

from paretolab.errors import Fault, Invalid
from paretolab.flat.layout import Layout
from paretolab.flat.names import loose, same_unit
from paretolab.sheets.cells import Cell, is_missing, text_of
from paretolab.sheets.table import Line

ASIDES_UNDER_HEADER = 3
_KINDS = {"type", "data", "metadata", "unit", "units", "float", "int", "integer", "number", "str", "string", "text"}
_SUMMARIES = {"total", "totals", "grandtotal", "sum", "subtotal", "mean", "average", "avg", "median", "stdev"}
_UNIT = re.compile(r"(1/|[^\d#<>=~+.,-])[^#]{0,30}")


def describes_columns(line: Line, layout: Layout) -> bool:
    """Whether a row gives units or types. Raises `Invalid` for a unit that is not the campaign's."""
    number, cells = line
    given = [
        (column, text)
        for column, cell in zip(layout.columns, cells, strict=False)
        if column.part not in ("metadata", "ignored") and not is_missing(text := text_of(cell).strip("()[] "))
    ]
    units = [(column, text) for column, text in given if text.casefold() not in _KINDS]
    if not given or not all(column.numeric and _UNIT.fullmatch(text) for column, text in units):
        return False
    for column, text in units:
        if column.unit and not same_unit(text, column.unit):
            detail = f"the unit is {text!r}, not {column.unit!r}; convert the column, or remove this row"
            raise Invalid.listing([Fault(detail=detail, field=column.name, given=text, row=number)])
    return True


def is_remark(cells: list[Cell], layout: Layout) -> bool:
    """Whether a row repeats the header, is a comment, or totals the rows above it."""
    first = cells[0]
    if not isinstance(first, str) or first[:1].isdigit():
        return False
    if (
        first.strip() == layout.headers[0]
        and [text_of(cell) for cell in cells[: len(layout.headers)]] == layout.headers
    ):
        return True
    if not (first.startswith("# ") or first.casefold().replace(" ", "").rstrip(":") in _SUMMARIES):
        return False
    return loose(first) not in map(loose, layout.columns[0].categories or ())

"""What people write around the experiments of a table: units, totals, comments, and remarks beside a row."""

import re
from collections.abc import Iterable
from itertools import chain, pairwise

from paretolab.errors import Fault, Invalid
from paretolab.flat.layout import Layout
from paretolab.flat.names import Column, Names, loose, same_unit
from paretolab.sheets.cells import Cell, holds_number, is_bare_number, is_missing, text_of
from paretolab.sheets.table import Line, Table

NOTES_UNDER_HEADER = 3
_KINDS = {"type", "data", "metadata", "unit", "units", "float", "int", "integer", "number", "str", "string", "text"}
_SUMMARIES = {"total", "totals", "grandtotal", "sum", "subtotal", "mean", "average", "avg", "median"}
_SUMMARIES |= {"variance", "stdev", "stddev", "standarddeviation", "standarderror"}
# These may as well name a person, a standard or a corner of a design.
_PERHAPS_SUMMARIES = {"min", "max", "minimum", "maximum", "count", "sd", "std", "se", "sem"}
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


def _word(text: str) -> str:
    return text.casefold().replace(" ", "").replace(".", "").rstrip(":")


def _holds_labels(column: Column) -> bool:
    return column.part == "metadata" or column == Column("own", "external_id")


def _is_prose(cells: list[Cell], layout: Layout) -> bool:
    """Words alone on their row, where an experiment would have a number."""
    first, column = text_of(cells[0]), layout.columns[0]
    takes_numbers = len(layout.columns) > 1 and (column.numeric or column == Column("own", "experiment"))
    return takes_numbers and (first[:1].isalpha() or first.startswith("*")) and not any(map(text_of, cells[1:]))


def is_remark(line: Line, layout: Layout) -> bool:
    """Whether a row repeats the header, is a comment, or totals the rows above it. Raises `Invalid` where in doubt."""
    number, cells = line
    first, column = cells[0], layout.columns[0]
    if not isinstance(first, str) or first[:1].isdigit():
        return False
    if first.strip() == layout.headers[0] and list(map(text_of, cells[: len(layout.headers)])) == layout.headers:
        return True
    comment = first.startswith("# ") or _is_prose(cells, layout)
    if not (comment or _word(first) in _SUMMARIES):
        return False
    measured = any(one.numeric and holds_number(cell) for one, cell in zip(layout.columns, cells, strict=False))
    if comment and _holds_labels(column) and measured:
        detail = f"{first[:60]!r} may be a sample's label or a comment; remove the '# ', or the row"
        raise Invalid.listing([Fault(detail=detail, field=layout.headers[0], row=number)])
    return loose(first) not in map(loose, column.categories or ())


def has_note_beside(cells: list[Cell], table: Table, layout: Layout) -> bool:
    """Whether what a row holds past the last header is a remark, not a value that a stray delimiter pushed there."""
    margin = [text_of(cell) for cell in cells[len(table.headers) :]]
    if not any(margin) or is_bare_number(margin[0]):
        return False
    in_line = table.workbook or len(cells) <= table.width
    return (
        in_line
        or not margin[0]
        or (layout.columns[-1].numeric and not is_missing(margin[0]) and not holds_number(margin[0]))
    )


def refuse_missing_header(table: Table, layout: Layout, names: Names) -> None:
    """A mapping can name the columns by the values of the first experiment, which would then be lost."""
    named = [(header, one) for header, one in zip(table.headers, layout.columns, strict=True) if one.part != "metadata"]
    numeric = [header for header, column in named if column.numeric]
    # pandas numbers the columns that have no name.
    if not any(map(holds_number, numeric)) or table.headers == list(map(str, range(len(table.headers)))):
        return
    mapped = all(names.mapped_as(header) is not None and header not in names.columns for header, _ in named)
    if mapped and all(holds_number(header) or is_missing(header) for header in numeric):
        raise Invalid(
            f"the header is missing: row {table.row} holds values; add a row of names above it", field="columns"
        )


def refuse_doubtful_summary(lines: list[Line], layout: Layout) -> None:
    """A last row "Max" has a number in every column, so it would pass for the best experiment of all."""
    if len(lines) < 3 or not _holds_labels(layout.columns[0]):
        return
    number, (last, *_) = lines[-1]
    if _word(text_of(last)) in _PERHAPS_SUMMARIES and all(cells[0] != last for _, cells in lines[:-1]):
        detail = f"{text_of(last)!r} may be a label or a summary of the rows above; remove the row, or change the label"
        raise Invalid.listing([Fault(detail=detail, field=layout.headers[0], row=number)])


def refuse_second_table(table: Table, unread: Iterable[Line], names: Names) -> None:
    """Above the header its rows would pass for titles. Below it they would be read into the wrong columns."""
    beside_header: list[Cell] = [*filter(is_bare_number, table.headers)]
    top = [*table.titles, (table.row, beside_header)]
    above = (line for line, (_, cells) in pairwise(top) if any(map(holds_number, cells)))
    for number, cells in chain(above, unread):
        if len({match.column for cell in cells if (match := names.match(text_of(cell)))}) > 1:
            first, second = sorted((number, table.row))
            raise Invalid(f"rows {first} and {second} both have headers; give each table a file or a sheet of its own")

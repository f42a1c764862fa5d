"""From the bytes of a sheet to results."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import call

from paretolab import limits
from paretolab.errors import SHOWN_CHARACTERS, Fault, Invalid, TooLarge, refuse_many
from paretolab.flat.layout import Layout, listed
from paretolab.flat.names import CAMPAIGN, Column, Names, without_unit
from paretolab.sheets.cells import Cell, Reader, decimal_mark, reader, text_of
from paretolab.sheets.margin_notes import (
    NOTES_UNDER_HEADER,
    describes_columns,
    has_note_beside,
    is_remark,
    refuse_doubtful_summary,
    refuse_missing_header,
    refuse_second_table,
)
from paretolab.sheets.options import SheetOptions
from paretolab.sheets.table import CELLS, Line, Table
from paretolab.sheets.text import text_table
from paretolab.sheets.write import campaign_mark
from paretolab.spec import Spec
from paretolab.wire import Result
lazy from paretolab.sheets.workbook import workbook_table

_DEFAULTS = SheetOptions()


@dataclass(frozen=True)
class Sheet:
    rows: list[tuple[int, Result]] = field(default_factory=list)
    """Each with the row number that a spreadsheet shows."""
    faults: list[Fault] = field(default_factory=list)
    """Their rows are not in `rows`."""
    notices: list[str] = field(default_factory=list)


def read_results(
    data: bytes,
    spec: Spec,
    *,
    workbook: bool = False,
    options: SheetOptions = _DEFAULTS,
    max_rows: int = limits.POOL_ROWS,
    require_outcomes: bool = True,
) -> Sheet:
    """The results in a CSV file or an xlsx workbook. Raises `Invalid` or `TooLarge` if it cannot be read as a whole."""
    names = Names(spec, options.columns)
    table = _table(data, names, options, workbook=workbook)
    layout = Layout(names, table.headers, require_outcomes=require_outcomes)
    refuse_missing_header(table, layout, names)
    lines, notes, margins = _body(table, layout, max_rows)
    _refuse_other_campaign(lines, layout, spec)
    refuse_doubtful_summary(lines, layout)
    sheet = _read_lines(lines, layout, _readers(lines, layout, options.decimal, table.decimal))
    faulty, read = {fault.row for fault in sheet.faults}, {number for number, _ in sheet.rows}
    refuse_second_table(table, [*margins, *(line for line in lines if line[0] in faulty)], names)
    if left_out := sorted(notes + [number for number, _ in lines if number not in read and number not in faulty]):
        sheet.notices.append(f"rows left out as units, totals or remarks: {listed(left_out)}")
    if margins:
        rows = listed(number for number, _ in margins)
        sheet.notices.append(f"cells with no header left out as margin notes, in rows: {rows}")
    if not lines:
        sheet.notices.append("the sheet has no rows under its header")
    return sheet


def _readers(lines: list[Line], layout: Layout, stated: str | None, implied: str | None) -> list[Reader]:
    """One for each column, with the decimal mark that the user `stated`, the numbers show, or the format `implied`."""
    numeric = [place for place, column in enumerate(layout.columns) if column.numeric]
    mark = stated or decimal_mark((cells[place] for _, cells in lines for place in numeric), implied)
    return [
        reader(replace(column, unit=column.unit or without_unit(header)[1]), mark, stated=stated is not None)
        for header, column in zip(layout.headers, layout.columns, strict=True)
    ]


def _read_lines(lines: list[Line], layout: Layout, readers: list[Reader]) -> Sheet:
    sheet = Sheet()
    for number, cells in lines:
        refuse_many(sheet.faults)
        if len(cells) > len(readers):
            fix = "give each column a header, and put quotes round a value that holds the delimiter"
            sheet.faults.append(Fault(detail=f"there are more cells than headers; {fix}", row=number))
            continue
        try:
            result = layout.result(map(call, readers, cells, strict=False))
        except ValueError:
            sheet.faults.extend(_bad_cells((number, cells), layout, readers))
        except Invalid as error:
            sheet.faults.extend(error.in_row(number))
        else:
            if result.parameters or result.outcomes or result.experiment is not None or result.external_id:
                sheet.rows.append((number, result))
    sheet.notices.extend([*layout.notices, *layout.warnings])
    return sheet


def _table(data: bytes, names: Names, options: SheetOptions, *, workbook: bool) -> Table:
    table = workbook_table(data, names, options.sheet) if workbook else text_table(data, names, options.encoding)
    if table is None:
        raise Invalid("the sheet is empty")
    if not table.known:
        detail = f"no row has any of the headers {listed(names.columns)}; row {table.row} has {listed(table.headers)}"
        raise Invalid(
            f"{detail}; rename or map them or, if the header is missing, add one",
            field="columns",
            allowed=[*names.columns],
        )
    if unused := names.mapping.keys() - {names.mapped_as(header) for header in table.headers}:
        raise Invalid(
            f"the sheet has no column {listed(sorted(unused))}, only {listed(table.headers)}", field="columns"
        )
    return table


def _body(table: Table, layout: Layout, max_rows: int) -> tuple[list[Line], list[int], list[Line]]:
    """The rows of data, as wide as the header; the numbers of the rows that are notes; and the notes beside rows."""
    width = len(table.headers)
    most = min(max_rows, CELLS // width)
    lines: list[Line] = []
    notes: list[int] = []
    margins: list[Line] = []
    for line in table.body:
        number, cells = line
        under_header = not lines and len(notes) < NOTES_UNDER_HEADER
        if is_remark(line, layout) or (under_header and describes_columns(line, layout)):
            notes.append(number)
            continue
        if len(cells) > width and has_note_beside(cells, table, layout):
            margins.append((number, cells[width:]))
            line = number, cells[:width]
        elif len(cells) != width and not _overflows(cells, table):
            line = number, cells[:width] + [""] * (width - len(cells))
        lines.append(line)
        if len(lines) > most:
            raise TooLarge(f"a sheet of {width} columns may hold at most {most:,} rows", allowed=most)
    return lines, notes, margins


def _overflows(cells: list[Cell], table: Table) -> bool:
    """Whether a row has a value past the last header, or an empty cell that a bare `58,5` may have pushed there."""
    if any(map(text_of, cells[len(table.headers) :])):
        return True
    if table.decimal != "." or len(cells) <= table.width:
        return False
    return any(whole.lstrip("-").isdigit() and part.isdigit() for whole, part in pairwise(map(text_of, cells)))


def _refuse_other_campaign(lines: list[Line], layout: Layout, spec: Spec) -> None:
    """Sister campaigns share their columns and their numbers, so one's worklist would close the other's experiments."""
    mark = campaign_mark(spec)
    if not mark or CAMPAIGN not in layout.headers or Column("own", "experiment") not in layout.columns:
        return
    place = layout.headers.index(CAMPAIGN)
    if others := {text_of(cells[place]) for _, cells in lines} - {"", mark}:
        fix = f"to import them as new ones, map `experiment` to 'metadata'; if it is this one, remove {CAMPAIGN!r}"
        raise Invalid(
            f"these are experiments of another campaign, {listed(sorted(others))}; {fix}", code="other_campaign"
        )


def _bad_cells(line: Line, layout: Layout, readers: list[Reader]) -> Iterator[Fault]:
    number, cells = line
    for header, read, cell in zip(layout.headers, readers, cells, strict=True):
        try:
            read(cell)
        except ValueError as error:
            yield Fault(detail=str(error), field=header, given=text_of(cell)[:SHOWN_CHARACTERS], row=number)

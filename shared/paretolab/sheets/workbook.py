"""The table in an xlsx workbook."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.xml.functions import fromstring

from paretolab import limits
from paretolab.errors import Invalid, ParetolabError, TooLarge
from paretolab.flat.layout import listed
from paretolab.flat.names import Names
from paretolab.sheets.cells import UNCALCULATED, Cell, Percentage
from paretolab.sheets.formats import shows_percentage
from paretolab.sheets.table import Line, Table, find_table, refuse_far
from paretolab.sheets.unpacking import BoundedArchive, unpacks_too_far

WORKBOOK_CELLS = 5_000_000


def workbook_table(data: bytes, names: Names, sheet: str | None) -> Table | None:
    """The table on the named sheet, or else on the one visible sheet that has the campaign's columns."""
    with _readable():
        book = _Book(data)
    if sheet is not None and sheet not in book.titles:
        detail = f"the workbook has no sheet {sheet!r}, only {listed(book.titles)}"
        raise Invalid(detail, field="sheet", given=sheet, allowed=[*book.titles])
    titles = book.visible if sheet is None else [sheet]
    tables = {title: table for title in titles if (table := find_table(book.lines(title), names, None))}
    best = max(tables.values(), key=lambda table: table.known, default=None)
    rivals = [title for title, table in tables.items() if best and table.known >= max(1, min(2, best.known))]
    if len(rivals) > 1:
        detail = f"the sheets {listed(rivals)} all have the campaign's columns; name one as `sheet`"
        raise Invalid(detail, field="sheet", allowed=[*rivals])
    return best and replace(best, workbook=True)


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except ParetolabError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, zlib, XML and its own checks through as they are.
        cause = f"{type(error).__name__}: {error!s:.200}"
        raise Invalid(f"the file is not a readable xlsx workbook ({cause}); save it as xlsx or CSV") from None


class _Book:
    def __init__(self, data: bytes) -> None:
        self._data = data
        reader = self._open(data_only=True)
        self._values, self._never_calculated = reader.wb, _asks_to_be_calculated(reader)
        self._cells = self._characters = 0
        self.titles: list[str] = [one.title for one in self._values.worksheets]
        self.visible: list[str] = [one.title for one in self._values.worksheets if one.sheet_state == "visible"]

    def _open(self, *, data_only: bool) -> Any:
        """As `openpyxl.load_workbook` does, but from an archive with bounds."""
        reader = ExcelReader(io.BytesIO(self._data), read_only=True, data_only=data_only, keep_links=False)
        reader.archive = BoundedArchive(self._data)
        reader.read()
        return reader

    def lines(self, title: str) -> Iterator[Line]:
        formulas = _Formulas(self._formula_rows(title))
        with _readable():
            for number, row in _rows(self._values[title]):
                refuse_far(number, len(row))
                cells = [_value(cell) for cell in row]
                self._count(cells)
                for place, cell in enumerate(row):
                    if self._lacks_value(cell) and formulas.fill(number, place + 1):
                        cells[place] = UNCALCULATED
                if cells.count("") < len(cells):
                    yield number, cells

    def _lacks_value(self, cell: Any) -> bool:
        """Whether a formula in this cell was never calculated. In place of its value, writers store nothing, or 0."""
        if cell.value is None:
            return cell.data_type == "n" and hasattr(cell, "row")
        return self._never_calculated and bool(cell.value == 0)

    def _count(self, cells: list[Cell]) -> None:
        self._cells += len(cells) or 1
        if self._cells > WORKBOOK_CELLS:
            detail = f"a workbook may span at most {WORKBOOK_CELLS:,} cells, empty ones included"
            raise TooLarge(detail, allowed=WORKBOOK_CELLS)
        # A workbook stores a text once, however many cells hold it.
        self._characters += sum(len(cell) for cell in cells if isinstance(cell, str))
        if self._characters > limits.UNPACKED_BYTES:
            raise unpacks_too_far()

    def _formula_rows(self, title: str) -> Iterator[tuple[int, Any]]:
        """openpyxl gives values or formulas, never both. This second reading starts only when it is needed."""
        yield from _rows(self._open(data_only=False).wb[title])


class _Formulas:
    """Which cells of a sheet get their value from a formula. They must be asked about from the top down."""

    def __init__(self, rows: Iterator[tuple[int, Any]]) -> None:
        self._rows, self._number = rows, 0
        self._columns: set[int] = set()
        # An array formula is stored in only the first cell of its range. For each column, the last row that it fills.
        self._array_ends: dict[int, int] = {}

    def fill(self, row: int, column: int) -> bool:
        while self._number < row:
            self._number, cells = next(self._rows)
            formulas = [cell for cell in cells if cell.data_type == "f"]
            self._columns = {cell.column for cell in formulas}
            for array in filter(None, (getattr(cell.value, "ref", None) for cell in formulas)):
                left, _, right, bottom = range_boundaries(array)
                self._array_ends |= dict.fromkeys(range(left, min(right, limits.COLUMNS) + 1), bottom)
        return column in self._columns or row <= self._array_ends.get(column, 0)


def _asks_to_be_calculated(reader: Any) -> bool:
    """As libraries that write formulas do. openpyxl's own `calculation` says so even where the file does not."""
    settings = fromstring(reader.archive.read(reader.parser.workbook_part_name)).find("{*}calcPr")
    return settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    # Some programs state a size that is too small, which would drop rows, or vast.
    sheet.reset_dimensions()
    return enumerate(sheet.iter_rows(), 1)


def _value(cell: Any) -> Cell:
    value = cell.value
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    if shows_percentage(cell.number_format, value):
        return Percentage(f"{value * 100:.15g}")
    return float(value) if abs(value) < 2**53 else str(value)

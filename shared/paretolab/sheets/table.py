"""A grid of cells, and where its header is."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from paretolab import limits
from paretolab.errors import TooLarge
from paretolab.flat.names import Names
from paretolab.sheets.cells import Cell, text_of

HEADER_WITHIN = 100
LAST_ROW = 1_048_576
CELLS = 20_000_000

type Line = tuple[int, list[Cell]]
"""A row that is not empty, with the number that a spreadsheet shows."""


@dataclass(frozen=True)
class Table:
    row: int
    headers: list[str]
    width: int
    """Of the header's row, with its empty cells."""
    known: int
    """How many of the headers are the campaign's."""
    titles: list[Line]
    body: Iterator[Line]
    decimal: str | None
    """The decimal mark that the file's format implies."""
    workbook: bool = False
    """Its cells cannot have been moved by a stray delimiter."""


def refuse_far(row: int, width: int) -> None:
    if row > LAST_ROW:
        raise TooLarge(f"a sheet may span at most {LAST_ROW:,} rows, empty ones included", allowed=LAST_ROW)
    if width > limits.COLUMNS:
        detail = f"row {row} reaches column {width:,}; a sheet may have {limits.COLUMNS:,} columns"
        raise TooLarge(detail, allowed=limits.COLUMNS)


def find_table(lines: Iterator[Line], names: Names, decimal: str | None) -> Table | None:
    """The table under the row that has the most of the campaign's names. Rows above it are titles."""
    top = list(islice(lines, HEADER_WITHIN))
    if not top:
        return None
    texts = [[text_of(cell) for cell in cells] for _, cells in top]
    known = [len({match.column for text in set(row) if (match := names.match(text))}) for row in texts]
    widths = [sum(map(bool, row)) for row in texts]
    place = max(range(len(top)), key=lambda place: (known[place], widths[place]))
    headers = texts[place]
    while headers and not headers[-1]:
        headers.pop()
    (row, cells), body = top[place], chain(top[place + 1 :], lines)
    return Table(row, headers, len(cells), known[place], top[:place], body, decimal)

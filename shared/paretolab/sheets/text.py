"""The table in a text file."""

import csv
import re
from collections.abc import Iterator
from typing import cast

from paretolab.decoding import decode
from paretolab.errors import Invalid, TooLarge
from paretolab.flat.names import Names
from paretolab.sheets.cells import Cell
from paretolab.sheets.table import Line, Table, find_table, refuse_far

_DELIMITERS = ",;\t|"
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_STATED_DELIMITER = re.compile(r'"?sep=(?P<delimiter>[^\r\n" ])"?[^\r\n]*(\r\n?|\n)', re.IGNORECASE)


def text_table(data: bytes, names: Names, encoding: str | None) -> Table | None:
    """Split by the delimiter under which the most of the campaign's names appear as headers."""
    text, delimiters = _decode(data, encoding), _DELIMITERS
    if stated := _STATED_DELIMITER.match(text):
        text, delimiters = text[stated.end() :], stated["delimiter"]
    tables: list[Table] = []
    refusals: list[Invalid | TooLarge] = []
    for delimiter in [one for one in delimiters if one in text] or delimiters[0]:
        try:
            if table := find_table(_lines(text, delimiter), names, "." if delimiter == "," else None):
                tables.append(table)
        except (Invalid, TooLarge) as refusal:
            refusals.append(refusal)
    best = max(tables, key=lambda table: (table.known, len(table.headers)), default=None)
    if refusals and not (best and best.known):
        raise refusals[0]
    return best


def _decode(data: bytes, encoding: str | None) -> str:
    try:
        return decode(data, encoding)
    except ValueError as error:
        fix = 'save it as "CSV UTF-8", give its `encoding`, or send a workbook as one'
        raise Invalid(f"{error}; {fix}", field="encoding", given=encoding) from None


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    lines = (line[0] for line in _LINE.finditer(text))
    # Strict, or one unclosed quote would swallow the rows below it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            refuse_far(number, len(cells))
            if any(cells):
                yield number, cast(list[Cell], cells)
    except csv.Error as error:
        raise Invalid(f"row {number + 1} cannot be split into cells ({error}); check its quotes") from None

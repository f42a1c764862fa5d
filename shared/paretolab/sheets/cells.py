"""The value of one cell."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from paretolab.flat.names import Column, loose, loose_index, same_unit

Cell = str | float
"""A workbook's numbers are floats. All else is text."""
type Reader = Callable[[Cell], object]

UNCALCULATED = "#FORMULA!"
"""Stands for a formula that was saved without its value."""

_MISSING = {"", "pending", "n/a", "n.a.", "na", "nan", "none", "null", "-", "--", "\N{EN DASH}", "\N{EM DASH}"}
_ERROR = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)")
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")
_QUANTITY = re.compile(
    r"(?P<sign>[+-]?)(?P<digits>[.,]?\d([\d.,'\u2019\s]*[\d.,])?)(?P<power>[eE][+-]?\d+)?(?P<unit>.*)"
)
_GROUPED = r"[1-9]\d{{0,2}}(?P<group>[{groups}])\d{{3}}((?P=group)\d{{3}})*"
_FORMS = {
    mark: re.compile(rf"(\d*|{_GROUPED.format(groups=groups)})([{mark}]\d*)?")
    for mark, groups in ((".", r",'\u2019\s"), (",", r".'\u2019\s"))
}
_LONGEST_NUMBER = 200
# Full-width forms and the minus sign. Not NFKC, which would turn 10² into 102.
_PLAIN = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0x2212: ord("-")}


class Percentage(float):
    """A workbook's number as it is shown: 58 for the 0.58 that is formatted as 58%."""


def escape(text: str) -> str:
    """Text that no spreadsheet will run as a formula. `text_of` undoes it."""
    return "'" + text if _FORMULA.match(text) else text


def text_of(cell: Cell) -> str:
    if not isinstance(cell, str):
        return repr(cell).removesuffix(".0") + "%" * isinstance(cell, Percentage)
    text = cell.strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_missing(text: str) -> bool:
    return text.casefold() in _MISSING


def holds_number(cell: Cell) -> bool:
    return bool(_readings(text_of(cell))[0])


def is_bare_number(cell: Cell) -> bool:
    numbers, unit = _readings(text_of(cell))
    return bool(numbers) and unit in ("", "%")


def decimal_mark(cells: Iterable[Cell], implied: str | None) -> str | None:
    """The decimal mark of the numbers that can be read in only one way, unless they disagree."""
    texts = [cell for cell in cells if isinstance(cell, str)]

    def proved(mark: str) -> bool:
        return any(list(_readings(text_of(text))[0]) == [mark] for text in texts if mark in text)

    marks = [mark for mark in ".," if proved(mark)]
    return implied if not marks else marks[0] if len(marks) == 1 else None


def _readings(text: str) -> tuple[dict[str, float], str]:
    """The number that text is under each decimal mark that fits it, and the unit that follows."""
    found = _QUANTITY.fullmatch(text.translate(_PLAIN)) if len(text) <= _LONGEST_NUMBER else None
    if found is None:
        return {}, ""
    numbers = {}
    for mark, form in _FORMS.items():
        # Nobody groups thousands before an exponent.
        if (fit := form.fullmatch(found["digits"])) and not (fit["group"] and found["power"]):
            digits = found["digits"].replace(fit["group"] or " ", "").replace(mark, ".")
            numbers[mark] = float(found["sign"] + digits + (found["power"] or ""))
    return numbers, found["unit"].strip()


def reader(column: Column, mark: str | None, *, stated: bool) -> Reader:
    """What turns a cell of this column into its value, or `None`. It raises `ValueError` with the cause and the fix.

    `mark` is the sheet's decimal mark, which the user `stated` or its numbers show.
    """
    if column.numeric:
        return partial(_number, column.unit, mark, stated)
    if column.categories is not None:
        return lru_cache(None)(partial(_category, set(column.categories), loose_index(column.categories)))
    if column.part != "own":
        return lambda cell: text_of(cell) or None
    return {"experiment": _experiment, "status": _status, "external_id": _label}[column.name]


def _label(cell: Cell) -> str | None:
    text = text_of(cell)
    if text == UNCALCULATED:
        fix = "open the workbook in a spreadsheet, recalculate it and save it"
        raise ValueError(f"the formula was never calculated, and was saved without its value; {fix}")
    if _ERROR.fullmatch(text):
        raise ValueError(f"{text} is a spreadsheet's error; mend the formula, or empty the cell")
    return None if is_missing(text) else text


def _experiment(cell: Cell) -> int | None:
    if (text := _label(cell)) is None:
        return None
    if found := re.fullmatch(r"(\d{1,10})([.,]0{1,2})?", text):
        return int(found[1])
    raise ValueError(f"{text[:60]!r} is not the number of an experiment; map a column of your own ids to `external_id`")


def _status(cell: Cell) -> str | None:
    text = text_of(cell).casefold()
    return text if text == "pending" or _label(cell) else None


def _category(categories: set[str], spellings: dict[str, str], cell: Cell) -> str | None:
    # Categories come first: "None" may well be an additive.
    text = text_of(cell)
    return text if text in categories else spellings.get(loose(text)) or _label(cell)


def _number(unit: str | None, mark: str | None, stated: bool, cell: Cell) -> float | None:
    if not isinstance(cell, str):
        if isinstance(cell, Percentage) and "%" not in (unit or ""):
            raise ValueError(f"{text_of(cell)} may be {cell:g} or {cell / 100:g}; format the cell as a plain number")
        return float(cell)
    if "_" not in cell and (mark == "." or "." not in cell):
        try:
            number = float(cell.replace(",", ".") if mark == "," else cell)
        except ValueError:
            pass
        else:
            return number if number == number else None
    if (text := _label(cell)) is None:
        return None
    numbers, written_unit = _readings(text)
    if not numbers or (written_unit and not (unit and same_unit(written_unit, unit))):
        kind = f"a number in {unit}" if unit else "a plain number"
        raise ValueError(f"{text[:60]!r} is not {kind}; write one, or leave the cell empty")
    if stated and mark not in numbers:
        raise ValueError(f"{text!r} is not a number with the decimal mark {mark!r}")
    if len(set(numbers.values())) == 1:
        return numbers.popitem()[1]
    if mark and (stated or mark in text):
        return numbers[mark]
    low, high = sorted(numbers.values(), key=abs)
    raise ValueError(f"{text!r} may be {low:.10g} or {high:.10g}; give the `decimal` mark, '.' or ','")

"""What a workbook's number format says about a cell's value."""

import operator
import re
from functools import lru_cache

# Text in quotes, and the character after \ (shown as it is), _ (a space of its width) or * (repeated to fill the cell).
_LITERALS = re.compile(r'"[^"]*"|[\\_*].')
_BRACKETS = re.compile(r"\[[^\]]*\]")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d*\.?\d+)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}


@lru_cache(256)
def _sections(number_format: str) -> list[str]:
    """The formats for positive numbers, negative numbers and zero, unless they state conditions of their own."""
    return _LITERALS.sub("", number_format).split(";")[:3]


def shows_percentage(number_format: str, value: float) -> bool:
    """Whether a spreadsheet shows this number multiplied by 100."""
    if "%" not in number_format:
        return False
    sections = _sections(number_format)
    if _CONDITION.search(sections[0]):
        shown = next((section for section in sections if _applies(section, value)), "")
    else:
        shown = sections[1] if value < 0 and len(sections) > 1 else sections[0]
    return "%" in _BRACKETS.sub("", shown)


def _applies(section: str, value: float) -> bool:
    condition = _CONDITION.search(section)
    return condition is None or _TESTS[condition[1]](value, float(condition[2]))

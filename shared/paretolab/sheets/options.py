"""What a sheet cannot say about itself."""

import codecs
from pathlib import Path
from typing import Literal

from pydantic import field_validator

from paretolab.errors import Invalid
from paretolab.fields import Model, Name

CSV_TYPE = "text/csv"
WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# Python counts these as text encodings. No file is saved in them, and they are slow or give broken text.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7"}


def is_workbook(path: Path) -> bool:
    """By its name: whether a file is a workbook, rather than text. Raises `Invalid` for a kind that is not read."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".xlsb", ".ods", ".numbers"):
        raise Invalid(f"{path} is in a format that cannot be read; save it as xlsx or CSV")
    return suffix in (".xlsx", ".xlsm")


class SheetOptions(Model):
    columns: dict[str, str] = {}
    """The campaign's name for each header that differs from it. `metadata` keeps a column out of the campaign."""
    encoding: Name | None = None
    """Of a text file that is not UTF-8, UTF-16 or cp1252, such as `shift_jis`."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. Needed only where the numbers leave it open."""
    sheet: Name | None = None
    """Of a workbook. Needed only where several sheets have the campaign's columns."""

    @field_validator("encoding")
    @classmethod
    def _known(cls, encoding: str | None) -> str | None:
        try:
            if encoding is None or (codecs.lookup(encoding).name not in _NOT_FOR_FILES and "a".encode(encoding)):
                return encoding
        except LookupError:
            pass
        raise ValueError("must name a text encoding, such as utf-8 or cp1252")

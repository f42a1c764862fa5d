"""What a header, or the key of a flat row, stands for in a campaign."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

from paretolab.errors import Invalid
from paretolab.flat.deviations import deviations_in
from paretolab.spec import Spec

OWN_FIELDS = ("experiment", "status", "external_id")
INFO = "info: "
"""Starts the headers that an export adds for its reader, and that an import ignores."""
CAMPAIGN = INFO + "campaign"
"""The id of the campaign whose experiments a sheet numbers."""
METADATA = "metadata: "
"""Starts the headers of metadata on the way out, so that none can come back as a measurement."""
KEEP = "metadata"
"""In a column mapping: keep this column as metadata."""

# The second of each pair of brackets is the full-width one of Chinese and Japanese keyboards.
_OPEN, _CLOSE = r"(\uff08\[\uff3b", r")\uff09\]\uff3d"
_UNIT = re.compile(
    rf"(?P<name>.*\S)\s*[{_OPEN}](?P<unit>[^{_OPEN}{_CLOSE}]{{1,40}})[{_CLOSE}](?P<sd>\s*sd)?",
    re.IGNORECASE | re.DOTALL,
)
_LONGEST_HEADER = 300


@dataclass(frozen=True)
class Column:
    """Where the values under one header go in a `Result`."""

    part: Literal["own", "parameters", "outcomes", "sd", "metadata", "ignored"]
    name: str
    unit: str | None = None
    categories: tuple[str, ...] | None = None

    @property
    def numeric(self) -> bool:
        return self.part in ("parameters", "outcomes", "sd") and self.categories is None


class Fit(IntEnum):
    """How well a header fits its column. Of two headers for one column, the better fit wins."""

    OTHER_UNIT = 0
    STANDARD_DEVIATION = 1
    STANDARD_ERROR = 2
    """Where a table has both, its reading is a mean, and this is the doubt about it."""
    WITH_UNIT = 3
    LOOSE = 4
    EXACT = 5
    MAPPED = 6


class Match(NamedTuple):
    column: Column
    fit: Fit


def sd_header(outcome: str) -> str:
    return f"{outcome} sd"


def loose(text: str) -> str:
    """Text without what people vary: letter case, spaces, underscores, and forms of one character."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def loose_index(texts: Iterable[str]) -> dict[str, str]:
    """Texts by their loose form. Those that only an exact spelling tells apart, such as T and t, are left out."""
    forms = {text: loose(text) for text in texts}
    counts = Counter(forms.values())
    return {form: text for text, form in forms.items() if counts[form] == 1}


def without_unit(header: str) -> tuple[str, str | None]:
    """ "T (°C)" gives ("T", "°C")."""
    found = _UNIT.fullmatch(header) if len(header) <= _LONGEST_HEADER else None
    return (found["name"] + (found["sd"] or ""), found["unit"]) if found else (header, None)


def same_unit(first: str, second: str) -> bool:
    """Whether two spellings name one unit. Letter case counts only where it tells milli from mega."""

    def form(unit: str) -> tuple[str, bool]:
        plain = re.sub(r"°|deg(rees?)?|\^", "", loose(unit)).replace("\N{GREEK SMALL LETTER MU}", "u")
        return plain, unit.strip().startswith("M")

    return form(first) == form(second)


def _names_deviation(column: Column, unit: str) -> bool:
    return column.part == "outcomes" and unit != column.unit and any(not name for name, _ in deviations_in(unit))


class Names:
    """The columns of a campaign, by header."""

    def __init__(self, spec: Spec, mapping: Mapping[str, str] | None = None) -> None:
        self.spec = spec
        self.columns = {one.name: Column("ignored", one.name) for one in spec.objectives}
        self.columns |= {sd_header(one.name): Column("sd", one.name, one.unit) for one in spec.measured}
        self.columns |= {one.name: Column("outcomes", one.name, one.unit) for one in spec.measured}
        for one in spec.parameters:
            categories = tuple(map(str, one.values or ())) if one.type == "categorical" else None
            self.columns[one.name] = Column("parameters", one.name, one.unit, categories)
        self.columns |= {name: Column("own", name) for name in OWN_FIELDS}
        self._loose = {loose(f"{one.name} (sd)"): sd_header(one.name) for one in spec.measured}
        self._loose |= loose_index(self.columns)
        self.mapping = {header: self._target(header, name) for header, name in (mapping or {}).items()}
        self._loose_mapping = loose_index(self.mapping)

    def _target(self, header: str, name: str) -> Column:
        if column := self.columns.get(name) or self.columns.get(self._loose.get(loose(name), "")):
            return column
        if name == KEEP:
            return Column("metadata", header)
        detail = f"{header!r} is mapped to {name!r}, which is not a name of this campaign"
        raise Invalid(detail, field="columns", given=name, allowed=[*self.columns, KEEP])

    def mapped_as(self, header: str) -> str | None:
        """The entry of the column mapping that is for this header."""
        return header if header in self.mapping else self._loose_mapping.get(loose(header))

    def match(self, header: str) -> Match | None:
        """The column that a header stands for, if any."""
        return self._named(header) or self._deviation(header)

    def _deviation(self, header: str) -> Match | None:
        """Another word for `<outcome> sd`, such as "yield_sem", "std(yield)" or "yield std (%)"."""
        for text, unit in (
            dict.fromkeys([(header, None), without_unit(header)]) if len(header) <= _LONGEST_HEADER else ()
        ):
            for name, kind in deviations_in(text):
                if kind != "unclear" and (outcome := self._outcome(name)):
                    column = self.columns[sd_header(outcome.column.name)]
                    if outcome.fit is Fit.OTHER_UNIT or (unit and column.unit and not same_unit(unit, column.unit)):
                        return Match(column, Fit.OTHER_UNIT)
                    return Match(column, Fit.STANDARD_ERROR if kind == "standard error" else Fit.STANDARD_DEVIATION)
        return None

    def _outcome(self, header: str) -> Match | None:
        match = self._named(header)
        return match if match and match.column.part == "outcomes" else None

    def may_be_sd(self, header: str) -> bool:
        """Whether a header that stands for no column reads like the doubt about a reading: "yield_var", or "sem"."""
        return any(not name or self._outcome(name) for name, _ in deviations_in(without_unit(header)[0]))

    def _named(self, header: str) -> Match | None:
        if self.mapping and (entry := self.mapped_as(header)) is not None:
            return Match(self.mapping[entry], Fit.MAPPED)
        if header in self.columns:
            return Match(self.columns[header], Fit.EXACT)
        if name := self._loose.get(loose(header)):
            return Match(self.columns[name], Fit.LOOSE)
        if header.startswith(INFO):
            return Match(Column("ignored", header), Fit.EXACT)
        if header.startswith(METADATA):
            return Match(Column("metadata", header.removeprefix(METADATA)), Fit.EXACT)
        bare, unit = without_unit(header)
        column = self.columns.get(bare) or self.columns.get(self._loose.get(loose(bare), ""))
        # In "yield (std)" the brackets hold no unit.
        if unit is None or column is None or column.part == "own" or _names_deviation(column, unit):
            return None
        return Match(column, Fit.WITH_UNIT if column.unit is None or same_unit(unit, column.unit) else Fit.OTHER_UNIT)

"""From a set of headers to `Result`s, so that no value that was meant for the campaign is set aside in silence."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, get_args

from paretolab import limits
from paretolab.errors import Fault, Invalid
from paretolab.fields import parse
from paretolab.flat.names import KEEP, METADATA, Column, Fit, Names, loose, without_unit
from paretolab.flat.states import status_of, tells_state
from paretolab.wire import Result, Status

SHOWN_NAMES = 12
_ALIKE = 0.75
_STATUSES = get_args(Status)
_FOLLOW_FROM_READINGS = (None, "pending", "partial", "completed")


def listed(names: Iterable[str | int]) -> str:
    shown = [repr(name[:60] if isinstance(name, str) else name) for name in names]
    return ", ".join(shown[:SHOWN_NAMES] + ["..."] * (len(shown) > SHOWN_NAMES))


class Layout:
    """What each of these headers stands for. Raises `Invalid` where that is in doubt."""

    def __init__(self, names: Names, headers: Sequence[str], *, require_outcomes: bool = True) -> None:
        if len(headers) > limits.COLUMNS:
            raise Invalid(f"a row may have at most {limits.COLUMNS:,} fields", allowed=limits.COLUMNS)
        self.headers = headers
        self.notices: list[str] = []
        self.warnings: dict[str, None] = {}
        """The notices that concern readings, each once. Rows add to them as they are read."""
        self._names = names
        self._strangers: list[str] = []
        self.columns = self._assign()
        self._places = [(column.part, column.name) for column in self.columns]
        self._has_ids = not {("own", "experiment"), ("own", "external_id")}.isdisjoint(self._places)
        self._states = [header for header in self._strangers if tells_state(header)]
        for header in filter(names.may_be_sd, self._strangers):
            fix = f"if it is an sd, name it '<outcome> sd'; if not, {METADATA + header!r}"
            self.warnings[f"{header!r} is not used as the sd of a reading; {fix}"] = None
        self._refuse_misspellings()
        self._require_parameters()
        self._no_outcomes = self._check_outcomes() if require_outcomes else None

    def result(self, values: Iterable[object]) -> Result:
        """One row, whose values are in the order of the headers. `None` is a value that is not there."""
        parts: dict[str, Any] = {"own": {}, "parameters": {}, "outcomes": {}, "sd": {}, "metadata": {}, "ignored": {}}
        for (part, name), value in zip(self._places, values, strict=True):
            if value is not None:
                parts[part][name] = value
        del parts["ignored"]
        parts |= parts.pop("own")
        if self._states or "status" in parts:
            self._follow_state(parts)
        status = parts.get("status")
        if self._no_outcomes and status in _FOLLOW_FROM_READINGS:
            raise Invalid.listing([self._no_outcomes])
        if parts["outcomes"] and status in ("pending", "partial"):
            # People fill in a worklist and leave its status as it was.
            del parts["status"]
        return parse(Result, parts)

    def _follow_state(self, parts: dict[str, Any]) -> None:
        """Give a row the status that another program's word stands for. What an unfinished run read is no result."""
        said = [(header, parts["metadata"][header]) for header in self._states if header in parts["metadata"]]
        if (own := parts.get("status")) is not None and own not in _STATUSES and status_of("status", own):
            said.insert(0, ("status", parts.pop("status")))
        elif own not in _FOLLOW_FROM_READINGS:
            return
        for header, value in said:
            if (status := status_of(header, value)) in (None, "completed"):
                continue
            if status == "cancelled" and parts["outcomes"]:
                status = "excluded"
            elif status == "pending":
                # Metadata tell runs apart, so the state would make the finished run pass for another one.
                parts["metadata"].pop(header, None)
                parts["outcomes"], parts["sd"] = {}, {}
            parts["status"] = status
            self.warnings[
                f"a row whose {header} is {listed([str(value)])} is stored as {status}, and no reading of it is used"
            ] = None
            return

    def _assign(self) -> list[Column]:
        matches = [self._names.match(header) for header in self.headers]
        best: dict[Column, int] = {}
        for place, match in sorted(enumerate(matches), key=lambda pair: -pair[1].fit if pair[1] else 0):
            if match is None or match.column.part in ("ignored", "metadata"):
                continue
            header, first = self.headers[place], best.setdefault(match.column, place)
            if first != place and matches[first] == match:
                fix = f"remove one, or map it to {KEEP!r}"
                raise Invalid(
                    f"both {self.headers[first]!r} and {header!r} stand for it; {fix}", field=match.column.name
                )
            if first == place and match.fit is Fit.OTHER_UNIT:
                detail = (
                    f"the column {header!r} is not in {match.column.unit}; convert it, or map it if the units agree"
                )
                raise Invalid(detail, field=match.column.name, given=header, allowed=match.column.unit)
        columns: list[Column] = []
        kept: set[str] = set()
        for place, (header, match) in enumerate(zip(self.headers, matches, strict=True)):
            if match is None:
                self._strangers.append(header[: limits.NAME_LENGTH])
            column = match.column if match and best.get(match.column, place) == place else Column("metadata", header)
            if column.part == "metadata":
                if not column.name or column.name in kept:
                    column = Column("metadata", f"{column.name} column {place + 1}".lstrip())
                kept.add(column.name)
            columns.append(column)
        if unasked := [
            one.name for one in columns if one.part == "metadata" and METADATA + one.name not in self.headers
        ]:
            self.notices.append(f"kept as metadata: {listed(unasked)}")
        return columns

    def _absent(self, part: str) -> list[str]:
        present = set(self.columns)
        return [name for name, one in self._names.columns.items() if one.part == part and one not in present]

    def _refuse_misspellings(self) -> None:
        # Beside an id, parameters are seldom given, and a "timestamp" is not meant for the parameter "time".
        contexts = {one.name for one in self._names.spec.parameters if one.context}
        known = set(self._absent("parameters")) - contexts if self._has_ids else set()
        faults = []
        for name in [*self._absent("parameters"), *self._absent("outcomes")]:
            resembles = _slip if name in known else _alike
            if header := next((header for header in self._strangers if resembles(header, name)), None):
                fix = f"rename it to {name!r} or to {METADATA + header!r}, or map it"
                faults.append(Fault(detail=f"no column has this name, but {header!r} is like it; {fix}", field=name))
        if faults:
            raise Invalid.listing(faults)

    def _require_parameters(self) -> None:
        optional = {one.name for one in self._names.spec.parameters if one.context or one.when}
        if not self._has_ids and (missing := [name for name in self._absent("parameters") if name not in optional]):
            detail = f"there is no `experiment`, and no column for {listed(missing)}, among {listed(self.headers)}"
            raise Invalid(f"{detail}; add, rename or map columns", field="parameters", allowed=[*missing])

    def _check_outcomes(self) -> Fault | None:
        """The fault of each row that claims a measurement, where only a `status` column can report anything."""
        missing = self._absent("outcomes")
        if missing:
            self.notices.append(f"no column, so not measured: {listed(missing)}")
        if not missing or len(missing) < len(self._names.spec.measured):
            return None
        detail = f"there is no column for {listed(missing)} among {listed(self.headers)}; add, rename or map one"
        fault = Fault(detail=detail, field="outcomes", allowed=[*missing])
        if "status" in self._absent("own"):
            raise Invalid.listing([fault])
        return fault


def _slip(header: str, name: str) -> bool:
    """Whether a header is a name but for a few letters, or for its unit."""
    first, second = _letters(header), _letters(name)
    if abs(len(first) - len(second)) > 2:
        return False
    matcher = SequenceMatcher(None, first, second)
    return matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE


def _alike(header: str, name: str) -> bool:
    """Whether a header is a slip for a name, is that name cut short, or has words more or fewer."""
    fewer, more = sorted((_words(header), _words(name)), key=len)
    short, long = sorted((_letters(header), _letters(name)), key=len)
    return bool(fewer and fewer <= more) or (len(short) >= 4 and long.startswith(short)) or _slip(header, name)


@lru_cache(4096)
def _letters(text: str) -> str:
    return loose(without_unit(text)[0])


@lru_cache(4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", without_unit(text)[0].casefold()))

"""A stored number keeps its unit. Nothing is converted, so an edit may not give the number another."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from paretolab.errors import Conflict
from paretolab.flat.names import same_unit
from paretolab.ledger.base import Ledger
from paretolab.spec import Spec


class _Label(NamedTuple):
    name: str
    role: str
    """A parameter that is also an objective has a unit in each role."""


def _units(spec: Spec) -> Iterator[tuple[_Label, str, str | None]]:
    """Each label of stored values, with its field and its unit. Objectives with a formula are not stored."""
    parameters, measured = {one.name for one in spec.parameters}, {one.name for one in spec.measured}
    for part in ("parameters", "objectives", "outcome_constraints"):
        for index, one in enumerate(getattr(spec, part)):
            if one.name in parameters or one.name in measured:
                yield _Label(one.name, "outcome" if one.name in measured else part), f"{part}[{index}].unit", one.unit


def _changes(ledger: Ledger, edited: Spec) -> Iterator[tuple[str, str, str, str | None]]:
    """The name, the field, the old unit and the new one. An outcome that an edit took away has kept its unit."""
    present = {label: unit for label, _, unit in _units(ledger.spec)}
    if touched := [one for one in _units(edited) if one[0] not in present or present[one[0]] != one[2]]:
        specs = (Spec.model_validate_json(version.spec) for version in ledger.versions.where())
        earlier = {label: unit for spec in specs for label, _, unit in _units(spec) if unit}
        for label, field, unit in touched:
            if (old := earlier.get(label)) and not (unit and same_unit(old, unit)):
                yield label.name, field, old, unit


def _is_stored(ledger: Ledger, name: str) -> bool:
    columns = (ledger.experiments, "parameters"), (ledger.experiments, "outcomes"), (ledger.candidates, "parameters")
    return name in set(chain.from_iterable(values for table, column in columns for values in table.column(column)))


def require_same_units(ledger: Ledger, edited: Spec) -> None:
    """A first unit is welcome: it only names what the numbers always meant."""
    for name, field, old, new in _changes(ledger, edited):
        if _is_stored(ledger, name):
            detail = (
                f"{name} has stored values in {old}, and nothing is converted; keep that unit, "
                "or start a new campaign and report the converted results to it"
            )
        elif ledger.experiments.first(status="pending"):
            detail = f"pending experiments may still report {name} in {old}; cancel them first, or keep that unit"
        else:
            continue
        raise Conflict(detail, code="unit_in_use", field=field, given=new, allowed=old)

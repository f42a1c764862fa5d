"""`learn_from`: which earlier campaigns fit this one, and copying their results when they are named."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from pydantic import JsonValue

from paretolab import limits
from paretolab.errors import Conflict, Invalid
from paretolab.flat.names import same_unit
from paretolab.ledger.base import Ledger, Storage
from paretolab.ledger.earlier import Columns
from paretolab.ledger.rows import MEASURED, EarlierRow
from paretolab.results.indexes import digest_of
from paretolab.spec import Spec

type Find = Callable[[str], Sequence[Storage]]
"""The campaigns that have this name or id, among those that the caller may read."""


def find_none(_: str) -> Sequence[Storage]:
    return []


def _refusal(spec: Spec, name: str, detail: str, allowed: JsonValue = None) -> Invalid:
    return Invalid(detail, field=f"learn_from[{spec.learn_from.index(name)}]", given=name, allowed=allowed)


def _heading(name: str, source: Ledger) -> EarlierRow:
    """All but the results."""
    spec, counts = source.spec, source.counts()
    return EarlierRow(
        name,
        source.campaign.id,
        size=sum(counts.get(status, 0) for status in MEASURED),
        parameters={one.name: "category" if one.type == "categorical" else "number" for one in spec.parameters},
        outcomes={one.name: 0 for one in spec.measured},
        units={one.name: one.unit for part in (spec.parameters, spec.measured) for one in part if one.unit},
    )


def _copy(name: str, source: Storage) -> EarlierRow:
    heading, spec, rows = source.look(
        lambda ledger: (_heading(name, ledger), ledger.spec, ledger.experiments.among("status", MEASURED))
    )
    columns = Columns.of(spec, rows)
    outcomes = {outcome: len(rows) - readings.count(None) for outcome, readings in columns.readings.items()}
    results = columns.model_dump_json()
    return replace(heading, outcomes=outcomes, digest=digest_of(results), results=results)


def copy_earlier(
    spec: Spec, find: Find, own_id: str | None = None, stored: Sequence[EarlierRow] = ()
) -> list[EarlierRow]:
    """The results of the campaigns in `learn_from`, but for those `stored`. Call it outside any transaction."""
    headings, sources = {row.name: row for row in stored if row.name in spec.learn_from}, dict[str, Storage]()
    for name in (name for name in spec.learn_from if name not in headings):
        found = [] if name == spec.name else find(name)
        if len(found) > 1:
            raise _refusal(spec, name, f"{name!r} is the id of one campaign and the name of another; rename that one")
        heading = found[0].look(partial(_heading, name)) if found else None
        if name == spec.name or (heading and heading.source == own_id):
            raise _refusal(spec, name, "a campaign cannot learn from itself")
        if heading is None:
            raise _refusal(spec, name, f"no campaign that you can read has the name or id {name!r}")
        _require_overlap(spec, heading)
        sources[name], headings[name] = found[0], heading
    require_fit(spec, list(headings.values()))
    copies = [_copy(name, source) for name, source in sources.items()]
    require_fit(spec, copies)
    return copies


def _require_overlap(spec: Spec, row: EarlierRow) -> None:
    for kind, own, theirs in (("outcome", spec.measured, row.outcomes), ("parameter", spec.parameters, row.parameters)):
        if not any(one.name in theirs for one in own):
            detail = f"{row.name!r} has no {kind} in common with this campaign; they are matched by name"
            raise _refusal(spec, row.name, detail, allowed=list(theirs))


def require_fit(spec: Spec, rows: Sequence[EarlierRow]) -> None:
    """Each campaign is there once, a shared name means the same in both, and together they are within the limits."""
    first: dict[str, str] = {}
    for row in rows:
        if first.setdefault(row.source, row.name) != row.name:
            raise _refusal(spec, row.name, f"names one campaign twice: as {first[row.source]!r} and as {row.name!r}")
        for one in spec.parameters:
            kind = "category" if one.type == "categorical" else "number"
            if (theirs := row.parameters.get(one.name, kind)) != kind:
                raise _refusal(spec, row.name, f"{one.name} is a {kind} here, but a {theirs} in {row.name!r}")
        units = {one.name: one.unit for one in spec.parameters if one.name in row.parameters}
        units |= {one.name: one.unit for one in spec.measured if one.name in row.outcomes}
        for name, unit in units.items():
            if unit and not same_unit(unit, other := row.units.get(name, unit)):
                detail = f"the unit of {name} is {unit} here, but {other} in {row.name!r}, and nothing is converted"
                raise _refusal(spec, row.name, detail)
    if (size := sum(row.size for row in rows)) > limits.EARLIER_RESULTS:
        detail = f"these campaigns may have at most {limits.EARLIER_RESULTS:,} results in all"
        raise Invalid(detail, field="learn_from", given=size, allowed=limits.EARLIER_RESULTS)
    if (size := sum(len(row.results) for row in rows)) > limits.EARLIER_BYTES:
        detail = f"the results of these campaigns may take at most {limits.EARLIER_BYTES // 2**20} MB in all"
        raise Invalid(detail, field="learn_from", given=size, allowed=limits.EARLIER_BYTES)


def keep_earlier(ledger: Ledger, edited: Spec, copies: Sequence[EarlierRow]) -> None:
    """Hold a copy of just those campaigns that the edited spec names."""
    stored = {row.name: row for row in ledger.earlier_rows.where()}
    rows = {row.name: row for row in copies} | stored
    if not rows.keys() >= set(edited.learn_from):
        raise Conflict("another edit has changed `learn_from` meanwhile; send this one again", field="learn_from")
    require_fit(edited, wanted := [rows[name] for name in edited.learn_from])
    if stored.keys() != set(edited.learn_from):
        ledger.earlier_rows.delete()
        ledger.earlier_rows.add(wanted)


def is_taught(ledger: Ledger) -> bool:
    """Whether `Ledger.earlier` has any campaign. This reads none of their results."""
    counts = list(ledger.earlier_rows.column("outcomes")) if ledger.spec.learn_from else []
    return any(readings.get(one.name) for readings in counts for one in ledger.spec.measured)


def unused(spec: Spec, taught_by: Collection[str]) -> list[str]:
    """A batch's notices of what in `learn_from` had no part in it."""
    if spec.learn_from and spec.strategy != "qnehvi":
        return [f"The strategy {spec.strategy} does not use `learn_from`: only qnehvi does."]
    idle = (name for name in spec.learn_from if name not in taught_by)
    return [
        f"Nothing is learned from {name!r}: when it was named, it had no reading of these outcomes." for name in idle
    ]

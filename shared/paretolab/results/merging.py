"""What a reported row does to an experiment. A report only ever adds: changing a value takes a correction."""

import math
from collections.abc import Sequence
from dataclasses import replace

from paretolab.errors import Conflict
from paretolab.ledger.rows import MEASURED, ChangeRow, ExperimentRow, Readings
from paretolab.results.checking import SentRow
from paretolab.space.duplicates import same_value
from paretolab.spec import Spec
from paretolab.wire import Recipe, Status

GIVEN_UP: tuple[Status, ...] = ("error", "cancelled", "expired")
UNMEASURED: tuple[Status, ...] = ("pending", *GIVEN_UP)


def measured_status(spec: Spec, outcomes: Readings) -> Status:
    return "completed" if all(outcome.name in outcomes for outcome in spec.measured) else "partial"


def _same_reading(a: float | None, b: float) -> bool:
    return a is not None and math.isclose(a, b, rel_tol=1e-9)


def _conflict(row: ExperimentRow, field: str, given: float | str | None, stored: float | str) -> Conflict:
    detail = f"experiment {row.id} already has {stored!r}; to change it, use `correct`, or PATCH the experiment"
    return Conflict(detail, code="already_reported", field=field, given=given, allowed=stored)


def differing(stored: Readings, given: Readings) -> str | None:
    """The name of a reading that is given with another value than it has."""
    return next((n for n, value in given.items() if n in stored and not _same_reading(stored[n], value)), None)


def _added(row: ExperimentRow, part: str, stored: Readings, given: Readings) -> Readings:
    if name := differing(stored, given):
        raise _conflict(row, f"{part}.{name}", given[name], stored[name])
    return stored | {name: value for name, value in given.items() if name not in stored}


def without_repeats(sent: SentRow, row: ExperimentRow, past: Sequence[ChangeRow]) -> SentRow:
    """The row without what was said of the experiment before, so that a replay never undoes a correction."""
    if not past:
        return sent
    states = (*MEASURED, "excluded") if sent.state == "completed" else (sent.state,)
    like = [one for one in past if one.status in states]
    said = {n for n, value in sent.outcomes.items() if any(_same_reading(one.outcomes.get(n), value) for one in like)}
    repeated = any(one.parameters == sent.parameters for one in past)
    parameters = {
        name: value
        for name, value in ({} if repeated else sent.parameters).items()
        if not any(same_value(one.parameters.get(name), value) for one in past)
    }
    sd = {n: value for n, value in sent.sd.items() if not any(_same_reading(one.sd.get(n), value) for one in like)}
    if like and len(said) == len(sent.outcomes):
        metadata = {name: value for name, value in sent.metadata.items() if name not in row.metadata}
        return replace(sent, state="pending", parameters=parameters, outcomes={}, sd=sd, metadata=metadata)
    # After an instrument's failure the readings start afresh, so one that happens to be the same is still needed.
    outcomes = {n: value for n, value in sent.outcomes.items() if n not in said or row.status in UNMEASURED}
    return replace(sent, parameters=parameters, outcomes=outcomes, sd=sd)


def _reached(spec: Spec, row: ExperimentRow, given: Recipe) -> Recipe:
    """The recipe with what the rig reached. An echo of what was suggested never undoes that."""
    if not given or given == row.parameters:
        return row.parameters
    suggested = row.suggested or (row.parameters if row.suggestion else {})
    tolerances = {one.name: one.tolerance for one in spec.parameters}
    reached = dict(row.parameters)
    for name, value in given.items():
        stored = row.parameters.get(name)
        if same_value(stored, value) or same_value(suggested.get(name), value):
            continue
        if stored is None or stored == suggested.get(name) or row.status in UNMEASURED:
            reached[name] = value
        elif not same_value(stored, value, tolerances[name]):
            raise _conflict(row, f"parameters.{name}", value, stored)
    return reached


def _status(spec: Spec, row: ExperimentRow, said: Status, outcomes: Readings) -> Status:
    if said in ("pending", row.status) or row.status == "excluded":
        return row.status
    if said == "completed" and row.status != "infeasible":
        return measured_status(spec, outcomes)
    if row.status in UNMEASURED or (row.status, said) == ("partial", "infeasible"):
        return said
    raise _conflict(row, "status", said, row.status)


def merged(spec: Spec, row: ExperimentRow, sent: SentRow) -> ExperimentRow:
    """The experiment after a row about it."""
    if sent.external_id and row.external_id not in (None, sent.external_id):
        raise _conflict(row, "external_id", sent.external_id, row.external_id or "")
    if sent.state in GIVEN_UP and row.status not in UNMEASURED:
        return row
    if row.status in GIVEN_UP and (sent.outcomes or sent.state not in UNMEASURED):
        # What a failed instrument read is no measurement.
        row = replace(row, outcomes={}, sd={}, confirmed=[])
    outcomes = _added(row, "outcomes", row.outcomes, sent.outcomes)
    return replace(
        row,
        status=_status(spec, row, sent.state, outcomes),
        parameters=_reached(spec, row, sent.parameters),
        outcomes=outcomes,
        sd=_added(row, "sd", row.sd, {name: sd for name, sd in sent.sd.items() if name in outcomes}),
        metadata=row.metadata | sent.metadata,
        external_id=row.external_id or sent.external_id,
    )

"""What a reported row does to an experiment. A report only ever adds: changing a value takes a correction."""

import math
from dataclasses import replace

from paretolab.errors import Conflict
from paretolab.spec import Spec
from paretolab.wire import Recipe, Status
from paretolab_optimiser.campaigns.checking import Claim
from paretolab_optimiser.campaigns.knowledge import MEASURED
from paretolab_optimiser.store.rows import ExperimentRow, Readings

ECHO = 1e-6
"""A parameter that comes back this close, relatively, is the value that was sent."""
SAME_READING = 1e-9
UNMEASURED: tuple[Status, ...] = ("pending", "error", "cancelled", "expired")


def measured_status(spec: Spec, outcomes: Readings) -> Status:
    return "completed" if all(outcome.name in outcomes for outcome in spec.measured) else "partial"


def measures(spec: Spec, claim: Claim) -> bool:
    """Whether a row says that the recipe was run and worked."""
    if claim.status in ("infeasible", "error", "excluded"):
        return False
    return bool(claim.outcomes) or (not spec.measured and claim.status in (None, *MEASURED))


def _same(a: float | str | None, b: float | str, tolerance: float) -> bool:
    if a is None or isinstance(a, str) or isinstance(b, str):
        return a == b
    return math.isclose(a, b, rel_tol=tolerance)


def _conflict(row: ExperimentRow, field: str, given: float | str | None, stored: float | str) -> Conflict:
    detail = f"experiment {row.id} already has {stored!r}; to correct it, PATCH the experiment"
    return Conflict(detail, code="already_reported", field=field, given=given, allowed=stored)


def differing(stored: Readings, given: Readings) -> str | None:
    """The name of a reading that is given with another value than it has."""
    return next((n for n, value in given.items() if n in stored and not _same(stored[n], value, SAME_READING)), None)


def _added(row: ExperimentRow, part: str, stored: Readings, given: Readings) -> Readings:
    if name := differing(stored, given):
        raise _conflict(row, f"{part}.{name}", given[name], stored[name])
    return stored | {name: value for name, value in given.items() if name not in stored}


def _reached(row: ExperimentRow, given: Recipe) -> Recipe:
    """The recipe with what the rig reached. An echo of what was suggested never undoes that."""
    if given == row.parameters:
        return row.parameters
    suggested = (row.suggested or row.parameters) if row.suggestion else {}
    reached = dict(row.parameters)
    for name, value in given.items():
        stored = row.parameters.get(name)
        if _same(stored, value, ECHO) or _same(suggested.get(name), value, ECHO):
            continue
        if stored is not None and stored != suggested.get(name) and row.status not in UNMEASURED:
            raise _conflict(row, f"parameters.{name}", value, stored)
        reached[name] = value
    return reached


def _status(spec: Spec, row: ExperimentRow, claim: Claim, outcomes: Readings) -> Status:
    if row.status == "excluded":
        return row.status
    if measures(spec, claim):
        if row.status != "infeasible":
            return measured_status(spec, outcomes)
        if outcomes != row.outcomes or not outcomes:
            raise _conflict(row, "status", "completed", row.status)
    elif claim.status in ("infeasible", "excluded") and claim.status != row.status:
        if row.status not in UNMEASURED and (row.status, claim.status) != ("partial", "infeasible"):
            raise _conflict(row, "status", claim.status, row.status)
        return claim.status
    elif claim.status in ("error", "cancelled", "expired") and row.status in UNMEASURED:
        return claim.status
    return row.status


def annotated(row: ExperimentRow, claim: Claim) -> ExperimentRow:
    """The experiment with the labels and standard deviations that it lacks."""
    if claim.external_id and row.external_id not in (None, claim.external_id):
        raise _conflict(row, "external_id", claim.external_id, row.external_id or "")
    sd = {name: sd for name, sd in claim.sd.items() if name in row.outcomes} | row.sd
    return replace(row, external_id=row.external_id or claim.external_id, sd=sd, metadata=claim.metadata | row.metadata)


def merged(spec: Spec, row: ExperimentRow, claim: Claim) -> ExperimentRow:
    """The experiment after a row that it has not seen before."""
    if claim.status in ("error", "cancelled", "expired") and not measures(spec, claim) and row.status not in UNMEASURED:
        return row
    if row.status in UNMEASURED and (claim.outcomes or claim.status == "infeasible"):
        # What a failed instrument read is no measurement.
        row = replace(row, outcomes={}, sd={}, confirmed=[])
    outcomes = _added(row, "outcomes", row.outcomes, claim.outcomes)
    return replace(
        annotated(row, claim),
        status=_status(spec, row, claim, outcomes),
        parameters=_reached(row, claim.parameters),
        outcomes=outcomes,
        sd=_added(row, "sd", row.sd, {name: sd for name, sd in claim.sd.items() if name in outcomes}),
        metadata=row.metadata | claim.metadata,
    )

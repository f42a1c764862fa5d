"""Correcting, confirming and excluding one experiment. What it was stays in its history."""

from collections.abc import Mapping
from dataclasses import replace

from paretolab.campaign.views import show_detail
from paretolab.errors import Invalid, NotFound
from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import MEASURED, ExperimentRow, Readings
from paretolab.results import journal
from paretolab.results.checking import Checker, require_not_archived
from paretolab.results.held_readings import review_readings
from paretolab.results.indexes import Fingerprints
from paretolab.results.merging import GIVEN_UP, measured_status
from paretolab.results.metadata import replaced_entries
from paretolab.spec import Spec
from paretolab.wire import Correction, ExperimentDetail, Status


def find_experiment(ledger: Ledger, number: int) -> ExperimentRow:
    row = ledger.experiments.first(id=number)
    if row is None:
        raise NotFound("the campaign has no such experiment", field="experiment", given=number)
    return row


def _overlaid[V](stored: Mapping[str, V], checked: Mapping[str, V], given: Mapping[str, object]) -> dict[str, V]:
    """`null` withdraws a value."""
    return {name: value for name, value in {**stored, **checked}.items() if given.get(name, value) is not None}


def _status(spec: Spec, row: ExperimentRow, wanted: Status | None, outcomes: Readings) -> Status:
    if wanted not in (None, "completed"):
        return wanted
    if not wanted and (
        row.status in ("excluded", "infeasible") or (row.status not in MEASURED and outcomes == row.outcomes)
    ):
        return row.status
    if outcomes or not spec.measured:
        return measured_status(spec, outcomes)
    detail = 'the experiment would have no reading; give one, or a `status` such as "excluded", "infeasible" or "error"'
    raise Invalid(detail, field="outcomes")


def correct_experiment(ledger: Ledger, number: int, correction: Correction, by: str | None) -> ExperimentDetail:
    require_not_archived(ledger)
    before, checker = find_experiment(ledger, number), Checker(ledger)
    parameters = _overlaid(before.parameters, checker.parameters(correction.parameters), correction.parameters)
    if correction.outcomes and not correction.status and before.status == "infeasible":
        raise Invalid('the experiment is infeasible; to take its readings, set `status` to "completed"', field="status")
    # What a failed instrument read is no measurement, unless the lab says that it is.
    afresh = before.status in GIVEN_UP and correction.outcomes and not correction.status
    outcomes = _overlaid(
        {} if afresh else before.outcomes, checker.readings("outcomes", correction.outcomes), correction.outcomes
    )
    sd = _overlaid(before.sd, checker.readings("sd", correction.sd), correction.sd)
    confirmed = {name for name in before.confirmed if outcomes.get(name) == before.outcomes.get(name)}
    if correction.confirm:
        confirmed |= outcomes.keys() & {*before.held, *correction.outcomes}
    after = replace(
        before,
        status=_status(ledger.spec, before, correction.status, outcomes),
        parameters=checker.whole(parameters) if correction.parameters else parameters,
        outcomes=outcomes,
        sd={name: value for name, value in sd.items() if name in outcomes},
        metadata=before.metadata | correction.metadata,
        confirmed=sorted(confirmed),
    )
    if after != before:
        after = journal.settled(before, after)
        past = ledger.changes.where(experiment=number)
        journal.record(ledger, [after], "corrected", by, correction.reason)
        journal.remember(
            ledger, journal.forms(Fingerprints(ledger.spec), after, past) | replaced_entries(before, after)
        )
        review_readings(ledger)
    return show_detail(ledger, find_experiment(ledger, number))

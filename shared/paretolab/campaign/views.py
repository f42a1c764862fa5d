"""Stored rows as callers see them."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime

from paretolab.campaign.spending import cost_spent
from paretolab.ledger.base import Ledger
from paretolab.ledger.history import History
from paretolab.ledger.rows import ExperimentRow, VersionRow
from paretolab.space import Space
from paretolab.spec import Spec
from paretolab.wire import Campaign, Change, Estimate, Experiment, ExperimentDetail, Version


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def show_campaign(ledger: Ledger) -> Campaign:
    row, spent = ledger.campaign, None
    if ledger.spec.cost:
        history = ledger.history()
        spent = cost_spent(history, history.observations().prices)
    return Campaign(
        **vars(ledger.spec),
        id=row.id,
        status=row.status,
        status_by=row.status_by,
        version=row.version,
        revision=row.revision,
        counts=ledger.counts(),
        cost_spent=spent,
        pool_size=row.pool_size,
        created_at=_moment(row.created_at),
    )


def show_versions(rows: Sequence[VersionRow]) -> list[Version]:
    return [
        Version(version=row.version, spec=Spec.model_validate_json(row.spec), by=row.by, at=_moment(row.at))
        for row in rows
    ]


def show_experiments(space: Space, rows: Sequence[ExperimentRow]) -> list[Experiment]:
    """Each experiment, judged by the present spec."""
    seen, spec = History.of(space, rows).observations(slice(None)), space.spec
    breaches, on_target = space.breaches(seen.values), space.on_target(seen.values).tolist()
    feasible, usable, broken = seen.feasible.tolist(), seen.usable.tolist(), (seen.violations > 0).tolist()
    at_fidelity = space.at_target_fidelity(seen.values).tolist()
    computed = {name: values.tolist() for name, values in space.computed(seen.values).items()}

    def show(index: int, row: ExperimentRow) -> Experiment:
        flags = [*breaches[index], *(f"the reading of {name} is held back until it is confirmed" for name in row.held)]
        limits = zip(spec.outcome_constraints, broken[index], strict=True)
        flags += [f"{outcome.name} is outside its limits" for outcome, past in limits if past]
        if not on_target[index]:
            flags.append("it was not run at the `target` of every parameter that has one")
        own = {name: values[index] for name, values in computed.items() if math.isfinite(values[index])}
        return Experiment(
            id=row.id,
            status=row.status,
            parameters=row.parameters,
            outcomes=row.outcomes | own if usable[index] else row.outcomes,
            sd=row.sd,
            feasible=feasible[index],
            flags=flags,
            held=row.held,
            cheap=not at_fidelity[index],
            suggestion=row.suggestion,
            strategy=row.strategy,
            suggested=row.suggested,
            predicted={name: Estimate(mean=mean, sd=sd) for name, (mean, sd) in row.predicted.items()},
            external_id=row.external_id,
            metadata=row.metadata,
        )

    return [show(index, row) for index, row in enumerate(rows)]


def show_detail(ledger: Ledger, row: ExperimentRow) -> ExperimentDetail:
    changes = ledger.changes.where(experiment=row.id)
    history = [Change.model_validate(vars(change) | {"at": _moment(change.at)}) for change in changes]
    return ExperimentDetail(**vars(show_experiments(ledger.space, [row])[0]), history=history)

"""Readings that are held back until the lab confirms them. Any lesser surprise may be the breakthrough, and is used."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from paretolab.overloads import FACTOR, ceiling
from paretolab.spec import Outcome
from paretolab_optimiser.campaigns.knowledge import MEASURED
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import ExperimentRow, Facts, Readings


def _held(outcomes: Sequence[Outcome], row: Facts | ExperimentRow, ceilings: Readings) -> list[str]:
    def wild(outcome: Outcome, reading: float) -> bool:
        if outcome.valid:
            return not outcome.valid[0] <= reading <= outcome.valid[1]
        return abs(reading) >= ceilings.get(outcome.name, np.inf)

    read = (one for one in outcomes if one.name in row.outcomes and one.name not in row.confirmed)
    return [one.name for one in read if row.status in MEASURED and wild(one, row.outcomes[one.name])]


def _notice(row: ExperimentRow, name: str) -> str:
    return (
        f"Experiment {row.id}: {name} = {row.outcomes[name]:g} is stored, but held back as out of range. "
        'Correct it, or PATCH the experiment with {"confirm": true}.'
    )


def _hold(ledger: Ledger, verdicts: dict[int, list[str]]) -> list[str]:
    rows = ledger.experiments.among("id", verdicts)
    ledger.experiments.save([replace(row, held=verdicts[row.id]) for row in rows])
    return [_notice(row, name) for row in rows for name in verdicts[row.id] if name not in row.held]


def _changed(ledger: Ledger, rows: Sequence[Facts | ExperimentRow], ceilings: Readings) -> dict[int, list[str]]:
    outcomes = ledger.spec.measured
    return {row.id: held for row in rows if (held := _held(outcomes, row, ceilings)) != row.held}


def _sizes(rows: Sequence[Facts | ExperimentRow], name: str) -> list[float]:
    return [abs(row.outcomes[name]) for row in rows if row.status in MEASURED and row.outcomes.get(name)]


def _unbounded(ledger: Ledger) -> list[str]:
    return [outcome.name for outcome in ledger.spec.measured if not outcome.valid]


def review_readings(ledger: Ledger) -> list[str]:
    """Judge every stored reading. Returns a notice for each that is newly held back."""
    facts = ledger.experiments.facts()
    ceilings: Readings = {}
    peaks: Readings = {}
    for name in _unbounded(ledger):
        sizes = _sizes(facts, name)
        ceilings[name] = ceiling(sizes, max(_sizes([row for row in facts if name in row.confirmed], name), default=0))
        if sizes and ceilings[name] == np.inf:
            peaks[name] = max(sizes)
    ledger.update(peaks=peaks)
    return _hold(ledger, _changed(ledger, facts, ceilings))


def review_new_readings(ledger: Ledger, rows: Sequence[ExperimentRow]) -> list[str]:
    """Like `review_readings` after `rows` were stored, but without reading the rest where nothing can be wild."""
    peaks = dict(ledger.campaign.peaks)
    for name in _unbounded(ledger):
        if sizes := _sizes(rows, name):
            if name not in peaks or max(peaks[name], *sizes) > FACTOR * min(peaks[name], *sizes):
                return review_readings(ledger)
            peaks[name] = max(peaks[name], *sizes)
    if peaks != ledger.campaign.peaks:
        ledger.update(peaks=peaks)
    return _hold(ledger, _changed(ledger, rows, {}))

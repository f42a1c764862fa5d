"""Readings that are held back until the lab confirms them. Any lesser surprise may be the breakthrough, and is used."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from paretolab.ledger.base import Ledger
from paretolab.ledger.rows import MEASURED, ExperimentRow, Readings
from paretolab.overloads import FACTOR, ceiling
from paretolab.spec import Outcome


def _held(outcomes: Sequence[Outcome], row: ExperimentRow, ceilings: Readings) -> list[str]:
    def out_of_range(outcome: Outcome, reading: float) -> bool:
        if outcome.valid:
            return not outcome.valid[0] <= reading <= outcome.valid[1]
        return abs(reading) >= ceilings.get(outcome.name, np.inf)

    read = (one for one in outcomes if one.name in row.outcomes and one.name not in row.confirmed)
    return [one.name for one in read if row.status in MEASURED and out_of_range(one, row.outcomes[one.name])]


def _notice(row: ExperimentRow, name: str) -> str:
    return (
        f"Experiment {row.id}: {name} = {row.outcomes[name]:g} is stored, but held back as out of range. "
        'Correct it or, if it is right, confirm it: `correct` (PATCH) the experiment with {"confirm": true}.'
    )


def _hold(ledger: Ledger, rows: Sequence[ExperimentRow], ceilings: Readings) -> list[str]:
    """Store the verdicts on these rows that have changed."""
    outcomes = ledger.spec.measured
    changed = [(row, held) for row in rows if (held := _held(outcomes, row, ceilings)) != row.held]
    ledger.experiments.save([replace(row, held=held) for row, held in changed])
    return [_notice(row, name) for row, held in changed for name in held if name not in row.held]


def review_readings(ledger: Ledger) -> list[str]:
    """Judge every stored reading. Returns a notice for each that is newly held back."""
    history = ledger.history()
    measured, doubtful = history.having(MEASURED), history.holds_any.copy()
    ceilings: Readings = {}
    peaks: Readings = {}
    for outcome in ledger.spec.measured:
        column, confirmed = np.where(measured, history.readings[outcome.name], np.nan), history.confirmed[outcome.name]
        if outcome.valid:
            doubtful |= (column < outcome.valid[0]) | (column > outcome.valid[1])
            continue
        sizes = np.nan_to_num(np.abs(column))
        ceilings[outcome.name] = limit = ceiling(sizes.tolist(), sizes[confirmed].max(initial=0))
        doubtful |= sizes >= limit
        if sizes.any() and limit == np.inf:
            peaks[outcome.name] = float(sizes.max())
    ledger.update(peaks=peaks)
    return _hold(ledger, ledger.experiments.among("id", history.numbers[doubtful].tolist()), ceilings)


def review_new_readings(ledger: Ledger, rows: Sequence[ExperimentRow]) -> list[str]:
    """Like `review_readings` after `rows` were stored, but without reading the rest where nothing can be held."""
    peaks, measured = dict(ledger.campaign.peaks), [row.outcomes for row in rows if row.status in MEASURED]
    for name in (outcome.name for outcome in ledger.spec.measured if not outcome.valid):
        if sizes := [abs(outcomes[name]) for outcomes in measured if outcomes.get(name)]:
            if name not in peaks or max(peaks[name], *sizes) > FACTOR * min(peaks[name], *sizes):
                return review_readings(ledger)
            peaks[name] = max(peaks[name], *sizes)
    if peaks != ledger.campaign.peaks:
        ledger.update(peaks=peaks)
    return _hold(ledger, rows, {})

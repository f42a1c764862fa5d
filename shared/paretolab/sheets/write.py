"""Experiments as CSV: a worklist to fill in, and an export."""

import csv
import io
import json
from collections.abc import Iterable

from paretolab.flat import Row, from_experiment
from paretolab.flat.names import CAMPAIGN, INFO, sd_header
from paretolab.sheets.cells import escape
from paretolab.spec import Spec
from paretolab.wire import Campaign, Experiment


def campaign_mark(spec: Spec) -> str | None:
    """What says whose worklist a sheet is. A bare id, such as 12e4, could be taken for a number."""
    return f"id {spec.id}" if isinstance(spec, Campaign) else None


def write_experiments(spec: Spec, experiments: Iterable[Experiment]) -> bytes:
    """A sheet with a column for every parameter and outcome, which `read_results` reads back."""
    mark = campaign_mark(spec)
    rows = [_row(experiment) | ({CAMPAIGN: mark} if mark else {}) for experiment in experiments]
    used = dict.fromkeys(header for row in rows for header in row)
    measured = [outcome.name for outcome in spec.measured]
    headers = ["experiment", "status", *(["external_id"] if "external_id" in used else [])]
    headers += [parameter.name for parameter in spec.parameters] + measured
    headers += [header for header in map(sd_header, measured) if header in used]
    headers += sorted((header for header in used if header not in headers), key=lambda header: header.startswith(INFO))
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(map(escape, headers))
    writer.writerows([_cell(row.get(header)) for header in headers] for row in rows)
    # Excel takes a file for UTF-8 only if it starts with the byte-order mark.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _row(experiment: Experiment) -> Row:
    row = from_experiment(experiment)
    if experiment.outcomes:
        row[INFO + "feasible"] = experiment.feasible
    if experiment.flags:
        row[INFO + "flags"] = "; ".join(experiment.flags)
    if experiment.strategy:
        row[INFO + "strategy"] = experiment.strategy
    for name, estimate in experiment.predicted.items():
        row[f"{INFO}predicted {name}"] = estimate.mean
        row[f"{INFO}predicted {sd_header(name)}"] = estimate.sd
    return row


def _cell(value: object) -> str:
    if value is None:
        return ""
    if type(value) in (int, float):
        return repr(value).removesuffix(".0")
    return escape(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))

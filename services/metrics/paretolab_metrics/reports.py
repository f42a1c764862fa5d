"""Reports on points, on one campaign and on groups of runs."""

from collections.abc import Sequence

import numpy as np
lazy from scipy.special import stdtrit

from paretolab import pareto
from paretolab.pareto import Floats
from paretolab.spec import Objective, Outcome, Parameter
from paretolab.wire import Campaign, Experiment
from paretolab_metrics import charts
from paretolab_metrics.indicators import Scored, Yardstick, score_run
from paretolab_metrics.runs import Run, evenly, table
from paretolab_metrics.wire import (
    Band,
    CampaignReport,
    FrontPoint,
    Group,
    RunScore,
    RunsReport,
    RunsRequest,
    Trace,
    VolumeReply,
    VolumeRequest,
)

LISTED_FRONT = 1_000
BAND_STEPS = 250


def report_volume(request: VolumeRequest) -> VolumeReply:
    objectives = [Objective(name=f"f{place + 1}", goal=goal) for place, goal in enumerate(request.goals)]
    values = table(request.points, len(objectives), "points")
    yardstick = Yardstick(objectives, values, request)
    losses = yardstick.losses(values)
    front = losses[pareto.on_front(losses, yardstick.reference)]
    volume = pareto.hypervolume(front, yardstick.reference)
    return VolumeReply(
        hypervolume=volume.value,
        approximate=volume.approximate,
        reference=list(yardstick.stated.values()),
        log10_gap=yardstick.last_gap(volume.value),
        igd_plus=yardstick.igd_plus(front),
    )


def listed_front(scored: Scored) -> list[int]:
    """The experiments whose recipes a campaign's report shows."""
    ids: list[int] = scored.run.ids[evenly(scored.front, LISTED_FRONT)].tolist()
    return ids


def report_campaign(
    campaign: Campaign, scored: Scored, yardstick: Yardstick, listed: Sequence[Experiment]
) -> CampaignReport:
    """`listed` are the experiments of `listed_front`, in any order."""
    run = scored.run
    ends = np.flatnonzero(np.diff(run.batches, append=0))
    gaps = yardstick.log10_gap(scored.trace[ends])
    points = {one.id: FrontPoint(experiment=one.id, parameters=one.parameters, outcomes=one.outcomes) for one in listed}
    front = [points[number] for number in listed_front(scored)]
    named: list[Parameter | Outcome] = [*campaign.parameters, *campaign.objectives, *campaign.outcome_constraints]
    units = {one.name: one.unit for one in named if one.unit}
    return CampaignReport(
        **vars(scored.score),
        campaign=campaign.id,
        title=campaign.name or f"Campaign {campaign.id}",
        objectives=campaign.objectives,
        reference=yardstick.stated,
        true_hypervolume=yardstick.true_hypervolume,
        trace=Trace(
            experiments=run.ids.tolist(),
            by_experiment=scored.trace.tolist(),
            batch_ends=(ends + 1).tolist(),
            by_batch=scored.trace[ends].tolist(),
            log10_gap_by_batch=None if gaps is None else gaps.tolist(),
            approximate=scored.rough_trace,
        ),
        parameters=[one.name for one in campaign.parameters],
        units=units,
        front=front,
        figures=charts.of_campaign(scored, yardstick, front, units),
    )


def report_runs(request: RunsRequest, objectives: Sequence[Objective], runs: Sequence[Run]) -> RunsReport:
    yardstick = Yardstick(objectives, np.vstack([run.values for run in runs]), request)
    members: dict[tuple[str, int, int], list[Scored]] = {}
    for run in runs:
        members.setdefault((run.label, run.batch_size or 0, run.dimension or 0), []).append(score_run(run, yardstick))
    groups = [(_group(members[key], yardstick), members[key]) for key in sorted(members)]
    return RunsReport(
        title=request.title,
        objectives=list(objectives),
        reference=yardstick.stated,
        true_hypervolume=yardstick.true_hypervolume,
        groups=[group for group, _ in groups],
        figures=charts.of_groups(groups, yardstick),
    )


def _group(members: list[Scored], yardstick: Yardstick) -> Group:
    steps = evenly(np.arange(max(len(one.trace) for one in members)), BAND_STEPS)
    traces = np.full((len(members), len(steps)), np.nan)
    for row, one in zip(traces, members, strict=True):
        reached = steps < len(one.trace)
        row[reached] = one.trace[steps[reached]]
    gaps, first = yardstick.log10_gap(traces), members[0].run
    return Group(
        label=first.label,
        batch_size=first.batch_size,
        dimension=first.dimension,
        runs=[RunScore(**vars(one.score), campaign=one.run.campaign) for one in members],
        experiments=(steps + 1).tolist(),
        hypervolume=band(traces),
        log10_gap=None if gaps is None else band(gaps),
        approximate=any(one.rough_trace for one in members),
    )


def band(curves: Floats) -> Band:
    """Of (runs, steps), NaN where a run did not get so far."""
    # Scaled, since the square of a hypervolume may overflow.
    scale = np.nanmax(np.abs(curves), initial=0) or 1
    counts, mean = np.isfinite(curves).sum(axis=0), np.nanmean(curves / scale, axis=0)
    freedom = np.maximum(counts - 1, 1)
    half = stdtrit(freedom, 0.975) * np.sqrt(np.nansum((curves / scale - mean) ** 2, axis=0) / freedom / counts)
    with np.errstate(over="ignore"):
        middle, low, high = np.nan_to_num(np.array([mean, mean - half, mean + half]) * scale).tolist()
    return Band(mean=middle, low=low, high=high)

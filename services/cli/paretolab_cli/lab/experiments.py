"""Commands that show and correct experiments."""

from typing import Annotated, Literal, cast

import typer

from paretolab_cli.lab.options import Campaign, Commands, Json, Url, opened
from paretolab_cli.pairs import named, values_of
from paretolab_cli.printing import say, say_experiments, say_front, say_json, say_table, shown
from paretolab_cli.writing import Force, Out, check_writable, write_sheet
lazy from paretolab.client import RemoteCampaign
lazy from paretolab.errors import Conflict
lazy from paretolab.wire import Status

Number = Annotated[int, typer.Argument(help="The experiment's number.", metavar="EXPERIMENT")]
Reason = Annotated[str | None, typer.Option(help="Why, for the history.")]
CORRECTABLE = ("parameters", "outcomes", "sd")


def experiments(
    campaign: Campaign,
    status: Annotated[str | None, typer.Option(help="Only these, such as pending or completed.")] = None,
    out: Out = None,
    force: Force = False,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """List the experiments. With --status pending and --out, write the open worklist again."""
    check_writable(out, force=force)
    with opened(campaign, url) as remote:
        if out and status == "pending" and remote.info.status != "active":
            fix = "resume it, or leave out --status for a sheet of all its experiments"
            raise Conflict(f"the campaign is {remote.info.status}, so it has no open worklist; {fix}")
        found = remote.experiments(cast("Status | None", status))
    if out:
        write_sheet(out, remote.info, found, force=force)
    if as_json:
        say_json(found)
    elif not out:
        say_experiments(remote.info, found)


def front(
    campaign: Campaign,
    by: Annotated[
        Literal["readings", "model"],
        typer.Option(help="model: by its estimates, so that a lucky reading does not win."),
    ] = "readings",
    out: Out = None,
    force: Force = False,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Show the best trade-offs so far."""
    check_writable(out, force=force)
    with opened(campaign, url) as remote:
        best = remote.front(by=by)
    if out:
        write_sheet(out, remote.info, best.experiments, force=force)
    if as_json:
        say_json(best)
    elif by == "model":
        say("The outcomes shown are the model's estimates.")
        estimated = [
            one.model_copy(update={"outcomes": one.outcomes | {name: own.mean for name, own in one.predicted.items()}})
            for one in best.experiments
        ]
        say_front(remote.info, best.model_copy(update={"experiments": estimated}))
    else:
        say_front(remote.info, best)


def correct(
    campaign: Campaign,
    number: Number,
    values: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME=VALUE...", help="Outcomes, their sd, or parameters. NAME= withdraws a reading."),
    ] = None,
    status: Annotated[str | None, typer.Option(help="completed (take it back in), infeasible or error.")] = None,
    reason: Reason = None,
    url: Url = None,
) -> None:
    """Put a result right. The history keeps the old values."""
    if not values and not status:
        raise typer.BadParameter("give NAME=VALUE or --status")
    with opened(campaign, url) as remote:
        given = list(named(remote.info, values, *CORRECTABLE))
        parts = {part: values_of(pair for pair in given if pair[0].part == part) for part in CORRECTABLE}
        _correct(remote, number, **parts, status=status, reason=reason)


def exclude(campaign: Campaign, number: Number, reason: Reason = None, url: Url = None) -> None:
    """Keep a result out of the model and the front."""
    with opened(campaign, url) as remote:
        _correct(remote, number, status="excluded", reason=reason)


def confirm(campaign: Campaign, number: Number, reason: Reason = None, url: Url = None) -> None:
    """Trust a reading that was held back."""
    with opened(campaign, url) as remote:
        _correct(remote, number, confirm=True, reason=reason)


def history(campaign: Campaign, number: Number, as_json: Json = False, url: Url = None) -> None:
    """Show what happened to an experiment."""
    with opened(campaign, url) as remote:
        experiment = remote.experiment(number)
    if as_json:
        say_json(experiment)
        return
    say_experiments(remote.info, [experiment])
    rows = []
    before = experiment.suggested or experiment.parameters
    for change in experiment.history:
        moved = {name: value for name, value in change.parameters.items() if before.get(name) != value}
        values = ", ".join(f"{name} {shown(value)}" for name, value in (moved | change.outcomes).items())
        rows.append(
            (change.at.isoformat(" ", "seconds"), change.by, change.action, change.status, values, change.reason)
        )
        before = change.parameters
    if rows:
        say("")
        say_table(["at", "by", "action", "status", "values", "reason"], rows)


def _correct(remote: RemoteCampaign, number: int, **correction: object) -> None:
    say_experiments(remote.info, [remote.correct(number, **correction)])


COMMANDS: Commands = {
    "experiments": experiments,
    "front": front,
    "correct": correct,
    "exclude": exclude,
    "confirm": confirm,
    "history": history,
}

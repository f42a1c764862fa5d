"""Commands that hand out worklists and take sheets back."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from paretolab_cli.lab.options import Campaign, Commands, Json, Url, opened
from paretolab_cli.pairs import bounds_of, recipe_of
from paretolab_cli.printing import counted, say, say_experiments, say_json, say_notices
from paretolab_cli.sheets import Columns, Decimal, Encoding, SheetName, sheet_options
from paretolab_cli.writing import Force, Out, check_writable, write_sheet
lazy from paretolab.wire import PoolReceipt, Receipt


def suggest(
    campaign: Campaign,
    count: Annotated[int, typer.Option("--count", "-n", help="How many experiments.")] = 1,
    out: Out = None,
    force: Force = False,
    fix: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="A value for this batch.")] = None,
    bound: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=LOW:HIGH", help="A narrower range for this batch; for categories, NAME=A:B:C."),
    ] = None,
    constraint: Annotated[list[str] | None, typer.Option(help="One more constraint for this batch.")] = None,
    key: Annotated[str | None, typer.Option(help="A name for this request. The same gives the same batch.")] = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Get the next experiments. With --out, as a worklist to fill in."""
    check_writable(out, force=force)
    with opened(campaign, url) as remote:
        spec = remote.info
        fixed, bounds = recipe_of(spec, fix), bounds_of(spec, bound)
        suggestion = remote.ask(count, fixed=fixed, bounds=bounds, constraints=constraint or [], key=key)
    say(f"Suggestion {suggestion.id}: {counted(len(suggestion.experiments), 'experiment')}.", aside=True)
    say_notices(suggestion.notices)
    if as_json:
        say_json(suggestion)
    else:
        say_experiments(spec, suggestion.experiments)
    if out:
        wanted = [one for one in suggestion.experiments if one.status not in ("cancelled", "expired")]
        write_sheet(out, spec, wanted, force=force)


def _upload(summary: str, *, to_pool: bool) -> Callable[..., None]:
    """A command that sends a sheet, as results or as candidates."""

    def upload(
        campaign: Campaign,
        file: Annotated[Path, typer.Argument(help="A CSV file or an xlsx workbook.")],
        column: Columns = None,
        encoding: Encoding = None,
        decimal: Decimal = None,
        sheet: SheetName = None,
        dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and store nothing.")] = False,
        skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Store the good rows, if others are bad.")] = False,
        as_json: Json = False,
        url: Url = None,
    ) -> None:
        options = sheet_options(column, encoding, decimal, sheet)
        with opened(campaign, url) as remote:
            send = remote.add_pool if to_pool else remote.report_sheet
            receipt = send(file, options, dry_run=dry_run, skip_bad=skip_bad)
        if as_json:
            say_json(receipt)
        else:
            _say_receipt(receipt)

    upload.__doc__ = summary
    return upload


def cancel(
    campaign: Campaign,
    experiments: Annotated[list[int] | None, typer.Argument(help="The numbers of pending experiments.")] = None,
    suggestion: Annotated[int | None, typer.Option(help="All that are still pending of this suggestion.")] = None,
    url: Url = None,
) -> None:
    """Cancel experiments that will not be run. A late result is still taken."""
    if bool(experiments) == (suggestion is not None):
        raise typer.BadParameter("give either experiments or --suggestion")
    with opened(campaign, url) as remote:
        if suggestion is not None:
            say_experiments(remote.info, remote.cancel(suggestion).experiments)
        else:
            receipt = remote.report({"experiment": number, "status": "cancelled"} for number in experiments or [])
            say_notices(receipt.notices)
            for row in receipt.results:
                say(f"Experiment {row.experiment} is {row.status}.")


def _say_receipt(receipt: Receipt) -> None:
    say_notices(receipt.notices)
    for fault in receipt.skipped:
        say(f"skipped: {fault}", aside=True)
    actions = Counter(f"{row.action} ({row.status})" for row in receipt.results)
    if skipped := {fault.row for fault in receipt.skipped}:
        actions["skipped"] = len(skipped)
    summary = ", ".join(f"{count:,} {action}" for action, count in actions.items()) or "none"
    opening = "Dry run, nothing stored. " if receipt.dry_run else ""
    if isinstance(receipt, PoolReceipt):
        opening += f"{counted(receipt.added, 'candidate')} added, {receipt.pool_size:,} in the pool. "
    say(f"{opening}Results: {summary}.")


COMMANDS: Commands = {
    "suggest": suggest,
    "report": _upload("Store the results in a sheet: a filled-in worklist, or past experiments.", to_pool=False),
    "pool": _upload("Add a sheet's rows to the only candidates that may be suggested.", to_pool=True),
    "cancel": cancel,
}

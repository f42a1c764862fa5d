"""Commands that hand out worklists and take sheets back."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paretolab_cli.lab.options import (
    Campaign,
    Commands,
    Force,
    Json,
    Out,
    Url,
    named,
    opened,
    recipe_of,
    split_pair,
    value_of,
)
from paretolab_cli.lab.output import check_writable, counted, say, say_experiments, say_json, say_notices, write_sheet

if TYPE_CHECKING:
    from paretolab.sheets import SheetOptions
    from paretolab.spec import Spec
    from paretolab.wire import Receipt

SheetFile = Annotated[Path, typer.Argument(help="A CSV file or an xlsx workbook.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", "-c", metavar="HEADER=NAME", help="What a header stands for: a name, or `metadata`."),
]
Encoding = Annotated[str | None, typer.Option(help="Of a CSV file that is not UTF-8, such as cp1252 or utf-16.")]
Decimal = Annotated[str | None, typer.Option(help="The decimal mark, . or , where the numbers leave it open.")]
SheetName = Annotated[str | None, typer.Option(help="Which sheet of a workbook.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and store nothing.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Store the good rows even if others are refused.")]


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
        fixed, bounds = recipe_of(spec, fix), _bounds(spec, bound)
        suggestion = remote.ask(count, fixed=fixed, bounds=bounds, constraints=constraint or [], key=key)
    say(f"Suggestion {suggestion.id}: {counted(len(suggestion.experiments), 'experiment')}.", aside=True)
    say_notices(suggestion.notices)
    if as_json:
        say_json(suggestion)
    else:
        say_experiments(spec, suggestion.experiments)
    if out:
        write_sheet(out, spec, suggestion.experiments, force=force)


def report(
    campaign: Campaign,
    file: SheetFile,
    column: Columns = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    sheet: SheetName = None,
    dry_run: DryRun = False,
    skip_bad: SkipBad = False,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Store the results in a sheet: a filled-in worklist, or past experiments."""
    options = _sheet_options(column, encoding, decimal, sheet)
    with opened(campaign, url) as remote:
        receipt = remote.report_sheet(file, options, dry_run=dry_run, skip_bad=skip_bad)
    _say_receipt(receipt, "", as_json=as_json)


def pool(
    campaign: Campaign,
    file: SheetFile,
    column: Columns = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    sheet: SheetName = None,
    dry_run: DryRun = False,
    skip_bad: SkipBad = False,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Add a sheet's rows to the only candidates that may be suggested."""
    options = _sheet_options(column, encoding, decimal, sheet)
    with opened(campaign, url) as remote:
        receipt = remote.add_pool(file, options, dry_run=dry_run, skip_bad=skip_bad)
    added = f"{counted(receipt.added, 'candidate')} added, {receipt.pool_size:,} in the pool. "
    _say_receipt(receipt, added, as_json=as_json)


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


def _bounds(spec: "Spec", pairs: list[str] | None) -> dict[str, list[object] | dict[str, float]]:
    bounds: dict[str, list[object] | dict[str, float]] = {}
    for column, text in named(spec, pairs, "parameters"):
        values = [value_of(column, part) for part in text.split(":")]
        if column.numeric and len(values) != 2:
            raise typer.BadParameter(f"the bound of {column.name!r} must be LOW:HIGH, LOW: or :HIGH")
        ends = {end: value for end, value in zip(("min", "max"), values, strict=False) if isinstance(value, float)}
        bounds[column.name] = ends if column.numeric else values
    return bounds


def _sheet_options(
    columns: list[str] | None, encoding: str | None, decimal: str | None, sheet: str | None
) -> "SheetOptions":
    from paretolab.fields import parse
    from paretolab.sheets import SheetOptions

    mapping = dict(split_pair(pair, at_last=True) for pair in columns or [])
    options = {"columns": mapping, "encoding": encoding, "decimal": decimal, "sheet": sheet}
    return parse(SheetOptions, {name: value for name, value in options.items() if value})


def _say_receipt(receipt: "Receipt", opening: str, *, as_json: bool) -> None:
    if as_json:
        say_json(receipt)
        return
    say_notices(receipt.notices)
    for fault in receipt.skipped:
        say(f"skipped: {fault}", aside=True)
    actions = Counter(f"{row.action} ({row.status})" for row in receipt.results)
    if skipped := {fault.row for fault in receipt.skipped}:
        actions["skipped"] = len(skipped)
    summary = ", ".join(f"{count:,} {action}" for action, count in actions.items()) or "none"
    say(f"{'Dry run, nothing stored. ' if receipt.dry_run else ''}{opening}Results: {summary}.")


COMMANDS: Commands = {"suggest": suggest, "report": report, "pool": pool, "cancel": cancel}

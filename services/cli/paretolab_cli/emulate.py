"""`paretolab emulator`: fit the instruments that the emulator serves."""

import re
from pathlib import Path
from typing import Annotated

import typer

from paretolab_cli.printing import say, say_notices
from paretolab_cli.settings import DataDir, load_settings
from paretolab_cli.sheets import Columns, Decimal, Encoding, SheetName, sheet_options
from paretolab_cli.writing import Force, check_new
lazy from paretolab.errors import Invalid
lazy from paretolab.files import load_spec
lazy from paretolab.space import Batch, Space
lazy from paretolab.spec import Spec
lazy from paretolab.wire import Ask, Recipe
lazy from paretolab_emulator.catalogue import Catalogue, check_name
lazy from paretolab_emulator.fitting import fit as fitting
lazy from paretolab_emulator.fitting.region import Region
lazy from paretolab_emulator.fitting.shipped import RECIPES
lazy from paretolab_emulator.fitting.table import read_table
lazy from paretolab_emulator.instruments.stored import SUFFIX, Fitted
lazy from paretolab_emulator.wire import Shape

app = typer.Typer(help="Fit emulated instruments from tables of results.", no_args_is_help=True)


def open_region(spec: Spec, contexts: Recipe) -> Region:
    """The optimiser's view of which recipes are valid, for the emulator, which may not import it."""
    space = Space(spec)
    return Batch(space, Ask(), taken=space.values([]), assumed=contexts)


@app.command()
def fit(
    table: Annotated[Path, typer.Argument(help="Results, as CSV or xlsx.", exists=True, dir_okay=False)],
    campaign: Annotated[str, typer.Option(help="A campaign file, or an instrument whose campaign fits the table.")],
    name: Annotated[str | None, typer.Option(help="By default, the name of the table's file.")] = None,
    data_dir: DataDir = None,
    force: Force = False,
    columns: Columns = None,
    encoding: Encoding = None,
    decimal: Decimal = None,
    sheet: SheetName = None,
    generations: Annotated[int, typer.Option(min=1, help="Of the search for the instrument's front.")] = 500,
) -> None:
    """Fit an instrument to a table. Repeats in the table give it noise of their size and shape."""
    name = name or re.sub(r"[^a-z0-9_]+", "-", table.stem.lower()).strip("-_")
    check_name(name)
    catalogue = Catalogue(load_settings(data_dir=data_dir).data_dir)
    check_new(catalogue.folder / (name + SUFFIX), force=force)
    spec = catalogue.find(campaign, Shape()).spec if campaign in catalogue.names() else load_spec(campaign)
    rows = read_table(table, spec, open_region, sheet_options(columns, encoding, decimal, sheet))
    say_notices(rows.notices)
    plan = fitting.Plan(name, spec.name or name, f"From {table.name}.", spec, generations=generations)
    _save(fitting.fit(plan, rows, open_region), catalogue.folder)
    say(f"It is served as /instruments/{name}")


@app.command()
def fit_shipped(
    data: Annotated[Path, typer.Argument(help="The folder of public tables.", exists=True, file_okay=False)],
    out: Annotated[Path, typer.Option(help="The folder for the models, such as the package's own.", file_okay=False)],
    names: Annotated[list[str] | None, typer.Argument(help="By default, all of them.")] = None,
) -> None:
    """Fit the built-in instruments again."""
    if unknown := [name for name in names or () if name not in RECIPES]:
        raise Invalid(f"{unknown[0]!r} is not one of {', '.join(RECIPES)}", field="names")
    for name in names or RECIPES:
        try:
            fitted = RECIPES[name](data, open_region)
        except OSError as error:
            raise Invalid(f"cannot read the tables of {name}: {error}") from None
        _save(fitted, out)


def _save(fitted: Fitted, folder: Path) -> None:
    path, card = fitted.save(folder), fitted.card
    say(card.provenance)
    for against, scores in (("cross-validated", card.cross_validation), ("from the authors'", card.authors_surrogate)):
        for outcome, score in scores.items():
            r2 = "" if score.r2 is None else f", R2 {score.r2:.2f}"
            say(f"{outcome}, {against}: RMSE {score.rmse:.3g}, MAE {score.mae:.3g}{r2}")
            if score.r2 is not None and score.r2 <= 0:
                say(f"{outcome}: the model predicts no better than the table's mean", aside=True)
    for figure in card.figures:
        role = "fitted" if figure.fitted else "check"
        say(f"{figure.name} ({role}): {figure.source:.4g} at the source, {figure.emulated:.4g} emulated")
    say(f"Front: {len(fitted.front.points)} points, hypervolume {fitted.front.hypervolume:.6g}")
    say(f"Saved {path}")

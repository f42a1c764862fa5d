"""Arguments of the form NAME=VALUE."""

from collections.abc import Iterable, Iterator

import typer

lazy from paretolab.errors import Invalid
lazy from paretolab.flat.layout import listed
lazy from paretolab.flat.names import Column, Fit, Names
lazy from paretolab.sheets.cells import reader
lazy from paretolab.spec import Spec


def split_pair(pair: str, *, at_last: bool = False) -> tuple[str, str]:
    name, equals, value = pair.rpartition("=") if at_last else pair.partition("=")
    if not equals:
        raise typer.BadParameter(f"{pair!r} must be NAME=VALUE")
    return name.strip(), value.strip()


def once_each[T](pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Like `dict`, but a later pair does not silently take the place of an earlier one."""
    found: dict[str, T] = {}
    for name, value in pairs:
        if name in found:
            raise typer.BadParameter(f"{name!r} is given twice")
        found[name] = value
    return found


def named(spec: Spec, pairs: list[str] | None, *parts: str) -> Iterator[tuple[Column, str]]:
    """The column and the text of each NAME=VALUE. Names are matched as headers are, and must be of these `parts`."""
    names = Names(spec)
    for name, text in map(split_pair, pairs or []):
        match = names.match(name)
        if match is None or match.fit is Fit.OTHER_UNIT or match.column.part not in parts:
            allowed = [header for header, column in names.columns.items() if column.part in parts]
            raise Invalid(f"must be one of {listed(allowed)}", field=name)
        yield match.column, text


def value_of(column: Column, text: str) -> object:
    """A typed value, read as a sheet's cell is."""
    try:
        return reader(column, ".", stated=False)(text)
    except ValueError as error:
        raise Invalid(str(error), field=column.name) from None


def values_of(given: Iterable[tuple[Column, str]]) -> dict[str, object]:
    return once_each((column.name, value_of(column, text)) for column, text in given)


def recipe_of(spec: Spec, pairs: list[str] | None) -> dict[str, object]:
    return values_of(named(spec, pairs, "parameters"))


def bounds_of(spec: Spec, pairs: list[str] | None) -> dict[str, list[object] | dict[str, float]]:
    """A number has one range. The categories of several pairs add up."""
    given = list(named(spec, pairs, "parameters"))
    ranges = once_each((column.name, _range(column, text)) for column, text in given if column.numeric)
    categories: dict[str, list[object]] = {}
    for column, text in given:
        if not column.numeric:
            categories.setdefault(column.name, []).extend(_categories(column, text))
    return {**ranges, **categories}


def _range(column: Column, text: str) -> dict[str, float]:
    if text.count(":") != 1:
        raise typer.BadParameter(f"the bound of {column.name!r} must be LOW:HIGH, LOW: or :HIGH")
    ends = zip(("min", "max"), (value_of(column, part) for part in text.split(":")), strict=True)
    return {end: value for end, value in ends if isinstance(value, float)}


def _categories(column: Column, text: str) -> list[object]:
    """A category may have a colon of its own, as the mixture `THF:water` has."""
    whole = value_of(column, text)
    return [whole] if whole in (column.categories or ()) else [value_of(column, part) for part in text.split(":")]

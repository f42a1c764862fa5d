"""The options that say how to read a sheet."""

from typing import Annotated

import typer

from paretolab_cli.pairs import once_each, split_pair
lazy from paretolab.fields import parse
lazy from paretolab.sheets import SheetOptions

Columns = Annotated[
    list[str] | None,
    typer.Option("--column", "-c", metavar="HEADER=NAME", help="What a header stands for: a name, or `metadata`."),
]
Encoding = Annotated[str | None, typer.Option(help="Of a CSV file that is not UTF-8, UTF-16 or cp1252, such as gbk.")]
Decimal = Annotated[str | None, typer.Option(help="The decimal mark, . or , where the numbers leave it open.")]
SheetName = Annotated[str | None, typer.Option(help="Which sheet of a workbook.")]


def sheet_options(
    columns: list[str] | None, encoding: str | None, decimal: str | None, sheet: str | None
) -> SheetOptions:
    mapping = once_each(split_pair(pair, at_last=True) for pair in columns or [])
    options = {"columns": mapping, "encoding": encoding, "decimal": decimal, "sheet": sheet}
    return parse(SheetOptions, {name: value for name, value in options.items() if value})

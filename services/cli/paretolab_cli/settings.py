"""The settings of the commands that work on a data folder."""

from pathlib import Path
from typing import Annotated

import typer
lazy from pydantic import ValidationError

lazy from paretolab.errors import Invalid
lazy from paretolab.settings import Settings

DataDir = Annotated[
    Path | None,
    typer.Option(help="For the database, keys and instruments. By default PARETOLAB_DATA_DIR, or else the user's own."),
]


def load_settings(**given: object) -> Settings:
    """The `PARETOLAB_*` variables, overridden by the options that were given."""
    try:
        return Settings(**{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(first["msg"], field=f"PARETOLAB_{first['loc'][0]}".upper()) from None

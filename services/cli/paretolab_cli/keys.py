"""`paretolab key`, which works on the keys file directly, with no server."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from paretolab_cli.printing import say, say_table
from paretolab_cli.settings import DataDir, load_settings
lazy from paretolab.keys import add_key, read_keys, remove_key

app = typer.Typer(help="Make, list and revoke keys.", no_args_is_help=True)
KeysFile = Annotated[
    Path | None, typer.Option("--file", help="By default PARETOLAB_KEYS_FILE, or else keys.json in the data folder.")
]


def _path(file: Path | None, data_dir: Path | None) -> Path:
    return load_settings(keys_file=file, data_dir=data_dir).keys_path


@app.command("new")
def new_key(
    name: Annotated[str, typer.Argument(help="Who holds it. Changes are recorded under this name.")],
    role: Literal["admin", "robot", "viewer"] = "robot",
    campaign: Annotated[
        list[str] | None, typer.Option(help="Limit it to this campaign's name or id; repeatable.")
    ] = None,
    file: KeysFile = None,
    data_dir: DataDir = None,
) -> None:
    """Print a new key, this once. Only its hash is stored."""
    path = _path(file, data_dir)
    say(add_key(path, name, role, campaign))
    say(f"Its hash is in {path}. The key itself cannot be shown again.", aside=True)


@app.command("list")
def list_keys(file: KeysFile = None, data_dir: DataDir = None) -> None:
    """The name, role and campaigns of each key."""
    if not (path := _path(file, data_dir)).exists():
        say(f"No keys: there is no {path}.")
        return
    rows = [(key.name, key.role, ", ".join(key.campaigns or ["all"])) for key in read_keys(path)]
    say_table(["name", "role", "campaigns"], rows)


@app.command("revoke")
def revoke_key(name: str, file: KeysFile = None, data_dir: DataDir = None) -> None:
    """Remove a key. Running services refuse it from their next request."""
    remove_key(_path(file, data_dir), name)

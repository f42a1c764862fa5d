"""Keys, migrations and backups. These work on the files and the database directly, with no server."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from paretolab_cli.serve import DataDir, load_settings

if TYPE_CHECKING:
    from paretolab_optimiser.store.store import Store

keys = typer.Typer(help="Make, list and revoke keys.", no_args_is_help=True)
KeysFile = Annotated[
    Path | None, typer.Option("--file", help="Default: PARETOLAB_KEYS_FILE, or keys.json in the data folder.")
]


@keys.command("new")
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
    from paretolab.keys import add_key

    path = load_settings(keys_file=file, data_dir=data_dir).keys_path
    typer.echo(add_key(path, name, role, campaign))
    typer.echo(f"Its hash is in {path}. The key itself cannot be shown again.", err=True)


@keys.command("list")
def list_keys(file: KeysFile = None, data_dir: DataDir = None) -> None:
    """The name, role and campaigns of each key."""
    from paretolab.keys import read_keys

    for key in read_keys(load_settings(keys_file=file, data_dir=data_dir).keys_path):
        typer.echo(f"{key.name}\t{key.role}\t{', '.join(key.campaigns or ['all campaigns'])}")


@keys.command("revoke")
def revoke_key(name: str, file: KeysFile = None, data_dir: DataDir = None) -> None:
    """Remove a key. Running services refuse it from their next request."""
    from paretolab.keys import remove_key

    remove_key(load_settings(keys_file=file, data_dir=data_dir).keys_path, name)


def _store(data_dir: Path | None) -> "Store":
    from paretolab_optimiser.store.store import Store

    return Store(load_settings(data_dir=data_dir).database)


def migrate(data_dir: DataDir = None) -> None:
    """Create the tables, or bring them up to this release."""
    from paretolab_optimiser.store import migrate as migrations

    migrations.migrate(_store(data_dir))
    typer.echo("The database is up to date.")


def backup(file: Annotated[Path, typer.Argument(help="A new file.")], data_dir: DataDir = None) -> None:
    """Write every campaign to one file, as of one moment. The services may be running."""
    from paretolab.errors import Conflict
    from paretolab_optimiser.store.archive import write_archive
    from paretolab_optimiser.store.migrate import require_current
    from paretolab_optimiser.store.store import all_campaigns

    if file.exists():
        raise Conflict(f"{file} exists, and a backup overwrites nothing")
    store, draft = _store(data_dir), file.with_name(file.name + ".part")
    require_current(store)
    with draft.open("wb") as stream:
        with store.reading() as connection:
            write_archive(stream, ledgers := all_campaigns(connection))
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)
    typer.echo(f"Campaigns written to {file}: {len(ledgers)}")


def restore(file: Annotated[Path, typer.Argument(help="A backup or an export.")], data_dir: DataDir = None) -> None:
    """Add a file's campaigns to the database: all of them, or none if one is already there."""
    from paretolab_optimiser.campaigns.transfer import restore_campaigns
    from paretolab_optimiser.store import migrate as migrations

    with file.open("rb") as stream:
        migrations.migrate(store := _store(data_dir))
        typer.echo(f"Campaigns restored: {len(restore_campaigns(store, stream))}")

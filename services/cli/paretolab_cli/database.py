"""Migrations and backups, which work on the database directly, with no server."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from paretolab_cli.printing import say
from paretolab_cli.settings import DataDir, load_settings
lazy from paretolab.drafts import drafting
lazy from paretolab.errors import Conflict, NotFound
lazy from paretolab.settings import Settings
lazy from paretolab_optimiser.campaigns.archives import back_up, restore_campaigns
lazy from paretolab_optimiser.store import migrate as migrations
lazy from paretolab_optimiser.store.migrate import require_current
lazy from paretolab_optimiser.store.store import Store


def _settings(data_dir: Path | None) -> Settings:
    settings = load_settings(data_dir=data_dir)
    if data_dir and settings.database_url:
        raise typer.BadParameter("PARETOLAB_DATABASE_URL names another database; unset it", param_hint="--data-dir")
    return settings


@contextmanager
def _migrated(data_dir: Path | None) -> Iterator[Store]:
    with closing(Store(_settings(data_dir).database)) as store:
        migrations.migrate(store)
        yield store


def migrate(data_dir: DataDir = None) -> None:
    """Create the tables, or bring them up to this release."""
    with _migrated(data_dir):
        say("The database is up to date.")


def backup(file: Annotated[Path, typer.Argument(help="A new file.")], data_dir: DataDir = None) -> None:
    """Write every campaign to one file, each as of one moment. The services may be running."""
    if file.exists():
        raise Conflict(f"{file} exists, and a backup overwrites nothing")
    settings = _settings(data_dir)
    # An empty backup most likely comes from the wrong place, and would be found out only when it is needed.
    place = "at PARETOLAB_DATABASE_URL" if settings.database_url else f"in {settings.data_dir.resolve()}"
    nothing = NotFound(f"there is no campaign {place}; give the server's --data-dir or PARETOLAB_DATABASE_URL")
    if not (settings.database_url or settings.data_dir.is_dir()):
        raise nothing
    with closing(Store(settings.database)) as store:
        require_current(store)
        with drafting(file, private=True) as stream:
            if not (count := back_up(store, stream)):
                raise nothing
    say(f"Campaigns written to {file}: {count}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup or an export.", exists=True, dir_okay=False)],
    data_dir: DataDir = None,
) -> None:
    """Add a file's campaigns to the database: all of them, or none if one is already there."""
    with file.open("rb") as stream, _migrated(data_dir) as store:
        say(f"Campaigns restored: {len(restore_campaigns(store, stream))}")

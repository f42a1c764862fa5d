"""Bring a database up to this release, and refuse one that is ahead of it."""

from pathlib import Path

import sqlalchemy as sa
lazy from alembic import command, config

from paretolab.errors import Unavailable
from paretolab_optimiser.store.schema import REVISION
from paretolab_optimiser.store.store import Store

SCRIPTS = Path(__file__).with_name("migrations")


def _revision(connection: sa.Connection) -> str | None:
    """The database's revision; None for an empty one. Revisions are numbered, so they sort."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if revision and revision > REVISION:
        detail = f"the database is from a newer release (format {revision}; this one reads up to {REVISION})"
        raise Unavailable(f"{detail}: upgrade paretolab", code="database_newer")
    return revision


def require_current(store: Store) -> None:
    with store.reading() as connection:
        if _revision(connection) != REVISION:
            raise Unavailable("the database needs `paretolab migrate`", code="database_older")


def migrate(store: Store) -> None:
    """All steps or none. Several processes may call this at once."""
    with store.lock_catalogue() as connection:
        if _revision(connection) == REVISION:
            return
        # Imported here because it adds a fifth of a second to every start that has nothing to do.

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
        command.upgrade(settings, "head")

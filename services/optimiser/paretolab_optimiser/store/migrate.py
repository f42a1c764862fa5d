"""Bring a database up to this release, and refuse one that is ahead of it."""

from pathlib import Path

import sqlalchemy as sa
lazy from alembic import command, config

from paretolab.errors import Unavailable
from paretolab_optimiser.store.database import cause_of
from paretolab_optimiser.store.health import require_rights, require_settings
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


def _upgrade(connection: sa.Connection) -> None:
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    try:
        command.upgrade(settings, "head")
    except sa.exc.ProgrammingError as error:
        fix = "run `paretolab migrate` as a role that owns the tables and has CREATE on their schema"
        detail = f"the database cannot be brought up to this release: {cause_of(error)}; {fix}"
        raise Unavailable(detail, code="database_older") from None


def migrate(store: Store) -> None:
    """All steps or none. Several processes may call this at once. It refuses a database that could not keep results."""
    with store.lock_catalogue() as connection:
        require_settings(connection)
        if _revision(connection) != REVISION:
            _upgrade(connection)
        require_rights(connection)

"""Alembic's migrations. This package is imported only when a database is new or out of date."""

import threading
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

_MIGRATING = threading.Lock()  # Alembic keeps its context in a global


def upgrade(connection: sa.Connection) -> None:
    """Bring the schema up to date, inside the caller's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    with _MIGRATING:
        command.upgrade(config, "head")

"""Which browsers are signed in. Kept here, so that signing out holds on every server process."""

import datetime as dt

import sqlalchemy as sa

from factaudit.store.database import Database
from factaudit.store.schema import now, sessions


class Sessions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, session_id: str, seconds: float) -> None:
        with self._database.writing() as connection:
            connection.execute(sa.delete(sessions).where(sessions.c.ends_at < now()))
            connection.execute(
                sa.insert(sessions), {"id": session_id, "ends_at": now() + dt.timedelta(seconds=seconds)}
            )

    def is_open(self, session_id: str) -> bool:
        query = sa.select(sessions.c.id).where(sessions.c.id == session_id, sessions.c.ends_at > now())
        with self._database.reading() as connection:
            return connection.scalar(query) is not None

    def end(self, session_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(sa.delete(sessions).where(sessions.c.id == session_id))

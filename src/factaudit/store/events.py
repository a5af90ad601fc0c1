"""A job's progress, kept so that any server process can show it."""

from typing import Literal

import sqlalchemy as sa

from factaudit.report import Claim, Model
from factaudit.run import Event
from factaudit.store.database import Database
from factaudit.store.runs import dump, parse, read_summary
from factaudit.store.schema import events

_LARGEST_NUMBER = 2**31 - 1


class StoredEvent(Model):
    number: int
    """Counts from 1. A job that is resumed goes on counting, and tells its stages again."""
    kind: Literal["stage", "claim", "warning"]
    message: str
    claim: Claim | None = None
    done: int = 0
    total: int = 0


class EventLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, run_id: str, event: Event) -> None:
        with self._database.writing() as connection:
            read_summary(connection, run_id, lock=True)
            last = connection.scalar(sa.select(sa.func.max(events.c.number)).where(events.c.run_id == run_id))
            stored = StoredEvent(number=(last or 0) + 1, **vars(event))
            row = {"run_id": run_id, "number": stored.number, "event": dump(stored)}
            connection.execute(sa.insert(events), row)

    def since(self, run_id: str, after: int = 0) -> list[StoredEvent]:
        later = events.c.number > max(0, min(after, _LARGEST_NUMBER))
        query = sa.select(events.c.event).where(events.c.run_id == run_id, later).order_by(events.c.number)
        with self._database.reading() as connection:
            read_summary(connection, run_id)
            return [parse(StoredEvent, text) for text in connection.scalars(query)]

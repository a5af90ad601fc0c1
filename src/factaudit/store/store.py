"""The parts of the store, over one database."""

from typing import Self

import sqlalchemy as sa

from factaudit.settings import Settings
from factaudit.store import schema
from factaudit.store.database import Database
from factaudit.store.decisions import DecisionBook
from factaudit.store.events import EventLog
from factaudit.store.queries import History
from factaudit.store.runs import Runs
from factaudit.store.sessions import Sessions
from factaudit.store.workers import Workers


class Store:
    """Opens the database, creating or upgrading it. Thread-safe; every fault of the database is a `StorageError`."""

    def __init__(self, settings: Settings) -> None:
        self.database = Database(settings)
        self.runs = Runs(self.database)
        self.events = EventLog(self.database)
        self.history = History(self.database)
        self.decisions = DecisionBook(self.database)
        self.sessions = Sessions(self.database)
        self.workers = Workers(self.database)

    def ping(self) -> None:
        with self.database.reading() as connection:
            connection.execute(sa.select(schema.runs.c.id).limit(1))

    def close(self) -> None:
        self.database.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

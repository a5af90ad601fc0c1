"""The journal of a run's outside calls, in its three uses: a cache, a job's memory, and the record for a replay."""

import datetime as dt
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import sqlalchemy as sa

from factaudit.errors import ServiceError, StorageError
from factaudit.store import blobs, schema
from factaudit.store.database import Database, upsert
from factaudit.store.schema import journal, now

CIRCUMSTANCES = "circumstances"
"""The key under which a run's settings are recorded as it ends."""


@dataclass(frozen=True)
class Entry:
    reply: str
    received_at: dt.datetime
    shared: bool
    """Whether other runs may use it."""


_ENTRIES = sa.select(journal.c.key, schema.blobs.c.content, journal.c.received_at, journal.c.shared).join_from(
    journal, schema.blobs
)


class CachingJournal:
    """Keeps a run's replies in memory until the run is saved, and looks for missing ones among other runs'."""

    def __init__(self, database: Callable[[], Database], warn: Callable[[str], None], *, shared: bool) -> None:
        self.entries: dict[str, Entry] = {}
        self._copied: list[str] = []
        self._database = database
        self._warn = warn
        self._shared = shared

    def find(self, key: str, max_age: float) -> str | None:
        if entry := self.entries.get(key):
            return entry.reply
        try:
            entry = _newest(self._database(), key, max_age) if max_age else None
        except StorageError as error:
            self._warn(f"The cache was not used. {error}")
        if entry:
            # The copy keeps its age, and lets this run be replayed after the other one is deleted.
            self.entries[key] = replace(entry, shared=self._shared)
            self._copied.append(key)
        return entry.reply if entry else None

    def record(self, key: str, reply: str) -> None:
        self.entries[key] = Entry(reply, now(), self._shared)


class DurableJournal(CachingJournal):
    """A job's journal: it starts with what earlier attempts received, and stores each reply as it comes."""

    def __init__(self, database: Database, run_id: str, warn: Callable[[str], None], *, shared: bool) -> None:
        super().__init__(lambda: database, warn, shared=shared)
        self.entries = read_entries(database, run_id)
        self._writing = database.writing
        self._run_id = run_id

    def record(self, key: str, reply: str) -> None:
        """Copies from the cache are stored with the next new reply: they can be found again, and there are many."""
        super().record(key, reply)
        entries = {key: self.entries[key]}
        with suppress(IndexError):  # several threads may be taking them
            while copied := self._copied.pop():
                entries[copied] = self.entries[copied]
        try:
            with self._writing(alone_at=blobs.LOCK) as connection:
                write_entries(connection, self._run_id, entries)
        except StorageError as error:
            self._warn(f"A reply was not stored, so `replay` will miss it. {error}")


class ReplayJournal:
    """Gives one run's replies, however old, and refuses every other call."""

    def __init__(self, database: Database, run_id: str) -> None:
        self.entries = read_entries(database, run_id)

    def find(self, key: str, max_age: float) -> str:
        if key not in self.entries:
            raise ServiceError("The stored run has no reply to this request, and a replay makes no calls.")
        return self.entries[key].reply

    def record(self, key: str, reply: str) -> None:
        """A replay leaves the record as it is."""


def read_entries(database: Database, run_id: str) -> dict[str, Entry]:
    with database.reading() as connection:
        return {key: Entry(*rest) for key, *rest in connection.execute(_ENTRIES.where(journal.c.run_id == run_id))}


def read_reply(database: Database, run_id: str, key: str) -> str | None:
    with database.reading() as connection:
        row = connection.execute(_ENTRIES.where(journal.c.run_id == run_id, journal.c.key == key)).first()
    return row.content if row else None


def write_entries(connection: sa.Connection, run_id: str, entries: Mapping[str, Entry]) -> None:
    hashes = blobs.keep(connection, [entry.reply for entry in entries.values()])
    rows = [
        {"run_id": run_id, "key": key, "sha256": sha256, "received_at": entry.received_at, "shared": entry.shared}
        for (key, entry), sha256 in zip(entries.items(), hashes, strict=True)
    ]
    upsert(connection, journal, rows)


def _newest(database: Database, key: str, max_age: float) -> Entry | None:
    query = _ENTRIES.where(journal.c.key == key, journal.c.shared).order_by(journal.c.received_at.desc()).limit(1)
    with database.reading() as connection:
        row = connection.execute(query).first()
    fresh = row and (now() - row.received_at).total_seconds() <= max_age
    return Entry(*row[1:]) if row and fresh else None

"""The services' rate limits, kept in the database so that all workers keep them together."""

import sqlalchemy as sa

from factaudit.errors import StorageError
from factaudit.net import LocalRates
from factaudit.store.database import Database, upsert
from factaudit.store.schema import rates


class SharedRates:
    """While the database is away, each process keeps the rate by itself."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._local = LocalRates()

    def take(self, limit: str, calls: int, seconds: float) -> float:
        try:
            with self._database.writing(alone_at=f"rate {limit}") as connection:
                now = self._database.clock(connection)
                recent, held_until = _read(connection, limit)
                recent = [start for start in recent if start > now - seconds]
                free_at = max(held_until, recent[-calls] + seconds if len(recent) >= calls else now)
                if free_at > now:
                    return free_at - now
                _write(connection, limit, [*recent, now], held_until)
                return 0.0
        except StorageError:
            return self._local.take(limit, calls, seconds)

    def hold(self, limit: str, seconds: float) -> None:
        try:
            with self._database.writing(alone_at=f"rate {limit}") as connection:
                recent, held_until = _read(connection, limit)
                _write(connection, limit, recent, max(held_until, self._database.clock(connection) + seconds))
        except StorageError:
            self._local.hold(limit, seconds)


def _read(connection: sa.Connection, limit: str) -> tuple[list[float], float]:
    row = connection.execute(sa.select(rates).where(rates.c.service == limit)).first()
    return (row.recent_calls, row.held_until) if row else ([], 0.0)


def _write(connection: sa.Connection, limit: str, recent: list[float], held_until: float) -> None:
    upsert(connection, rates, [{"service": limit, "recent_calls": recent, "held_until": held_until}])

"""Connections and transactions, and everything in which SQLite and PostgreSQL differ."""

import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

import sqlalchemy as sa
from filelock import FileLock

from factaudit.errors import SettingsError, StorageError
from factaudit.settings import Settings
from factaudit.store.schema import REVISION, VERSION_TABLE

if TYPE_CHECKING:
    from sqlalchemy.dialects.sqlite import Insert

FILE_NAME = "runs.sqlite"
WAIT_SECONDS = 20


class Database:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._file = settings.home.absolute() / FILE_NAME
        self._writer = threading.Lock()
        self.is_sqlite = settings.database_url is None
        if settings.database_url:
            self.engine = _postgres(settings.database_url.get_secret_value())
        else:
            self.engine = _sqlite(str(self._file))
        try:
            self._upgrade()
        except StorageError:
            self.engine.dispose()
            raise

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self.explaining_faults(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self, *, alone_at: str | None = None) -> Iterator[sa.Connection]:
        """A transaction. Those that give the same `alone_at` take turns, as all do on SQLite."""
        if self.is_sqlite:
            # Threads queue at the lock, which is fairer and quicker than SQLite's own sleeping and retrying.
            with self.explaining_faults(), self._writer, self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        else:
            with self.explaining_faults(), self.engine.begin() as connection:
                if alone_at:
                    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(alone_at.encode()))))
                yield connection

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.SQLAlchemyError, sqlite3.Error, OSError) as error:
            raise self._explain(getattr(error, "orig", None) or error) from error

    def clock(self, connection: sa.Connection) -> float:
        """Seconds since 1970 on the database's machine, since the workers' own clocks may disagree."""
        if self.is_sqlite:
            return time.time()
        return float(connection.execute(sa.select(sa.extract("epoch", sa.func.clock_timestamp()))).scalar_one())

    def forget_deleted(self) -> None:
        """SQLite's write-ahead log holds copies of deleted rows until it is emptied."""
        if self.is_sqlite:
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _upgrade(self) -> None:
        if self.is_sqlite:
            with self.explaining_faults():
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not self._file.exists():
                    self._file.touch(mode=0o600)
        if self._is_current():
            return
        from factaudit.store.migrations import upgrade

        if self.is_sqlite:
            # SQLite does not wait its turn to change the journal mode.
            with self.reading() as connection, FileLock(f"{self._file}.lock", timeout=WAIT_SECONDS):
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        with self.writing(alone_at="schema") as connection:
            upgrade(connection)

    def _is_current(self) -> bool:
        with self.reading() as connection:
            if not sa.inspect(connection).has_table(VERSION_TABLE):
                return False
            found = connection.scalar(sa.select(sa.column("version_num", sa.Text)).select_from(sa.table(VERSION_TABLE)))
        if found and found > REVISION:
            raise StorageError(
                f"The database was written by a newer factaudit (its schema is {found}, and this release knows "
                f"{REVISION}). Upgrade factaudit, or use another FACTAUDIT_HOME or FACTAUDIT_DATABASE_URL."
            )
        return found == REVISION

    def _explain(self, error: BaseException) -> StorageError:
        cause = str(getattr(error, "strerror", None) or error).partition("\n")[0].rstrip(".")
        if not self.is_sqlite:
            message = f"Cannot use the PostgreSQL database: {cause}. Check FACTAUDIT_DATABASE_URL and the server."
        elif getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            message = f"The database {self._file} is damaged: {cause}. Move it away, and a new one will be made."
        else:
            message = (
                f"Cannot use the database {self._file}: {cause}. "
                "Check the folder's permissions and free space, or set FACTAUDIT_HOME."
            )
        return StorageError(self._settings.redact(message))


def upsert(connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert `rows`, each in place of any row with the same primary key."""
    if rows:
        insert = cast("Insert", import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table))
        keys = table.primary_key.columns.keys()
        if changes := {name: insert.excluded[name] for name in rows[0] if name not in keys}:
            connection.execute(insert.on_conflict_do_update(index_elements=keys, set_=changes), rows)
        else:
            connection.execute(insert.on_conflict_do_nothing(), rows)


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and both databases refuse half a surrogate pair."""
    return text.replace("\0", " ").encode(errors="replace").decode()


def _sqlite(path: str) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=path),
        connect_args={"timeout": WAIT_SECONDS, "isolation_level": None},
        pool_size=8,
        max_overflow=-1,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript("PRAGMA foreign_keys=ON; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON")

    return engine


def _postgres(address: str) -> sa.Engine:
    refusal = SettingsError("`database_url` must look like postgresql://USER:PASSWORD@HOST/NAME. Mend it, or unset it.")
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise refusal from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise refusal
    url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})
    return sa.create_engine(url, pool_pre_ping=True, hide_parameters=True)

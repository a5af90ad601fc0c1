"""Storing a run. If that fails, the user gets a warning and still gets the report."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from factaudit.case import Case
from factaudit.engine.libraries import LibraryAnswers
from factaudit.errors import Cancelled, SettingsError, StorageError, describe_fault
from factaudit.report import Model, Page, Report
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.store import Request, Store
from factaudit.store.journal import CIRCUMSTANCES, CachingJournal
from factaudit.store.request import options_of
from factaudit.store.runs import SERIES, dump


class Circumstances(Model):
    """What a replay needs, beyond the run's replies and pages, in order to ask what the run asked."""

    options: dict[str, Any]
    key_names: list[str]
    urls: dict[str, str]
    libraries: list[LibraryAnswers]

    @classmethod
    def of(cls, settings: Settings, libraries: Sequence[LibraryAnswers]) -> Self:
        # An address with a user, a query or a key in it is itself a secret.
        urls = {
            service: url
            for service, url in settings.urls.items()
            if not {"@", "?"} & set(url) and settings.redact(url) == url
        }
        return cls(options=options_of(settings), key_names=sorted(settings.keys), urls=urls, libraries=libraries)

    def note(self, run: Run) -> None:
        run.journal.record(CIRCUMSTANCES, dump(self))


class Keeper:
    """Stores one-off runs. It opens the database on first need, and tries that only once."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._options = options_of(settings)
        self._store: Store | Exception | None = None
        self._opening = threading.Lock()

    def begin(self, run: Run, case: Case, series: str | None = None) -> "Record":
        run.journal = journal = CachingJournal(lambda: self.store().database, run.warn, shared=self._settings.cache)
        if series:
            journal.record(SERIES + series, "")
        return Record(self, run, Request(case=case, options=self._options), journal)

    def store(self) -> Store:
        with self._opening:
            if self._store is None:
                try:
                    self._store = Store(self._settings)
                except (SettingsError, StorageError) as error:
                    self._store = error
        if not isinstance(self._store, Store):
            raise StorageError(str(self._store))
        return self._store

    def close(self) -> None:
        if isinstance(self._store, Store):
            self._store.close()


@dataclass
class Record:
    """The record of one run, held in memory until the run ends."""

    keeper: Keeper
    run: Run
    request: Request
    journal: CachingJournal

    def save(self, report: Report, pages: Sequence[Page], libraries: Sequence[LibraryAnswers]) -> None:
        Circumstances.of(self.run.settings, libraries).note(self.run)
        report.run_id = self.run.id
        try:
            self.keeper.store().runs.save(self.run.id, self.request, report, pages, self.journal.entries)
        except StorageError as error:
            self.run.warn(f"The run was not stored. {error}")
            report.run_id, report.warnings = None, self.run.warnings

    def save_stopped(self, cause: BaseException) -> None:
        """A run that made calls is kept even without a report, so that the next try finds them in the cache."""
        entries = dict(self.journal.entries)
        if any(not key.startswith(SERIES) for key in entries):
            error = "" if isinstance(cause, Cancelled | KeyboardInterrupt) else describe_fault(cause)
            with suppress(StorageError):  # the user is about to be told of `cause`, which matters more
                self.keeper.store().runs.save_stopped(self.run.id, self.request, entries, error)

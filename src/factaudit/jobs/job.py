"""One attempt at a queued run."""

import logging
import threading

from factaudit.engine.keeping import Circumstances
from factaudit.engine.revisions import carry_over
from factaudit.engine.running import Engine, Outcome
from factaudit.errors import Cancelled, FactauditError, StorageError, describe_fault
from factaudit.run import Event, Run
from factaudit.settings import Settings
from factaudit.store import Store, UnknownRun
from factaudit.store.journal import DurableJournal
from factaudit.store.shared_rates import SharedRates

log = logging.getLogger(__name__)


class Job:
    def __init__(self, run_id: str, settings: Settings, store: Store) -> None:
        self.run_id = run_id
        self.cancel = threading.Event()
        self._settings, self._store = settings, store

    def carry_out(self) -> None:
        """Raises `StorageError` where the database fails. The run is then unfinished, and is tried again."""
        about = {"run_id": self.run_id}
        log.info("run started", extra=about)
        try:
            outcome = self._attempt()
        except (Cancelled, UnknownRun):
            log.info("run stopped", extra=about)
        except StorageError:
            raise
        except Exception as error:
            self._store.runs.fail(self.run_id, self._settings.redact(describe_fault(error)))
            level = logging.WARNING if isinstance(error, FactauditError) else logging.ERROR
            log.log(level, "run failed", exc_info=error, extra=about)
        else:
            report = outcome.report
            report.run_id = self.run_id
            if self._store.runs.finish(self.run_id, report, outcome.pages):
                result = report.model_dump(include={"command", "verdict"})
                log.info("run done", extra=about | result | report.usage.model_dump(include={"seconds", "dollars"}))

    def _attempt(self) -> Outcome:
        database, request = self._store.database, self._store.runs.request(self.run_id)
        settings = request.apply(self._settings)
        run = Run(settings, id=self.run_id, listener=self._tell, cancel=self.cancel)
        run.journal = DurableJournal(database, self.run_id, run.warn, shared=settings.cache)
        for warning in request.warnings:
            run.warn(warning)
        # An engine for each job, so that a worker that runs for weeks sees today's evidence files.
        with Engine(settings, SharedRates(database)) as engine:
            outcome = engine.carry_out(run, request.case, request.document)
        Circumstances.of(settings, outcome.libraries).note(run)
        carry_over(self._store, self.run_id, outcome.report, settings)  # first, so that no other verdict is ever seen
        return outcome

    def _tell(self, event: Event) -> None:
        try:
            self._store.events.add(self.run_id, event)
        except UnknownRun:
            self.cancel.set()
        except StorageError as error:
            log.warning("progress was not stored: %s", error, extra={"run_id": self.run_id})

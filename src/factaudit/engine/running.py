"""The one pipeline: intake, a command's stages, then what every report says of its run."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import version
from typing import Self

from factaudit.case import Case
from factaudit.engine.libraries import LibraryAnswers, Loan, SharedLibraries
from factaudit.engine.loading import read_document
from factaudit.errors import FactauditError, describe_fault
from factaudit.intake import BadCase
from factaudit.models import load_models
from factaudit.net import Http, Rates
from factaudit.pipeline.corrections import keep_proven_edits
from factaudit.pipeline.work import Work
from factaudit.report import Document, Page, Report
from factaudit.run import Event, Run
from factaudit.settings import Settings
from factaudit.sources.library import Library
from factaudit.sources.locating import locate_evidence

Listener = Callable[[Event], None]


@dataclass(frozen=True)
class Outcome:
    report: Report
    pages: list[Page]
    """Those behind the report's sources, and whatever else the libraries offered."""
    libraries: list[LibraryAnswers]


class Engine:
    """What runs share: the models, the evidence libraries and the connections. Safe to use from several threads."""

    def __init__(self, settings: Settings, rates: Rates | None = None) -> None:
        self.settings = settings
        self.models = load_models(settings)
        self.http = Http(settings, rates)
        self._libraries = SharedLibraries(settings, self.models)
        self._keeper = None
        if settings.save:
            from factaudit.engine.keeping import Keeper  # only a run that is stored pays for importing SQLAlchemy

            self._keeper = Keeper(settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()
        if self._keeper:
            self._keeper.close()

    def run(
        self,
        case: Case,
        *,
        document: Document | None = None,
        listener: Listener | None = None,
        cancel: threading.Event | None = None,
        series: str | None = None,
    ) -> Report:
        """Carry out a case and store the run. `document` is its input, where that has been read already.

        Runs of one `series` are companions: deleting one deletes them all.
        """
        run = Run(self.settings, listener=listener, cancel=cancel or threading.Event())
        record = self._keeper.begin(run, case, series) if self._keeper else None
        try:
            outcome = self.carry_out(run, case, document)
        except BaseException as cause:
            if isinstance(cause, KeyboardInterrupt):
                run.cancel.set()
            if record:
                record.save_stopped(cause)
            raise
        if record:
            record.save(outcome.report, outcome.pages, outcome.libraries)
        return outcome.report

    def run_many(
        self, cases: Iterable[Case | BadCase], listener: Listener | None = None
    ) -> Generator[Report | BadCase, None, None]:
        """Results in the order of the cases. Several run at once, so that no core waits for another's Python."""
        workers, cancel = self.models.threads + 1, threading.Event()

        def attempt(case: Case | BadCase) -> Report | BadCase:
            try:
                return self.run(case, listener=listener, cancel=cancel) if isinstance(case, Case) else case
            except Exception as error:
                if os.environ.get("FACTAUDIT_DEBUG") and not isinstance(error, FactauditError):
                    raise
                return BadCase(case.id, describe_fault(error))

        running: deque[Future[Report | BadCase]] = deque()
        pool = ThreadPoolExecutor(workers)
        try:
            for case in cases:
                running.append(pool.submit(attempt, case))
                while running and (running[0].done() or len(running) > 4 * workers):
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)

    def carry_out(
        self, run: Run, case: Case, document: Document | None = None, libraries: Sequence[Library] | None = None
    ) -> Outcome:
        """The pipeline alone, over the caller's journal. `libraries` stand in for those of the settings."""
        with run.stage("intake"):
            document = read_document(case, self.settings, self.http, run.warn, document)
        report = Report(id=case.id or run.id, command=case.command, document=document)
        loan = Loan(self._libraries, run, document)
        work = Work(run, case, report, self.models, self.http, loan.open if libraries is None else lambda: libraries)
        if case.command != "score":
            self._warm_up(work)
        getattr(import_module(f"factaudit.pipeline.{case.command}"), case.command)(work)
        keep_proven_edits(work)
        loan.pass_on_warnings()
        return Outcome(self._finish(work), [*loan.pages(), *work.pages.values()], loan.answers())

    def _warm_up(self, work: Work) -> None:
        # Among web pages, some nearly always seem to contradict a claim, which the careful model must then read.
        searches = work.web.available and self.settings.thoroughness != "basic"
        if searches or work.case.evidence or self.settings.evidence or self.settings.libraries:
            self.models.warm_up(work.document.language, careful=searches)

    def _finish(self, work: Work) -> Report:
        run, report = work.run, work.report
        report.final_verdict, report.final_summary = report.verdict, report.summary
        locate_evidence(report, work.pages)
        report.count_coverage()
        run.usage.seconds = round(run.seconds, 3)
        run.versions.factaudit = _release()
        run.versions.models |= self.models.versions()
        report.usage, report.versions, report.warnings = run.usage, run.versions, run.warnings
        return report


@cache
def _release() -> str:
    return version("factaudit")

"""The one pipeline: intake, a command's stages, then the rules that hold for every report."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Self

from factaudit.case import Case
from factaudit.entail import enforce_quote_rule
from factaudit.errors import FactauditError, InputError
from factaudit.intake import BadCase, read_bytes, read_file, read_text
from factaudit.models import load_models
from factaudit.net import Http
from factaudit.pipeline.work import Work
from factaudit.report import Document, Report
from factaudit.run import Event, Run
from factaudit.settings import Settings
from factaudit.sources.library import Library, open_libraries
from factaudit.text.lexicon import LANGUAGES

Listener = Callable[[Event], None]


class Engine:
    """What runs share: the models, the evidence libraries and the connections. Safe to use from several threads."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.models = load_models(settings)
        self.http = Http(settings)
        self._libraries: list[Library] | None = None
        self._library_warnings: list[str] = []
        self._opening = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()

    def run(self, case: Case, *, listener: Listener | None = None, cancel: threading.Event | None = None) -> Report:
        run = Run(self.settings, listener=listener, cancel=cancel or threading.Event())
        try:
            with run.stage("intake"):
                document = self._read(case, run)
            report = Report(id=case.id or run.id, command=case.command, document=document)
            work = Work(run, case, report, self.models, self.http, lambda: self._open_libraries(run))
            getattr(import_module(f"factaudit.pipeline.{case.command}"), case.command)(work)
        except KeyboardInterrupt:
            run.cancel.set()
            raise
        return self._finish(work)

    def run_many(self, cases: Iterable[Case | BadCase], listener: Listener | None = None) -> Iterator[Report | BadCase]:
        """Results in the order of the cases. Several run at once, so that no core waits for another's Python."""
        workers, cancel = self.models.threads + 1, threading.Event()

        def attempt(case: Case | BadCase) -> Report | BadCase:
            try:
                return self.run(case, listener=listener, cancel=cancel) if isinstance(case, Case) else case
            except FactauditError as error:
                return BadCase(case.id, str(error))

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

    def _read(self, case: Case, run: Run) -> Document:
        if case.text is not None:
            document = read_text(case.text, self.settings)
        elif case.file is not None:
            document = read_file(Path(case.file), self.settings, run.warn)
        else:
            document = self._fetch(str(case.url), run)
        given = {"title": case.title, "date": case.date, "language": case.language, "url": case.url}
        document = document.model_copy(update={name: value for name, value in given.items() if value})
        if document.language not in LANGUAGES:
            run.warn(
                f"The language `{document.language}` has no word lists or parser here. "
                "It was read with the multilingual models alone, so trust the result less."
            )
        return document

    def _fetch(self, url: str, run: Run) -> Document:
        response = self.http.fetch(url)
        if not response.ok:
            raise InputError(f"{url} answered {response.status}. Save the page from a browser, and give that file.")
        return read_bytes(
            response.content, self.settings, name=url, media_type=response.media_type, url=url, warn=run.warn
        )

    def _open_libraries(self, run: Run) -> Sequence[Library]:
        with self._opening:
            if self._libraries is None:
                self._libraries = open_libraries(self.settings, self.models, self._library_warnings.append)
        for warning in self._library_warnings:
            run.warn(warning)
        return self._libraries

    def _finish(self, work: Work) -> Report:
        run, report = work.run, work.report
        enforce_quote_rule(report.claims, work.pages)
        report.count_coverage()
        run.usage.seconds = round(run.seconds, 3)
        run.versions.factaudit, run.versions.models = version("factaudit"), self.models.versions()
        report.usage, report.versions, report.warnings = run.usage, run.versions, run.warnings
        return report

"""A batch by way of the queue."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from factaudit.case import Case
from factaudit.errors import InputError
from factaudit.intake import BadCase, read_file
from factaudit.jobs.queue import JobQueue, QueueFull
from factaudit.report import Report
from factaudit.settings import Settings
from factaudit.store import Store, UnknownRun
from factaudit.store.request import options_of

POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Queued:
    id: str
    """The case's, else the run's."""
    run_id: str


class QueuedBatch:
    def __init__(self, settings: Settings, store: Store, queue: JobQueue) -> None:
        self._settings, self._store, self._queue = settings, store, queue
        self._options = options_of(settings)

    def submit(self, case: Case | BadCase) -> Queued | BadCase:
        """A file is read here, since the workers may be on other machines."""
        if isinstance(case, BadCase):
            return case
        warnings: list[str] = []
        try:
            document = read_file(Path(case.file), self._settings, warnings.append) if case.file else None
        except InputError as error:
            return BadCase(case.id, str(error))
        run = self._queue.submit(case, options=self._options, document=document, warnings=warnings)
        return Queued(case.id or run.id, run.id)

    def results(self, cases: Iterable[Case | BadCase]) -> Iterator[Report | BadCase]:
        """In the order of the cases. While the queue is full, it waits for room."""
        waiting: deque[Queued | BadCase] = deque()
        for case in cases:
            while True:
                yield from self._ready(waiting)
                try:
                    waiting.append(self.submit(case))
                    break
                except QueueFull:
                    time.sleep(POLL_SECONDS)
        while waiting:
            time.sleep(POLL_SECONDS)
            yield from self._ready(waiting)

    def _ready(self, waiting: deque[Queued | BadCase]) -> Iterator[Report | BadCase]:
        while waiting and (result := self._result(waiting[0])):
            waiting.popleft()
            yield result

    def _result(self, job: Queued | BadCase) -> Report | BadCase | None:
        if isinstance(job, BadCase):
            return job
        try:
            run = self._store.runs.summary(job.run_id)
            if run.status in ("failed", "cancelled"):
                return BadCase(job.id, run.error or "The run was cancelled.")
            return self._store.runs.report(job.run_id) if run.finished else None
        except UnknownRun:
            return BadCase(job.id, "The run was deleted before its report was read.")

"""What the routes work with."""

import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from factaudit.engine.editions import Edition, open_edition
from factaudit.jobs.metrics import Metrics
from factaudit.jobs.queue import JobQueue
from factaudit.report import Report
from factaudit.settings import Settings
from factaudit.store import RunSummary, Store, StoredEvent
from factaudit.web.rewording import event_without_paths, without_folders, without_paths


@dataclass(frozen=True)
class Backend:
    settings: Settings
    store: Store
    queue: JobQueue
    metrics: Metrics
    closing: threading.Event = field(default_factory=threading.Event)
    """Set when the server begins to shut down, which ends the event streams."""

    def edition(self, run_id: str) -> Edition:
        return open_edition(self.store, run_id, self.settings)

    def outgoing(self, edition: Edition) -> Report:
        """The report as it may leave the server."""
        return without_paths(edition.report, self._folders)

    def outgoing_run(self, run: RunSummary) -> RunSummary:
        return run.model_copy(update={"error": self.outgoing_message(run.error)}) if run.error else run

    def outgoing_events(self, run_id: str, after: int = 0) -> list[StoredEvent]:
        folders = self._folders
        return [event_without_paths(event, folders) for event in self.store.events.since(run_id, after)]

    def outgoing_message(self, message: str) -> str:
        return without_folders(self.settings.redact(message), self._folders)

    @property
    def _folders(self) -> list[Path]:
        settings = self.settings
        roots = filter(None, [settings.home, settings.model_cache, settings.prompts, *settings.evidence])
        return [folder for root in roots for folder in (root, root.parent)]


async def backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Served = Annotated[Backend, Depends(backend_of)]

"""What the routes work with."""

import threading
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from factaudit.engine.editions import Edition, open_edition
from factaudit.jobs.metrics import Metrics
from factaudit.jobs.queue import JobQueue
from factaudit.report import Report
from factaudit.settings import Settings
from factaudit.store import Store
from factaudit.web.rewording import without_paths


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
        settings = self.settings
        folders = [folder for root in settings.evidence for folder in (root, root.parent)]
        return without_paths(edition.report, [settings.home, settings.model_cache, *folders])


async def backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Served = Annotated[Backend, Depends(backend_of)]

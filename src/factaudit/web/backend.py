"""What the routes work with."""

import threading
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from factaudit.jobs.metrics import Metrics
from factaudit.jobs.queue import JobQueue
from factaudit.settings import Settings
from factaudit.store import Store


@dataclass(frozen=True)
class Backend:
    settings: Settings
    store: Store
    queue: JobQueue
    metrics: Metrics
    closing: threading.Event = field(default_factory=threading.Event)
    """Set when the server begins to shut down, which ends the event streams."""


async def backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


Served = Annotated[Backend, Depends(backend_of)]

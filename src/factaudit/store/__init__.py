"""What is kept of each run: its request, report, pages, journal, progress and its editors' decisions."""

from factaudit.store.events import StoredEvent
from factaudit.store.queries import Day
from factaudit.store.request import Request
from factaudit.store.runs import RunStatus, RunSummary, UnknownRun
from factaudit.store.store import Store

__all__ = ["Day", "Request", "RunStatus", "RunSummary", "Store", "StoredEvent", "UnknownRun"]

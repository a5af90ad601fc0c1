"""The Wayback Machine: archived copies of pages that are gone."""

from pydantic import BaseModel

from factaudit.net import Service
from factaudit.sources.registries.client import Registry


class _Snapshot(BaseModel):
    available: bool = False
    url: str = ""
    status: str | int = "200"


class _Snapshots(BaseModel):
    closest: _Snapshot = _Snapshot()


class _Availability(BaseModel):
    archived_snapshots: _Snapshots


class Wayback(Registry):
    setting, default_url = "wayback", "https://archive.org"
    service = Service("the Wayback Machine", calls=2, concurrency=1)

    def copy_of(self, url: str) -> str | None:
        """An archived copy's address. None does not mean that there is none: the service misses some that it holds."""
        reply = self.ask("/wayback/available", {"url": url}, _Availability, lambda answer: answer.parse(_Availability))
        copy = reply.archived_snapshots.closest
        return copy.url if copy.available and str(copy.status) == "200" and copy.url.startswith("http") else None

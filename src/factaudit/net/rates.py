"""What a service allows, and whose turn it is."""

import threading
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Service:
    name: str
    """As messages show it."""
    calls: int = 5
    seconds: float = 1.0
    """At most `calls` requests start within any stretch of this length."""
    concurrency: int = 4
    key_name: str | None = None
    """The variable that holds its key."""
    bad_key: tuple[int, ...] = (401, 403)
    spent: tuple[int, ...] = (402,)
    """The statuses that mean a spent quota."""
    shares: str | None = None
    """The name of a limit that it shares with other services."""

    @property
    def limit(self) -> str:
        return self.shares or self.name


class Rates(Protocol):
    """The count of recent calls. Workers that share one keep a service's rate between them."""

    def take(self, limit: str, calls: int, seconds: float) -> float:
        """Count a call and return 0, or count nothing and return the seconds until one may be free."""

    def hold(self, limit: str, seconds: float) -> None:
        """Give no turn for `seconds`, as a `Retry-After` asked."""


class LocalRates:
    """Rates within one process."""

    def __init__(self) -> None:
        self._recent: defaultdict[str, deque[float]] = defaultdict(deque)
        self._held_until: dict[str, float] = {}
        self._lock = threading.Lock()

    def take(self, limit: str, calls: int, seconds: float) -> float:
        with self._lock:
            now, recent = time.monotonic(), self._recent[limit]
            while recent and recent[0] <= now - seconds:
                recent.popleft()
            free_at = max(self._held_until.get(limit, now), recent[-calls] + seconds if len(recent) >= calls else now)
            if free_at > now:
                return free_at - now
            recent.append(now)
            return 0.0

    def hold(self, limit: str, seconds: float) -> None:
        with self._lock:
            self._held_until[limit] = max(self._held_until.get(limit, 0.0), time.monotonic() + seconds)

"""What one run keeps track of: its progress, warnings, spending and caps, and the journal of its outside calls."""

import hashlib
import json
import math
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from factaudit.errors import BudgetError, Cancelled, ServiceError
from factaudit.report import Claim, StageUsage, Usage, Versions
from factaudit.settings import Settings

CallKind = Literal["search", "page", "link", "lookup", "llm"]
"""`page` is a search result and counts against `max_pages`; `link` is a page that the text itself cites."""

Reply = TypeVar("Reply", bound=BaseModel)


@dataclass(frozen=True)
class Event:
    """Progress, for a terminal or a browser."""

    kind: Literal["stage", "claim", "warning"]
    message: str
    claim: Claim | None = None
    done: int = 0
    total: int = 0


class Journal(Protocol):
    """Replies by request. It is the cache, the record for `replay`, and what a job resumes over."""

    def find(self, key: str, max_age: float) -> str | None:
        """This run's reply, else another run's that is at most `max_age` seconds old.

        A journal that is being replayed raises `ServiceError` in place of returning None.
        """

    def record(self, key: str, reply: str) -> None: ...


class MemoryJournal:
    """A journal that lasts as long as its run."""

    def __init__(self) -> None:
        self.replies: dict[str, str] = {}

    def find(self, key: str, max_age: float) -> str | None:
        return self.replies.get(key)

    def record(self, key: str, reply: str) -> None:
        self.replies[key] = reply


def new_run_id() -> str:
    return uuid.uuid4().hex[:12]


@dataclass
class Run:
    """Shared by all of a run's threads."""

    settings: Settings
    id: str = field(default_factory=new_run_id)
    journal: Journal = field(default_factory=MemoryJournal)
    listener: Callable[[Event], None] | None = None
    cancel: threading.Event = field(default_factory=threading.Event)
    usage: Usage = field(default_factory=Usage)
    versions: Versions = field(default_factory=Versions)
    warnings: list[str] = field(default_factory=list)
    _stage: str = "intake"
    _started: float = field(default_factory=time.monotonic)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def emit(self, event: Event) -> None:
        if self.listener:
            with self._lock:
                self.listener(event)

    def warn(self, message: str) -> None:
        """Say once what was degraded or skipped."""
        message = self.settings.redact(message)
        with self._lock:
            if message not in self.warnings:
                self.warnings.append(message)
                self.emit(Event("warning", message))

    def stop_if_cancelled(self) -> None:
        if self.cancel.is_set():
            raise Cancelled("The run was cancelled.")

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Announce a stage, and book the time and the calls inside it to that name. Stages do not nest."""
        self.stop_if_cancelled()
        self._stage, start = name, time.monotonic()
        self.emit(Event("stage", name))
        try:
            yield
        finally:
            self._books().seconds = round(self._books().seconds + time.monotonic() - start, 3)

    def check_time(self) -> None:
        self.stop_if_cancelled()
        if self.seconds > self.settings.max_seconds:
            raise self._capped(f"{self.settings.max_seconds:g} seconds", "max_seconds")

    def admit(self, kind: CallKind, dollars: float = 0.0) -> None:
        """Count an outside call that is about to be made, or raise `BudgetError` where a cap forbids it."""
        self.check_time()
        caps, usage = self.settings, self.usage
        with self._lock:
            if kind == "search" and usage.searches >= caps.max_searches:
                raise self._capped(f"{caps.max_searches} searches", "max_searches")
            if kind == "page" and usage.pages >= caps.max_pages:
                raise self._capped(f"{caps.max_pages} pages", "max_pages")
            spent = usage.dollars > 0 and usage.dollars >= caps.max_dollars
            if (dollars and usage.dollars + dollars > caps.max_dollars) or (kind == "llm" and spent):
                raise self._capped(f"${caps.max_dollars:.2f}", "max_dollars")
            usage.searches += kind == "search"
            usage.pages += kind == "page"
            usage.llm_calls += kind == "llm"
            self._books().calls += 1
            self.spend(dollars)

    def refund_search(self, dollars: float) -> None:
        """Take back the `admit` of a search that was never sent."""
        with self._lock:
            self.usage.searches -= 1
            self._books().calls -= 1
            self.spend(-dollars)

    def spend(self, dollars: float, input_tokens: int = 0, output_tokens: int = 0) -> None:
        with self._lock:
            books = self._books()
            books.dollars = round(books.dollars + dollars, 6)
            books.input_tokens += input_tokens
            books.output_tokens += output_tokens
            self.usage.dollars = round(self.usage.dollars + dollars, 6)

    def disclose(self, service: str) -> None:
        """Note that `service` is sent parts of the text."""
        with self._lock:
            self.usage.services = sorted({*self.usage.services, service})

    def recall(
        self,
        request: Mapping[str, object],
        reply_type: type[Reply],
        call: Callable[[], Reply],
        *,
        shared: bool = True,
    ) -> Reply:
        """The journal's reply to `request`, else that of `call`, which is then recorded.

        `call` does its own `admit`, so a reply from the journal costs nothing. What it raises is not recorded.
        Without `shared`, other runs' replies are not used.
        """
        key = _key_of(request)
        max_age = self.settings.cache_hours * 3600 if shared and self.settings.cache else 0
        if (known := self.journal.find(key, max_age)) is not None:
            try:
                reply = reply_type.model_validate_json(known)
            except ValidationError:
                self.warn("A cached reply was damaged, and was fetched again.")
            else:
                with self._lock:
                    self._books().cached += shared
                return reply
        reply = call()
        self.journal.record(key, self.settings.redact(reply.model_dump_json()))
        return reply

    def remember(self, request: Mapping[str, object], result_type: type[Reply], compute: Callable[[], Reply]) -> Reply:
        """`recall` for local work. Its result never grows stale, and a replay may compute what its run did not."""
        if not self.settings.cache:
            return compute()
        key = _key_of(request)
        with suppress(ServiceError, ValidationError):
            if (known := self.journal.find(key, math.inf)) is not None:
                return result_type.model_validate_json(known)
        result = compute()
        self.journal.record(key, result.model_dump_json())
        return result

    def _books(self) -> StageUsage:
        return self.usage.stages.setdefault(self._stage, StageUsage())

    def _capped(self, cap: str, setting: str) -> BudgetError:
        message = f"The run reached its cap of {cap}, so the rest was not checked. Raise `{setting}` to go on."
        self.warn(message)
        return BudgetError(message)


def _key_of(request: Mapping[str, object]) -> str:
    return hashlib.sha256(json.dumps(request, sort_keys=True, default=str).encode()).hexdigest()

"""A whole answer to a request."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from factaudit.errors import ServiceError

Reply = TypeVar("Reply", bound=BaseModel)


@dataclass(frozen=True)
class Response:
    status: int
    url: str = field(repr=False)
    """Where the redirects ended."""
    headers: Mapping[str, str] = field(repr=False)
    """By lower-case name."""
    content: bytes = field(repr=False)
    sender: str
    """The service or host, as messages show it."""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def media_type(self) -> str | None:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower() or None

    @property
    def retry_after(self) -> float | None:
        """The seconds that the server asks to be left alone."""
        given = self.headers.get("retry-after", "").strip()
        if given.replace(".", "", 1).isdecimal():
            return float(given)
        with suppress(ValueError, OverflowError):
            return max(0.0, parsedate_to_datetime(given).timestamp() - time.time())
        return None

    def json(self) -> Any:
        try:
            return json.loads(self.content)
        except (ValueError, RecursionError):
            raise self._unreadable() from None

    def parse(self, reply: type[Reply]) -> Reply:
        """The body as `reply`. Any status but success, and any other shape, is a `ServiceError`."""
        if not self.ok:
            raise ServiceError(f"{self.sender} answered with status {self.status}. Check its URL in the settings.")
        try:
            return reply.model_validate(self.json())
        except ValidationError:
            raise self._unreadable() from None

    def _unreadable(self) -> ServiceError:
        return ServiceError(f"{self.sender} sent a reply that cannot be read. Check its URL, or try again later.")

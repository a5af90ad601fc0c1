"""What a web source is: the terms of its service, and a function from a query to hits."""

import datetime as dt
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Annotated, Literal, Protocol

from pydantic import BeforeValidator

from factaudit.net import Http, Service
from factaudit.report import Model
from factaudit.settings import Settings

Intent = Literal["confirming", "adversarial", "contextual", "consensus"]
Role = Literal["engine", "reserve", "reference", "fact_checks"]
"""A query goes to one `engine`, and to a `reserve` if all of those fail. The others are asked once for a claim."""

HITS = 8
"""How many to ask for. Some are dropped before the best few are read."""
_UNIT = re.compile(r'"[^"]*"|\S+')
_SIGNS = re.compile(r"(?<![^\s(])[-+!:<]+|(?<=[^\W\d]):|[()|*~]")
"""Where these stand, some engine takes them to exclude or require a word, to pick a site or a field, or to group."""
_CONNECTIVES = re.compile(r"\b(?:AND|OR|NOT)\b")


@dataclass(frozen=True)
class Query:
    text: str
    intent: Intent = "confirming"
    language: str = "en"
    domains: tuple[str, ...] = ()
    """The only sites to search."""

    def within(self, characters: int, words: int = 1000) -> str:
        """The text as plain words and quoted phrases, cut to a service's limit between them.

        It comes from a draft, whose `site:`, `-5` or `OR` must not act as an operator.
        """
        text = _CONNECTIVES.sub(lambda word: word[0].lower(), _SIGNS.sub(" ", self.text))
        kept: list[str] = []
        for unit in _UNIT.findall(text):
            longer = " ".join([*kept, unit])
            if len(longer) > characters or len(longer.split()) > words:
                break
            kept.append(unit)
        return " ".join(kept) or " ".join(text.replace('"', "").split()[:words])[:characters]

    def with_sites(self, characters: int, words: int = 1000) -> str:
        """As `within`, for a service that takes its domain filter as part of the query."""
        sites = " OR ".join(f"site:{domain}" for domain in self.domains[:6])
        if not sites or len(sites) > characters / 2:
            return self.within(characters, words)
        return f"{self.within(characters - len(sites) - 3, words - len(sites.split()))} ({sites})"


def _lenient_date(given: object) -> object:
    """Services write dates as ISO 8601, as RFC 2822, or as words that say too little."""
    if not isinstance(given, str):
        return given if isinstance(given, dt.date) else None
    with suppress(ValueError):
        return dt.date.fromisoformat(given[:10])
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(given).date()
    return None


def _lenient_text(given: object) -> str:
    """JSON may hold a null, or half of a character pair where a service cut a snippet short."""
    return given.encode(errors="ignore").decode() if isinstance(given, str) else ""


AnyDate = Annotated[dt.date | None, BeforeValidator(_lenient_date)]
AnyText = Annotated[str, BeforeValidator(_lenient_text)]


class Hit(Model):
    url: AnyText = ""
    title: AnyText = ""
    snippet: AnyText = ""
    date: AnyDate = None
    rating: str | None = None
    """For a published fact-check, its rating of the claim in `snippet`."""


@dataclass(frozen=True)
class Terms:
    name: str
    """As `--sources` and `FACTAUDIT_<NAME>_URL` spell it."""
    service: Service
    url: str | None
    """The default base URL. Empty where the user must give one, and None where there is none to set."""
    role: Role = "engine"
    price: Callable[[Settings], float] = lambda _: 0.0
    """Dollars a search."""
    storable: bool = True
    """Whether its results may be cached and kept."""


@dataclass(frozen=True)
class Access:
    """What a source needs in order to make its request."""

    http: Http
    settings: Settings
    url: str
    key: str


class WebSource(Protocol):
    """A module with these two names is one."""

    TERMS: Terms

    def search(self, query: Query, access: Access) -> list[Hit]:
        """Best first. An empty list means that there is nothing; a failure raises `ServiceError`."""

"""How far a source is to be believed, and why."""

import csv
import io
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from factaudit.errors import SettingsError
from factaudit.report import Page
from factaudit.settings import Settings
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import LANGUAGES
from factaudit.text.sites import domains_of, host_of, path_of, site_of

OutsideRatings = Callable[[str], tuple[float, str] | None]
"""From a site to its credibility and the reason, where a rating service knows it."""


@dataclass(frozen=True)
class Rating:
    credibility: float
    reason: str
    primary: bool = False


UNKNOWN = Rating(0.5, "Nothing is known of this site.")
SUPPLIED = Rating(0.8, "You supplied it.")
TRUSTED = Rating(0.95, "On your list of trusted domains.")
SATIRE = 0.05
"""What is meant as a joke stays one, whoever supplied it."""
_GRADES = {"very high": 0.95, "high": 0.8, "medium": 0.5, "mixed": 0.4, "low": 0.2, "very low": 0.1}


def rate(page: Page, settings: Settings, outside: OutsideRatings | None = None) -> Rating:
    """The user's own word comes first, then the kind of site, then a rating service's."""
    url = page.url or ""
    kind = _kind_of(url)
    rating = _users_rating(url, settings)
    if not rating and page.supplied and kind.credibility > SATIRE:
        rating = kind if kind.credibility > SUPPLIED.credibility else SUPPLIED
    if not rating and outside and kind is UNKNOWN and (rated := outside(site_of(url))):
        rating = Rating(*rated)
    return replace(rating or kind, primary=kind.primary or _is_own_statement(page))


def is_listed(url: str, domains: Iterable[str]) -> bool:
    return not {host_of(domain.removeprefix("*.")) for domain in domains}.isdisjoint(domains_of(url))


def _users_rating(url: str, settings: Settings) -> Rating | None:
    if is_listed(url, settings.trusted):
        return TRUSTED
    ratings = read_ratings(settings.ratings) if settings.ratings else {}
    return next((ratings[domain] for domain in domains_of(url) if domain in ratings), None)


def _kind_of(url: str) -> Rating:
    if not url:
        return UNKNOWN
    names = (*domains_of(url), f".{_registry_label(url)}")
    return next((_by_domain()[name] for name in names if name in _by_domain()), UNKNOWN)


def _registry_label(url: str) -> str:
    """The `gov` of noaa.gov or of transport.gov.au. Anyone may name a host gov.something.com, or buy a name in .ac."""
    match site_of(url).split("."):
        case [_, label, _]:
            return label
        case [_, label] if len(label) > 2:
            return label
    return ""


def _is_own_statement(page: Page) -> bool:
    """A press release or a statement, on the site of whoever made it."""
    folders = path_of(page.url or "").split("/")[1:-1]
    return any(
        pattern(language, "research", "statement_titles").match(page.title or "")
        or any(pattern(language, "research", "statement_folders").fullmatch(folder) for folder in folders)
        for language in LANGUAGES
    )


@cache
def _by_domain() -> dict[str, Rating]:
    kinds = tomllib.loads((files("factaudit.research") / "kinds.toml").read_text(encoding="utf-8"))
    return {
        name: Rating(kind["credibility"], kind["reason"], kind.get("primary", False))
        for kind in kinds.values()
        for name in (*kind["domains"], *(f".{suffix}" for suffix in kind.get("suffixes", ())))
    }


def read_ratings(path: Path) -> dict[str, Rating]:
    """A CSV file of domain, credibility and an optional reason, with or without a header."""
    try:
        return _parse_ratings(path.read_bytes(), str(path))
    except OSError as error:
        raise SettingsError(f"Cannot read the ratings in {path}: {error.strerror}. Check `ratings`.") from None
    except (UnicodeError, csv.Error):
        raise SettingsError(f"Cannot read the ratings in {path}. Save it as CSV in UTF-8.") from None


@lru_cache(maxsize=2)
def _parse_ratings(content: bytes, name: str) -> dict[str, Rating]:
    ratings = {}
    for line, row in enumerate(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")), 1):
        domain, grade, reason, *_ = (cell.strip() for cell in (*row, "", "", ""))
        if not domain or (line == 1 and "." not in domain):
            continue
        credibility = float(grade) if grade.replace(".", "", 1).isdecimal() else _GRADES.get(grade.lower())
        if credibility is None or credibility > 1:
            raise SettingsError(
                f"Line {line} of {name} has no credibility. Give a number from 0 to 1, or high, medium or low."
            )
        ratings[host_of(domain)] = Rating(credibility, f"Your ratings: {reason}" if reason else "From your ratings.")
    return ratings

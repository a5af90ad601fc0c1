"""A published work, as a registry knows it."""

import html
import re
from collections.abc import Iterable

from factaudit.report import Model


class Author(Model):
    family: str
    given: str = ""

    @classmethod
    def named(cls, name: str) -> "Author":
        given, _, family = name.strip().rpartition(" ")
        return cls(family=family, given=given)


class Record(Model):
    registry: str
    titles: list[str] = []
    """The full title first, then the other forms in which it may be cited. Empty where only its existence is known."""
    authors: list[Author] = []
    venues: list[str] = []
    """The journal or proceedings, then its short forms."""
    in_journal: bool = False
    preprint: bool = False
    years: list[int] = []
    """The year of issue first. A work often appears online in one year and in print in the next."""
    url: str | None = None
    retracted: bool = False

    @property
    def citation(self) -> str:
        """Authors, year, title and venue, for a reference list."""
        names = [f"{author.family}, {author.given[0]}." if author.given else author.family for author in self.authors]
        authors = ", ".join(names[:6] + ["et al."] * (len(names) > 6))
        year = f"({self.years[0]})" if self.years else ""
        parts = (f"{authors} {year}".strip(), *self.titles[:1], *self.venues[:1])
        return joined_by_stops(parts)


class Records(Model):
    """One registry's answer. None at all means that it answered, and knows no such work."""

    found: list[Record] = []


def joined_by_stops(parts: Iterable[str]) -> str:
    return " ".join(part if part[-1] in ".?!。" else f"{part}." for part in parts if part)


def plain(texts: list[str | None]) -> list[str]:
    """Registries keep publishers' markup (`<i>`, `&amp;`) and line breaks in their titles."""
    cleaned = (" ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text or "")).split()) for text in texts)
    return list(dict.fromkeys(filter(None, cleaned)))

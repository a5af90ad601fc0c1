"""Crossref: most journal articles and their retractions."""

import re
from dataclasses import replace
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict

from factaudit.net import Http, Response, Service
from factaudit.run import Run
from factaudit.sources.registries.client import Registry
from factaudit.sources.registries.record import Author, Record, Records, plain

_RETRACTING = {"retraction", "withdrawal", "removal"}
_STAMP = re.compile(r"(?:retracted|withdrawn)(?: article)?\s*:\s*", re.IGNORECASE)


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", "-"))


class _Date(_Part):
    date_parts: list[list[int | None]] = []


class _Author(_Part):
    family: str | None = None
    given: str | None = None
    name: str | None = None


class _Update(_Part):
    type: str = ""


class _Work(_Part):
    DOI: str
    type: str = ""
    title: list[str] = []
    subtitle: list[str] = []
    original_title: list[str] = []
    author: list[_Author] = []
    container_title: list[str] = []
    short_container_title: list[str] = []
    issued: _Date | None = None
    published: _Date | None = None
    published_print: _Date | None = None
    published_online: _Date | None = None
    updated_by: list[_Update] = []

    def record(self) -> Record:
        titles = [_STAMP.sub("", title) for title in self.title]
        full = [f"{titles[0]}: {self.subtitle[0]}"] if titles and self.subtitle else []
        dates = (self.issued, self.published, self.published_print, self.published_online)
        years = [parts[0] for date in dates if date for parts in date.date_parts if parts and parts[0]]
        updates = {update.type for update in self.updated_by}
        return Record(
            registry="Crossref",
            titles=plain([*full, *titles, *self.original_title]),
            authors=[Author(family=one.family or one.name or "", given=one.given or "") for one in self.author],
            venues=plain([*self.container_title, *self.short_container_title]),
            in_journal=self.type == "journal-article",
            preprint=self.type == "posted-content",
            years=list(dict.fromkeys(years)),
            url=f"https://doi.org/{self.DOI}",
            retracted=titles != self.title or bool(updates & _RETRACTING and "reinstatement" not in updates),
        )


class _One(BaseModel):
    message: _Work


class _Items(BaseModel):
    items: list[_Work]


class _Many(BaseModel):
    message: _Items


class Crossref(Registry):
    setting, default_url = "crossref", "https://api.crossref.org"

    def __init__(self, run: Run, http: Http) -> None:
        super().__init__(run, http)
        polite = bool(self.credentials())
        self.service = Service("Crossref", calls=10 if polite else 5, concurrency=3 if polite else 1)
        self._searches = replace(self.service, calls=3 if polite else 1)

    def credentials(self) -> dict[str, str]:
        return {"mailto": contact} if (contact := self.run.settings.contact) and "@" in contact else {}

    def by_doi(self, doi: str) -> list[Record]:
        """An empty list means only that Crossref did not register the DOI. Another agency may have."""

        def read(response: Response) -> Records:
            return Records(found=[] if response.status == 404 else [response.parse(_One).message.record()])

        return self.ask(f"/works/{quote(doi)}", {}, Records, read).found

    def search(self, reference: str) -> list[Record]:
        """The nearest works, whether or not any is the one that is meant."""

        def read(response: Response) -> Records:
            return Records(found=[work.record() for work in response.parse(_Many).message.items])

        return self.ask(
            "/works", {"query.bibliographic": reference[:500], "rows": 8}, Records, read, self._searches
        ).found

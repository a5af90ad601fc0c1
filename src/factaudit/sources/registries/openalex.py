"""OpenAlex: works that Crossref lacks, such as conference papers, preprints and data sets."""

import re
from urllib.parse import quote

from pydantic import BaseModel

from factaudit.net import Response, Service
from factaudit.sources.registries.client import Registry
from factaudit.sources.registries.record import Author, Record, Records, plain

KEY = "OPENALEX_API_KEY"


class _Named(BaseModel):
    display_name: str | None = None
    type: str | None = None


class _Authorship(BaseModel):
    author: _Named = _Named()


class _Location(BaseModel):
    source: _Named | None = None
    landing_page_url: str | None = None


class _Work(BaseModel):
    id: str
    doi: str | None = None
    title: str | None = None
    type: str | None = None
    publication_year: int | None = None
    authorships: list[_Authorship] = []
    primary_location: _Location | None = None
    is_retracted: bool | None = None

    def record(self) -> Record:
        location = self.primary_location or _Location()
        venue = location.source or _Named()
        return Record(
            registry="OpenAlex",
            titles=plain([self.title]),
            authors=[Author.named(name) for one in self.authorships if (name := one.author.display_name)],
            venues=plain([venue.display_name]),
            in_journal=venue.type == "journal",
            preprint=self.type == "preprint",
            years=[self.publication_year] if self.publication_year else [],
            url=self.doi or location.landing_page_url or self.id,
            retracted=bool(self.is_retracted),
        )


class _Results(BaseModel):
    results: list[_Work]


class OpenAlex(Registry):
    setting, default_url = "openalex", "https://api.openalex.org"
    service = Service("OpenAlex", calls=10, key_name=KEY)

    def credentials(self) -> dict[str, str]:
        return {"api_key": key} if (key := self.run.settings.key(KEY)) else {}

    def by_doi(self, doi: str) -> list[Record]:
        def read(response: Response) -> Records:
            return Records(found=[] if response.status == 404 else [response.parse(_Work).record()])

        return self.ask(f"/works/doi:{quote(doi)}", {}, Records, read).found

    def search(self, title: str) -> list[Record]:
        def read(response: Response) -> Records:
            return Records(found=[work.record() for work in response.parse(_Results).results])

        # Punctuation and the words AND, OR and NOT are query syntax.
        query = " ".join(re.findall(r"\w+", title.lower()))[:300]
        return self.ask("/works", {"search": query, "per-page": 8}, Records, read).found

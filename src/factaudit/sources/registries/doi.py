"""doi.org: the last word on whether a DOI exists, whichever agency registered it."""

import re
from urllib.parse import quote

from pydantic import BaseModel

from factaudit.errors import ServiceError
from factaudit.net import Response, Service
from factaudit.sources.registries.client import Registry
from factaudit.sources.registries.record import Author, Record, Records, plain

_FOUND, _ABSENT, _WITHOUT_VALUES = 1, 100, 200


class _Name(BaseModel):
    family: str = ""
    given: str = ""
    literal: str = ""


class _Description(BaseModel):
    """CSL JSON, which every agency gives."""

    title: str = ""
    author: list[_Name] = []
    issued: dict[str, object] = {}

    def record(self, doi: str) -> Record:
        authors = [Author(family=one.family or one.literal, given=one.given) for one in self.author]
        years = [int(year) for year in re.findall(r"\d{4}", str(self.issued))[:1]]
        return Record(
            registry="doi.org", titles=plain([self.title]), authors=authors, years=years, url=f"https://doi.org/{doi}"
        )


class Handles(Registry):
    setting, default_url = "doi", "https://doi.org"
    service = Service("doi.org")

    def by_doi(self, doi: str) -> list[Record]:
        """A record with nothing but the address, since a handle has no title or authors."""

        def read(response: Response) -> Records:
            reply = response.json()
            code = reply.get("responseCode") if isinstance(reply, dict) else None
            if code not in (_FOUND, _ABSENT, _WITHOUT_VALUES):
                raise ServiceError("doi.org could not look the DOI up. Try again later.")
            return Records(found=[] if code == _ABSENT else [Record(registry="doi.org", url=f"https://doi.org/{doi}")])

        return self.ask(f"/api/handles/{quote(doi)}", {}, Records, read).found

    def describe(self, doi: str) -> list[Record]:
        """The work as its own agency records it. Nothing where that gives no description."""

        def read(response: Response) -> Records:
            if not (response.ok and "json" in (response.media_type or "")):
                return Records()
            record = response.parse(_Description).record(doi)
            return Records(found=[record] if record.titles else [])

        accept = {"Accept": "application/vnd.citationstyles.csl+json"}
        return self.ask(f"/{quote(doi)}", {}, Records, read, headers=accept).found

"""doi.org: the last word on whether a DOI exists, whichever agency registered it."""

from urllib.parse import quote

from factaudit.errors import ServiceError
from factaudit.net import Response, Service
from factaudit.sources.registries.client import Registry
from factaudit.sources.registries.record import Record, Records

_FOUND, _ABSENT, _WITHOUT_VALUES = 1, 100, 200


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

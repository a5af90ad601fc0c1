"""arXiv: preprints by their ids."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from factaudit.errors import ServiceError
from factaudit.net import Response, Service
from factaudit.sources.registries.client import Registry
from factaudit.sources.registries.record import Author, Record, Records, plain

_SPACES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}
_WITHDRAWN = re.compile(r"\b(?:paper|article|submission|manuscript) (?:has been|is|was) withdrawn\b|^withdrawn\b", re.I)


class Arxiv(Registry):
    setting, default_url = "arxiv", "https://export.arxiv.org"
    service = Service("arXiv", calls=1, seconds=3.0, concurrency=1)

    def by_ids(self, ids: Sequence[str]) -> dict[str, Record]:
        """Many in one call, since it allows only one call in three seconds. One malformed id spoils the whole call."""
        found = self.ask("/api/query", {"id_list": ",".join(ids), "max_results": len(ids)}, Records, _read).found
        by_url = {record.url: record for record in found}
        return {one: by_url[_address(one)] for one in ids if _address(one) in by_url}


def _address(arxiv_id: str) -> str:
    """Without the version, and without the subject class that old ids such as math.GT/0309136 may carry."""
    return "https://arxiv.org/abs/" + re.sub(r"\.[a-z]{2}(?=/)|v\d+$", "", arxiv_id.lower())


def _read(response: Response) -> Records:
    try:
        feed = ElementTree.fromstring(response.content)
    except ElementTree.ParseError:
        feed = None
    if feed is None or not feed.tag.endswith("}feed"):
        raise ServiceError("arXiv sent a reply that cannot be read. Check its URL, or try again later.")
    records = []
    for entry in feed.iterfind("entry", _SPACES):
        address = entry.findtext("id", "", _SPACES)
        if "/abs/" in address and "/api/errors" not in address:
            records.append(_record(entry, address.partition("/abs/")[2]))
        elif "/api/errors" in address and "incorrect_id" not in address:
            raise ServiceError("arXiv could not answer the query. Try again later.")
    return Records(found=records)


def _record(entry: ElementTree.Element, arxiv_id: str) -> Record:
    dates = (entry.findtext(name, "", _SPACES)[:4] for name in ("published", "updated"))
    return Record(
        registry="arXiv",
        titles=plain([entry.findtext("title", "", _SPACES)]),
        authors=[Author.named(name.text) for name in entry.iterfind("author/name", _SPACES) if name.text],
        venues=["arXiv"],
        preprint=True,
        years=list(dict.fromkeys(int(year) for year in dates if year.isdecimal())),
        url=_address(arxiv_id),
        retracted=bool(_WITHDRAWN.search(entry.findtext("arxiv:comment", "", _SPACES))),
    )

"""The reference list: the works that a text cites rightly, and the sources that confirm its claims."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from factaudit.report import Claim, Reference, Source
from factaudit.review.provenance import supporters
from factaudit.sources.registries.record import Record, joined_by_stops


def list_references(records: Iterable[Record], claims: Iterable[Claim], sources: Iterable[Source]) -> list[Reference]:
    """`sources` are those that may be named. One with neither a title nor an address cannot be cited."""
    entries = {record.url or record.citation: (record.citation, record.url) for record in records}
    by_id = {source.id: source for source in sources}
    for source in (source for claim in claims for source in _backing(claim, by_id)):
        if key := source.url or source.title:
            entries.setdefault(key, (_citation(source), source.url))
    return [
        Reference(id=str(number), citation=citation, url=url)
        for number, (citation, url) in enumerate(entries.values(), 1)
    ]


def _backing(claim: Claim, sources: dict[str, Source]) -> list[Source]:
    """The best source for the claim."""
    nameable = claim.model_copy(update={"evidence": [item for item in claim.evidence if item.source in sources]})
    return supporters(nameable, sources)[:1] if claim.verdict == "verified" else []


def _citation(source: Source) -> str:
    try:
        site = (urlsplit(source.url or "").hostname or "").removeprefix("www.")
    except ValueError:
        site = ""
    title = " ".join((source.title or "").split())
    year = str(source.date.year) if source.date else ""
    ends_in_the_date = re.search(rf"(?<!\d){year}(?!\d)[\d\W年月日]*$", title)
    return joined_by_stops([title, ", ".join(filter(None, (site, "" if ends_in_the_date else year)))])

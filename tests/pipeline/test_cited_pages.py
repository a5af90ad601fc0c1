"""A draft with many links: each claim is read against a few of their pages."""

from itertools import product

import pytest

import factaudit
from factaudit.entail import Reader
from factaudit.pipeline.cited_pages import ALL_UP_TO, BEST_MATCHES
from tests.support.site import Site, html

pytestmark = pytest.mark.slow

TOWNS = ["".join(parts) for parts in product(["Ask", "Bren", "Dral", "Eld"], ["by", "vik", "sund", "holm"])]
FILLER = "The quay was crowded all morning, and the gulls followed every boat out to the lighthouse and back."
UNCITED = "Ida Ness founded the ferry company Skarvik Lines."


@pytest.mark.parametrize("by_marker", [False, True])
def test_a_claim_gets_its_own_page_and_the_few_that_match_it(by_marker, monkeypatch):
    assert len(TOWNS) > ALL_UP_TO
    offered, read = {}, Reader.read

    def noting(reader, claim, pages):
        offered.setdefault(claim.text, [page.title for page in pages])
        return read(reader, claim, pages)

    monkeypatch.setattr(Reader, "read", noting)
    facts = [f"The town of {town} opened a library in {1950 + number}." for number, town in enumerate(TOWNS)]
    routes = {f"/{town}": html(town, FILLER, fact) for town, fact in zip(TOWNS, facts, strict=True)}
    routes["/Askby"] = html("Askby", FILLER, facts[0], UNCITED)
    routes["/Dralby"] = html("Unrelated", FILLER, "Nobody caught any herring.")
    with Site(routes) as site:
        urls = [f"{site.url}/{town}" for town in TOWNS]
        if by_marker:
            lines = [f"{fact}[{number}]" for number, fact in enumerate(facts, 1)]
            listing = "## Sources\n\n" + "\n".join(f"{number}. {url}" for number, url in enumerate(urls, 1))
        else:
            lines, listing = [f"{fact} ([Source]({url}))" for fact, url in zip(facts, urls, strict=True)], ""
        settings = factaudit.Settings(offline=True, allow_private=True)
        report = factaudit.check("\n\n".join([*lines, UNCITED, listing]), settings=settings)

    miscited = facts[TOWNS.index("Dralby")]
    assert [claim.text for claim in report.claims if claim.verdict not in ("verified", "opinion")] == [miscited]
    assert "Askby" in offered[UNCITED]
    assert "Unrelated" in offered[miscited]
    assert max(map(len, offered.values())) <= BEST_MATCHES + 2

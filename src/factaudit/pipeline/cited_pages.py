"""Which of the pages that a text links to are read for a claim. Reading all for each would take links times claims."""

from collections import defaultdict
from collections.abc import Iterator

from factaudit.pipeline.work import Work
from factaudit.report import Claim, Page, Span
from factaudit.review.references.entries import find_entries
from factaudit.review.references.markers import find_markers
from factaudit.sources.library.index import WordIndex
from factaudit.text.links import TextLink, links_of
from factaudit.text.prose import Prose
from factaudit.text.spans import index_at

ALL_UP_TO = 12
BEST_MATCHES = 6
_SHARE_OF_THE_BEST = 0.4  # a page that scores less shares only common words, and would seem to contradict the claim


class CitedPages:
    def __init__(self, work: Work) -> None:
        self._pages = {page.source_id: page for page in work.cited.values()}
        self._sentences = [work.prose.to_source(span) for span in work.prose.sentences]
        self._by_sentence: defaultdict[int, list[str]] = defaultdict(list)
        self._index = WordIndex() if len(self._pages) > ALL_UP_TO else None
        if self._index is not None:
            self._index.update((), [("cited", list(self._pages.values()))])
            for link, span in _places(work.prose):
                if page := work.cited.get(link.url or ""):
                    self._by_sentence[index_at(self._sentences, span[1] - 1)].append(page.source_id)

    def for_claim(self, claim: Claim) -> list[Page]:
        """All, if they are few. Else those that its sentence cites, and those that match its words best."""
        if self._index is None:
            return list(self._pages.values())
        matching = self._index.near_the_best(claim.text, BEST_MATCHES, _SHARE_OF_THE_BEST)
        return [self._pages[id] for id in dict.fromkeys((*self._cited_at(claim.span), *matching))]

    def _cited_at(self, span: Span | None) -> list[str]:
        """A sentence that cites nothing may rely on the link just before or after it."""
        own, cited = index_at(self._sentences, span[0]) if span else 0, self._by_sentence
        return cited.get(own) or [*cited.get(own - 1, ()), *cited.get(own + 1, ())]


def _places(prose: Prose) -> Iterator[tuple[TextLink, Span]]:
    """Each link where it stands, and again at each marker that points to its entry in the references."""
    links = links_of(prose)
    yield from ((link, link.span) for link in links)
    for marker in find_markers(prose, links, find_entries(prose, links)):
        yield from ((link, marker.span) for link in (marker.entry.links if marker.entry else ()))

"""What the stages of one run share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from factaudit.case import Case
from factaudit.entail import Reader, Reading, pages_of
from factaudit.judge.court import Court
from factaudit.llm import LanguageModel, open_llm
from factaudit.models import Models
from factaudit.net import Http
from factaudit.report import Claim, Document, Page, Report, Source
from factaudit.research.standing import Searched, is_settled
from factaudit.research.web import Web
from factaudit.research.weighing import weigh
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.sources.library import Library
from factaudit.sources.mbfc import MediaRatings
from factaudit.sources.wikidata import Wikidata
from factaudit.text.prose import Prose, prose_of
from factaudit.text.sites import address_of
from factaudit.understand.parse import ParsedText, parse


@dataclass
class Work:
    run: Run
    case: Case
    report: Report
    """The stages fill it."""
    models: Models
    http: Http
    open_libraries: Callable[[], Sequence[Library]]
    cited: dict[str, Page] = field(default_factory=dict)
    """By URL, the pages that the text links to."""
    pages: dict[str, Page] = field(default_factory=dict)
    """By source id, the pages that were found relevant."""
    parts: dict[str, list[Claim]] = field(default_factory=dict)
    """By the id of a sentence that was split, the clauses that took its place in the report."""
    searched: dict[str, Searched] = field(default_factory=dict)
    """By claim id, how the web research went. A claim that was not chosen for it has no entry."""

    @property
    def settings(self) -> Settings:
        return self.run.settings

    @property
    def document(self) -> Document:
        return self.report.document

    @property
    def sources(self) -> dict[str, Source]:
        """The report's, by id."""
        return {source.id: source for source in self.report.sources}

    @cached_property
    def prose(self) -> Prose:
        return prose_of(self.document)

    @property
    def readings(self) -> dict[str, list[Reading]]:
        """By claim id, as they count now."""
        return {claim.id: self.court.readings(claim) for claim in self.report.claims}

    @cached_property
    def court(self) -> Court:
        return Court(self.prose)

    @cached_property
    def parsed(self) -> ParsedText:
        return parse(self.prose, self.models)

    @cached_property
    def libraries(self) -> Sequence[Library]:
        return self.open_libraries()

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.models, self.run, self.prose, self.case.command)

    @cached_property
    def llm(self) -> LanguageModel | None:
        return open_llm(self.run)

    @cached_property
    def web(self) -> Web:
        return Web(self.run, self.http, self.document, lambda url: self.supplied_at(url) or self.cited.get(url))

    @cached_property
    def wikidata(self) -> Wikidata:
        return Wikidata(self.run, self.http)

    def supplied_at(self, url: str) -> Page | None:
        """The user's evidence with this address, which stands in for the page there."""
        in_libraries = (page for library in self.libraries if (page := library.by_url(url)))
        return self._evidence_by_address.get(address_of(url)) or next(in_libraries, None)

    def weigh(self, pages: Iterable[Page]) -> list[Source]:
        return weigh(pages, self.settings, self._ratings.rate)

    def settles(self, claim: Claim, readings: Sequence[Reading]) -> bool:
        """Rule on what has been read so far, and say whether that is enough to stop searching."""
        sources = {source.id: source for source in self.weigh(pages_of(readings))}
        self.court.add(claim, readings=tuple(readings), sources=sources)
        return is_settled(claim, self.court.docket(claim).sources)

    @cached_property
    def _evidence_by_address(self) -> dict[str, Page]:
        return {address_of(page.url): page for page in self.case.evidence if page.url}

    @cached_property
    def _ratings(self) -> MediaRatings:
        return MediaRatings(self.run, self.http)

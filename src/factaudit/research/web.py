"""The open web as one run sees it: a query goes to a source that works, and its hits come back as pages."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, get_args

from factaudit.errors import BudgetError, ServiceError
from factaudit.net import Http, is_wikimedia
from factaudit.report import Document, Page
from factaudit.research.weighing import is_admissible
from factaudit.run import Run
from factaudit.sources.cited import visit
from factaudit.sources.web import Hit, Intent, Query, Role, chosen_sources
from factaudit.sources.web.searcher import Searcher
from factaudit.text.sites import address_of, site_of

PAGES_OF_A_SEARCH = 5
PAGES_OF_A_SITE = 2
"""A site's further hits wait behind those of other sites."""

T = TypeVar("T")


@dataclass(frozen=True)
class Found:
    pages: list[Page] = field(default_factory=list)
    unread: int = 0
    """Hits of which neither the page nor a snippet could be had."""
    cap: str | None = None
    """Why some pages were not fetched, where the run reached a cap."""
    fact_checks: list[Hit] = field(default_factory=list)


class Web:
    def __init__(self, run: Run, http: Http, document: Document, at_hand: Callable[[str], Page | None]) -> None:
        """`at_hand` gives the page of an address that is not to be fetched, since the user supplied it."""
        self._run, self._http, self._document, self._at_hand = run, http, document, at_hand
        self._searchers = [Searcher(source, run, http) for source in chosen_sources(run.settings, run.warn)]
        self._calls: dict[Hashable, Future[Any]] = {}
        self._lock = threading.Lock()

    @property
    def available(self) -> bool:
        return bool(self._searchers)

    @property
    def main_role(self) -> Role:
        """The widest kind of search that is set up. A claim counts as searched for once that has answered."""
        return "engine" if self.offers("engine") else "reference" if self.offers("reference") else "fact_checks"

    def offers(self, role: Role) -> bool:
        return bool(self._in_order(role, "confirming"))

    def search(self, query: str, language: str | None = None) -> list[Page]:
        """The best few pages for `query`. A failed search raises `ServiceError`; an empty list means there are none."""
        return self.find(Query(query, language=language or self._document.language), self.main_role).pages

    def read(self, urls: list[str], service: str) -> list[Page]:
        """The pages at addresses that `service` suggested, as far as they can be read and may be used."""
        return self._read_all([Hit(url=url) for url in urls], service).pages

    def find(self, query: Query, role: Role, most_pages: int = PAGES_OF_A_SEARCH) -> Found:
        """Ask the sources of `role` in turn until one answers."""
        failure = ServiceError("No web source is set up. Run `factaudit doctor` to see which can be.")
        for searcher in self._in_order(role, query.intent):
            try:
                hits = self._once((searcher.terms.name, query), partial(searcher.search, query))
            except BudgetError:
                raise
            except ServiceError as error:
                self._run.warn(str(failure := error))
                continue
            if role == "fact_checks":
                return Found(fact_checks=[hit for hit in hits if self._may_use(hit)])
            return self._read_all(hits, searcher.terms.name, most_pages)
        raise failure

    def _in_order(self, role: Role, intent: Intent) -> list[Searcher]:
        """Each intent starts with another engine, so that several indexes are heard without more calls."""
        able = [searcher for searcher in self._searchers if searcher.terms.role == role]
        turn = get_args(Intent).index(intent) % len(able) if able else 0
        reserves = [searcher for searcher in self._searchers if (role, searcher.terms.role) == ("engine", "reserve")]
        return able[turn:] + able[:turn] + reserves

    def _read_all(self, hits: list[Hit], service: str, most: int = PAGES_OF_A_SEARCH) -> Found:
        best = _varied([hit for hit in hits if self._may_use(hit)])[:most]
        with ThreadPoolExecutor(PAGES_OF_A_SEARCH) as pool:
            read = list(pool.map(lambda hit: self._read(hit, service), best))
        return Found(
            pages=[page for page, _ in read if page and is_admissible(page, self._document, self._run.settings)],
            unread=sum(page is None for page, _ in read),
            cap=next((cap for _, cap in read if cap), None),
        )

    def _may_use(self, hit: Hit) -> bool:
        unread = Page(text="", url=hit.url, date=hit.date, service="web")
        return is_admissible(unread, self._document, self._run.settings)

    def _read(self, hit: Hit, service: str) -> tuple[Page | None, str | None]:
        """The page, else its snippet; and the cap that kept the page from being fetched, if one did."""
        if supplied := self._at_hand(hit.url):
            return supplied, None
        page, cap = None, None
        try:
            page = self._once(hit.url, lambda: visit(hit.url, self._run, self._http, "page")).page
        except BudgetError as error:
            cap = str(error)
        if page:
            # A page's own markup is often undated, or dated by its last change, which is right only for a wiki.
            date = page.date or hit.date if is_wikimedia(hit.url, self._run.settings) else hit.date or page.date
            filled = {"service": service, "date": date, "title": page.title or hit.title or None}
            return Page(**page.model_dump() | filled), None
        if not hit.snippet.strip():
            return None, cap
        about = {"url": hit.url, "title": hit.title or None, "date": hit.date}
        return Page(text=hit.snippet, service=service, snippet_only=True, **about), cap

    def _once(self, key: Hashable, call: Callable[[], T]) -> T:
        """Claims are researched side by side, and often want the same search or page at the same moment."""
        mine: Future[T] = Future()
        with self._lock:
            outcome: Future[T] = self._calls.setdefault(key, mine)
        if outcome is mine:
            try:
                mine.set_result(call())
            except BaseException as error:
                mine.set_exception(error)
                raise
        return outcome.result()


def _varied(hits: list[Hit]) -> list[Hit]:
    distinct: dict[str, tuple[bool, Hit]] = {}
    of_site = Counter[str]()
    for hit in hits:
        if (address := address_of(hit.url)) not in distinct:
            of_site[site_of(hit.url)] += 1
            distinct[address] = of_site[site_of(hit.url)] > PAGES_OF_A_SITE, hit
    return [hit for _, hit in sorted(distinct.values(), key=lambda entry: entry[0])]

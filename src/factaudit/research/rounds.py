"""Web research in rounds. All claims take a round together, so each gets its first search before any gets its last."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from factaudit.entail import Reader, Reading
from factaudit.errors import BudgetError, ServiceError
from factaudit.models import Models
from factaudit.report import Claim, Document, Page
from factaudit.research.fact_checks import read_fact_checks
from factaudit.research.progress import Searched, names_subject, pages_bearing_on
from factaudit.research.queries import ROUNDS_FOR_ALL_INTENTS, Step
from factaudit.research.web import Found, Web
from factaudit.run import Run
from factaudit.sources.web import Role

SEARCHES_AT_ONCE = 8
FAILURES_TO_GIVE_UP = 2
UNREADABLE = "The search found pages, but none of them could be read."


class Workplace(Protocol):
    """What the research needs of a run."""

    run: Run
    models: Models

    @property
    def document(self) -> Document: ...
    @property
    def reader(self) -> Reader: ...
    @property
    def web(self) -> Web: ...
    def settles(self, claim: Claim, readings: Sequence[Reading]) -> bool: ...


@dataclass(eq=False)
class Inquiry:
    """One claim, and what has been read for it."""

    claim: Claim
    rounds: list[list[Step]] = field(default_factory=list)
    """Empty for a claim that the web is not searched for."""
    readings: list[Reading] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)
    cap: str | None = None
    failures: list[str] = field(default_factory=list)
    answered: list[tuple[Step, Found]] = field(default_factory=list)
    settled: bool = False
    exhausted: bool = False

    @property
    def found_pages(self) -> list[Page]:
        return [page for _, found in self.answered for page in found.pages]

    def for_part(self, part: Claim) -> "Inquiry":
        """For a clause of the claim: the same searches, and nothing read yet."""
        return replace(self, claim=part, readings=[], seen=set())

    def read(self, work: Workplace, pages: Sequence[Page]) -> None:
        try:
            work.run.check_time()
        except BudgetError as cap:
            self.cap = str(cap)
            return
        if new := [page for page in pages if page.source_id not in self.seen]:
            self.seen.update(page.source_id for page in new)
            self.readings += work.reader.read(self.claim, new)

    def record(self, main_role: Role) -> Searched:
        pages = self.found_pages
        answered = any(
            step.role == main_role and (main_role != "engine" or step.query.intent == "confirming")
            for step, _ in self.answered
        )
        gap = self.cap or (None if answered else next(iter(self.failures), None))
        if not gap and not pages and any(found.unread for _, found in self.answered):
            gap = UNREADABLE
        return Searched(
            worked=answered and not gap,
            found_coverage=any(not reading.page.supplied for reading in self.readings)
            or any(names_subject(self.claim, page) for page in pages),
            gap=gap,
            snippets={page.url for page in pages if page.url and page.snippet_only},
        )


def search_in_rounds(work: Workplace, inquiries: Sequence[Inquiry], on_settled: Callable[[Inquiry], None]) -> None:
    """The most important claims come first, since a cap falls on the last. Each may read what another has found."""
    pages: dict[str, Page] = {}
    searching, reading = ThreadPoolExecutor(SEARCHES_AT_ONCE), ThreadPoolExecutor(SEARCHES_AT_ONCE)
    try:
        for inquiry in inquiries:
            _take_stock(work, inquiry)
        for number in range(max(len(inquiry.rounds) for inquiry in inquiries)):
            asked = [
                [(step, searching.submit(work.web.find, step.query, step.role)) for step in _due(work, inquiry, number)]
                for inquiry in inquiries
            ]
            list(reading.map(partial(_read_answers, work, number), inquiries, asked))
            for page in (page for inquiry in inquiries for page in inquiry.found_pages):
                pages.setdefault(page.source_id, page)
            if any(asked):
                list(reading.map(partial(_read_shared, work, list(pages.values())), inquiries))
            for inquiry in inquiries:
                if inquiry.settled:
                    on_settled(inquiry)
    finally:
        for pool in (searching, reading):
            pool.shutdown(wait=False, cancel_futures=True)


def _due(work: Workplace, inquiry: Inquiry, number: int) -> list[Step]:
    if inquiry.cap or inquiry.exhausted or number >= len(inquiry.rounds):
        return []
    given_up = len(inquiry.failures) >= FAILURES_TO_GIVE_UP
    return [
        step
        for step in inquiry.rounds[number]
        if work.web.offers(step.role)
        and (step.always or not inquiry.settled)
        and not (given_up and step.role == "engine")
    ]


def _read_answers(work: Workplace, number: int, inquiry: Inquiry, asked: Sequence[tuple[Step, Future[Found]]]) -> None:
    before = len(inquiry.readings)
    for step, answer in asked:
        try:
            found = answer.result()
        except BudgetError as cap:
            inquiry.cap = str(cap)
        except ServiceError as failure:
            if step.role == work.web.main_role:
                inquiry.failures.append(str(failure))
        else:
            inquiry.answered.append((step, found))
            # Each search is read by itself, or the many pages that agree would crowd out the one that does not.
            inquiry.read(work, found.pages)
            inquiry.readings += read_fact_checks(inquiry.claim, found.fact_checks, work.document.language, work.models)
            inquiry.cap = inquiry.cap or found.cap
    if len(inquiry.readings) > before:
        _take_stock(work, inquiry)
    elif number >= ROUNDS_FOR_ALL_INTENTS:
        inquiry.exhausted = True


def _read_shared(work: Workplace, found: Sequence[Page], inquiry: Inquiry) -> None:
    if inquiry.settled:
        return
    unseen = (page for page in found if page.source_id not in inquiry.seen)
    if pages := pages_bearing_on(inquiry.claim, unseen, work.document.language):
        inquiry.read(work, pages)
        _take_stock(work, inquiry)


def _take_stock(work: Workplace, inquiry: Inquiry) -> None:
    inquiry.settled = bool(inquiry.readings) and work.settles(inquiry.claim, inquiry.readings)

"""Web research in rounds. All claims take a round together, so each gets its first search before any gets its last."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from factaudit.case import Case
from factaudit.entail import Reader, Reading
from factaudit.errors import BudgetError, ServiceError
from factaudit.models import Models
from factaudit.report import Claim, Document, Page
from factaudit.research.fact_checks import read_fact_checks
from factaudit.research.queries import Step, fruitless_rounds, main_search_first
from factaudit.research.standing import Searched, names_subject, pages_bearing_on, share_subject
from factaudit.research.web import PAGES_OF_A_SEARCH, Found, Web
from factaudit.run import Run
from factaudit.sources.web import Role

SEARCHES_AT_ONCE = 8
FEWEST_PAGES = 2
FAILURES_TO_GIVE_UP = 2
UNREADABLE = "The search found pages, but none of them could be read."


class Workplace(Protocol):
    """What the research needs of a run."""

    run: Run
    case: Case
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
    """Why pages that were at hand could not be read for it."""
    cut_short: str | None = None
    """Which cap stopped its searches."""
    failures: list[str] = field(default_factory=list)
    answered: list[tuple[Step, Found]] = field(default_factory=list)
    settled: bool = False
    fruitless: int = 0
    """The rounds in a row, the first aside, that brought nothing new for it or against it."""

    @property
    def found_pages(self) -> list[Page]:
        return [page for _, found in self.answered for page in found.pages]

    @property
    def pages_on_it(self) -> set[str]:
        """The ids of the web pages that speak of the claim."""
        return {reading.page.source_id for reading in self.readings if not reading.page.supplied}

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
        answered = any(step.is_main(main_role) for step, _ in self.answered)
        gap = self.cap or (None if answered else self.cut_short or next(iter(self.failures), None))
        if not gap and not pages and any(found.unread for _, found in self.answered):
            gap = self.cut_short or UNREADABLE
        return Searched(
            worked=answered and not gap and not self.cut_short,
            found_coverage=bool(self.pages_on_it) or any(names_subject(self.claim, page) for page in pages),
            gap=gap,
            snippets={page.url for page in pages if page.url and page.snippet_only},
        )


def search_in_rounds(work: Workplace, inquiries: Sequence[Inquiry], on_settled: Callable[[Inquiry], None]) -> None:
    """Give the most important claim first, since a cap falls on the last. Each may read what another has found."""
    most_pages = _ration(work, inquiries)
    pages: dict[str, Page] = {}
    made: list[tuple[Step, Inquiry]] = []
    searching, reading = ThreadPoolExecutor(SEARCHES_AT_ONCE), ThreadPoolExecutor(SEARCHES_AT_ONCE)

    def ask(inquiry: Inquiry, number: int) -> list[tuple[Step, Future[Found]]]:
        steps = [_serving(step, inquiry, made) for step in _due(work, inquiry, number)]
        made.extend((step, inquiry) for step in steps)
        return [(step, searching.submit(_find, work.web, step, most_pages)) for step in steps]

    try:
        for inquiry in inquiries:
            _take_stock(work, inquiry)
        for number in range(max(len(inquiry.rounds) for inquiry in inquiries)):
            searched_before = len(made)
            for wave in [inquiries] if number else _waves(inquiries, work):
                if not number:
                    list(reading.map(partial(_read_shared, work, list(pages.values())), wave))
                asked = [ask(inquiry, number) for inquiry in wave]
                list(reading.map(partial(_read_answers, work, number), wave, asked))
                for page in (page for inquiry in wave for page in inquiry.found_pages):
                    pages.setdefault(page.source_id, page)
            if len(made) > searched_before:
                list(reading.map(partial(_read_shared, work, list(pages.values())), inquiries))
            for inquiry in inquiries:
                if inquiry.settled:
                    on_settled(inquiry)
    finally:
        for pool in (searching, reading):
            pool.shutdown(wait=False, cancel_futures=True)


def _ration(work: Workplace, inquiries: Sequence[Inquiry]) -> int:
    """Stretch the caps over all claims, and return how many pages of a search to read."""
    settings, web = work.run.settings, work.web
    wanted = sum(web.offers(step.role) for inquiry in inquiries for steps in inquiry.rounds[:2] for step in steps)
    if wanted > settings.max_searches:
        for inquiry in inquiries:
            inquiry.rounds = main_search_first(inquiry.rounds, web.main_role)
    return max(FEWEST_PAGES, min(PAGES_OF_A_SEARCH, settings.max_pages // len(inquiries)))


def _waves(inquiries: Sequence[Inquiry], work: Workplace) -> Iterator[Sequence[Inquiry]]:
    """The first round goes in waves, since the pages of an earlier one may settle a claim with no search of its own.

    The first wave has one claim on each subject. The later ones grow, so that a long text needs few of them.
    """
    language, first = work.document.language, list[Inquiry]()
    for inquiry in inquiries[: min(SEARCHES_AT_ONCE, work.run.settings.max_searches)]:
        if not any(share_subject(inquiry.claim, other.claim, language) for other in first):
            first.append(inquiry)
    yield first
    waiting, size = [inquiry for inquiry in inquiries if inquiry not in first], SEARCHES_AT_ONCE
    while waiting:
        # Searches that run side by side race for the last of the budget, and the less important one could win.
        taken = min(size, work.run.settings.max_searches - work.run.usage.searches) or size
        yield waiting[:taken]
        waiting, size = waiting[taken:], 2 * size


def _due(work: Workplace, inquiry: Inquiry, number: int) -> list[Step]:
    if inquiry.cap or inquiry.cut_short or number >= len(inquiry.rounds):
        return []
    exhausted = inquiry.fruitless >= fruitless_rounds(work.run.settings, work.case.command)
    given_up = exhausted or len(inquiry.failures) >= FAILURES_TO_GIVE_UP
    return [
        step
        for step in inquiry.rounds[number]
        if work.web.offers(step.role)
        and (step.always or not inquiry.settled)
        and not (given_up and step.role == "engine")
    ]


def _serving(step: Step, inquiry: Inquiry, made: Sequence[tuple[Step, Inquiry]]) -> Step:
    """`step`, or one like it that was made for another claim of which the same page speaks. That one is free.

    Background and primary sources belong to a subject. While a claim is open, it needs its own search for and against.
    """
    intent = step.query.intent
    if step.role != "engine" or intent == "confirming" or (intent == "adversarial" and not inquiry.settled):
        return step
    pages, own = inquiry.pages_on_it, [earlier for earlier, maker in made if maker is inquiry]
    alike = ((earlier, maker) for earlier, maker in made if (earlier.role, earlier.query.intent) == ("engine", intent))
    return next((earlier for earlier, maker in alike if earlier not in own and pages & maker.pages_on_it), step)


def _find(web: Web, step: Step, most_pages: int) -> Found:
    found = web.find(step.query, step.role, most_pages)
    if step.wider and not (found.pages or found.unread):
        return web.find(step.wider, step.role, most_pages)
    return found


def _read_answers(work: Workplace, number: int, inquiry: Inquiry, asked: Sequence[tuple[Step, Future[Found]]]) -> None:
    before = len(inquiry.readings)
    for step, answer in asked:
        try:
            found = answer.result()
        except BudgetError as cap:
            inquiry.cut_short = str(cap)
        except ServiceError as failure:
            if step.role == work.web.main_role:
                inquiry.failures.append(str(failure))
        else:
            inquiry.answered.append((step, found))
            # Each search is read by itself, or the many pages that agree would crowd out the one that does not.
            inquiry.read(work, found.pages)
            inquiry.readings += read_fact_checks(inquiry.claim, found.fact_checks, work.document.language, work.models)
            inquiry.cut_short = inquiry.cut_short or found.cap
    if new := inquiry.readings[before:]:
        _take_stock(work, inquiry)
    if number and any(step.role == "engine" for step, _ in asked):
        inquiry.fruitless = 0 if any(reading.stance != "context" for reading in new) else inquiry.fruitless + 1


def _read_shared(work: Workplace, found: Sequence[Page], inquiry: Inquiry) -> None:
    if inquiry.settled or work.run.seconds > work.run.settings.max_seconds:
        return
    unseen = (page for page in found if page.source_id not in inquiry.seen)
    if pages := pages_bearing_on(inquiry.claim, unseen, work.document.language):
        inquiry.read(work, pages)
        _take_stock(work, inquiry)


def _take_stock(work: Workplace, inquiry: Inquiry) -> None:
    inquiry.settled = bool(inquiry.readings) and work.settles(inquiry.claim, inquiry.readings)

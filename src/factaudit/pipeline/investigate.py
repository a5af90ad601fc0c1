"""The search-and-judge loop: find evidence for each claim, read it, and give the claim its verdict."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from factaudit.entail import pages_of
from factaudit.pipeline.cited_pages import CitedPages
from factaudit.pipeline.model_reading import is_answered, misleading_findings, read_by_model, read_text_by_model
from factaudit.pipeline.splitting import split_failing
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Entity, Page
from factaudit.research.queries import choose_claims, in_context, plan_rounds
from factaudit.research.rounds import Inquiry, search_in_rounds
from factaudit.research.weighing import is_admissible
from factaudit.research.written_queries import write_queries
from factaudit.review.circular import find_circular_reporting
from factaudit.review.outdated import find_overtaken
from factaudit.run import Event
from factaudit.text.links import links_of

LIBRARY_PAGES = 6
CLAIMS_OF_CONTEXT = 5
LINKED_NAMES = 10
NOWHERE = "There was nowhere to look. Give --evidence, or let a web source be searched."
SKIPPED = "The web was not searched for it at this thoroughness."


def investigate(
    work: Work, claims: Sequence[Claim] | None = None, *, pages: Sequence[Page] = (), search: bool = True
) -> None:
    """Judge `claims`, by default all that are no opinion, and list the sources that bear on them.

    `pages` are read besides the user's evidence and the pages that the text cites. Without `search`, they are all.
    """
    claims = [claim for claim in work.report.claims if claim.verdict != "opinion"] if claims is None else claims
    _follow_links(work)
    inquiries = [Inquiry(claim) for claim in claims]
    chosen = choose_claims(claims, work.settings, work.case.command)
    on_the_web = search and work.web.available
    announced: set[str] = set()
    at_hand = partial(_at_hand, work, cited=CitedPages(work), given=pages)

    def announce(inquiry: Inquiry) -> None:
        if (claim := inquiry.claim).id not in announced:
            announced.add(claim.id)
            work.run.emit(Event("claim", claim.text, claim, len(announced), max(len(announced), len(claims))))

    with work.run.stage("research" if on_the_web and chosen else "judge"):
        supplied = bool(work.case.evidence or pages or any(map(len, work.libraries)))
        if supplied or work.cited:
            inquiries += map(Inquiry, read_text_by_model(work, claims, at_hand))
            unread = [inquiry for inquiry in inquiries if not is_answered(work, inquiry.claim)]
            with ThreadPoolExecutor(work.models.threads + 1) as pool:
                list(pool.map(lambda inquiry: inquiry.read(work, at_hand(inquiry.claim)), unread))
        sought = [claim for claim in chosen if not is_answered(work, claim) or claim.verdict == "unverifiable"]
        if on_the_web and sought:
            _search(work, _plan(work, inquiries, sought), at_hand, announce)
        _link_names(work, chosen)
        if not (supplied or work.cited or on_the_web):
            for claim in claims:
                work.court.add(claim, unchecked=NOWHERE)
            return
        inquiries = split_failing(work, inquiries, at_hand)
        _judge(work, inquiries)
        for inquiry in inquiries:
            _explain_silence(work, inquiry, skipped=on_the_web and not inquiry.rounds, supplied=supplied)
            announce(inquiry)


def _search(
    work: Work, inquiries: list[Inquiry], at_hand: Callable[[Claim], list[Page]], announce: Callable[[Inquiry], None]
) -> None:
    """The local models steer the search. A language model then reads what they found."""
    for inquiry in inquiries:
        work.court.add(inquiry.claim, by_language_model=None)
    search_in_rounds(work, inquiries, announce if work.llm is None else lambda _: None)
    found = {one.claim.id: [*pages_of(one.readings), *one.found_pages] for one in inquiries}
    claims = [claim for claim in work.report.claims if claim.id in found]
    read_by_model(work, claims, lambda claim: [*at_hand(claim), *found[claim.id]])


def _follow_links(work: Work) -> None:
    """`check` does this in its own layer, which the user may have switched off."""
    if work.case.command != "check" and not work.report.links and any(link.url for link in links_of(work.prose)):
        from factaudit.pipeline.following import Citations

        Citations(work).visit_links()


def _at_hand(work: Work, claim: Claim, cited: CitedPages, given: Sequence[Page]) -> list[Page]:
    pages = [*work.case.evidence, *cited.for_claim(claim), *given]
    for library in work.libraries:
        pages += library.search(claim.text, work.document.language, LIBRARY_PAGES)
    return [page for page in pages if is_admissible(page, work.document, work.settings)]


def _plan(work: Work, inquiries: Sequence[Inquiry], chosen: Sequence[Claim]) -> list[Inquiry]:
    """The inquiries of the chosen claims, in their order and with their rounds."""
    language, by_id = work.document.language, {inquiry.claim.id: inquiry for inquiry in inquiries}
    written = write_queries(chosen, language, work.llm) if work.llm and not work.settings.test_mode else {}
    claims = work.report.claims
    earlier = {claim.id: claims[max(0, place - CLAIMS_OF_CONTEXT) : place] for place, claim in enumerate(claims)}
    for claim in chosen:
        sought = in_context(claim, earlier.get(claim.id, ()))
        by_id[claim.id].rounds = plan_rounds(
            sought, language, work.settings, work.case.command, work.web.main_role, written.get(claim.id, ())
        )
    return [by_id[claim.id] for claim in chosen]


def _link_names(work: Work, chosen: Sequence[Claim]) -> None:
    """Give the names in the most important claims their Wikidata ids, wherever those names stand."""
    if not work.wikidata.available:
        return

    def name_of(entity: Entity) -> str:
        return entity.context_match or entity.text

    names = dict.fromkeys(name_of(entity) for claim in chosen for entity in claim.entities if entity.type != "NORP")
    for name in list(names)[:LINKED_NAMES]:
        mentions = [(claim, one) for claim in work.report.claims for one in claim.entities if name_of(one) == name]
        context = " ".join([work.document.title or "", *(claim.text for claim, _ in mentions)])
        wikidata_id = work.wikidata.link(name, context, work.document.language)
        for _, entity in mentions:
            entity.wikidata_id = wikidata_id


def _judge(work: Work, inquiries: Sequence[Inquiry]) -> None:
    report = work.report
    for inquiry in inquiries:
        work.pages |= {page.source_id: page for page in pages_of(inquiry.readings)}
        if inquiry.rounds:
            work.searched[inquiry.claim.id] = inquiry.record(work.web.main_role)
    report.sources = work.weigh(work.pages.values())
    sources = work.sources
    for inquiry in inquiries:
        work.court.add(inquiry.claim, readings=tuple(inquiry.readings), sources=sources, unchecked=None)
        if overtaken := find_overtaken(inquiry.claim, work.court.readings(inquiry.claim), work.document):
            work.court.add(inquiry.claim, set_aside=overtaken.set_aside)
            report.findings.append(overtaken.finding)
    report.findings += misleading_findings(work)
    report.findings += find_circular_reporting(report.claims, work.readings, sources, work.prose)


def _explain_silence(work: Work, inquiry: Inquiry, *, skipped: bool, supplied: bool) -> None:
    """`unverifiable` says that the evidence was looked for and read. Where it was not, the claim is `not_checked`."""
    claim, searched = inquiry.claim, work.searched.get(inquiry.claim.id)
    if gap := inquiry.cap or (searched and searched.gap):
        work.court.add(claim, unchecked=gap)
    elif skipped and not supplied:
        work.court.add(claim, unchecked=SKIPPED, skipped=True)
    elif skipped:
        work.court.add(claim, remark=SKIPPED)
    elif inquiry.cut_short:
        work.court.add(claim, remark="A cap on the run stopped further searches for it.")
    elif searched and searched.snippets:
        work.court.add(claim, remark=f"Of {len(searched.snippets)} of the pages found, only a snippet could be read.")
    elif searched and not inquiry.readings:
        work.court.add(claim, remark="The search worked, and found nothing on it.")

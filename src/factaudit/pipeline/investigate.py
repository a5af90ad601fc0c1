"""The search-and-judge loop: find evidence for each claim, read it, and give the claim its verdict."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from factaudit.entail import Reading
from factaudit.errors import BudgetError
from factaudit.judge.claims import judge_claim
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Page
from factaudit.research.weighing import is_admissible, weigh
from factaudit.run import Event

LIBRARY_PAGES = 6
NOWHERE = "There was nowhere to look. Give --evidence, or let a web source be searched."


def investigate(work: Work, claims: Sequence[Claim] | None = None) -> None:
    """Judge `claims`, by default all that are no opinion, and list the sources that bear on them."""
    claims = [claim for claim in work.report.claims if claim.verdict != "opinion"] if claims is None else claims
    with work.run.stage("judge"):
        if not (work.case.evidence or work.cited or any(map(len, work.libraries))):
            for claim in claims:
                claim.verdict, claim.reason = "not_checked", NOWHERE
            return
        with ThreadPoolExecutor(work.models.threads + 1) as pool:
            found = list(pool.map(lambda claim: _read_supplied(work, claim), claims))
        for claim, readings in zip(claims, found, strict=True):
            if readings is not None:
                work.readings[claim.id] = readings
                work.pages |= {reading.page.source_id: reading.page for reading in readings}
        work.report.sources = weigh(list(work.pages.values()), work.settings)
        sources = {source.id: source for source in work.report.sources}
        for done, claim in enumerate(claims, 1):
            if claim.id in work.readings:
                judge_claim(claim, work.readings[claim.id], sources, work.prose)
            work.run.emit(Event("claim", claim.text, claim, done, len(claims)))


def _read_supplied(work: Work, claim: Claim) -> list[Reading] | None:
    try:
        work.run.check_time()
    except BudgetError as cap:
        claim.verdict, claim.reason = "not_checked", str(cap)
        return None
    pages: list[Page] = [*work.case.evidence, *work.cited.values()]
    for library in work.libraries:
        pages += library.search(claim.text, work.document.language, LIBRARY_PAGES)
    return work.reader.read(claim, [page for page in pages if is_admissible(page, work.document, work.settings)])

"""The stages that look at the claims together: conflicts, and for `audit` the timeline, omissions and fabrication."""

from factaudit.judge.conflict_classes import reclassify
from factaudit.judge.conflicts import ConflictJudge
from factaudit.judge.narrative import weigh_fabrication
from factaudit.pipeline.assist import today
from factaudit.pipeline.work import Work
from factaudit.report import Page
from factaudit.review.fabrication import find_unsourced
from factaudit.review.misdating import dates_against_sources, dates_against_wikidata
from factaudit.review.omission import find_omission, omission_finding
from factaudit.understand.change import find_change

_DAYS_OF_A_STORY = 30


def resolve_conflicts(work: Work) -> None:
    """Fill `conflicts`. An old position, or a side that the text also gives, no longer counts against a claim."""
    report, language = work.report, work.document.language
    with work.run.stage("conflicts"):
        judge = ConflictJudge(report.claims, work.court, work.sources, lambda text: bool(find_change(text, language)))
        report.conflicts = judge.settle_all()
        if work.llm and (
            unread := [conflict for conflict in report.conflicts if not work.court.has_answer(conflict.claim)]
        ):
            reclassify(unread, judge, work.llm)


def check_dates(work: Work) -> None:
    """Add a `timeline` finding for each date that a source or Wikidata gives otherwise."""
    findings, language = work.report.findings, work.document.language
    for claim in work.report.claims:
        findings += dates_against_sources(claim, work.court.readings(claim), language)
        if claim.dates and claim.entities and (name := claim.entities[0]).wikidata_id and claim.verdict != "inaccurate":
            findings += dates_against_wikidata(claim, name, work.wikidata.dates(name.wikidata_id), language)


def check_omission(work: Work) -> None:
    report = work.report
    report.omission = find_omission(work.prose, _coverage(work), work.sources, work.models)
    if finding := omission_finding(report.omission):
        report.findings.append(finding)


def check_fabrication(work: Work) -> None:
    """It may overrule the story's verdict, so it comes after that."""
    report = work.report
    if unsourced := find_unsourced(report.claims, work.document, work.prose.text, work.sources, work.pages):
        report.findings.append(unsourced.finding)
        searched = work.searched.get(unsourced.finding.claim or "")
        covered = bool(searched and searched.worked and searched.found_coverage)
        weigh_fabrication(report, unsourced.finding, baseless=covered and not unsourced.reported, today=today(work))


def _coverage(work: Work) -> list[Page]:
    """The pages that report this story: they settle an important claim, and date from about the same time."""
    written, weight = work.document.date, dict[str, int]()
    for claim in work.report.claims:
        for source in {item.source for item in claim.evidence if item.stance != "context"}:
            weight[source] = weight.get(source, 0) + claim.importance
    pages = [work.pages[source] for source in sorted(weight, key=lambda source: (-weight[source], source))]
    return [
        page
        for page in pages
        if weight[page.source_id] >= 4
        and not (written and page.date and not -_DAYS_OF_A_STORY <= (page.date - written).days <= 1)
    ]

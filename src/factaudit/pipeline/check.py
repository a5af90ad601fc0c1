"""`check`: may this draft be published? If one of its four layers fails, the others still run."""

import os
from collections.abc import Callable
from functools import partial

from factaudit.entail import Reading
from factaudit.errors import Cancelled, InputError, SettingsError, describe_fault
from factaudit.judge.gate import apply_severities, claim_severities, judge_draft
from factaudit.judge.waivers import apply_late_waivers, find_waivers
from factaudit.pipeline import assist, whole_story
from factaudit.pipeline.following import Citations
from factaudit.pipeline.investigate import investigate
from factaudit.pipeline.sides import Sides
from factaudit.pipeline.understanding import understand
from factaudit.pipeline.work import Work
from factaudit.report import Finding, Page, overlaps
from factaudit.research.weighing import is_admissible
from factaudit.review.causes import find_causal_overreach
from factaudit.review.consistency import check_consistency, consistency_score
from factaudit.review.injection import injected_instructions
from factaudit.review.items import find_item_markers, miscited_items, missing_items
from factaudit.review.localization import check_localization
from factaudit.review.provenance import find_secondary_sourcing
from factaudit.review.quality import quality_score, review_quality, soften_attribution
from factaudit.review.quoting.copied import copied_passages
from factaudit.review.quoting.misquotes import check_quotations
from factaudit.settings import Layer
from factaudit.understand.answers import is_a_plain_no
from factaudit.understand.quotes import find_quotes

PAGES_FOR_A_QUOTE = 3


def check(work: Work) -> None:
    report, settings = work.report, work.settings
    citations = Citations(work)  # it refuses too many links, before any model is loaded
    steps: list[tuple[Layer | None, Callable[[], None]]] = [
        ("links", citations.visit_links),
        ("links", citations.look_up_references),
        (None, partial(_find_claims, work)),
        ("consistency", partial(_review_consistency, work)),
        ("claims", partial(_judge_claims, work)),
        ("links", citations.read_cited_pages),
        ("links", partial(_read_cited_items, work, citations)),
        ("claims", partial(_review_sourcing, work, citations)),
        ("quality", partial(_review_quality, work)),
        ("consistency", partial(_critique, work)),
    ]
    for skipped in settings.skip:
        work.run.warn(f"The {skipped} layer is switched off.")
    for layer, step in steps:
        if layer not in settings.skip:
            _attempt(work, layer or "claims", step)
    report.findings = apply_severities(report.findings, report.claims, settings)
    _list_sources_of_findings(work)
    report.references = citations.references()
    report.claim_severity = claim_severities(settings)
    checked = [claim.verdict for claim in report.claims if claim.verdict not in ("opinion", "not_checked")]
    report.scores.groundedness = round(checked.count("verified") / len(checked), 3) if checked else None
    apply_late_waivers(report, work.prose, settings.waivers)
    judge_draft(report, settings.fail_on)


def _attempt(work: Work, layer: Layer, step: Callable[[], None]) -> None:
    """Run a step. If it fails, note a gap, which keeps the draft from passing. Bad input or settings still raise."""
    try:
        step()
    except (Cancelled, InputError, SettingsError):
        raise
    except Exception as error:
        if os.environ.get("FACTAUDIT_DEBUG"):
            raise
        work.run.warn(f"The {layer} layer failed. {describe_fault(error)}")
        if (gap := f"the {layer} layer failed") not in work.report.gaps:
            work.report.gaps.append(gap)


def _find_claims(work: Work) -> None:
    """This runs even with the claims layer off, since a link is judged by the claim that it is cited for."""
    understand(work)
    waivers = find_waivers(work.report.claims, work.prose, work.settings.waivers, work.run.warn)
    skipped = "claims" in work.settings.skip
    for claim in work.report.claims:
        why = "The claims layer is switched off." if skipped else "The claims layer stopped before it."
        work.court.add(claim, waiver=waivers.get(claim.id), unchecked=why, skipped=skipped)


def _review_consistency(work: Work) -> None:
    with work.run.stage("consistency"):
        findings = check_consistency(work.prose, work.models)
    work.report.findings += findings
    work.report.scores.consistency = consistency_score(findings)


def _judge_claims(work: Work) -> None:
    claims = [claim for claim in work.report.claims if claim.verdict != "opinion"]
    sides = Sides(work, [claim for claim in claims if is_a_plain_no(claim, work.document.language)])
    investigate(work, [*claims, *sides.probes])
    sides.settle()
    whole_story.resolve_conflicts(work)


def _read_cited_items(work: Work, citations: Citations) -> None:
    items, report = work.case.evidence, work.report
    if citations.cites_items and (markers := find_item_markers(work.prose, items, citations.links)):
        with work.run.stage("cited pages"):
            report.findings += missing_items(markers)
            report.findings += miscited_items(markers, report.claims, work.prose, items, work.reader.read)


def _review_sourcing(work: Work, citations: Citations) -> None:
    report, prose = work.report, work.prose
    with work.run.stage("sourcing"):
        report.quotes = find_quotes(work.parsed)
        pages = _pages_at_hand(work)
        misquotes = check_quotations(report.quotes, prose, pages, work.models, own_sources=True)
        overreach = find_causal_overreach(prose, report.claims, pages)
        report.findings += [*misquotes, *copied_passages(prose, pages), *(finding for finding, _ in overreach)]
        altered = [
            (finding, quote.original)
            for finding in misquotes
            for quote in report.quotes
            if finding.severity == "error" and quote.original and overlaps(finding.span, quote.span)
        ]
        for finding, passage in (*altered, *overreach):
            if work.settings.severity.get(finding.kind) in (None, "error"):
                _add_miswording(work, finding, passage, pages)
        report.findings += find_secondary_sourcing(report.claims, work.sources, citations.sources_by_claim())


def _add_miswording(work: Work, finding: Finding, passage: str, pages: list[Page]) -> None:
    page = next((page for page in pages if page.source_id == finding.source), None)
    for claim in work.report.claims:
        if page and (claim.id == finding.claim if finding.claim else overlaps(claim.span, finding.span)):
            work.court.add(claim, miswording=Reading(page, "refutes", (passage,), 0.8, finding.message))


def _review_quality(work: Work) -> None:
    def chinese_name(name: str, sentence: str) -> str | None:
        entity = work.wikidata.link(name, sentence, "en") if work.wikidata.available else None
        return work.wikidata.label(entity, work.document.language) if entity else None

    with work.run.stage("quality"):
        findings = review_quality(work.prose)
        soften_attribution(findings, work.report.claims, work.sources)
        work.report.scores.quality = quality_score(findings, work.prose)
        work.report.findings += findings + check_localization(
            work.prose, work.settings, chinese_name, list(work.pages.values())
        )


def _critique(work: Work) -> None:
    """Last, so that it knows the sources, and a language model is not asked for what was found already."""
    work.report.findings += injected_instructions(work.document, work.pages.values())
    work.report.findings += assist.critique(work)


def _pages_at_hand(work: Work) -> list[Page]:
    """All the evidence, with a library search for each quotation, since not every quotation is part of a claim."""
    pages = [*work.case.evidence, *work.cited.values(), *work.pages.values()]
    for quote in work.report.quotes:
        for library in work.libraries:
            pages += library.search(quote.text, work.document.language, PAGES_FOR_A_QUOTE)
    distinct = {page.source_id: page for page in pages}
    return [page for page in distinct.values() if is_admissible(page, work.document, work.settings)]


def _list_sources_of_findings(work: Work) -> None:
    """A finding or a quotation may point to a page that bore on no claim."""
    report = work.report
    named = {finding.source for finding in report.findings} | {quote.source for quote in report.quotes}
    if missing := named - {None, *work.pages}:
        pages = {page.source_id: page for page in (*_pages_at_hand(work), *work.cited.values())}
        unlisted = {source: page for source, page in pages.items() if source in missing}
        work.pages |= unlisted
        report.sources += work.weigh(unlisted.values())

"""`check`: may this draft be published? Four layers, of which none stops the others by failing."""

import os
from collections.abc import Callable
from functools import partial

from factaudit.entail import enforce_quote_rule
from factaudit.errors import Cancelled, FactauditError, InputError, SettingsError
from factaudit.judge.gate import apply_severities, decide
from factaudit.judge.waivers import apply_waivers
from factaudit.pipeline.investigate import investigate
from factaudit.pipeline.links import Citations, list_as_sources
from factaudit.pipeline.understanding import understand
from factaudit.pipeline.work import Work
from factaudit.review.causes import find_causal_overreach
from factaudit.review.provenance import find_secondary_sourcing
from factaudit.review.references.listing import list_references
from factaudit.settings import Layer


def check(work: Work) -> None:
    report, settings = work.report, work.settings
    citations = Citations(work)  # it refuses too many links, before any model is loaded
    steps: list[tuple[Layer | None, Callable[[], None]]] = [
        ("links", citations.visit_links),
        ("links", citations.look_up_references),
        (None, partial(_find_claims, work)),
        ("claims", partial(_judge_claims, work)),
        ("links", citations.read_cited_pages),
        ("claims", partial(_review_sourcing, work, citations)),
    ]
    for layer in settings.skip:
        work.run.warn(f"The {layer} layer is switched off.")
    for layer, step in steps:
        if layer not in settings.skip:
            _attempt(work, layer or "claims", step, citations)
    report.findings = apply_severities(report.findings, report.claims, settings)
    report.references = list_references(citations.confirmed, report.claims, report.sources)
    decide(report, settings.fail_on, citations.gaps)


def _attempt(work: Work, layer: Layer, step: Callable[[], None], citations: Citations) -> None:
    """A failure leaves a gap, which keeps the draft from passing. A fault in what the user gave is an error."""
    try:
        step()
    except (Cancelled, InputError, SettingsError):
        raise
    except Exception as error:
        if os.environ.get("FACTAUDIT_DEBUG"):
            raise
        own = f"This is a fault in factaudit ({type(error).__name__}). Set FACTAUDIT_DEBUG=1 to see where."
        work.run.warn(f"The {layer} layer failed. {error if isinstance(error, FactauditError) else own}")
        if (gap := f"the {layer} layer failed") not in citations.gaps:
            citations.gaps.append(gap)


def _find_claims(work: Work) -> None:
    understand(work)
    apply_waivers(work.report.claims, work.prose, work.settings.waivers, work.run.warn)
    if "claims" in work.settings.skip:
        for claim in work.report.claims:
            if claim.verdict != "opinion":
                claim.skipped, claim.reason = True, "The claims layer is switched off."


def _judge_claims(work: Work) -> None:
    investigate(work)
    enforce_quote_rule(work.report.claims, work.pages)  # the gate must count only the verdicts that will stand


def _review_sourcing(work: Work, citations: Citations) -> None:
    report = work.report
    pages = {page.source_id: page for page in (*work.case.evidence, *work.cited.values())} | work.pages
    overreach = find_causal_overreach(work.prose, report.claims, list(pages.values()))
    list_as_sources(work, [pages[finding.source] for finding in overreach if finding.source])
    sources = {source.id: source for source in report.sources}
    report.findings += overreach + find_secondary_sourcing(report.claims, sources, citations.sources_by_claim())

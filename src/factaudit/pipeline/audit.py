"""`audit`: does this article's story hold?"""

from factaudit.judge.gate import apply_severities
from factaudit.judge.narrative import weigh_coherence, weigh_framing
from factaudit.judge.panel import convene, members_of
from factaudit.judge.story import doubted_pillars, judge_story
from factaudit.pipeline import assist, whole_story
from factaudit.pipeline.investigate import investigate
from factaudit.pipeline.score import add_factors
from factaudit.pipeline.understanding import understand
from factaudit.pipeline.work import Work
from factaudit.report import Claim
from factaudit.review.consistency import check_timeline
from factaudit.review.headline import find_headline_mismatch
from factaudit.review.injection import injected_instructions
from factaudit.review.quality import measure_framing
from factaudit.review.quoting.misquotes import check_quotations
from factaudit.understand.quotes import find_quotes

CALLS_BEFORE_THE_PANEL = 4
"""One each for the pillars, the queries, the conflicts and the critique. Reading the sentences comes on top."""


def audit(work: Work) -> None:
    report = work.report
    _limit_calls(work, CALLS_BEFORE_THE_PANEL)
    headline = understand(work)
    investigate(work)
    for pillar in doubted_pillars(report.claims):
        work.court.add(pillar, doubted=True)
    whole_story.resolve_conflicts(work)
    _review(work)
    report.findings += assist.critique(work)
    _limit_calls(work, None)  # the factors call a model only if the user named a strategy
    add_factors(work)
    _judge(work, headline)
    _ask_the_panel(work)


def _review(work: Work) -> None:
    report, prose, pages = work.report, work.prose, list(work.pages.values())
    with work.run.stage("review"):
        report.quotes = find_quotes(work.parsed)
        report.findings += check_quotations(report.quotes, prose, pages, work.models, own_sources=False)
        report.findings += check_timeline(prose) + injected_instructions(work.document, pages)
        whole_story.check_dates(work)
        whole_story.check_omission(work)


def _judge(work: Work, headline: Claim | None) -> None:
    report = work.report
    with work.run.stage("story"):
        framing = measure_framing(work.prose)
        report.findings += framing.findings
        alignment = report.factors.get("title_body_alignment")
        if headline and (mismatch := find_headline_mismatch(headline, work.prose, work.reader, alignment)):
            report.findings.append(mismatch)
        judge_story(report)
        weigh_coherence(report)
        weigh_framing(report, framing.share, pervasive=framing.pervasive)
        whole_story.check_fabrication(work)
        report.findings = apply_severities(report.findings, report.claims, work.settings)


def _ask_the_panel(work: Work) -> None:
    if work.llm and (members := members_of(work.llm)) and any(claim.pillar for claim in work.report.claims):
        votes = len(members) * (1 + work.settings.panel_rounds)
        _limit_calls(work, work.run.usage.llm_calls + votes)
        with work.run.stage("panel"):
            convene(work.report, work.prose.text, work.pages, work.llm, assist.today(work))


def _limit_calls(work: Work, calls: int | None) -> None:
    if work.llm:
        work.llm.max_calls = calls

"""`audit`: does this article's story hold?"""

from factaudit.entail import enforce_quote_rule
from factaudit.judge.gate import apply_severities
from factaudit.judge.headline import find_headline_mismatch
from factaudit.judge.narrative import weigh_coherence, weigh_framing
from factaudit.judge.panel import convene, members_of
from factaudit.judge.story import judge_story
from factaudit.pipeline import assist, narrative
from factaudit.pipeline.investigate import investigate
from factaudit.pipeline.understanding import understand
from factaudit.pipeline.work import Work
from factaudit.report import Claim

CALLS_BEFORE_THE_PANEL = 5
"""One each for pillars and claims, queries, the second reading, conflicts and the critique."""


def audit(work: Work) -> None:
    report = work.report
    _allow_calls(work, CALLS_BEFORE_THE_PANEL)
    headline = understand(work)
    investigate(work)
    assist.reread_unsure(work)
    narrative.resolve_conflicts(work)
    enforce_quote_rule(report.claims, work.pages)
    _review(work, headline)
    report.findings += assist.critique(work)
    with work.run.stage("story"):
        judge_story(report)
        weigh_coherence(report)
        weigh_framing(report, work.prose)
        narrative.check_fabrication(work)
    report.findings = apply_severities(report.findings, report.claims, work.settings)
    _ask_the_panel(work)


def _review(work: Work, headline: Claim | None) -> None:
    report = work.report
    with work.run.stage("narrative"):
        narrative.check_dates(work)
        narrative.check_omission(work)
        alignment = report.factors.get("title_body_alignment")
        if headline and (mismatch := find_headline_mismatch(headline, work.prose, work.reader, alignment)):
            report.findings.append(mismatch)


def _ask_the_panel(work: Work) -> None:
    if work.llm and (members := members_of(work.llm)) and any(claim.pillar for claim in work.report.claims):
        ballots = len(members) * (1 + work.settings.panel_rounds)
        work.llm.max_calls = (work.llm.max_calls or 0) + ballots
        with work.run.stage("panel"):
            convene(work.report, work.prose.text, work.pages, work.llm, assist.today(work))


def _allow_calls(work: Work, calls: int) -> None:
    if work.llm:
        work.llm.max_calls = work.run.usage.llm_calls + calls

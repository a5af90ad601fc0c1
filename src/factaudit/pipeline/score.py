"""`score`: how is it written?"""

from functools import partial

from factaudit.errors import ServiceError
from factaudit.llm import LanguageModel
from factaudit.pipeline.work import Work
from factaudit.report import Page
from factaudit.research.weighing import is_admissible
from factaudit.review.factors import PLANS, Agents, combined_veracity, overall_assessment, score_locally
from factaudit.settings import Strategy
from factaudit.text.words import terms

SUPPLIED_PAGES = 2
"""Of the user's own evidence, in one search's results."""


def score(work: Work) -> None:
    _score(work, work.settings.strategy or ("default" if work.llm else None))
    work.report.summary = work.report.scores.overall_assessment or ""


def add_factors(work: Work) -> None:
    """For `audit`, where a language model scores the factors only if a strategy is named."""
    _score(work, work.settings.strategy)


def _score(work: Work, strategy: Strategy | None) -> None:
    report = work.report
    with work.run.stage("factors"):
        report.factors = score_locally(work.prose, work.models, work.case.probabilities)
        if strategy and not work.llm:
            work.run.warn(f"The strategy `{strategy}` needs a language model (--llm). The local result stands.")
        if not (strategy and work.llm and _ask_agents(work, work.llm, strategy)):
            report.scores.combined_veracity = combined_veracity(report.factors)
            report.scores.overall_assessment = overall_assessment(report.factors)


def _ask_agents(work: Work, llm: LanguageModel, strategy: Strategy) -> bool:
    """Whether the combiner answered."""
    report, plan = work.report, PLANS[strategy]
    can_search = plan.searches and (work.web.available or work.case.evidence or any(map(len, work.libraries)))
    agents = Agents(llm, plan, work.prose, partial(_search, work) if can_search else None)
    report.factors = agents.judge(report.factors)
    _list_cited(work, agents.pages)
    if combination := agents.combine(report.factors):
        report.scores.combined_veracity = combination.combined_veracity
        report.scores.overall_assessment = combination.overall_assessment
    return combination is not None


def _search(work: Work, query: str) -> list[Page]:
    """The user's evidence first, then the web's pages."""
    language = work.document.language
    wanted = set(terms(query, language))
    pages = [
        *work.case.evidence,
        *(p for found in work.libraries for p in found.search(query, language, SUPPLIED_PAGES)),
    ]
    shared = {page: len(wanted.intersection(terms(page.text, language))) for page in pages}
    relevant = [page for page in shared if shared[page] and is_admissible(page, work.document, work.settings)]
    supplied = sorted(relevant, key=lambda page: -shared[page])[:SUPPLIED_PAGES]
    try:
        return supplied + (work.web.search(query) if work.web.available else [])
    except ServiceError:
        if not supplied:
            raise
        return supplied  # the web has already warned of its failure


def _list_cited(work: Work, found: dict[str, Page]) -> None:
    cited = {item.source: found[item.source] for factor in work.report.factors.values() for item in factor.evidence}
    unlisted = cited.keys() - work.pages.keys()
    work.pages |= cited
    work.report.sources += [source for source in work.weigh(work.pages.values()) if source.id in unlisted]

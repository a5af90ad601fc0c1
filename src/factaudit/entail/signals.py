"""The numbers that the calibrated layer weighs, for one claim and one page."""

import math
from collections.abc import Sequence

from factaudit.entail.examination import View
from factaudit.entail.passages import IndexedPage
from factaudit.entail.target import Target
from factaudit.entail.values import Gaps
from factaudit.report import Entity

Signals = dict[str, float]


def log_odds(probability: float) -> float:
    bounded = min(0.998, max(0.002, probability))
    return math.log(bounded / (1 - bounded))


def view_signals(
    view: View, page_views: list[View], others: list[View], target: Target, gaps: Gaps, pages: Sequence[IndexedPage]
) -> Signals:
    hit = view.premise.hit
    anywhere = frozenset(term for term in target.weights if any(term in page.terms for page in pages))
    return {
        "quick_entails": log_odds(view.quick.entails),
        "entails": log_odds(view.best.entails),
        "quick_contradicts": log_odds(view.quick.contradicts),
        "contradicts": log_odds(view.best.contradicts),
        "careful": float(view.careful is not None),
        "page_support": max(other.support for other in page_views),
        "page_objection": max(other.objection for other in page_views),
        # Another page's support casts doubt on a loose objection. One in the claim's own words is a real dispute.
        "other_support": max((other.support for other in others), default=0) * (1 - hit.coverage**4),
        "other_objection": max((other.objection for other in others), default=0),
        "relevance": hit.relevance / 5,
        "coverage": view.coverage,
        "hit_coverage": hit.coverage,
        "evidence_coverage": max(view.coverage, target.share_in(anywhere)),
        "names_not_in_evidence": float(any(isinstance(value, Entity) for value in gaps.in_evidence)),
    }

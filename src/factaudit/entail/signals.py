"""The numbers that the calibrated layer weighs, for one claim and one page."""

import math
from collections.abc import Sequence

from factaudit.entail.examination import View
from factaudit.entail.passages import IndexedPage
from factaudit.entail.target import Target
from factaudit.entail.values import Gaps, must_be_given
from factaudit.report import Entity
from factaudit.text.lexicon import pattern

Signals = dict[str, float]


def log_odds(probability: float) -> float:
    bounded = min(0.998, max(0.002, probability))
    return math.log(bounded / (1 - bounded))


def view_signals(
    view: View, page_views: list[View], others: list[View], target: Target, gaps: Gaps, pages: Sequence[IndexedPage]
) -> Signals:
    names = max(1, len(target.names))
    negated = [
        bool(pattern(target.language, "evidence", "negation").search(t))
        for t in (target.text, view.premise.hit.passage.text)
    ]
    return {
        "quick_entails": log_odds(view.quick.entails),
        "entails": log_odds(view.best.entails),
        "quick_contradicts": log_odds(view.quick.contradicts),
        "contradicts": log_odds(view.best.contradicts),
        "careful": float(view.careful is not None),
        "page_support": max(other.support for other in page_views),
        "page_objection": max(other.objection for other in page_views),
        # Another page's support casts doubt on a loose objection. One in the claim's own words is a real dispute.
        "other_support": max((other.support for other in others), default=0) * (1 - view.premise.hit.coverage**4),
        "other_objection": max((other.objection for other in others), default=0),
        "relevance": view.premise.hit.relevance / 5,
        "coverage": view.coverage,
        "hit_coverage": view.premise.hit.coverage,
        "evidence_coverage": max(
            view.coverage, sum(w for t, w in target.weights.items() if any(t in p.terms for p in pages))
        ),
        "new_terms": math.log1p(sum(not any(t in p.terms for p in pages) for t in target.weights)),
        "wide": float(view.wide),
        "length": math.log(1 + len(target.weights)),
        "names_not_in_premise": sum(isinstance(value, Entity) for value in gaps.in_premise) / names,
        "names_not_in_evidence": float(any(isinstance(value, Entity) for value in gaps.in_evidence)),
        "values_not_in_premise": float(any(must_be_given(value, target) for value in gaps.in_premise)),
        "values_not_in_evidence": float(any(must_be_given(value, target) for value in gaps.in_evidence)),
        "claim_negated": float(negated[0]),
        "negation_differs": float(negated[0] != negated[1]),
    }

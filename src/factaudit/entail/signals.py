"""The numbers that the fitted layer weighs."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from factaudit.entail.examination import Examination
from factaudit.report import overlaps
from factaudit.text.words import terms

Signals = dict[str, float]

_COMPUTED = ("sum", "cell", "count", "extreme")
_SAID_IN_OTHER_WORDS = 0.55  # the cosine of two words' vectors


def log_odds(probability: float) -> float:
    bounded = min(0.998, max(0.002, probability))
    return math.log(bounded / (1 - bounded))


def signals_of(found: Examination, others: Sequence[Examination]) -> Signals:
    """`others` are the examinations of the other pages that speak of the claim."""
    scene, wide, narrow = found.scene, found.wide, found.narrow
    hit, second = scene.hits[0], found.careful.scores if found.careful else found.wide.scores
    if wide.scores.contradicts == 0:  # a verifier of two labels, so only the careful one can object
        wide, narrow = (
            replace(view, scores=view.scores._replace(contradicts=second.contradicts)) for view in (wide, narrow)
        )
    agreeing = [check for check in found.checks if check.outcome == "agrees"]
    absent = [check for check in found.checks if check.outcome == "absent"]
    signals = {
        "entails": log_odds(wide.scores.entails),
        "contradicts": log_odds(wide.scores.contradicts),
        "narrow_contradicts": log_odds(narrow.scores.contradicts),
        "best_entails": log_odds(max(wide.scores.entails, narrow.scores.entails, second.entails)),
        "second_entails": log_odds(second.entails),
        "second_contradicts": log_odds(second.contradicts),
        "objection": second.contradicts * (found.careful is not None),
        "closeness": hit.closeness,
        "hit_coverage": hit.coverage,
        "coverage": max(hit.coverage, wide.premise.coverage),
        "unsaid": math.log1p(len(unsaid_words(found))),
        "values_agree": min(2, len(agreeing)),
        "computed": float(any(check.name in _COMPUTED and (check.name != "cell" or check.fit) for check in agreeing)),
        "in_table": float(hit.passage.row is not None),
        "name_absent": float(any(check.name == "name" for check in absent)),
        "other_support": max((other.wide.scores.entails for other in others), default=0) * (1 - hit.coverage**4),
        "other_objection": max((other.careful.scores.contradicts for other in others if other.careful), default=0),
    }
    if trial := found.trial:
        signals |= {
            "fit": min(2.0, trial.check.fit),
            "mended_contradicts": log_odds(trial.mended.contradicts),
            "mend_holds": trial.mended.entails * trial.check.vetoes,
            "other_absent": float(any(one.vetoes and not overlaps(one.span, trial.check.span) for one in absent)),
            "own_sources": float(scene.own_sources),
            **dict.fromkeys((f"is_{trial.check.name}", *trial.check.clues), 1.0),
        }
    return signals


def unsaid_words(found: Examination) -> list[re.Match[str]]:
    """The claim's words for which the premise has neither the same stem nor a word of like meaning."""
    target, premise = found.scene.target, found.wide.premise
    if any(page.language != target.language for page in found.scene.sources):
        return []
    settled = [check.span for check in found.checks if check.outcome == "agrees"]
    lacking = [
        word
        for word in re.finditer(r"[^\W\d]+", target.text)
        if not premise.terms.issuperset(terms(word[0], target.language))
        and not any(start <= word.start() < end for start, end in settled)
    ]
    given = [word for word in set(re.findall(r"[^\W\d]+", premise.text.lower())) if terms(word, target.language)]
    if not lacking or not given:
        return lacking
    vectors = found.scene.models.word_vectors([word[0].lower() for word in lacking] + given, target.language)
    nearest = (vectors[: len(lacking)] @ vectors[len(lacking) :].T).max(axis=1)
    return [word for word, cosine in zip(lacking, nearest, strict=True) if cosine < _SAID_IN_OTHER_WORDS]

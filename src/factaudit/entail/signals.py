"""The numbers that the fitted layer weighs."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from factaudit.entail.examination import Examination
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
    target, hit, second = scene.target, scene.hits[0], found.careful.scores if found.careful else found.wide.scores
    if wide.scores.contradicts == 0:  # a verifier of two labels, so only the careful one can object
        wide, narrow = (
            replace(view, scores=view.scores._replace(contradicts=second.contradicts)) for view in (wide, narrow)
        )
    agreeing = [check for check in found.checks if check.outcome == "agrees"]
    absent = [check.name for check in found.checks if check.outcome == "absent"]
    anywhere = {term for term in target.weights if any(term in page.terms for page in scene.pages)}
    unsaid = unsaid_words(found)
    signals = {
        "entails": log_odds(wide.scores.entails),
        "neutral": log_odds(wide.scores.neutral),
        "contradicts": log_odds(wide.scores.contradicts),
        "narrow_entails": log_odds(narrow.scores.entails),
        "narrow_contradicts": log_odds(narrow.scores.contradicts),
        "best_entails": log_odds(max(wide.scores.entails, narrow.scores.entails, second.entails)),
        "reread": float(found.careful is not None),
        "second_entails": log_odds(second.entails),
        "second_contradicts": log_odds(second.contradicts),
        "objection": second.contradicts * (found.careful is not None),
        "closeness": hit.closeness,
        "hit_coverage": hit.coverage,
        "coverage": max(hit.coverage, wide.premise.coverage),
        "evidence_coverage": max(hit.coverage, target.share_in(anywhere)),
        "unsaid": math.log1p(len(unsaid)),
        "unsaid_share": len(unsaid) / (len(target.weights) + 1),
        "length": math.log1p(len(target.weights)),
        "values_agree": min(2, len(agreeing)),
        "computed_old": float(bool(hit.passage.row) or any(check.name in _COMPUTED for check in agreeing)),
        "computed": float(any(check.name in _COMPUTED and (check.name != "cell" or check.fit) for check in agreeing)),
        "loose_cell": float(any(check.name == "cell" and not check.fit for check in agreeing)),
        "lacks_value": float(any(check.outcome == "absent" and check.vetoes for check in found.checks)),
        "own": float(scene.own_sources),
        "all_object": min(wide.scores.contradicts, narrow.scores.contradicts, second.contradicts),
        "wide_object": min(wide.scores.contradicts, second.contradicts),
        "narrow_e": narrow.scores.entails,
        "speaker_agrees": float(any(check.name == "speaker" for check in agreeing)),
        "table_agrees": max(
            (min(1.5, check.fit) for check in agreeing if check.name in ("row", "count", "extreme")), default=0
        ),
        "in_table": float(hit.passage.row is not None),
        "name_absent": float("name" in absent),
        "figure_absent": float("figure" in absent),
        "other_support": max((other.wide.scores.entails for other in others), default=0) * (1 - hit.coverage**4),
        "other_objection": max((other.careful.scores.contradicts for other in others if other.careful), default=0),
    }
    if trial := found.trial:
        signals |= {
            "fit": min(2.0, trial.check.fit),
            "lead": min(0.6, trial.lead),
            "mended_entails": log_odds(trial.mended.entails),
            "mended_contradicts": log_odds(trial.mended.contradicts),
            "core_entails": log_odds(trial.core.entails),
            "core_contradicts": log_odds(trial.core.contradicts),
            "core_holds": max(trial.core.entails, trial.mended.entails) * trial.check.vetoes,
            "rivals": len(
                {check.new for check in found.checks if check.outcome == "differs" and check.span == trial.check.span}
            )
            - 1,
            "rival_promise": max(scene.promise(one) for one in trial.check.passages),
            "rival_coverage": target.share_in(frozenset().union(*(one.terms for one in trial.check.passages))),
            "other_absent": float(
                any(
                    c.outcome == "absent"
                    and c.vetoes
                    and not (c.span[0] < trial.check.span[1] and trial.check.span[0] < c.span[1])
                    for c in found.checks
                )
            ),
            "value_absent": float(trial.check.vetoes),
            "mend_holds": trial.mended.entails * trial.check.vetoes,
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

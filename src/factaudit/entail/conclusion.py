"""From what was measured to a stance, with its quotes and its reason in plain words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from factaudit.entail.calibration import Question, probability
from factaudit.entail.checks import Check
from factaudit.entail.checks.meaning import overstates
from factaudit.entail.checks.names import subject_elsewhere
from factaudit.entail.examination import Examination
from factaudit.entail.passages import Passage
from factaudit.entail.premise import Premise, excerpts_of
from factaudit.entail.reading import Reading, reading_of
from factaudit.entail.signals import signals_of, unsaid_words
from factaudit.report import Command, Span
from factaudit.text.words import terms


@dataclass(frozen=True)
class Standard:
    """How sure a reading must be before it settles a claim."""

    supported: Question
    to_support: float
    to_refute: float
    to_repair: float
    lean_for: float
    lean_against: float
    """How much counts of support, and of an objection, that falls short."""
    to_support_by_a_row: float = 0.5
    """A verifier finds the words of most claims in a table's row, whatever they say of it."""


# Somebody doubted a claim that is put to `verify`. Of a text's many sentences nearly all are true, so there the same
# signals would make far more false accusations than right ones.
STANDARDS: dict[Command, Standard] = {
    "verify": Standard(
        "claim_supported", 0.5, to_refute=0.65, to_repair=0.7, lean_for=0.55, lean_against=0.4, to_support_by_a_row=0.78
    ),
    "check": Standard("sentence_supported", 0.5, to_refute=0.87, to_repair=0.5, lean_for=0.85, lean_against=1),
    "audit": Standard("sentence_supported", 0.5, to_refute=0.85, to_repair=0.8, lean_for=0.85, lean_against=1),
}
_FROM_THE_SIDE = 0.15
"""How much surer an objection must be where another page speaks more to the point. It may be on a side matter."""
_PROVEN = 0.92
_MEND_HOLDS = 0.3
_DENIED = 0.9  # the multilingual verifier's contradiction, which no likeness of words outweighs
_ROWS_OBJECT = 0.3  # the chance of `refuted` from which a table that does not bear a claim out counts against it


def conclude(found: Examination, others: Sequence[Examination], standard: Standard, *, is_fitted: bool) -> Reading:
    """`is_fitted`: the weights were fitted for the verifier that read it. Another's scores are taken as they are."""
    scene, signals, trial = found.scene, signals_of(found, others), found.trial
    is_english = scene.target.language == scene.hits[0].source.language == "en"
    supported = probability(standard.supported if is_english else "supported_in_other_languages", signals)
    supported = supported if is_fitted or not is_english else found.wide.scores.entails
    refuted = probability("refuted" if is_english else "refuted_in_other_languages", signals)

    margin, neighbour = (0, None) if scene.leads else (_FROM_THE_SIDE, subject_elsewhere(scene))
    if trial and not neighbour:
        repaired = probability("repaired", signals)
        repaired = max(repaired, _PROVEN) if trial.check.proven else repaired
        # A verifier can confirm a stated value in the mended claim. A cell or a sum it cannot.
        is_confirmed = max(trial.mended.entails, trial.core.entails) >= _MEND_HOLDS
        holds = trial.check.proven or trial.check.name in ("cell", "sum", "dateline") or is_confirmed
        if holds and repaired >= standard.to_repair + margin and not _differs_twice(found, trial.check):
            return _difference(found, trial.check, repaired)
    vetoes = [check for check in found.checks if check.outcome != "agrees" and check.vetoes]
    elsewhere = f"This source does not mention {neighbour}." if neighbour else _other_matter(found, vetoes)
    if found.careful and refuted >= min(0.9, standard.to_refute + margin) and refuted > supported and not elsewhere:
        reason = "The source speaks of the same matter, and says what cannot be true if the claim is."
        return reading_of("refutes", excerpts_of(_telling(found.careful.premise, ())), refuted, reason)
    agreeing = [check for check in found.checks if check.outcome == "agrees"]
    passages = _telling(found.wide.premise, agreeing)
    needed = standard.to_support_by_a_row if scene.hits[0].passage.row else standard.to_support
    is_denied = not is_english and found.wide.scores.contradicts >= _DENIED and not signals["computed"]
    if supported >= needed and not vetoes and not is_denied:
        working = "; ".join(dict.fromkeys(check.working for check in agreeing if check.working)) or None
        reason = (
            "The source says the same."
            if found.wide.scores.entails >= 0.5
            else "The source says much the same, in other words."
        )
        reason = "It follows from what the source gives." if working else reason
        return replace(reading_of("supports", excerpts_of(passages), supported, reason), working=working)

    if not is_english:  # its weights were fitted mostly on English, and leave too little of the verifier's opinion
        lean = (supported - refuted + found.wide.scores.entails - found.wide.scores.contradicts) / 2
        for_it, against = 1.0, 1.0
    elif needed > standard.to_support:
        lean, for_it, against = -refuted * (refuted >= _ROWS_OBJECT), 0.0, 1.0
    else:
        lean, for_it = supported - refuted, standard.lean_for
        against = standard.lean_against * (1 if found.careful else 0.5)
    if lean > 0:
        lean *= (0 if trial or elsewhere else 0.5) if vetoes else for_it
    else:
        lean *= 0 if elsewhere else against
    unsettled = min(0.95, max(0.5, 1 - abs(lean)))
    reason = elsewhere or _why_open(found, vetoes, lean)
    return replace(reading_of("context", excerpts_of(passages[:2]), unsettled, reason), lean=lean)


def _telling(premise: Premise, agreeing: Sequence[Check]) -> list[Passage]:
    """The passages to quote: the best two, those that the checks rest on, and any that adds words of the claim."""
    needed = {passage for check in agreeing for passage in check.passages}
    chosen, held = list[Passage](), frozenset[str]()
    for place, passage in enumerate(premise.passages):
        is_second = place == 1 and premise.target.share_in(held) < 0.8
        if not place or is_second or passage in needed or premise.target.share_in(passage.terms - held) > 0:
            chosen.append(passage)
            held |= passage.terms
    return chosen


def _difference(found: Examination, check: Check, chance: float) -> Reading:
    target = found.scene.target
    reason = (
        check.reason
        or f"The source has “{check.new or 'another value'}” where the claim has “{target.at(check.span)}”."
    )
    reading = reading_of("refutes", excerpts_of([*check.passages, found.scene.hits[0].passage]), chance, reason)
    repair = None if overstates(target, check) else check.repair(target)
    return replace(reading, repair=repair, working=check.working, in_a_detail=check.name not in ("hearsay", "negation"))


def _differs_twice(found: Examination, check: Check) -> bool:
    """If figure and date both differ, the source reports another fact, and corrects nothing."""
    absent = {other.name for other in found.checks if other.outcome == "absent" and other.vetoes}
    return check.name in ("figure", "date", "dateline", "cell", "sum") and {"figure", "date"} <= absent


def _other_matter(found: Examination, vetoes: Sequence[Check]) -> str | None:
    """Why a passage that seems to contradict the claim may be about something else."""
    target = found.scene.target
    absent = [check for check in found.checks if check.outcome == "absent"]
    if reason := next((check.reason for check in absent if check.reason), None):
        return reason
    if {"figure", "date"} <= {check.name for check in vetoes if check.outcome == "absent"}:
        return "The nearest source has no such figure for that time."
    # The user's own sources need not name the country that they are all about.
    places = {
        name.text for name in target.names if name.type in ("GPE", "NORP") and found.scene.hits[0].source.page.supplied
    }
    names = (one for one in absent if one.name == "name" and target.at(one.span) not in places)
    subject = next((one for one in names if _is_the_subject(one.span, target.text)), None)
    # Chinese shortens names freely, and its parser often cuts them wrongly.
    return f"No source mentions {target.at(subject.span)}." if subject and target.language != "zh" else None


def _is_the_subject(name: Span, text: str) -> bool:
    """A lone word that opens the sentence has its capital in any case, and the parser often takes it for a name."""
    return name[0] <= len(text) / 3 and (name[0] > 0 or not text[: name[1]].endswith("s") or " " in text[: name[1]])


def _why_open(found: Examination, vetoes: Sequence[Check], lean: float) -> str:
    target = found.scene.target
    if missing := dict.fromkeys(target.at(check.span) for check in vetoes if check.outcome == "absent"):
        return f"No source gives {' or '.join(f'“{value}”' for value in missing)} for this."
    if reason := next((check.reason for check in vetoes if check.reason), None):
        return reason
    words = _phrases(unsaid_words(found), target.text, target.language) or [target.text.rstrip(".。")]
    unsaid = f"No source bears out {' or '.join(f'“{phrase}”' for phrase in words[:3])}."
    if lean <= -0.2:
        return f"{unsaid} The nearest passage points the other way, but not clearly enough to call the claim false."
    return unsaid + " The nearest passage has part of the claim, or only implies it." * (lean >= 0.2)


def _phrases(words: Sequence[re.Match[str]], text: str, language: str) -> list[str]:
    """Runs of `words`, with the small words between them, the longest first."""
    spans: list[tuple[int, int]] = []
    for word in words:
        if spans and len(terms(text[spans[-1][1] : word.start()], language)) <= 1:
            spans[-1] = spans[-1][0], word.end()
        else:
            spans.append(word.span())
    return sorted((text[start:end] for start, end in spans), key=len, reverse=True)

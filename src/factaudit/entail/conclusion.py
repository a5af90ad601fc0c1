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
from factaudit.entail.signals import Signals, signals_of, unsaid_words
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
# signals would make far more false accusations than right ones. Other outlets seldom have all of an article's sentence,
# so in an audit partial support counts for more.
STANDARDS: dict[Command, Standard] = {
    "verify": Standard(
        "claim_supported", 0.5, to_refute=0.65, to_repair=0.7, lean_for=0.55, lean_against=0.4, to_support_by_a_row=0.75
    ),
    "check": Standard("sentence_supported", 0.5, to_refute=0.87, to_repair=0.5, lean_for=0.85, lean_against=1),
    "audit": Standard("sentence_supported", 0.5, to_refute=0.8, to_repair=0.8, lean_for=1.4, lean_against=1),
}
_FROM_THE_SIDE = 0.15
"""How much surer an objection must be where another page speaks more to the point. It may be on a side matter."""
_PROVEN = 0.92
_MEND_HOLDS = 0.3
_DENIED = 0.9  # the multilingual verifier's contradiction, which no likeness of words outweighs
_ROWS_OBJECT = 0.2  # the chance of `refuted` from which a table that does not bear a claim out counts against it


@dataclass(frozen=True)
class _Weighed:
    found: Examination
    standard: Standard
    signals: Signals
    is_english: bool
    supported: float
    refuted: float

    @property
    def vetoes(self) -> list[Check]:
        return [check for check in self.found.checks if check.outcome != "agrees" and check.vetoes]

    @property
    def agreeing(self) -> list[Check]:
        return [check for check in self.found.checks if check.outcome == "agrees"]

    @property
    def margin(self) -> float:
        return 0 if self.found.scene.leads else _FROM_THE_SIDE

    @property
    def to_support(self) -> float:
        return self.standard.to_support_by_a_row if self.found.scene.hits[0].passage.row else self.standard.to_support


def conclude(found: Examination, others: Sequence[Examination], standard: Standard, *, is_fitted: bool) -> Reading:
    """`is_fitted`: the weights were fitted for the verifier that read it. Another's scores are taken as they are."""
    scene, signals = found.scene, signals_of(found, others)
    is_english = scene.target.language == scene.hits[0].source.language == "en"
    supported = probability(standard.supported if is_english else "supported_in_other_languages", signals)
    supported = supported if is_fitted or not is_english else found.wide.scores.entails
    refuted = probability("refuted" if is_english else "refuted_in_other_languages", signals)
    weighed = _Weighed(found, standard, signals, is_english, supported, refuted)

    neighbour = None if scene.leads else subject_elsewhere(scene)
    elsewhere = f"This source does not mention {neighbour}." if neighbour else _other_matter(found, weighed.vetoes)
    return (
        (None if neighbour else _as_mended(weighed))
        or (None if elsewhere else _as_refuted(weighed))
        or _as_supported(weighed)
        or _as_open(weighed, elsewhere)
    )


def _as_mended(weighed: _Weighed) -> Reading | None:
    found, trial = weighed.found, weighed.found.trial
    if trial is None or _differs_twice(found, trial.check):
        return None
    repaired = max(probability("repaired", weighed.signals), _PROVEN * trial.check.proven)
    # A verifier can confirm a stated value in the mended claim. A cell or a sum it cannot.
    is_confirmed = max(trial.mended.entails, trial.core.entails) >= _MEND_HOLDS
    holds = trial.check.proven or trial.check.name in ("cell", "sum", "dateline") or is_confirmed
    is_sure = repaired >= weighed.standard.to_repair + weighed.margin
    return _difference(found, trial.check, repaired) if holds and is_sure else None


def _as_refuted(weighed: _Weighed) -> Reading | None:
    careful, refuted = weighed.found.careful, weighed.refuted
    if not careful or refuted < min(0.9, weighed.standard.to_refute + weighed.margin) or refuted <= weighed.supported:
        return None
    reason = "The source speaks of the same matter, and says what cannot be true if the claim is."
    return reading_of("refutes", excerpts_of(_telling(careful.premise, ())), refuted, reason)


def _as_supported(weighed: _Weighed) -> Reading | None:
    wide = weighed.found.wide
    is_denied = not weighed.is_english and wide.scores.contradicts >= _DENIED and not weighed.signals["computed"]
    if weighed.supported < weighed.to_support or weighed.vetoes or is_denied:
        return None
    working = "; ".join(dict.fromkeys(check.working for check in weighed.agreeing if check.working)) or None
    if working:
        reason = "It follows from what the source gives."
    elif wide.scores.entails >= 0.5:
        reason = "The source says the same."
    else:
        reason = "The source says much the same, in other words."
    excerpts = excerpts_of(_telling(wide.premise, weighed.agreeing))
    return replace(reading_of("supports", excerpts, weighed.supported, reason), working=working)


def _as_open(weighed: _Weighed, elsewhere: str | None) -> Reading:
    found, (lean, for_it, against) = weighed.found, _lean(weighed)
    if lean > 0:
        lean *= (0 if found.trial or elsewhere else 0.5) if weighed.vetoes else for_it
    else:
        lean *= 0 if elsewhere else against
    excerpts = excerpts_of(_telling(found.wide.premise, weighed.agreeing)[:2])
    unsettled, reason = min(0.95, max(0.5, 1 - abs(lean))), elsewhere or _why_open(found, weighed.vetoes, lean)
    return replace(reading_of("context", excerpts, unsettled, reason), lean=lean)


def _lean(weighed: _Weighed) -> tuple[float, float, float]:
    """From -1 to 1, and how much of it counts for the claim and against it."""
    standard, scores, refuted = weighed.standard, weighed.found.wide.scores, weighed.refuted
    if not weighed.is_english:
        # Those weights were fitted mostly on English, and leave too little of the verifier's opinion.
        return (weighed.supported - refuted + scores.entails - scores.contradicts) / 2, 1, 1
    if weighed.to_support > standard.to_support:
        return -refuted * (refuted >= _ROWS_OBJECT), 0, 1
    return weighed.supported - refuted, standard.lean_for, standard.lean_against * (1 if weighed.found.careful else 0.5)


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

"""Does this page support this claim? From what was measured to a stance, with its reason in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from factaudit.entail.assessment import Assessment, Side, assess
from factaudit.entail.calibration import Question, probability
from factaudit.entail.examination import ACCURATE, STANDARD
from factaudit.entail.hearsay import find_rejection, is_hearsay
from factaudit.entail.other_matter import find_other_matter, find_other_occasion
from factaudit.entail.passages import IndexedPage, index_page
from factaudit.entail.reading import Reading
from factaudit.entail.target import Target, target_of
from factaudit.entail.together import lean_together
from factaudit.entail.values import must_be_given, wording
from factaudit.models import Models
from factaudit.report import Claim, Command, Document, Page
from factaudit.settings import Settings
from factaudit.text.lexicon import pattern


@dataclass(frozen=True)
class Standard:
    """How sure a reading must be before it settles a claim."""

    supported: Question
    to_support: float
    to_refute: float
    lean_for: float
    """How much counts of support that falls short. Less where it was fitted at even odds."""


# Somebody doubted a claim that is put to `verify`. Of an article's many sentences nearly all are true, so there
# the same signals would make far more false accusations than right ones.
FOR_A_CLAIM = Standard("claim_supported", to_support=0.5, to_refute=0.55, lean_for=0.55)
FOR_A_SENTENCE = Standard("sentence_supported", to_support=0.6, to_refute=0.85, lean_for=0.85)
_TO_REPAIR = 0.5
_PLAIN_DENIAL = 0.88
_A_RIVAL = 0.25  # a repair this likely, though not proven


class Reader:
    """Reads evidence for the claims of one document."""

    def __init__(self, models: Models, settings: Settings, document: Document, command: Command) -> None:
        self._models, self._document = models, document
        self._effort = ACCURATE if settings.profile == "accurate" else STANDARD
        self._tolerance = settings.rounding_tolerance
        self._standard = FOR_A_CLAIM if command == "verify" else FOR_A_SENTENCE

    def read(self, claim: Claim, pages: Sequence[Page]) -> list[Reading]:
        """A reading of each page that is on the claim's subject."""
        target, assessments = self.assess(claim, pages)
        readings = [self._conclude(target, assessment) for assessment in assessments]
        if self._standard is FOR_A_CLAIM and not any(_fools_a_stance_model(target, one) for one in assessments):
            return lean_together(target, self._index(pages), readings, self._models)
        return readings

    def assess(self, claim: Claim, pages: Sequence[Page]) -> tuple[Target, list[Assessment]]:
        indexed = self._index(pages)
        target = target_of(claim, self._document.language, self._document.date, indexed)
        return target, assess(target, indexed, self._models, self._effort, self._tolerance)

    def _index(self, pages: Sequence[Page]) -> list[IndexedPage]:
        return [index_page(page, self._document.language) for page in dict.fromkeys(pages)]

    def _conclude(self, target: Target, assessment: Assessment) -> Reading:
        pro, con, trial, standard = assessment.pro, assessment.con, assessment.trial, self._standard
        page = pro.view.premise.source.page
        is_english = target.language == pro.view.premise.source.language == "en"
        supported = probability(standard.supported if is_english else "supported_by_stance", pro.signals)
        refuted = probability("refuted" if is_english else "refuted_by_stance", con.signals)
        if _is_plain_denial(target, con):
            refuted = max(refuted, _PLAIN_DENIAL)

        if is_hearsay(pro.view.premise, target, pro.view.support):
            return _as_hearsay(pro)
        if trial and (repaired := probability("repaired", trial.signals)) >= _TO_REPAIR:
            repair = trial.swap.repair
            reason = f"The source has “{repair.new}” where the claim has “{repair.old}”."
            if trial.swap.by_dateline:
                reason = f"The source reported this as news in {repair.new}, and the claim puts it in {repair.old}."
            return Reading(page, "refutes", trial.quotes, repaired, reason, repair)

        missing = [wording(value, target) for value in pro.gaps.in_evidence if must_be_given(value, target)]
        elsewhere = find_other_matter(target, con.view.premise, con.gaps)
        if refuted >= standard.to_refute and refuted > supported and not elsewhere and _was_reread(target, con):
            reason = "The source speaks of the same matter, and says what cannot be true if the claim is."
            return Reading(page, "refutes", con.view.premise.quotes, refuted, reason)
        if supported >= standard.to_support and not missing:
            reason = (
                "The source says the same."
                if pro.view.support >= 0.5
                else "The source says much the same, in other words."
            )
            return Reading(page, "supports", pro.view.premise.quotes, supported, reason)

        lean = supported - refuted
        if lean > 0 and missing:
            lean = 0 if trial else lean / 2
        elif lean > 0:
            lean *= standard.lean_for if is_english else 1
        elif elsewhere:
            lean = 0
        elif not _was_reread(target, con):
            lean /= 2
        closest = con if lean < 0 else pro
        unsettled = min(0.95, max(0.5, 1 - abs(lean)))
        return Reading(
            page, "context", closest.view.premise.quotes, unsettled, _why_open(missing, elsewhere, lean), lean=lean
        )


def _fools_a_stance_model(target: Target, assessment: Assessment) -> bool:
    """A rival value, a rumour or another occasion: code has seen what a second reading would overlook."""
    pro, con, trial = assessment.pro, assessment.con, assessment.trial
    return bool(
        (trial and probability("repaired", trial.signals) >= _A_RIVAL)
        or is_hearsay(pro.view.premise, target, pro.view.support)
        or find_other_occasion(target, con.view.premise, con.gaps)
    )


def _as_hearsay(pro: Side) -> Reading:
    premise = pro.view.premise
    if rejection := find_rejection(premise):
        reason = "The source repeats the claim only to call it false."
        return Reading(premise.source.page, "refutes", premise.including([rejection]).quotes, 0.9, reason)
    return Reading(premise.source.page, "context", premise.quotes, 0.7, "The source passes it on as a rumour only.")


def _is_plain_denial(target: Target, con: Side) -> bool:
    """The claim's own words with a negation more or less, which every model that read them takes for its opposite."""
    view, hit = con.view, con.view.premise.hit
    own_share = len(hit.passage.terms & target.weights.keys()) / max(1, len(hit.passage.terms))
    agreed = min(view.quick.contradicts, view.best.contradicts) >= 0.9
    negation = pattern(target.language, "evidence", "negation")
    differs = bool(negation.search(target.text)) != bool(negation.search(hit.passage.text))
    return agreed and differs and max(hit.coverage, own_share) >= 0.8


def _was_reread(target: Target, con: Side) -> bool:
    """In English, no accusation rests on the small model alone."""
    return con.view.careful is not None or not target.language == con.view.premise.source.language == "en"


def _why_open(missing: list[str], elsewhere: str | None, lean: float) -> str:
    if elsewhere and lean <= 0:
        return elsewhere
    if missing:
        return f"No source gives {' or '.join(f'“{value}”' for value in missing)} for this."
    if lean <= -0.2:
        return "The nearest passage points the other way, but not clearly enough to call the claim false."
    if lean >= 0.2:
        return "The nearest passage bears out part of it, or only implies it."
    return "The sources touch on the subject, but none says this or its opposite."

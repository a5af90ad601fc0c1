"""The six factors from the local models, or from the caller's own probabilities."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from statistics import fmean

from factaudit.models import Models
from factaudit.report import Factor, FactorName, Span
from factaudit.report.assessments import factor_level
from factaudit.review.factors.alignment import Comparison, Fault
from factaudit.review.factors.cues import LANGUAGE, find_cues
from factaudit.review.factors.definitions import DEFINITIONS
from factaudit.review.factors.tone import MOST_SENTENCES, read_wording
from factaudit.review.factors.voice import Utterance, body_sentences, own_voice, title_spans
from factaudit.text.prose import Prose

_OPENINGS = {"low": "Little or no sign", "some": "Some signs", "strong": "Strong signs"}
_FAULTS: dict[Fault, str] = {
    "off_topic": "be about something other than the headline",
    "contradicted": "contradict the headline",
    "denied": "disagree with the headline on whether the story is true",
}
_CUES_NAMED = 6
_LONGEST_TITLE = 400


def score_locally(prose: Prose, models: Models, given: Mapping[FactorName, float]) -> dict[FactorName, Factor]:
    """All six. A probability in `given` takes the place of that factor's model."""
    scorer = _Scorer(prose, models)
    return {
        name: _factor(given[name], "From the probability that the caller gave.")
        if name in given
        else scorer.score(name)
        for name in DEFINITIONS
    }


def missing_part(name: FactorName, prose: Prose) -> str | None:
    """What the text lacks, so that no model could judge this factor."""
    if not DEFINITIONS[name].needs_title:
        return None if own_voice(prose) else "The text has no words of the author's own, outside quotations and tables."
    if not (prose.document.title or "").strip():
        return "There is no title. Give one with --title."
    if name == "title_body_alignment" and not body_sentences(prose):
        return "There is no body to compare the title with."
    return None


class _Scorer:
    def __init__(self, prose: Prose, models: Models) -> None:
        self._prose, self._models = prose, models
        self._title = (prose.document.title or "").strip()[:_LONGEST_TITLE]

    def score(self, name: FactorName) -> Factor:
        if lack := missing_part(name, self._prose):
            return Factor(explanation=lack)
        if (language := self._prose.language) != LANGUAGE:
            return Factor(explanation=f"The local model reads only English, not `{language}`. Use --llm.")
        if name == "title_body_alignment":
            return self._alignment()
        if name == "clickbait":
            return self._wording(name, [Utterance(self._title, title_spans(self._prose))])
        return self._wording(name, self._voice)

    @cached_property
    def _voice(self) -> list[Utterance]:
        return own_voice(self._prose)

    def _wording(self, name: FactorName, utterances: Sequence[Utterance]) -> Factor:
        read = read_wording(name, utterances, self._models)
        probability = fmean(probability for _, probability in read)
        telling = [utterance for utterance, probability in read if factor_level(10 * probability) != "low"]
        explanation = f"{_OPENINGS[factor_level(_score(probability))]} of {DEFINITIONS[name].measures}."
        if cues := _cues_in(telling, DEFINITIONS[name].cues):
            explanation += f" Words that count: {', '.join(f'“{cue}”' for cue in cues)}."
        elif telling:
            explanation += f" The tone of “{telling[0].text}” counts most."
        if len(utterances) > MOST_SENTENCES:
            explanation += f" Judged on {MOST_SENTENCES} of {len(utterances):,} sentences, spread evenly."
        return _factor(probability, explanation, self._in_source([s for told in telling for s in told.spans]))

    def _alignment(self) -> Factor:
        spans = body_sentences(self._prose)
        found = Comparison(self._title, [self._prose.text[start:end] for start, end in spans], self._models).judge()
        if factor_level(score := _score(found.probability)) == "low":
            return _factor(found.probability, "The body is about what the headline says, and does not contradict it.")
        explanation = f"The body {'seems to' if factor_level(score) == 'strong' else 'may'} {_FAULTS[found.fault]}."
        marked = self._in_source([spans[found.telling], *title_spans(self._prose)])
        return _factor(found.probability, explanation, marked)

    def _in_source(self, spans: Sequence[Span]) -> list[Span]:
        return [self._prose.to_source(span) for span in spans]


def _cues_in(utterances: Sequence[Utterance], kinds: Sequence[str]) -> list[str]:
    found = [u.text[slice(*cue.span)] for u in utterances for cue in find_cues(u.text) if cue.kind in kinds]
    return list({cue.lower(): cue for cue in found}.values())[:_CUES_NAMED]


def _score(probability: float) -> float:
    return round(10 * probability, 2)


def _factor(probability: float, explanation: str, spans: Sequence[Span] = ()) -> Factor:
    return Factor(
        score=_score(probability), explanation=explanation, spans=list(spans), probability=round(probability, 4)
    )

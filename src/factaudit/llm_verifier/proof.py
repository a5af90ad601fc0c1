"""What code demands of each answer before it counts. An answer that falls short raises `Unproven`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from factaudit.entail import Answer, Excerpt, Reader, Reading, Repair
from factaudit.entail.checks import CHECKS, Check, Scene
from factaudit.entail.checks.stated import renders, stated_in
from factaudit.entail.model_quotes import SHORTEST, as_in_page
from factaudit.entail.passages import Passage, index_page
from factaudit.entail.premise import excerpts_of
from factaudit.entail.reading import reading_of
from factaudit.llm_verifier.expressions import Result, work_out
from factaudit.llm_verifier.reply import Said, Unproven
from factaudit.llm_verifier.showing import HEADING
from factaudit.report import Claim, Page, Span, Stance, overlaps
from factaudit.text.dates import find_dates
from factaudit.text.figures import Figure
from factaudit.text.multiples import find_quantities
from factaudit.text.prose import Prose
from factaudit.text.quotations import quoted_spans
from factaudit.text.words import terms, words

CONFIDENCE = 0.9
"""Of a proven answer. A model's own figure would not be calibrated."""
_LEAST_SHARED = 0.1  # of the claim's terms, for quotes to be about it
_LEAST_CLOSENESS = 0.2  # the same for a paraphrase, as the cosine of the two meanings
_NAMES = ("PERSON", "ORG", "GPE", "LOC", "FAC")


class Mismatch(Unproven):
    """Code has proved a difference where the model saw none."""

    def __init__(self, reading: Reading) -> None:
        super().__init__(f"code finds a mismatch. {reading.reason}")
        self.reading = reading


@dataclass(frozen=True)
class Proof:
    said: Said
    claim: Claim
    pages: Sequence[Page]
    reader: Reader
    prose: Prose

    def answer(self, model: str) -> Answer:
        reason = " ".join(self.said.reason.split())[:400] or "A language model read it so."
        return Answer(self.said.verdict, reason, tuple(self._readings(reason)), model)

    def _readings(self, reason: str) -> Iterator[Reading]:
        said = self.said
        match said.verdict:
            case "no_claim":
                self._require_no_value()
            case "not_settled":
                if near := [found for quote in said.quotes for found in self._find(quote)]:
                    yield _reading("context", near[:2], reason)
            case "supported":
                yield self._support(reason)
            case "misleading":
                yield _reading("supports", self._excerpts, reason)
                yield _reading("context", self._located(said.against, "against"), reason)
                self._support(reason)
            case "both_sides":
                against = self._located(said.against, "against")
                if set(against) <= set(self._excerpts):
                    raise Unproven("`against` only repeats `quotes`")
                yield from (_reading("supports", self._excerpts, reason), _reading("refutes", against, reason))
            case "contradicted":
                yield _reading("refutes", self._excerpts, reason)
            case "wrong":
                repair, working = self._correction()
                yield replace(
                    _reading("refutes", self._excerpts, reason), repair=repair, working=working, in_a_detail=True
                )

    def _require_no_value(self) -> None:
        claim, language = self.claim, self.prose.language
        values = [
            *(claim.text[slice(*one.span)] for one in find_quantities(claim.text, language) if not one.spelled),
            *(claim.text[slice(*one.span)] for one in find_dates(claim.text, language) if one.year or one.day),
            *(claim.text[slice(*span)] for span in quoted_spans(claim.text, language)),
            *(name.text for name in claim.entities if name.type in _NAMES),
        ]
        if values and claim.verdict != "opinion":
            raise Unproven(f"it asserts something of “{values[0]}”, so it is a claim")

    def _support(self, reason: str) -> Reading:
        scene = self._scene
        checks = [found for check in CHECKS for found in check(scene)]
        summed = {figure: one for figure in scene.target.figures for one in self._sums if one.as_in(figure) is not None}
        for check in checks:
            is_summed = any(overlaps(check.span, figure.span) for figure in summed)
            if check.outcome == "differs" and check.proven and not (is_summed and check.name in ("sum", "cell")):
                why = check.reason or f"The source has “{check.new}” for “{scene.target.at(check.span)}”."
                raise Mismatch(_reading("refutes", excerpts_of(check.passages) or self._excerpts, why))
            if check.outcome == "absent" and check.vetoes and not is_summed:
                raise Unproven(check.reason or f"no quote and no sum gives “{scene.target.at(check.span)}”")
        agreeing = [check for check in checks if check.outcome == "agrees"]
        worked = {check.span: check.working for check in agreeing if check.working}
        worked |= {figure.span: result.working(figure) for figure, result in summed.items()}
        further = excerpts_of([passage for check in agreeing for passage in self._unquoted(check)])
        return replace(
            _reading("supports", [*self._excerpts, *further], reason), working="; ".join(worked.values()) or None
        )

    def _unquoted(self, check: Check) -> list[Passage]:
        """Code may have found a figure or a date that the model did not quote."""
        return [passage for passage in check.passages if passage not in self._passages]

    def _correction(self) -> tuple[Repair | None, str | None]:
        """A wording that no quote has is no fault, but it is not offered as the correction."""
        text, language, old, new = self.claim.text, self.prose.language, self.said.old, self.said.new
        if not old or new is None or old == new or text.count(old) != 1:
            raise Unproven("`old` must be words that stand once in the sentence, and `new` what replaces them")
        repair = _smallest(text.index(old), old, new)
        mended, place = repair.applied_to(text), (repair.span[0], repair.span[0] + len(repair.new))
        figures = [one for one in find_quantities(mended, language) if overlaps(one.span, place)]
        workings = [self._working_of(figure, mended) for figure in figures]
        rest = " ".join(
            word[0]
            for word in re.finditer(r"\w+", mended)
            if overlaps(word.span(), place) and not any(overlaps(word.span(), one.span) for one in figures)
        )
        held = frozenset().union(*(passage.terms for passage in self._passages))
        lacking = [word for word in rest.split() if not held.issuperset(terms(word, language))]
        if language != "de" and (
            name := next((word for word in lacking if not word.islower() and word.isascii()), None)
        ):
            raise Unproven(f"“{name}” in your correction stands in none of your quotes")
        return (None if lacking else repair), "; ".join(filter(None, workings)) or None

    def _working_of(self, figure: Figure, text: str) -> str | None:
        if result := next((one for one in self._sums if one.as_in(figure) is not None), None):
            return result.working(figure)
        if (
            any(renders(figure, one.figure) for passage in self._passages for one in stated_in(passage))
            or figure.value in self._numbers
        ):
            return None
        raise Unproven(f"no quote and no sum gives “{text[slice(*figure.span)]}”")

    @cached_property
    def _excerpts(self) -> list[Excerpt]:
        found = self._located(self.said.quotes or self.said.against, "quotes")
        own, language = set(terms(self.claim.text, self.prose.language)), self.prose.language
        indexed = [index_page(page, language) for page, _ in found]
        held = frozenset().union(
            *(page.title.terms for page in indexed), *(one.terms for one in _passages_of(found, language))
        )
        # Words cannot tell across languages.
        is_worded_alike = len(own & held) >= _LEAST_SHARED * len(own) or any(
            page.language != language for page in indexed
        )
        if not is_worded_alike and not self._is_near_in_meaning(found):
            raise Unproven("your quotes have hardly a word of the sentence. Add one that shows what they are about")
        return found

    def _is_near_in_meaning(self, found: Sequence[Excerpt]) -> bool:
        quoted = _passages_of(found, self.prose.language)
        return self.reader.closeness(self.claim, quoted) >= _LEAST_CLOSENESS

    def _located(self, quotes: Sequence[str], field: str) -> list[Excerpt]:
        for quote in quotes:
            if not self._find(quote):
                raise Unproven(f"“{quote[:200]}” stands in no source. Copy it letter for letter")
        found = list(dict.fromkeys(excerpt for quote in quotes for excerpt in self._find(quote)))
        if sum(len(quote.encode(errors="replace")) for _, quote in found) < SHORTEST:
            raise Unproven(f"this verdict needs a whole sentence or row in `{field}`")
        return found

    def _find(self, quote: str) -> list[Excerpt]:
        bare = quote.strip()
        if bare.startswith(f"{HEADING} "):  # the model may copy the whole line on which it was shown a title
            return [Excerpt(page, page.title) for page in self.pages if page.title and f"({page.title}, " in bare][:1]
        for parts in ([bare], [bare.strip('"“”„«»')], re.split(r" ?(?:\[…\]|…|\.\.\.) ?", bare)):
            for page in self.pages:
                found = [as_in_page(part, page) for part in parts if words(part)]
                if found and all(found):
                    return [Excerpt(page, own) for own in found if own]
        return []

    @cached_property
    def _passages(self) -> list[Passage]:
        return _passages_of(self._excerpts, self.prose.language)

    @cached_property
    def _scene(self) -> Scene:
        if not self._passages:
            raise Unproven("a question or a heading proves nothing. Quote a statement")
        return self.reader.scene_at(self.claim, self.pages, self._passages)

    @cached_property
    def _numbers(self) -> set[float]:
        stated = [one.figure for passage in self._passages for one in stated_in(passage)]
        fractions = (
            Fraction(one.value / 100).limit_denominator(20) for one in stated if one.spelled and one.kind == "percent"
        )
        digits = (number for _, quote in self._excerpts for number in re.findall(r"\d+(?:\.\d+)?", quote))
        years = (date.period[0].year for passage in self._passages for date in passage.dates if date.period)
        ends = (end for one in stated for end in (one.value, one.upper) if end)
        return {*ends, *(part for one in fractions for part in one.as_integer_ratio()), *map(float, digits), *years}

    @cached_property
    def _sums(self) -> list[Result]:
        """Each may use the results before it, the year of the text, and a count that the claim supposes."""
        results: list[Result] = []
        today, figures = self.prose.document.date, find_quantities(self.claim.text, self.prose.language)
        # "Five tickets come to $60". Only a price is worked out so, or two sums could prove each other's operands.
        supposed = [one.value for one in figures if one.kind == "count"]
        for written in self.said.sums:
            known = [*self._numbers, *(round(one.value, 6) for one in results), *([today.year] if today else [])]
            try:
                results.append(work_out(written, known))
            except Unproven:
                bill = work_out(written, [*known, *supposed])
                if not any(one.kind == "money" and bill.as_in(one) is not None for one in figures) or any(
                    one.kind == "count" and bill.as_in(one) is not None for one in figures
                ):
                    raise
                results.append(bill)
        return results


def _passages_of(excerpts: Sequence[Excerpt], language: str) -> list[Passage]:
    found = []
    for page, quote in excerpts:
        indexed, start = index_page(page, language), page.text.find(quote)
        span: Span = (start, start + len(quote))
        found += [one for one in indexed.passages if overlaps(one.span, span)] if start >= 0 else [indexed.title]
    return [passage for passage in dict.fromkeys(found) if not passage.only_asks]


def _smallest(start: int, old: str, new: str) -> Repair:
    """Without the words that both have at either end, as long as one word is left to replace."""
    olds, news = old.split(" "), new.split(" ")
    while min(len(olds), len(news)) > 1 and olds[-1] == news[-1]:
        olds, news = olds[:-1], news[:-1]
    while min(len(olds), len(news)) > 1 and olds[0] == news[0]:
        start, olds, news = start + len(olds[0]) + 1, olds[1:], news[1:]
    old = " ".join(olds)
    return Repair((start, start + len(old)), old, " ".join(news))


def _reading(stance: Stance, excerpts: Sequence[Excerpt], reason: str) -> Reading:
    return reading_of(stance, excerpts, CONFIDENCE, reason)

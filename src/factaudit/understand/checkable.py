"""Is a sentence worth checking? A fitted model says, unless the sentence asserts a figure, date or quotation."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from factaudit.models import Models
from factaudit.report import ClaimKind
from factaudit.text.dates import find_dates
from factaudit.text.figures import find_figures
from factaudit.text.grammar import pattern
from factaudit.text.quotations import quoted_spans
from factaudit.text.words import words
from factaudit.understand.parse import ParsedSentence

WORTH_CHECKING = 0.5
WITH_A_NAME = 0.25
"""The chance of being a claim from which a sentence is checked, if it names somebody or spells out a figure."""
IF_AN_INSTRUCTION = 0.8
IF_DOUBTED = 0.15
OPINION = "It reads as an opinion, a prediction or advice, and asserts no figure, date or quotation."
_NAMES = ("PERSON", "PER", "ORG", "GPE", "LOC", "FAC")


def worth_checking(
    texts: Sequence[str], sentences: Sequence[ParsedSentence], models: Models, *, doubted: bool = False
) -> list[bool]:
    """`texts` are the sentences, or clauses of them, as claims. `doubted`: the user put them forward as claims."""
    if not texts:
        return []
    language = sentences[0].language
    worth = [_asserts_a_value(text, sentence) for text, sentence in zip(texts, sentences, strict=True)]
    if not (unsure := [place for place, known in enumerate(worth) if not known]):
        return worth
    chances = chance_of_a_claim([texts[place] for place in unsure], language, models)
    for place, chance in zip(unsure, chances, strict=True):
        text, sentence = texts[place], sentences[place]
        has_name = any(name.label_ in _NAMES and name.text in text for name in sentence.doc.ents)
        has_figure = any(text[one.number_span[1] :][:1] != "-" for one in find_figures(text, language))
        is_specific = sentence.block.kind != "heading" and (has_name or has_figure)
        is_specific = is_specific and (has_name or sentence.doc[0].text != "I")
        needed = WITH_A_NAME if is_specific else IF_AN_INSTRUCTION if _instructs(sentence) else WORTH_CHECKING
        needed = 1 if _is_a_label(sentence) else needed
        worth[place] = bool(chance >= (IF_DOUBTED if doubted else needed))
    return worth


def asserts_nothing(text: str, sentence: ParsedSentence) -> bool:
    """A question, a reference entry, or an answer that says what its sources lack, whatever figures it has."""
    is_question = text.rstrip("*_ ").endswith(("?", "？"))
    return (
        sentence.block.in_references
        or is_question
        or not words(text)
        or bool(pattern(sentence.language, "claims", "declines").search(text))
    )


def is_a_statement(sentence: ParsedSentence) -> bool:
    """Not a heading, a greeting or an instruction, which the report does not list even as an opinion."""
    has_subject = sentence.root is None or any(sentence.children(token, "subject") for token in sentence.doc)
    return (
        sentence.block.kind != "heading"
        and has_subject
        and len(sentence.doc) > 4
        and not sentence.doc.text.endswith((":", "："))
    )


def chance_of_a_claim(texts: Sequence[str], language: str, models: Models) -> NDArray[np.float32]:
    weights = _weights()["en" if language == "en" else "multilingual"]
    return np.asarray(1 / (1 + np.exp(-(features_of(texts, language, models) @ weights[1:] + weights[0]))), np.float32)


def features_of(texts: Sequence[str], language: str, models: Models) -> NDArray[np.float32]:
    return models.style(texts) if language == "en" else models.embed(texts, language)


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    """`scripts/fit_checkable.py` writes them."""
    with files(__package__).joinpath("checkable.npz").open("rb") as file:
        return dict(np.load(file))


def _is_a_label(sentence: ParsedSentence) -> bool:
    """A short heading with no verb, such as "Town notes", or a line by itself that looks like one."""
    has_verb = any(token.pos_ in ("VERB", "AUX") for token in sentence.doc)
    is_a_line = (
        sentence.block.kind == "paragraph" and sentence.span == sentence.block.span and sentence.doc[-1].is_alpha
    )
    is_a_heading = sentence.block.kind == "heading" or (
        is_a_line and sentence.language != "zh" and len(sentence.doc) <= 2
    )
    return is_a_heading and (len(sentence.doc) <= 2 or (len(sentence.doc) <= 4 and not has_verb))


def _instructs(sentence: ParsedSentence) -> bool:
    root = sentence.root
    return root is not None and root.tag_ == "VB" and not sentence.children(root, "subject")


def _asserts_a_value(text: str, sentence: ParsedSentence) -> bool:
    language, has_verb = sentence.language, any(token.pos_ in ("VERB", "AUX") for token in sentence.doc)
    if (sentence.block.kind == "heading" or text.endswith((":", "："))) and not (has_verb and len(words(text)) > 4):
        return False  # a label, such as "Results for 2025"
    figures = [
        one for one in find_figures(text, language) if not one.spelled or (one.value > 12 and (one.head or one.unit))
    ]
    dates = [date for date in find_dates(text, language) if date.year or date.day]
    quotes = [span for span in quoted_spans(text, language) if len(words(text[slice(*span)])) >= 4]
    return bool(figures or dates or quotes or (sentence.quoted and not quoted_spans(text, language)))


def kind_of(text: str, language: str, entity_types: list[str]) -> ClaimKind:
    def has(name: str) -> bool:
        return bool(pattern(language, "claims", name).search(text))

    if has("speech") and quoted_spans(text, language):
        return "quote"
    if has("study"):
        return "study"
    if "PRODUCT" in entity_types or has("product"):
        return "product"
    if any(figure.kind != "ordinal" for figure in find_figures(text, language)):
        return "statistic"
    if has("speech"):
        return "quote"
    return "person" if "PERSON" in entity_types and has("biography") else "event"

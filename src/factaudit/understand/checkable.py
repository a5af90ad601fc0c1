"""Telling statements of fact from opinions, and both from sentences that state nothing."""

from factaudit.report import ClaimKind
from factaudit.text.figures import find_figures
from factaudit.text.lexicon import pattern, word_set
from factaudit.text.quotations import quoted_spans
from factaudit.text.words import terms
from factaudit.understand.clauses import Clause, subject_of
from factaudit.understand.parse import ParsedSentence


def states_something(sentence: ParsedSentence, implied_names: int) -> bool:
    """False for a question, a greeting, a label, a reference entry, or a remark on the text itself.

    `implied_names` counts those that its pronouns stand for.
    """
    text, language, block = sentence.doc.text, sentence.language, sentence.block
    if block.in_references or block.kind == "footnote" or len(terms(text, language)) + implied_names < 2:
        return False
    if text.endswith(("?", "？")) or pattern(language, "claims", "aside").search(text):
        return False
    root, has_digits = sentence.root, any(map(str.isdigit, text))
    if root is None:
        return block.kind != "heading"
    if text.endswith((":", "：")):
        return has_digits and subject_of(sentence, root) is not None
    if any(sentence.children(token, "subject") for token in sentence.doc if token.pos_ in ("VERB", "AUX")):
        return block.kind != "heading" or has_digits or len(sentence.doc) > 6
    if block.kind == "heading":
        return False
    # What is left has no subject: a fragment, an instruction, or a sentence whose verb the parser took for a noun.
    addresses_reader = root.tag_ in word_set(language, "grammar", "imperative")
    long_enough = len(sentence.doc) > (4 if text.endswith((".", "。")) else 6)
    return has_digits or block.kind == "item" or (long_enough and not addresses_reader)


def why_uncheckable(clause: Clause, text: str) -> str | None:
    """The reason to call it an opinion. None for a statement that evidence could settle."""
    language = clause.sentence.language

    def has(name: str) -> bool:
        return bool(pattern(language, "claims", name).search(text))

    if clause.sentence.quoted or (has("speech") and not has("own_view")):
        return None  # that somebody said so is a fact, whatever they said
    if has("own_view"):
        return "It is the writer's own view."
    if has("guess"):
        return "It is a guess or a prediction."
    if any(map(str.isdigit, text)) or find_figures(text, language):
        return None
    if has("judgement"):
        return "It is a judgement of taste or value."
    if has("personal") and not any(token.pos_ == "PROPN" for token in clause.tokens):
        return "It speaks of the writer or the reader, and names nothing to look up."
    return None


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

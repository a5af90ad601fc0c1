"""A yes/no question as the statement that it asks about, so that both get the very same answer."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from factaudit.models import Models
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import table, word_set
from factaudit.understand.verbs import with_auxiliary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_NOUNS = ("NOUN", "PROPN", "PRON", "NUM")
_LONGEST_SUBJECT = 20  # tokens


def is_open_question(text: str, language: str) -> bool:
    """One that yes or no cannot answer."""
    bare = _without_frames(text, language)
    asks = text.rstrip().endswith(("?", "？")) or pattern(language, "questions", "open_without_mark").match(bare)
    return bool(asks and pattern(language, "questions", "open").search(bare))


def as_statement(text: str, language: str, models: Models) -> str:
    """`text` itself where it asks nothing."""
    bare = _without_frames(text, language)
    rules = table(language, "questions")
    marked = text.rstrip().endswith(("?", "？"))
    statement = _ORDERS.get(rules.get("order", ""), _unchanged)(bare, marked, language, models)
    if statement == bare and bare == text.strip().rstrip(".。!！"):
        return text
    stop: str = table(language, "grammar").get("full_stop", ".")
    return statement[:1].upper() + statement[1:] + stop


def _without_frames(text: str, language: str) -> str:
    """Without "Is it true that", a tag such as "isn't it", and the closing marks."""
    bare = text.strip().rstrip("?？.。!！ ")
    asked = text.rstrip().endswith(("?", "？"))
    for name in ("frames", "tags") if asked else ("frames",):
        for expression in table(language, "questions").get(name, ()):
            bare = re.sub(expression, "", bare, flags=re.IGNORECASE).strip()
    return bare


def _unchanged(text: str, marked: bool, language: str, models: Models) -> str:
    return text


def _auxiliary_first(text: str, marked: bool, language: str, models: Models) -> str:
    """English: "Did the council approve it" is "The council approved it"."""
    opening = re.match(r"(\w+?)(n['’]t|not)?\s+(.+)", text, re.DOTALL)
    if opening is None:
        return text
    # "Didn't it open?" asks the same as "Did it open?".
    auxiliary = table(language, "questions")["contracted"].get(opening[1].lower(), opening[1].lower())
    if auxiliary not in word_set(language, "questions", "auxiliaries"):
        return text
    doc = models.parse(f"{auxiliary.capitalize()} {opening[3]}?", language)
    if not marked and not _is_inverted(doc, language):
        return text
    cuts = [cut for cut in range(2, min(len(doc) - 1, _LONGEST_SUBJECT)) if _may_end_subject(doc[cut - 1])]
    if not cuts:
        return text
    trials = models.parse_all([f"{doc[1:cut].text} {auxiliary} {doc[cut:-1].text}." for cut in cuts], language)
    statements = dict(zip(cuts, trials, strict=True))
    cut = max(cuts, key=lambda cut: _fitness(doc, cut, statements[cut], language))
    return f"{doc[1:cut].text} {with_auxiliary(auxiliary, doc[cut:-1])}"


def _is_inverted(doc: "Doc", language: str) -> bool:
    """With no question mark, "Will Hart won" and "Do it now" must stay as they are."""
    if doc[0].lower_ in word_set(language, "questions", "also_other_words"):
        finite = any(token.tag_ in ("VBD", "VBZ") for token in doc[1:])
        return not finite and any(token.dep_.startswith("nsubj") and token.i for token in doc)
    return True


def _may_end_subject(token: "Token") -> bool:
    return (bool(token.whitespace_) and token.pos_ not in ("DET", "ADP", "CCONJ", "PART", "AUX")) or token.lower_ in (
        "this",
        "that",
        "there",
    )


def _fitness(question: "Doc", cut: int, statement: "Doc", language: str) -> float:
    """How likely the subject ends at `cut`. The parser is weak on questions, so the statement is parsed too."""
    following = next(
        (token for token in question[cut:] if token.pos_ != "ADV" and token.lower_ != "not"), question[cut]
    )
    expected = table(language, "questions")["follows"].get(question[0].lower_, "VB VBP").split()
    wants_verb = "VB" in expected
    # In "the night bus stop here" the verb is the last of the nouns; in "the Senn bridge in town" none is.
    after = question[min(following.i + wants_verb, len(question) - 1)]
    is_noun = following.pos_ == "NOUN" or following.dep_ == "nsubj"
    splits_compound = after.tag_ == "NN" and is_noun and question[cut - 1].pos_ in ("NOUN", "PROPN")
    subjects = [token for token in question if token.dep_ in ("nsubj", "nsubjpass", "expl") and token.left_edge.i == 1]
    auxiliary = statement[cut - 1]
    verb = auxiliary if auxiliary.dep_ == "ROOT" else auxiliary.head
    clean = verb.dep_ == "ROOT" and sum(child.dep_.startswith(("nsubj", "expl")) for child in verb.lefts) == 1
    loose_ends = sum(token.dep_ in ("dep", "ccomp", "ROOT") and token != verb for token in statement)
    verb_in_subject = any(token.pos_ in ("VERB", "AUX") for token in question[1:cut]) and not any(
        token.tag_ in ("WDT", "WP") for token in question[1:cut]
    )
    return (
        2 * (following.tag_ in expected)
        + 1.5 * any(subject.right_edge.i == cut - 1 for subject in subjects)
        + 1.5 * clean
        + (question[cut - 1].pos_ in _NOUNS or question[cut - 1] in subjects)
        - 0.7 * loose_ends
        - 0.5 * verb_in_subject
        - 2 * (question[cut].lower_ == "of")
        - 4 * (wants_verb and (following.pos_ in ("ADP", "DET", "PRON") or following.is_title))
        - 1.8 * splits_compound
        - 2 * (question[cut - 1].is_title and question[cut].is_title)
        - 0.01 * cut
    )


def _verb_first(text: str, marked: bool, language: str, models: Models) -> str:
    """German: "Hat der Rat zugestimmt" is "Der Rat hat zugestimmt"."""
    if (frame := re.match(table(language, "questions")["verb_last_frame"], text, re.IGNORECASE)) is not None:
        return _verb_second(models.parse(f"Es stimmt, dass {text[frame.end() :]}.", language)[4:-1])
    doc = models.parse(f"{text}?", language)
    opens_with_verb = doc[0].lower_ in word_set(language, "questions", "auxiliaries") or (
        marked and (doc[0].pos_ in ("VERB", "AUX") or not any("Fin" in t.morph.get("VerbForm", []) for t in _main(doc)))
    )
    if not opens_with_verb or len(doc) < 3:
        return text
    end = _end_of_subject(doc[1:-1])
    return f"{doc[1:end].text} {doc[0].lower_} {doc[end:-1].text}".strip()


def _main(doc: "Doc") -> "Span":
    return doc[: next((token.i for token in doc if token.text == ","), len(doc))]


def _verb_second(clause: "Span") -> str:
    """ "Bad Orb einen Bahnhof hat" is "Bad Orb hat einen Bahnhof"."""
    doc, end = clause.doc, _end_of_subject(clause)
    last = next((token.i for token in clause if token.text == "," and token.i > end), clause.end) - 1
    end = min(end, last)
    return (
        " ".join(filter(None, (doc[clause.start : end].text, doc[last].text, doc[end:last].text)))
        + doc[last + 1 : clause.end].text
    )


def _end_of_subject(words: "Span") -> int:
    doc = words.doc
    subjects = (token for token in words if token.dep_ in ("sb", "ep") and token.left_edge.i == words.start)
    end = next((token.right_edge.i + 1 for token in subjects if token.right_edge.i < words.end - 1), None)
    end = end or _after_noun(words)
    while end < words.end - 2 and doc[end].lower_ in word_set("de", "questions", "continues_subject"):
        end = min(_after_noun(doc[end : words.end]), words.end - 1)
    return end


def _after_noun(words: "Span") -> int:
    end = next((token.i for token in words if token.pos_ in _NOUNS), words.start) + 1
    while end < words.end - 1 and words.doc[end].pos_ == "PROPN":
        end += 1
    return end


def _particles(text: str, marked: bool, language: str, models: Models) -> str:
    """Chinese: the word order stays, and the asking words go."""
    rules = table(language, "questions")
    for expression, replacement in rules["replacements"]:
        text = re.sub(expression, replacement, text)
    if asking := re.search(rules["whether"], text):
        before, after = text[: asking.start()], text[asking.end() :]
        rest = [token for token in models.parse(before + after, language) if token.idx >= len(before)]
        has_predicate = any(token.pos_ in ("VERB", "AUX", "ADJ") and token.dep_ in ("ROOT", "cop") for token in rest)
        text = (
            before + after if has_predicate or after.startswith(rules["copula"]) else before + rules["copula"] + after
        )
    return text


_ORDERS: dict[str, Callable[[str, bool, str, Models], str]] = {
    "auxiliary_first": _auxiliary_first,
    "verb_first": _verb_first,
    "particles": _particles,
}

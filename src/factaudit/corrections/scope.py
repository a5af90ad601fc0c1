"""Do the claim and the source give a value for the very same thing?

A stance model readily takes a part for the whole, a plan for a fact, or one person's words for the truth. So this
compares words alone. It refuses many sound corrections, but each is still shown as a suggestion.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TYPE_CHECKING

from factaudit.corrections import LeftToAPerson
from factaudit.corrections.agreement import Change
from factaudit.models import Models
from factaudit.report import Page, Span, overlaps
from factaudit.text.dates import find_dates
from factaudit.text.figures import Figure, agrees, find_figures
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import CHINESE, word_set
from factaudit.text.quotations import quoted_spans, without_quotations
from factaudit.text.row_lines import CELL_SEPARATOR
from factaudit.text.sentences import split_sentences
from factaudit.text.words import guess_language, terms

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_NAMING = ("NOUN", "PROPN", "ADJ", "")  # "" is every word's tag in a language with no parser
_VERBS = ("VERB", "AUX")
_ENDS_A_PHRASE = (*_VERBS, "PUNCT", "CCONJ", "SCONJ", "PRON")
_LEAD = 300  # characters before a passage, in which its subject may be named


@dataclass(frozen=True)
class Setting:
    """The words around the two values."""

    sentence: str
    paragraph: str
    """The draft's, with its title."""
    page: Page
    quotes: tuple[str, ...]
    """What the source's reading quotes."""


def require_same_scope(change: Change, setting: Setting, models: Models) -> None:
    setting = replace(setting, quotes=_with_the_value(setting.quotes, change))
    language, source = change.language, " ".join(setting.quotes)
    if guess_language(source, language) != language and guess_language(change.text, language) == language:
        raise LeftToAPerson("the source is in another language")
    _require_same_footing(setting.sentence, change, source)
    if unsaid := next(_unsaid(change, setting, models), None):
        raise LeftToAPerson(f"the source's passage does not speak of “{unsaid}”, and may mean something else")
    if not change.is_a_slip and CELL_SEPARATOR not in source:
        _require_same_verb(change, setting.quotes[0], models)
    if change.new_figure:
        for quote in setting.quotes:
            if stated := next((one for one in find_figures(quote, language) if _gives(one, change.new_figure)), None):
                _require_same_bound(stated, change.new_figure)
                if not change.is_a_slip and CELL_SEPARATOR not in quote:
                    _require_same_whole(stated, quote, setting.paragraph, language, models)
                break


def _with_the_value(quotes: tuple[str, ...], change: Change) -> tuple[str, ...]:
    """The sentences that have the new value. A reading also quotes its neighbours, which may be on another matter."""

    def has_it(sentence: str) -> bool:
        if figure := change.new_figure:
            return any(_gives(one, figure) for one in find_figures(sentence, change.language))
        return change.repair.new in sentence

    sentences = (quote[slice(*span)] for quote in quotes for span in split_sentences(quote, change.language))
    return tuple(filter(has_it, sentences)) or quotes


def _gives(stated: Figure, figure: Figure) -> bool:
    return stated.value == figure.value or agrees(figure, stated)


def _require_same_footing(sentence: str, change: Change, source: str) -> None:
    def only_in(text: str, other: str, topic: str, name: str) -> str | None:
        cues = pattern(change.language, topic, name)
        return cue[0] if (cue := cues.search(text)) and not cues.search(other) else None

    if sentence.rstrip().endswith(("?", "？")):
        raise LeftToAPerson("the sentence is a question")
    # Where the words are quoted, it is the speaker who is being put right.
    is_a_name = not change.new_figure and not change.new_date
    is_quoted = quoted_spans(source, change.language) or (is_a_name and quoted_spans(sentence, change.language))
    if only_in(sentence, source, "claims", "speech") and not is_quoted:
        raise LeftToAPerson("the sentence reports what somebody said")
    # A date tells its own time, and a table has no tenses.
    timing = ["ahead"] * (not change.new_date and CELL_SEPARATOR not in source)
    cues = [
        only_in(change.text[: change.repair.span[0]], source, "evidence", "negation"),
        only_in(without_quotations(sentence, change.language), source, "corrections", "supposes"),
    ]
    if not change.is_a_slip:
        own_words = without_quotations(change.text, change.language)
        cues += [only_in(own_words, source, "corrections", name) for name in (*timing, "formerly", "each", "further")]
    if cue := next(filter(None, cues), None):
        raise LeftToAPerson(f"the source's passage has nothing like “{cue}”, and may mean something else")
    for name in (*timing, "each") if change.new_figure and not change.is_a_slip else ():
        if cue := only_in(source, change.text, "corrections", name):
            raise LeftToAPerson(f"the source says “{cue}”, and may mean something else")


def _unsaid(change: Change, setting: Setting, models: Models) -> Iterator[str]:
    """The words that say what the claim's value measures, and that the source lacks near its own value."""
    language, page = change.language, setting.page
    beside = " ".join((page.title or "", *setting.quotes))
    if CELL_SEPARATOR in setting.quotes[0]:
        beside += page.text[: page.text.find(setting.quotes[0])][-20 * _LEAD :]  # a row needs its table's header
    start = max(0, page.text.find(setting.quotes[0]))
    lead = f"{beside} {page.text[max(0, start - _LEAD) : start]}"
    doc = models.parse(change.text, language)
    verb = _verb_over(doc, change.repair.span)
    subject = _subject_of(verb, language)
    values = [change.repair.span, *_values_in(change.text, language)]
    has_other_subject = _names_another(setting.quotes[0], change, models)
    values += quoted_spans(change.text, language)  # a quotation is checked word for word elsewhere
    tokens = _clause_of(verb, doc, language)
    if change.is_a_slip:  # a near-identical value is about the same thing, so only words that narrow it count
        qualifiers = [token for token in subject if token.head in subject]
        tokens = [*qualifiers, *_phrase_after(doc, change.repair.span)] if change.new_figure else []
    after = set(_phrase_after(doc, change.repair.span))
    for token in tokens:
        tells = token.pos_ in (*_NAMING, "VERB") or (token.pos_ == "ADV" and token in after)
        # "According" and "including" are verbs to the tagger.
        if tells and token.dep_ != "prep" and token != verb and not _within(token, values):
            # A source names its subject once, and then says "the ferry" or "it".
            earlier = f"{beside} {page.text}" if token.pos_ == "PROPN" else lead
            if not _is_said(token, earlier if token in subject and not has_other_subject else beside, language):
                yield token.text


def _names_another(quote: str, change: Change, models: Models) -> bool:
    """Does the passage's subject have a name that the mended claim lacks?"""
    root = next((token for token in models.parse(quote, change.language) if token.dep_ == "ROOT"), None)
    names = (token for token in _subject_of(root, change.language) if token.pos_ == "PROPN")
    return any(not _is_said(name, change.mended, change.language) for name in names)


def _require_same_verb(change: Change, quote: str, models: Models) -> None:
    """Homes that were damaged are not those that were destroyed, and what was so need not be so now."""
    language, figure = change.language, change.new_figure
    spans = [one.span for one in find_figures(quote, language) if figure and _gives(one, figure)]
    spans += [found.span() for found in re.finditer(re.escape(change.repair.new), quote)]
    own = _verb_over(models.parse(change.text, language), change.repair.span)
    theirs = _verb_over(models.parse(quote, language), spans[0]) if spans else None
    if own is None or theirs is None or pattern(language, "claims", "speech").fullmatch(theirs.text):
        return
    # The parser can only guess the tense of "cost" or "put".
    is_another_tense = _is_past(own) != _is_past(theirs) and own.lower_ != theirs.lower_
    is_another_time = figure and is_another_tense and not find_dates(change.text, language)
    if is_another_time or not any(_whole_word(own, form) == _whole_word(theirs, form) for form in ("lower_", "lemma_")):
        raise LeftToAPerson(f"the source has “{theirs.text}” for “{own.text}”, and may mean something else")


def _whole_word(verb: "Token", form: str) -> str:
    """With a prefix such as "co-", which the parser cuts off."""
    prefix = re.search(r"(?:\w+-)*$", verb.doc.text[: verb.idx])
    return f"{prefix and prefix[0]}{getattr(verb, form)}"


def _is_past(verb: "Token") -> bool:
    """ "Can be returned" and "is returned" are not, whatever the participle's form."""
    helpers = [child for child in verb.children if child.dep_ in ("aux", "auxpass")]
    is_present = helpers and helpers[0].lemma_ != "have" and "Tense=Past" not in helpers[0].morph
    return "Tense=Past" in verb.morph and not is_present


def _require_same_bound(stated: Figure, mended: Figure) -> None:
    """ "More than 60" must not become "more than 45" where the source has just 45."""
    if stated.bound != mended.bound and {stated.bound, mended.bound} & {"over", "under", "nearly"}:
        raise LeftToAPerson("the words before the figure would have to change too")


def _require_same_whole(stated: Figure, quote: str, paragraph: str, language: str, models: Models) -> None:
    """The source's figure may be for a part, or for one time, where the claim's is for the whole."""
    dates = find_dates(quote, language)
    if dates and not find_dates(paragraph, language):
        raise LeftToAPerson("the source's figure is for a time that the text does not name")
    doc = models.parse(quote, language)
    subject = [token for token in _subject_of(_verb_over(doc, stated.span), language) if token.pos_ != "PROPN"]
    values = _values_in(quote, language)
    for token in (*_phrase_after(doc, stated.span), *subject):
        if token.pos_ in (*_NAMING, "ADV") and not _within(token, values) and not _is_said(token, paragraph, language):
            raise LeftToAPerson(f"the source's figure comes with “{token.text}”, and may be for something else")


def _phrase_after(doc: "Doc", span: Span) -> Iterator["Token"]:
    """As "people in its planning department", after "40"."""
    following = (token for token in doc if token.idx >= span[1])
    return takewhile(lambda token: token.tag_ == "PRP$" or token.pos_ not in _ENDS_A_PHRASE, following)


def _values_in(text: str, language: str) -> list[Span]:
    """Code has compared these already, however they are worded."""
    return [*(one.span for one in find_figures(text, language)), *(one.span for one in find_dates(text, language))]


def _within(token: "Token", spans: Iterable[Span]) -> bool:
    return any(overlaps((token.idx, token.idx + len(token)), span) for span in spans)


def _verb_over(doc: "Doc", span: Span) -> "Token | None":
    value = next((token for token in doc if _within(token, [span])), None)
    return next((one for one in value.ancestors if one.pos_ in _VERBS), None) if value is not None else None


def _subject_of(verb: "Token | None", language: str) -> list["Token"]:
    if verb is None:
        return []
    labels = word_set(language, "grammar", "subject")
    heads = (child for owner in (verb, *verb.ancestors) for child in owner.children if child.dep_ in labels)
    head = next(heads, None)
    return [] if head is None else list(head.subtree)


def _clause_of(verb: "Token | None", doc: "Doc", language: str) -> list["Token"]:
    """All but the clauses that are merely joined to the verb's own."""
    if verb is None:
        return list(doc)
    labels = word_set(language, "grammar", "conjunct")
    joined = {token for child in verb.children if child.dep_ in labels for token in child.subtree}
    is_main = verb.dep_ in labels or verb.dep_ in word_set(language, "grammar", "complement")
    tokens = {*verb.subtree, *_subject_of(verb, language)} if is_main else set(doc)
    return sorted(tokens - joined)


def _is_said(token: "Token", text: str, language: str) -> bool:
    if CHINESE.match(token.text):
        return token.text in text
    held = set(terms(text, language))
    return any(held.issuperset(terms(form, language)) for form in (token.text, token.lemma_ or token.text))

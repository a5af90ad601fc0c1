"""Telling the entries of a reference list from prose that merely stands among them."""

import re

from factaudit.text.grammar import in_any_language, pattern
from factaudit.text.lexicon import CHINESE, LANGUAGES, word_set
from factaudit.text.wraps import is_finished

_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_CITATION = re.compile(
    rf"""^(?:[A-Z]\.\ ?){{1,3}}[A-Z][\w-]+(?:,|\ and)  | ^[A-Z][\w-]+\ [A-Z]{{1,3}}[,.]\ [A-Z] | ^[—–_-]{{2,}}
       | ^.{{2,200}}?\((?:{_YEAR}[^()]{{0,20}}|n\.\ ?d\.)\)[.:,]\ (?![a-z]+\ ) | \.\ {_YEAR}[.;]
       | \d\ ?\(\d{{1,3}}\)[:,] | \[[JMNDCR]\] | \[EB/OL\] | \bISBN\b | \bet\ al\.,
    """,
    re.VERBOSE,
)
_SURNAME_FIRST = re.compile(r"(?:[\w'’-]+ ){0,2}[\w'’-]+, (?:[A-ZÀ-Þ]\.|[A-ZÀ-Þ][\w-]+(?: [A-Z]\w*)?[:.] [“\"„A-Z\d])")
_OUTLET_FIRST = re.compile(r"(?:[A-Z][\w.]* ){0,4}[A-Z][\w.]*(?::| [–—|-]) [A-Z]")
_TITLE = re.compile(r"[\"“„《][^\"“”„《》]{8,300}[\"”“》]")
_ADDRESS = re.compile(r"(?:https?://|www\.|doi:\s?)\S+", re.IGNORECASE)
_CLOSING_ADDRESS = re.compile(rf"(?:[.,:|–—-] |\()(?:(?:Available|Retrieved|Online)[\w ,]*:? )?{_ADDRESS.pattern}$")
_CLOSING_DATE = re.compile(
    rf"[,，(] ?(?:[\w.]+ ){{0,3}}(?:\d\d?, )?{_YEAR}(?:年[\d月日]*)?\)?(?:, [\w. –-]{{1,14}})?[.。]?$"
)
_FIGURE = re.compile(rf"(?<![\w.])(?!{_YEAR}\b)\d[\d,.]*(?:%| [a-z]{{3}})|[$£€]\d")


def names_references(heading: str) -> bool:
    name = heading.strip(" .:：0123456789【】")
    return len(name) < 50 and bool(in_any_language("sentences", "reference_headings").fullmatch(name))


def is_reference_entry(text: str, labels: list[str], language: str, *, listed: bool) -> bool:
    """`labels` are its links' texts. A title often reads as a sentence, so only the words outside titles count."""
    language = language if language in LANGUAGES else "en"
    if _CITATION.search(text[:600]) or (_SURNAME_FIRST.match(text) and not _opens_as_sentence(text, language)):
        return True
    if listed and (_CLOSING_ADDRESS.search(text[-600:]) or (_OUTLET_FIRST.match(text) and not is_finished(text))):
        return True
    for label in labels:
        if label.count(" ") > 1 and (text.startswith(label) or text.rstrip(".").endswith(label)):
            text = text.replace(label, "")
    own = _ADDRESS.sub("", _TITLE.sub("", text[:2000])).strip()
    return not _states_something(own, language, listed=listed)


def _states_something(text: str, language: str, *, listed: bool) -> bool:
    has_verb, has_figure = _has_verb(text, language), bool(_FIGURE.search(text))
    if pattern(language, "sentences", "source_openers").match(text):
        return has_verb and has_figure
    if has_verb or _CLOSING_DATE.search(text[-60:]):
        return has_verb
    if len(CHINESE.findall(text)) >= 8:
        return is_finished(text)
    if sum(word.islower() for word in text.split()) < 2:
        return False
    return (is_finished(text) and (has_figure or not listed)) or (has_figure and _opens_as_sentence(text, language))


def _opens_as_sentence(text: str, language: str) -> bool:
    return text.partition(" ")[0].rstrip(",") in word_set(language, "sentences", "starters")


def _has_verb(text: str, language: str) -> bool:
    """Only a verb in lower case counts, since one with a capital is part of a title."""
    verbs = pattern(language, "sentences", "plain_verbs").finditer(text)
    return any(verb[0] == verb[0].lower() for verb in verbs)

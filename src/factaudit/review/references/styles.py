"""The shapes that citations take."""

import re

from factaudit.text.grammar import in_any_language
from factaudit.text.lexicon import CHINESE, HAN, words_of_all_languages

YEAR = re.compile(r"(?<![\d/–:-])(?<!\d\.)(1[6-9]\d\d|20\d\d)(?!\d|\s?[–-]\s?\d{3,4}\b)")

_CAPITAL = "[A-ZÀ-ÖØ-ÞČŁŠŽŚİ]"
_NAME = rf"(?:(?:van|von|de[rn]?|del|da|di|la|le) ){{0,2}}{_CAPITAL}[^\W\d_{HAN}](?:[^\W\d_{HAN}]|['’-]){{0,30}}"
_INITIALS = rf"{_CAPITAL}\.(?:[ -]?{_CAPITAL}\.){{0,3}}"
_OTHERS = "|".join(sorted(words_of_all_languages("references", "and_others")))
_YEAR = r"(?P<year>1[6-9]\d\d|20\d\d)[a-z]?(?!\w)"

FULL_START = re.compile(
    rf"(?<![^\W{HAN}])(?:{_NAME} )??{_NAME}, {_INITIALS}"
    rf"(?:[,;]? (?:& |and |und )?(?:{_NAME} )?{_NAME}, {_INITIALS}){{0,30}}"
    rf"(?:,? (?:{_OTHERS}))?,? \({_YEAR}\)[.:,]? (?=[\"“„‘']?{_CAPITAL})"
)
"""The start of a reference in an author-date style, which cannot be mistaken for a sentence."""

AUTHOR_YEAR = re.compile(
    rf"(?<![^\W{HAN}])(?P<name>{_NAME})(?P<others> ?(?:{_OTHERS})| & {_NAME})?(?: (?:and|und) {_NAME})?"
    rf"(?: ?[(（]|[,，]? ?(?=\d{{4}}[a-z]?[)）;,:])){_YEAR}[)）]?"
)
"""Okafor (2021), (Okafor & Lind, 2021), Okafor et al. (2021)."""

TITLED = re.compile(
    rf"[,.:]? (?:in )?[\"“„‘](?:[^\s\"”“]+ ){{3,40}}[^\s\"”“]+[\"”“’]"
    rf"(?:[,.]? (?:in )?{_CAPITAL}[\w&]*(?: (?:{_CAPITAL}[\w&]*|of|the|and|für)){{0,8}}(?:,? \d+(?:\(\d+\))?)?)?"
)
"""A title in quotation marks, and perhaps a venue, after an author and a year."""

_AUTHORS_FIRST = re.compile(
    rf"(?:{_NAME} )?{_NAME}(?:, ?{_INITIALS}|,? {_CAPITAL}{{1,3}}[,.]"
    rf"|, {_NAME}(?: {_NAME}| {_INITIALS})?[,.;:/]|,? et al)"
    rf"|{_INITIALS} ?{_NAME}|{_NAME} (?:{_INITIALS} )?{_NAME}(?:[,.]| and| und| &) "
    rf"|[{HAN}]{{2,4}}[,，、.．]|[^()]{{2,300}}\((?:1[6-9]|20)\d\d[a-z]?\)[.:,]? \S+ \S"
)
_NUMBERED_ISSUE = re.compile(r"\d ?\(\d{1,3}\)|\d{4} ?; ?\d|\bvol\. ?\d|\b\d{1,3}[,:] ?\d+ ?[–-] ?\d+|\[J\]", re.I)
_SCHOLARLY = in_any_language("references", "scholarly")


def is_full_reference(entry: str) -> bool:
    """It begins with authors, and has a year and room for a title. "Interview with the mayor" is none."""
    return bool(_AUTHORS_FIRST.match(entry) and YEAR.search(entry)) and len(entry) >= 25


def is_scholarly(reference: str) -> bool:
    """Would the registries know it, if it existed? They lack most books, reports, newspapers and Chinese journals."""
    if CHINESE.search(reference) or re.search(r"\b(?:Press|Verlag|Publish\w+|Books|ISBN|[Tt]hesis)\b", reference):
        return False
    return names_an_issue(reference) or bool(_SCHOLARLY.search(reference.partition(title_of(reference))[2]))


def names_an_issue(reference: str) -> bool:
    return _NUMBERED_ISSUE.search(reference) is not None


def title_of(reference: str) -> str:
    """A guess, good enough to search for: what is in quotation marks, else the first long phrase that is not names."""
    if quoted := re.search(r"[\"“„《]([^\"”“》]{10,})|‘(.{10,}?)’(?!\w)", reference):
        return quoted[1] or quoted[2]
    dated = re.match(r".{2,600}?[(.,] ?(?:1[6-9]|20)\d\d[a-z]?[).:,]+ (?=\D{10})", reference)
    phrases = re.split(r"(?<=[.?!:])\s", reference[dated.end() :] if dated else reference)
    if not dated:
        phrases = phrases[1:] or phrases
    return next((phrase for phrase in phrases if len(re.findall(r"\b[^\W\d]{3,}\b(?!,)", phrase)) >= 3), phrases[0])

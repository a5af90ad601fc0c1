"""Which sources are one voice: pages of one site, copies of one text, and reports that only pass another on."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from factaudit.report import Page
from factaudit.text.grammar import pattern
from factaudit.text.lexicon import CHINESE, HAN, LANGUAGES, table
from factaudit.text.sites import site_of
from factaudit.text.words import words

COMPARED_CHARACTERS = 20_000
COPY_SHARE, COPY_PHRASES = 0.55, 20
"""A copy has this share of the shorter text's phrases, and more of them than one common sentence would give."""
SAME_TEXT_SHARE, EDITED_SHARE = 0.8, 0.7
LEAD_CHARACTERS = 400
"""A report that rests on another says so at its start. A credit further down covers one detail."""

_NAME = rf"(?-i:([A-ZÄÖÜ][\w&'’-]{{0,30}}(?: (?:of |de )?[A-ZÄÖÜ][\w&'’-]{{0,30}}){{0,4}}|dpa|[{HAN}]{{2,10}}?))"


def origins_of(pages: Sequence[Page]) -> list[str]:
    """For each page an id that it shares with those that are not independent of it."""
    leader = list(range(len(pages)))

    def find(page: int) -> int:
        while leader[page] != page:
            leader[page] = leader[leader[page]]
            page = leader[page]
        return page

    if len(pages) > 1:
        for one, other in (*_of_one_site(pages), *_copies(pages), *_chains(pages)):
            first, second = sorted((find(one), find(other)), key=lambda page: pages[page].source_id)
            leader[second] = first
    return ["o" + hashlib.sha256(pages[find(n)].source_id.encode()).hexdigest()[:8] for n in range(len(pages))]


def is_same_text(one: str, other: str) -> bool:
    """Whether they are one text, allowing for light edits and for what a site puts around it."""
    first, second = _phrases(one[:COMPARED_CHARACTERS]), _phrases(other[:COMPARED_CHARACTERS])
    shorter, longer = sorted((len(first), len(second)))
    return len(first & second) >= max(EDITED_SHARE * shorter, longer / 2)


def is_taken_from(part: str, whole: str) -> bool:
    """Whether `part` is a passage of `whole`, and too long to agree with it by chance."""
    phrases = _phrases(part[:COMPARED_CHARACTERS])
    shared = len(phrases & _phrases(whole[:COMPARED_CHARACTERS]))
    return shared >= max(COPY_PHRASES, SAME_TEXT_SHARE * len(phrases))


def _of_one_site(pages: Sequence[Page]) -> Iterator[tuple[int, int]]:
    first: dict[str, int] = {}
    for number, page in enumerate(pages):
        if page.url and (site := site_of(page.url)):
            yield first.setdefault(site, number), number


def _copies(pages: Sequence[Page]) -> Iterator[tuple[int, int]]:
    sizes, holders = [], defaultdict[int, list[int]](list)
    for number, page in enumerate(pages):
        phrases, shared = _phrases(page.text[:COMPARED_CHARACTERS]), Counter[int]()
        sizes.append(len(phrases))
        for phrase in phrases & holders.keys():
            shared.update(holders[phrase][:20])  # more holders would add only time: they are copies of these
        for other, count in shared.items():
            shorter, longer = sorted((sizes[other], sizes[number]))
            if count >= SAME_TEXT_SHARE * longer or count >= max(COPY_PHRASES, COPY_SHARE * shorter):
                yield other, number
        for phrase in phrases:
            holders[phrase].append(number)


@lru_cache(maxsize=256)
def _phrases(text: str) -> frozenset[int]:
    """Every run of five words, or of eight Chinese characters."""
    found, length = words(text), 8 if len(CHINESE.findall(text[:200])) > 20 else 5
    return frozenset(hash(tuple(found[start : start + length])) for start in range(max(1, len(found) - length + 1)))


def _chains(pages: Sequence[Page]) -> Iterator[tuple[int, int]]:
    """Pages that credit another page's publisher, or credit the same news outlet."""
    first: dict[str, int] = {}
    for number, page in enumerate(pages):
        if page.url and (name := _key(site_of(page.url).partition(".")[0])):
            first.setdefault(name, number)
    for number, page in enumerate(pages):
        for name, is_outlet in _credits(page.text[:LEAD_CHARACTERS]):
            if is_outlet or name in first:
                yield first.setdefault(name, number), number


def _credits(lead: str) -> Iterator[tuple[str, bool]]:
    for language in LANGUAGES:
        agencies = table(language, "research").get("agencies", {})
        for credit in _credit_patterns(language):
            for name in credit.findall(lead):
                key = _key(name)
                is_outlet = key in agencies or pattern(language, "research", "outlet_words").search(name)
                yield agencies.get(key, key), bool(is_outlet)


@cache
def _credit_patterns(language: str) -> list[re.Pattern[str]]:
    credits = table(language, "research").get("credits", ())
    return [re.compile(credit.replace("NAME", _NAME), re.IGNORECASE) for credit in credits]


def _key(name: str) -> str:
    """A name as a domain spells it: "The Harbour Gazette" and theharbour-gazette.com give the same."""
    return "".join(words(re.sub(r"['’]s$", "", name))).removeprefix("the")

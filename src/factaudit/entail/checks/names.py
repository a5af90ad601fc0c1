"""Each name of a claim: given by a source, misspelt, in another name's place, or absent."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rapidfuzz.distance import DamerauLevenshtein

from factaudit.entail.checks.scene import Check, Scene, likeliest
from factaudit.entail.passages import IndexedPage, Passage
from factaudit.models import whole_name
from factaudit.report import Entity, Span, overlaps
from factaudit.text.grammar import grammar, pattern
from factaudit.text.lexicon import HAN
from factaudit.text.people import names_in, said_by
from factaudit.text.words import terms, without_accents

_KINDS = {"PERSON": "person", "PER": "person", "ORG": "body", "FAC": "body", "GPE": "place", "LOC": "place"}
_CAPITALISED = re.compile(r"(?<![A-Za-zÀ-ɏ])[A-ZÀ-Þ][a-zß-ɏ]+(?:[A-Z][a-zß-ɏ]+)?")
_CHINESE_NAME = re.compile(f"[{HAN}]{{3,4}}")
_LEAST_FIT = 0.75


def check_names(scene: Scene) -> Iterator[Check]:
    target = scene.target
    for name in target.names:
        span = target.place_of(name.text)
        is_known = is_named(name, frozenset().union(*(page.terms for page in scene.pages)), scene)
        if not is_known:
            yield Check("name", "absent", span, vetoes=name.type == "PERSON" and scene.own_sources and " " in name.text)
        near = [*scene.close, *(page.title for page in scene.sources)]
        # A name with no span stands for a pronoun, and may be the wrong guess.
        if name.span and name.type in _KINDS and not (is_known and is_named(name, _terms_of(near), scene)):
            yield from likeliest(replace(rival, vetoes=False) for rival in _rivals(scene, name, span))


def subject_elsewhere(scene: Scene) -> str | None:
    """A name of the claim that another page has and these lack. Then these are on a neighbouring subject."""
    target = scene.target
    own = frozenset().union(*(page.terms for page in scene.sources))
    others = frozenset().union(*(page.terms for page in scene.pages if page not in scene.sources))
    named = [*target.names, *(Entity(text=target.at(span), type="ORG") for span in names_in(target.text, "en")[:1])]
    return next(
        (
            name.text
            for name in (named if target.language == "en" else target.names)
            if name.type not in ("NORP", "LANGUAGE")
            and target.text.find(name.text) <= len(target.text) / 2
            and target.terms_of([name.text])
            and target.terms_of([name.text]) <= others
            and not is_named(name, own, scene)
            and not target.terms_of([name.text]) & own
        ),
        None,
    )


def check_institutions(scene: Scene) -> Iterator[Check]:
    """In Chinese, where no capital marks a name and the parser misses many, by the word in which they end."""
    target = scene.target
    if target.language != "zh":
        return
    named = grammar("zh", "speakers").compile("<institution>")
    for own in named.finditer(target.text):
        if not any(own[0][-5:] in page.page.text or page.language != "zh" for page in scene.pages):
            found = (
                (one, other)
                for one in scene.close[:2]
                for other in named.finditer(one.text)
                if other[0] not in target.text
            )
            rivals = (
                Check(
                    "name", "differs", own.span(), (one,), other[0], fit=0.5 + scene.fit(own.span(), one, other.span())
                )
                for one, other in found
            )
            yield from likeliest(rivals)


def check_spelling(scene: Scene) -> Iterator[Check]:
    """A word of a name that no source has, where one has a word that is nearly it, or in its very place."""
    target = scene.target
    speaker = said_by(target.text, target.language)
    for word in _CAPITALISED.finditer(target.text):
        names = [name for name in target.names if word[0] in name.text]
        if word[0].lower() not in target.written.lower():
            continue  # it stands for a pronoun, and is checked where it is written
        is_person = any(name.type == "PERSON" for name in names) or overlaps(speaker, word.span())
        is_known = any(_plain(word[0]) in _vocabulary(page) for page in scene.pages)
        if len(word[0]) < 3 or (is_known and not (is_person and _has_anothers_surname(scene, word))):
            continue
        # German writes all its nouns with a capital.
        if is_person or (names and target.language != "de") or (word.start() and _partners(target.text, word)):
            yield from likeliest(_spellings(scene, word, is_person=is_person, alone=is_person or bool(names)))[:1]
    for name in target.names:
        if _CHINESE_NAME.fullmatch(name.text) and name.type == "PERSON":
            yield from _chinese_spellings(scene, name.text)


def is_named(name: Entity, held: frozenset[str], scene: Scene) -> bool:
    language = scene.target.language
    parts = terms(name.text, language)
    if all(part in held for part in parts):
        return True
    if any(page.language != language for page in scene.sources):
        return True  # a name is translated, declined or transliterated
    if name.type in ("GPE", "NORP") and any(_share_a_root(parts[-1], term) for term in held):
        return True
    if name.type == "PERSON":
        return parts[-1] in held or parts[0] in held
    initials = "".join(word[0] for word in name.text.split() if word[0].isupper()).lower()
    return (len(initials) > 1 and initials in held) or sum(part in held for part in parts) > len(parts) / 2


def _spellings(scene: Scene, word: re.Match[str], *, is_person: bool, alone: bool) -> Iterator[Check]:
    """`alone`: it is known to be a name, also without the word beside it."""
    written, language = _plain(word[0]), scene.target.language
    partners, own = _partners(scene.target.text, word), _CAPITALISED.findall(scene.target.text)
    for passage in (
        [*scene.nearby(), *(page.title for page in scene.sources)] if not _is_a_title(word[0], scene) else ()
    ):
        text = f"{passage.speaker or ''}; {passage.text}"
        for other in _CAPITALISED.finditer(text):
            stated, same_place = _plain(other[0]), bool(partners & _partners(text, other))
            is_native = passage.language == language
            if (
                other[0] in own
                or _is_a_title(other[0], scene)
                or not ((same_place and is_person) or ((same_place or alone) and is_native))
            ):
                continue
            distance = DamerauLevenshtein.distance(written, stated)
            is_surname = is_person or (any(side < 0 for side, _ in partners) and "n" not in (written[-1], stated[-1]))
            is_short_form = _share_a_root(written, stated) and not (is_surname and same_place and distance == 1)
            is_close = distance <= (min(3, len(written) // 2) if same_place else min(2, (len(written) - 2) // 3))
            if not is_short_form and (is_close or (same_place and is_person)):
                proven = scene.own_sources and (is_close or passage in scene.close or written[:3] == stated[:3])
                fit = scene.promise(passage) / 2 + 0.6 * same_place + 0.8 * is_close
                yield Check("spelling", "differs", word.span(), (passage,), other[0], proven, fit, vetoes=proven)


def _has_anothers_surname(scene: Scene, word: re.Match[str]) -> bool:
    """The sources have this surname, but never after this first name, to which they give another."""
    partners = _partners(scene.target.text, word)
    first = next((name for side, name in partners if side < 0), None)
    if not first or len(partners) > 1 or not scene.own_sources or _is_a_title(first, scene):
        return False
    if any(re.search(rf"\b{first}(?: \S+)? {_plain(word[0])}", _plain(page.page.text)) for page in scene.pages):
        return False
    return any(
        (-1, first) in _partners(one.text, other)
        for one in scene.close[:2]
        for other in _CAPITALISED.finditer(one.text)
    )


def _is_a_title(word: str, scene: Scene) -> bool:
    """Or another word that has a capital and is no name."""
    words = "<jobs>|<honorifics>|<lesser>|<dates.months>|<dates.weekdays>"
    return bool(grammar(scene.target.language, "speakers").compile(words).fullmatch(word))


def _partners(text: str, word: re.Match[str]) -> set[tuple[int, str]]:
    """The capitalised words just before and after it."""
    before = re.search(rf"({_CAPITALISED.pattern})[ -]\Z", text[max(0, word.start() - 30) : word.start()])
    after = re.match(rf"[ -]({_CAPITALISED.pattern})", text[word.end() :])
    found = {(side, _plain(match[1])) for side, match in ((-1, before), (1, after)) if match}
    return {(side, partner) for side, partner in found if terms(partner, "en")}


def _chinese_spellings(scene: Scene, name: str) -> Iterator[Check]:
    if any(name in page.page.text for page in scene.pages):
        return
    for passage in scene.close:
        windows = (passage.text[start : start + len(name)] for start in range(len(passage.text)))
        for other in filter(_CHINESE_NAME.fullmatch, windows):
            if other[0] == name[0] and DamerauLevenshtein.distance(name, other) == 1 and len(other) == len(name):
                yield Check(
                    "spelling", "differs", scene.target.place_of(name), (passage,), other, scene.own_sources, 1.5
                )
                return


def _rivals(scene: Scene, claimed: Entity, old: Span) -> Iterator[Check]:
    target = scene.target
    # Many people "were born in Leeds", and people speak to more than one outlet.
    if pattern(target.language, "evidence", "true_of_many").match(target.text[old[1] :].lstrip()):
        return
    if pattern(target.language, "evidence", "one_hearer").search(target.text[: old[0]]):
        return
    for passage in (hit.passage for hit in scene.hits[:3]):
        if passage.language != target.language or passage.row:
            continue
        entities = scene.models.parse(passage.text, passage.language).ents
        kinds = {
            (name.start_char, name.end_char): _KINDS[one.label_]
            for one in entities
            if one.label_ in _KINDS and (name := whole_name(one))
        }
        # The parser often misses a name that it has never seen, or mistakes its kind.
        runs = [
            span
            for span in names_in(passage.text, "en")
            if span[0] and passage.language == "en" and not any(overlaps(span, one.span) for one in passage.dates)
        ]
        for new in {*kinds, *(span for span in runs if not any(overlaps(span, known) for known in kinds))}:
            written, fit = passage.text[slice(*new)], scene.fit(old, passage, new)
            fit += 0.3 * (kinds.get(new) == _KINDS[claimed.type]) + 0.3 * (written[:3] == claimed.text[:3])
            if fit >= _LEAST_FIT and not set(terms(written, passage.language)) <= target.weights.keys():
                yield Check("name", "differs", old, (passage,), written, fit=fit)


@lru_cache(maxsize=512)
def _vocabulary(page: IndexedPage) -> frozenset[str]:
    return frozenset(re.findall(r"[a-zß-ɏ]+", _plain(f"{page.page.title or ''} {page.page.text}")))


def _plain(text: str) -> str:
    """An accent that is left off is no misspelling."""
    return without_accents(text.lower())


def _terms_of(passages: Sequence[Passage]) -> frozenset[str]:
    return frozenset().union(*(passage.terms for passage in passages))


def _share_a_root(one: str, other: str) -> bool:
    """As "Kenya" and "Kenyan" do, and "Chris" and "Christopher"."""
    return min(len(one), len(other)) >= 4 and (one.startswith(other) or other.startswith(one))

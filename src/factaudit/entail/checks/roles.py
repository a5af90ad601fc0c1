"""A person's job title, and whose words a statement is."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from factaudit.entail.checks.scene import Check, Scene
from factaudit.entail.passages import IndexedPage, Passage
from factaudit.report import Span
from factaudit.text.grammar import grammar
from factaudit.text.people import bare_name, names_in, said_by, titles_of
from factaudit.text.quotations import quoted_spans, without_quotations
from factaudit.text.words import terms, words

_MOST_MENTIONS = 8
_LONGEST_TURN = 1500  # characters


class _Title(NamedTuple):
    text: str
    passage: Passage


def check_titles(scene: Scene) -> Iterator[Check]:
    target = scene.target
    for name in _people(scene):
        for span in titles_of(name, target.text, target.language):
            stated = list(_stated_titles(scene, target.at(name)))
            if stated and (check := _check_title(scene, target.at(name), span, stated)):
                yield check


def check_speaker(scene: Scene) -> Iterator[Check]:
    """The source gives the claim's words, or its statement, to somebody else."""
    target = scene.target
    name = said_by(target.text, target.language) or _only_person(scene)
    if name is None:
        return
    quoted, own = _passage_with_quotation(scene), target.terms_of([target.at(name)])
    passage = quoted or _passage_with_statement(scene, own)
    if passage is None or (owner := _owner(scene.source_of(passage), passage)) is None:
        return
    speaker, shown_by = owner
    told = [without_quotations(one.text, one.language) for one in (passage, shown_by) if not passage.speaker]
    if own & target.terms_of([speaker, *told]):
        yield Check("speaker", "agrees", name, (passage, shown_by))
    elif not target.terms_of([speaker]) & target.weights.keys() and any(_mentions(scene, target.at(name))):
        title = next(titles_of(name, target.text, target.language), None)
        start = min(name[0], (title or name)[0])
        # Unless the title goes with the name, the mend would give the other speaker this one's job.
        is_bare = (not title or title[1] + 1 == name[0]) and not re.search(
            r"(?:['’]s|\bthe|\bits|\w\w\.) $", target.text[:start]
        )
        new, reason = (
            speaker if is_bare and " " in speaker else None,
            f"The source gives these words to {speaker}, and not to {target.at(name)}.",
        )
        # A name that stands for a pronoun may be the wrong guess.
        is_sure = scene.own_sources and target.at(name).split()[-1] in target.written
        yield Check("speaker", "differs", (start, name[1]), (passage, shown_by), new, is_sure, 1.2, is_sure, reason)


def _check_title(scene: Scene, name: str, span: Span, stated: list[_Title]) -> Check | None:
    target, language = scene.target, scene.target.language
    rules, claimed = grammar(language, "speakers"), target.at(span)
    own = _title_terms(claimed, language)
    known = [_title_terms(title.text, title.passage.language) for title in stated]
    is_lesser = all(grammar(one.passage.language, "speakers").words("lesser").search(one.text) for one in stated)
    outranks = is_lesser and not rules.words("lesser").search(target.text[max(0, span[0] - 12) : span[1]])
    added = _lesser(claimed, language) if language == stated[0].passage.language else set()
    outranks |= (
        bool(added)
        and any(set(own) - added == set(title) for title in known)
        and not any(added & set(title) for title in known)
    )
    if (
        not own
        or any(claimed == title.text for title in stated)
        or (
            not outranks
            and any(
                set(own) <= set(title) or set(title) <= set(own) - _lesser(claimed, language) == set(own)
                for title in known
            )
        )
    ):
        return Check("title", "agrees", span, (stated[0].passage,))
    # People have several roles, and had others before.
    is_said_of_them = any(
        name.split()[-1] in one.text
        and set(own) <= _without_others_titles(one, name)
        and not said_by(one.text, one.language)
        for one in scene.nearby()
    )
    is_former = "former" in claimed.lower() and not any(set(own) & set(title) for title in known)
    if not outranks and (is_said_of_them or is_former):
        return None
    # "Lawyer" is fair for "attorney", and "leader" for "mayor". A stance model knows such pairs, if asked alone.
    statements = {
        grammar(one.passage.language, "speakers").table["is_the"].format(name=name, title=one.text) for one in stated
    }
    scores = [
        scene.verifier.read(one, rules.table["is_the"].format(name=name, title=claimed)) for one in sorted(statements)
    ]
    is_ruled_out = min(one.contradicts for one in scores) >= 0.6 or _is_a_colleagues(scene, name, own, known)
    if not outranks and (max(one.entails for one in scores) >= 0.3 or not is_ruled_out):
        return None
    title, passage = stated[0]
    new = title.lower() if language == "en" and not claimed[0].isupper() and not title.isupper() else title
    new = new[0].upper() + new[1:] if claimed[0].isupper() else new
    reason, is_sure = f"The source calls {name} “{title}”, and not “{claimed}”.", scene.own_sources
    return Check(
        "title",
        "differs",
        span,
        (passage,),
        new if passage.language == language else None,
        is_sure,
        1.0,
        is_sure,
        reason,
    )


def _is_a_colleagues(scene: Scene, name: str, own: list[str], known: list[list[str]]) -> bool:
    """This person is the bowling coach, and the sources call another the head coach."""
    return any(title[-1:] == own[-1:] for title in known) and any(
        _title_terms(one.text[slice(*title)], one.language) == own
        for one in scene.nearby()
        for other in names_in(one.text, one.language)
        if name.split()[-1] not in one.text[slice(*other)]
        for title in titles_of(other, one.text, one.language)
    )


def _without_others_titles(passage: Passage, name: str) -> set[str]:
    """The passage's terms. A list of staff has many titles, and each belongs to one name."""
    text, language = passage.text, passage.language
    others = [span for span in names_in(text, language) if name.split()[-1] not in text[slice(*span)]]
    for start, end in sorted({title for span in others for title in titles_of(span, text, language)}, reverse=True):
        text = text[:start] + text[end:]
    return set(terms(text, language))


def _lesser(title: str, language: str) -> set[str]:
    return set(terms(" ".join(grammar(language, "speakers").words("lesser").findall(title)), language)) - {"former"}


def _title_terms(title: str, language: str) -> list[str]:
    rules = grammar(language, "speakers")
    short = rules.compile(r"<edge><short_titles><edge>(?!\sofficer)")
    return terms(short.sub(lambda found: rules.meaning("short_titles", found[0]), title), language)


def _stated_titles(scene: Scene, name: str) -> Iterator[_Title]:
    for page, span in _mentions(scene, name):
        text = page.page.text
        passage = page.passages[
            min(len(page.passages) - 1, bisect_right(page.passages, span[0], key=lambda one: one.span[1]))
        ]
        yield from (
            _Title(" ".join(text[slice(*title)].split()), passage) for title in titles_of(span, text, page.language)
        )
    for passage in scene.nearby():
        if passage.speaker and name.split()[-1] in passage.speaker:
            found = grammar(passage.language, "speakers").compile("<of_oneself>").search(passage.text)
            yield from [_Title(found["title"], passage)] if found else ()


def _people(scene: Scene) -> list[Span]:
    target = scene.target
    people = names_in(target.text, target.language)
    # A Chinese name has no capitals. It is the three characters after a title, if the sources have them too.
    for title in (
        grammar("zh", "speakers").compile("<title>(?=<han>{3})").finditer(target.text)
        if target.language == "zh"
        else ()
    ):
        people.append((title.end(), title.end() + 3))
    return people


def _only_person(scene: Scene) -> Span | None:
    """Beside a quotation, whatever the verb."""
    target = scene.target
    persons = [name.text for name in target.names if name.type == "PERSON" and name.span]
    found = [span for span in _people(scene) if any(target.at(span) in person for person in persons)]
    return found[0] if len(found) == 1 and quoted_spans(target.text, target.language) else None


def _mentions(scene: Scene, name: str) -> Iterator[tuple[IndexedPage, Span]]:
    """Where the sources have the whole name, or for a bare surname any name that ends in it."""
    is_whole = " " in name or not name.isascii()
    wanted = re.compile(f"(?i:{re.escape(name)})" if is_whole else rf"(?:\b[A-Z][\w'’-]+ )?\b{re.escape(name)}\b")
    for page in scene.pages:
        if page.passages:
            yield from ((page, found.span()) for found in islice(wanted.finditer(page.page.text), _MOST_MENTIONS))


def _passage_with_quotation(scene: Scene) -> Passage | None:
    target = scene.target
    spans = quoted_spans(target.text, target.language)
    opening = " ".join(max((words(target.at(span)) for span in spans), key=len, default=[])[:6])
    if opening.count(" ") < 3:
        return None
    found = [passage for passage in scene.nearby() if opening in " ".join(words(passage.text[passage.answer_from :]))]
    if not found:  # the words of an interviewer, which prove nothing, are still somebody's
        found = [
            one
            for page in scene.sources
            for one in page.passages
            if one.only_asks and opening in " ".join(words(one.text))
        ]
    return found[0] if len(found) == 1 else None


def _passage_with_statement(scene: Scene, name: frozenset[str]) -> Passage | None:
    """The one passage that has what the claim reports, where nothing of the named speaker's comes near it."""
    target = scene.target
    content = {hit: hit.closeness + target.share_in(hit.passage.terms - name) for hit in scene.hits[:10]}
    best = max(content, key=lambda hit: content[hit])
    for hit, share in content.items():
        owner = _owner(hit.source, hit.passage)
        is_theirs = name & (target.terms_of([owner[0]]) if owner else hit.passage.terms)
        if is_theirs and hit is not best and share >= 0.7 * content[best]:
            return None
    return best.passage if content[best] >= 0.7 else None


def _owner(page: IndexedPage, passage: Passage) -> tuple[str, Passage] | None:
    """Who says it, and the passage that shows so. Within a paragraph, a speaker goes on until another is named."""
    if passage.speaker:
        name = bare_name((0, len(passage.speaker)), passage.speaker, page.language)
        is_numbered = any(map(str.isdigit, passage.speaker)) or len(passage.speaker) < 3
        # A saved page has labels such as "Tags:" too, and the whole article follows the last of them.
        label = page.page.text.lower().rfind(passage.speaker.lower(), 0, passage.span[0] + len(passage.speaker))
        is_a_field = not passage.speaker.istitle() or " " not in passage.speaker
        is_a_field = is_a_field and passage.span[0] - label > _LONGEST_TURN
        return (
            None if is_numbered or is_a_field else (passage.speaker[slice(*name)] if name else passage.speaker, passage)
        )
    text, is_quoted = page.page.text, bool(re.search('["“”„«»]', passage.text))
    paragraph = [
        other
        for other in page.around(passage, 3 * is_quoted, 2 * is_quoted)
        if "\n" not in text[min(other.span[1], passage.span[1]) : max(other.span[0], passage.span[0])]
    ]
    for other in sorted(paragraph, key=lambda one: abs(one.number - passage.number + 0.1)):
        if name := said_by(other.text, page.language):
            return other.text[slice(*name)], other
    return None

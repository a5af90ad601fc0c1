"""A text's claims: its sentences, each readable alone and tied to its place, and the clauses that they split into."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from factaudit.models import Models, whole_name
from factaudit.report import Claim, DateMention, Entity, overlaps
from factaudit.text.dates import find_dates
from factaudit.text.figures import find_figures
from factaudit.text.grammar import pattern
from factaudit.text.prose import Prose
from factaudit.text.words import words
from factaudit.understand.checkable import OPINION, asserts_nothing, is_a_statement, kind_of, worth_checking
from factaudit.understand.clauses import Clause, split_clauses, whole_clause
from factaudit.understand.parse import ParsedText
from factaudit.understand.pronouns import Discourse, is_personal
from factaudit.understand.table_claims import cell_claims

_CITATION = re.compile(
    r" ?(?:\((?:[A-Z][\w'’-]+(?: et al\.?| (?:and|&) [A-Z][\w'’-]+)?,? "
    r"(?:19|20)\d\d[a-z]?(?:, pp?\. ?[\d–-]+)?(?:; )?)+\)"
    r"|\[(?:[\w.:#/-]*[\d_:#-][\w.:#/-]*|(?i:source|doc|document|passage|chunk|context) \d+|\w+(?=\][.。]?$))\])"
)
"""An author and a year in brackets, or a marker such as [returns-faq]."""
_NOT_NAMES = frozenset({"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"})


def extract_claims(parsed: ParsedText, models: Models, *, every_sentence: bool = False) -> list[Claim]:
    """A claim for each sentence and each cell of a table, in reading order, with opinions marked.

    `every_sentence` is for a text that was put forward as a claim.
    """
    cells, tables = cell_claims(parsed.prose)
    found = [
        (claim, clause)
        for claim, clause in _read(parsed, split=False)
        if not any(overlaps(table, clause.span) for table in tables)
        and (every_sentence or not asserts_nothing(claim.text, clause.sentence))
    ]
    marked = zip(_with_opinions(found, models, doubted=every_sentence), found, strict=True)
    claims = [
        claim
        for claim, (_, clause) in marked
        if every_sentence or claim.verdict != "opinion" or is_a_statement(clause.sentence)
    ]
    claims = sorted([*claims, *cells], key=lambda claim: claim.span or (0, 0))
    assign_ids(claims)
    return claims


def passed_over(claims: Sequence[Claim], parsed: ParsedText) -> list[Claim]:
    """The headings, instructions and fragments that were taken for no claim, for a reader that may know better."""
    _, tables = cell_claims(parsed.prose)
    starts = {claim.span[0] for claim in claims if claim.span}
    others = [
        claim.model_copy(update={"verdict": "opinion", "reason": OPINION})
        for claim, clause in _read(parsed, split=False)
        if claim.span
        and claim.span[0] not in starts
        and not any(overlaps(table, clause.span) for table in tables)
        and not asserts_nothing(claim.text, clause.sentence)
    ]
    assign_ids(others, taken=(claim.id for claim in claims))
    return others


def split_claims(claims: Sequence[Claim], parsed: ParsedText, models: Models) -> list[list[Claim]]:
    """For each claim, the clauses of its sentence. None for one that does not split, or is not the text's sentence."""
    by_sentence: dict[tuple[int, int], list[tuple[Claim, Clause]]] = {}
    for part, clause in _read(parsed, split=True) if claims else ():
        by_sentence.setdefault(parsed.prose.to_source(clause.sentence.span), []).append((part, clause))
    found = [by_sentence.get(claim.span or (0, 0), []) for claim in claims]
    return [_with_opinions(parts, models, doubted=True) if len(parts) > 1 else [] for parts in found]


def _read(parsed: ParsedText, *, split: bool) -> Iterator[tuple[Claim, Clause]]:
    discourse = Discourse(parsed)
    for sentence in parsed.sentences:
        clauses = split_clauses(sentence) if split else [whole_clause(sentence)]
        if not words(_without_citations(sentence.doc.text, sentence.language)):
            continue
        for clause, names in zip(clauses, discourse.resolve(sentence, clauses), strict=True):
            # A whole sentence is read as written. Only a person's name is sure enough to put in, and it decides much.
            kept = {
                token: name
                for token, name in names.items()
                if split or (name[0].isupper() and is_personal(token, sentence.language))
            }
            yield _claim(clause, clause.text(kept), kept.values(), parsed.prose), clause


def _with_opinions(found: Sequence[tuple[Claim, Clause]], models: Models, *, doubted: bool) -> list[Claim]:
    worth = worth_checking(
        [claim.text for claim, _ in found], [clause.sentence for _, clause in found], models, doubted=doubted
    )
    return [
        claim if is_worth else claim.model_copy(update={"verdict": "opinion", "reason": OPINION})
        for (claim, _), is_worth in zip(found, worth, strict=True)
    ]


def headline_asserts(title: ParsedText, models: Models) -> bool:
    as_headings = [replace(sentence, block=replace(sentence.block, kind="heading")) for sentence in title.sentences]
    return any(worth_checking([sentence.doc.text for sentence in as_headings], as_headings, models))


def headline_claim(title: ParsedText, body: Prose) -> Claim | None:
    """The title as one claim. It has a span only where it also opens the text."""
    sentence = max(title.sentences, key=lambda sentence: len(sentence.doc), default=None)
    if sentence is None or sentence.doc.text.endswith(("?", "？")):
        return None
    claim = _claim(whole_clause(sentence), sentence.doc.text, (), title.prose)
    opens_text = bool(body.blocks) and body.text[slice(*body.blocks[0].span)] == title.prose.text
    claim.span = body.to_source(sentence.span) if opens_text else None
    # Headlines capitalise every word, which makes names of them all.
    claim.entities = [
        Entity(text=name.text, type=name.type)
        for name in claim.entities
        if name.text in body.text[claim.span[1] if claim.span else 0 :]
    ]
    return claim


def assign_ids(claims: Iterable[Claim], taken: Iterable[str] = ()) -> None:
    """An id is a hash of the claim's words, so it is the same in every run. A repeat gets a number."""
    seen = Counter(id.partition("-")[0] for id in taken)
    for claim in claims:
        digest = "c" + hashlib.sha256(" ".join(claim.text.casefold().split()).encode()).hexdigest()[:8]
        seen[digest] += 1
        claim.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"


def _claim(clause: Clause, wording: str, antecedents: Iterable[str], prose: Prose) -> Claim:
    language = prose.language
    text = _without_padding(wording, language)
    entities = _entities(clause, prose)
    entities += [Entity(text=name, type="PERSON") for name in antecedents if name.istitle()]
    entities = [entity for entity in entities if entity.text in text]
    return Claim(
        id="",
        text=text,
        span=prose.to_source(clause.span),
        kind=kind_of(text, language, [entity.type for entity in entities]),
        entities=entities,
        dates=[
            DateMention(text=text[slice(*date.span)], resolved=date.resolved)
            for date in find_dates(text, language, prose.document.date)
        ],
    )


def _without_padding(text: str, language: str) -> str:
    """Without linking words such as "However,", and pointers such as "according to the passage"."""
    bare = " ".join(pattern(language, "claims", "padding").sub("", _without_citations(text, language)).split()).lstrip(
        ",，:： "
    )
    if frame := pattern(language, "claims", "frames").match(bare):
        rest = bare[frame.end() :].lstrip(",，:： ")
        # Without a value, "I think ..." is part of what makes it an opinion.
        if find_figures(rest, language) or find_dates(rest, language) or re.search(r" [A-Z][a-z]+ [A-Z]", f" {rest}"):
            bare = re.sub("[?？]$", ".", rest)
    bare = bare.replace(" .", ".").replace(",.", ".")
    return text if bare == text or len(bare) < 8 else bare[:1].upper() + bare[1:]


def _without_citations(text: str, language: str) -> str:
    """ "(March 2021)" has the form of one, but is a date."""
    return _CITATION.sub(
        lambda found: found[0] if any(date.month for date in find_dates(found[0], language)) else "", text
    )


def _entities(clause: Clause, prose: Prose) -> list[Entity]:
    entities, tokens = [], set(clause.tokens)
    for found in clause.sentence.doc.ents:
        if found.label_ in _NOT_NAMES or found.root not in tokens:
            continue
        name = whole_name(found)
        span = prose.to_source(clause.sentence.place(name[0], name[-1]))
        entities.append(Entity(text=name.text, type="PERSON" if found.label_ == "PER" else found.label_, span=span))
    return entities

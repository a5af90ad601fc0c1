"""Does a reference agree with a registry's record?

The record's title is looked for in the reference. What stands before it are the authors, and what follows it is
the venue. That holds in nearly every citation style, so none has to be recognised.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from factaudit.report import Span
from factaudit.review.references.styles import YEAR
from factaudit.sources.registries.record import Author, Record
from factaudit.text.lexicon import CHINESE, words_of_all_languages
from factaudit.text.words import guess_language, without_accents, words

SAME_TITLE = 90
NEAR_TITLE = 75

_SEGMENT = re.compile(r"[^.,;:?!()\[\]\"“”„«»‘|—，。；：？（）《》]+")
_BETWEEN_NAMES = re.compile(r"[,;&/，；、]|\b(?:and|und)\b")
_SMALL_WORDS = words_of_all_languages("references", "small_words")
_BESIDE_NAMES = words_of_all_languages("references", "beside_names")
_BESIDE_VENUES = words_of_all_languages("references", "beside_venues")
_PREPRINTS = words_of_all_languages("references", "preprints")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "a", "œ": "o"})


@dataclass(frozen=True)
class Comparison:
    record: Record
    title_score: float
    same_authors: bool
    differences: list[str]


def compare(reference: str, record: Record) -> Comparison:
    """`reference` is a full one, without its number, addresses and identifiers."""
    score, (start, end), title = _locate(reference, record.titles)
    differences = []
    if score >= NEAR_TITLE:
        before, after = reference[:start], reference[end:]
        authors_agree = _authors_agree(before, after, record.authors)
        if not _same_words(reference[start:end], title):
            differences.append(f"the title is “{record.titles[0]}”")
        if record.in_journal and not _venue_agrees(after, record):
            differences.append(f"it appeared in {record.venues[0]}")
        reference = f"{before} {after}"
    else:
        authors_agree = names_first_author(reference, record)
        if _gives_another_title(reference, record, authors_agree):
            differences.append(f"it is another work, “{record.titles[0]}”")
    if not authors_agree:
        differences.append(other_authors(record))
    differences += other_year([int(year) for year in YEAR.findall(reference)], record)
    return Comparison(record, score, authors_agree, differences)


def names_first_author(text: str, record: Record) -> bool:
    """True also where there is nothing to compare: no authors on record, or names in another script."""
    if not record.authors or bool(CHINESE.search(text[:20])) != bool(CHINESE.search(record.authors[0].family)):
        return True
    first = record.authors[0]
    if CHINESE.search(first.family):
        return first.family in text
    # Registries split a double surname either way, and sometimes swap a Chinese name's halves.
    written = _name_words(text)
    return not (family := _name_words(first.family)) or any(_among(word, written) for word in family)


def other_authors(record: Record) -> str:
    names = [author.family for author in record.authors]
    return f"it is by {', '.join(names[:4])}{' and others' * (len(names) > 4)}"


def other_year(years: Sequence[int], record: Record) -> list[str]:
    """A year's gap is let pass, as registries often hold only one of the online and print dates."""
    later = 3 if record.preprint else 1  # a preprint may be cited by the year of its publication
    if not years or not record.years or any(-1 <= year - known <= later for year in years for known in record.years):
        return []
    return [f"it is from {record.years[0]}, not {years[0]}"]


def _fold(text: str) -> str:
    return " ".join(words(without_accents(text.casefold().translate(_LETTERS))))


def _content_words(text: str) -> list[str]:
    return [word for word in _fold(text).split() if word not in _SMALL_WORDS]


def _name_words(text: str) -> list[str]:
    """Without initials, also where they run together as in "Okafor TJ", and without particles."""
    if not text.isupper():
        text = re.sub(r"\b[A-Z]{2,3}\b", " ", text)
    found = [word for word in _content_words(text) if len(word) > 1 and word.isalpha() and word not in _BESIDE_NAMES]
    return [re.sub("(?<=[aou])e", "", word) for word in found]  # Müller is also written Mueller


def _among(word: str, others: Iterable[str]) -> bool:
    return any(fuzz.ratio(word, other) >= 84 for other in others)


def _locate(reference: str, titles: list[str]) -> tuple[float, Span, str]:
    """The stretch between punctuation marks that is most like a title. A title inside a longer phrase is no match."""
    segments = [(match.span(), _fold(match[0])) for match in _SEGMENT.finditer(reference)]
    best: tuple[float, Span, str] = (0, (0, 0), "")
    for title in titles:
        wanted = _fold(title)
        for first, ((start, _), _) in enumerate(segments):
            run = ""
            for (_, end), folded in segments[first:]:
                if len(run := f"{run} {folded}".strip()) > 2 * len(wanted):
                    break
                if (score := fuzz.ratio(run, wanted)) > best[0]:
                    best = (score, (start, end), title)
    return best


def _same_words(written: str, title: str) -> bool:
    if fuzz.ratio(_fold(written).replace(" ", ""), _fold(title).replace(" ", "")) >= 98:
        return True
    ours, theirs = _content_words(written), _content_words(title)
    return all(_among(word, theirs) for word in ours) and all(_among(word, ours) for word in theirs)


def _authors_agree(before: str, after: str, authors: list[Author]) -> bool:
    """The first author is named, and nobody who is not an author. Leaving out co-authors is usual."""
    head = YEAR.split(before)[0]
    record = Record(registry="", authors=authors)
    if not _name_words(head) and not CHINESE.search(head):
        byline = re.match(r"\W*(?:by|von)\s(.{3,200})", after)
        return not byline or names_first_author(byline[1], record)
    if not names_first_author(head, record):
        return False
    if not authors or CHINESE.search(authors[0].family):
        return True
    known = [word for author in authors for word in _name_words(f"{author.given} {author.family}".title())]
    abridged = any(not _name_words(author.given) for author in authors)
    initials = {_fold(author.given)[:1] for author in authors if abridged and not re.search(r"\b[A-Z]\b", head)}
    names = [name for part in _BETWEEN_NAMES.split(head) if (name := _name_words(part))]
    return all(any(_among(word, known) or word[0] in initials for word in name) for name in names)


def _venue_agrees(after: str, record: Record) -> bool:
    """True also where the reference gives no venue that can be made out."""
    written = next(
        (part for part in re.split(r"[,;:(\[\d，]", after) if set(_content_words(part)) - _BESIDE_VENUES), ""
    )
    if (
        not record.venues
        or not _is_name(written)
        or bool(CHINESE.search(written)) != bool(CHINESE.search(record.venues[0]))
    ):
        return True
    forms = [part for venue in record.venues for part in (venue, *re.split(r"[:(]| [-–] ", venue))]
    places = [written, *re.split(r"[.,;:(\d]", after), re.split(r"[;(\d]", after)[0]]
    return any(_same_venue(_venue_words(place), _venue_words(form)) for place in places for form in forms)


def _is_name(text: str) -> bool:
    found = [word for word in re.findall(r"[^\W\d]+", text) if _venue_words(word)]
    return bool(found) and not found[0].islower() and not {word.lower() for word in found} & _PREPRINTS


def _venue_words(text: str) -> list[str]:
    return [word for word in _content_words(text) if word not in _BESIDE_VENUES and not word[0].isdigit()]


def _same_venue(written: list[str], known: list[str]) -> bool:
    if not written or not known:
        return False
    for short, full in ((written, known), (known, written)):
        if len(short) == 1 and len(full) > 1 and short[0] in ("".join(word[0] for word in full), "".join(full)):
            return True
    added = [word for word in written if not any(_stands_for(word, other) for other in known)]
    dropped = [other for other in known if not any(_stands_for(word, other) for word in written)]
    added = [word for word in added if len(word) > 1]
    return not (added and dropped) and 2 * len(added or dropped) < max(len(written), len(known))


def _stands_for(short: str, word: str) -> bool:
    """As "Natl" does for "National", "Stud" for "Studies", "J" for "Journal"."""
    short, word = sorted((short, word), key=len)
    contracted = short[:2] == word[:2] and word.startswith(short[:-1]) and short[-1] in word[len(short) - 1 :]
    return word.startswith(short) or (len(short) > 3 and contracted)


def _gives_another_title(reference: str, record: Record, authors_agree: bool) -> bool:
    """Some styles give no title, and some references translate it."""
    known = [word for author in record.authors for word in _content_words(f"{author.given} {author.family}")]
    known += [word for venue in record.venues for word in _content_words(venue)]
    for segment in _SEGMENT.findall(reference):
        unknown = [word for word in _venue_words(segment) if not any(other.startswith(word) for other in known)]
        if len(unknown) >= (6 if CHINESE.search(segment) else 3):
            return not authors_agree or guess_language(segment) == guess_language(record.titles[0])
    return False

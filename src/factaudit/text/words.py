"""Words as search and comparison see them: lower case, unaccented, stemmed, and without function words."""

import re
import threading
import unicodedata
from collections import Counter
from functools import lru_cache

import Stemmer

from factaudit.text.lexicon import CHINESE, HAN, LANGUAGES, table, word_set

_WORD = re.compile(rf"[{HAN}]+|\d+(?:[.,]\d+)*|[^\W\d_{HAN}]+")
_STEMMING = threading.Lock()  # a stemmer keeps state between calls


def words(text: str) -> list[str]:
    """All words in lower case. Chinese, which has no spaces, gives its characters."""
    found = _WORD.findall(text.lower())
    if not CHINESE.search(text):
        return found
    return [part for word in found for part in (word if CHINESE.match(word) else [word])]


def terms(text: str, language: str) -> list[str]:
    """The stems of the content words, in order. Chinese gives overlapping pairs of characters."""
    return [term for word in _WORD.findall(text.lower()) for term in _terms_of(word, language)]


def without_accents(text: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFKD", text) if not unicodedata.combining(part))


def guess_language(text: str, default: str = "en") -> str:
    """The known language whose script or function words `text` has most of. It is quick, and knows no others."""
    counts = Counter(words(text[:2000]))
    votes = {
        language: sum(counts[word] for word in counts.keys() & word_set(language, "words", "function_words"))
        for language in LANGUAGES
    }
    votes["zh"] = sum(count for word, count in counts.items() if CHINESE.match(word))
    best = max(votes, key=lambda language: (votes[language], language == default))
    return best if votes[best] else default


@lru_cache(maxsize=200_000)
def _terms_of(word: str, language: str) -> tuple[str, ...]:
    if CHINESE.match(word):
        return tuple(word[i : i + 2] for i in range(max(1, len(word) - 1)))
    if word in word_set(language, "words", "function_words"):
        return ()
    if word[0].isdigit():
        return (word.replace(table(language, "words").get("thousands_separator", ","), ""),)
    if stemmer := _stemmer(language):
        with _STEMMING:
            word = stemmer.stemWord(word)
    return (without_accents(word),)


@lru_cache
def _stemmer(language: str) -> "Stemmer.Stemmer | None":
    try:
        return Stemmer.Stemmer(language)
    except KeyError:
        return None

"""Which language a text is in."""

import re

from factaudit.text.lexicon import HAN, word_set
from factaudit.text.words import guess_language

_NOT_WORDS = re.compile(r"\S*(?:://|www\.|@)\S*")
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile(r"[A-Za-zÀ-ɏḀ-ỿ]")
_HAN = re.compile(f"[{HAN}]")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7af]")
_SAMPLE = 1_500
# How far, in log-likelihood, another language must lead. A few words can look like anything.
_LEAD_OVER_ENGLISH, _LEAD_OVER_GERMAN = 14.0, 10.0


def detect_language(text: str) -> str:
    """An ISO 639 code. In doubt it is "en": names say nothing about the language of the sentence around them."""
    middle = max(_SAMPLE, len(text) // 2)
    sample = _NOT_WORDS.sub(" ", f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]}")
    words = _WORD.findall(sample)
    latin = [word for word in words if _LATIN.match(word)]
    han = len(_HAN.findall(sample))
    if han > len(latin) and han > 5 * len(_KANA_OR_HANGUL.findall(sample)):
        return "zh"
    if 2 * len(latin) < len(words):
        return next(iter(_scores(sample)))
    likely = guess_language(" ".join(latin))
    return likely if _is_plainly(likely, latin) else _weigh(latin, likely)


def _is_plainly(language: str, words: list[str]) -> bool:
    """Most texts are settled by their function words, which saves the second that the classifier takes to load."""
    common = word_set(language, "words", "function_words")
    # Words of one or two letters are shared by many languages: "a", "in", "on", "de", "so".
    telling = [word for word in words if len(word) > 2 and word.lower() in common]
    return not words or len(telling) >= (0.12 if language == "en" else 0.2) * len(words)


def _weigh(words: list[str], likely: str) -> str:
    with_names = _scores(" ".join(words))
    plain = [word for word in words if word.islower()]
    if not plain:  # a headline in capitals
        plain = [word.lower() for word in words] if len(words) > 5 else []
    without_names = _scores(" ".join(plain)) if plain else dict.fromkeys(with_names, 0.0)
    # German nouns have capitals too, so the words that may be names still count a little.
    scores = {language: without_names[language] + 0.25 * score for language, score in with_names.items()}
    scores["en"] += _LEAD_OVER_ENGLISH * (0.5 if likely == "de" else 1)
    scores["de"] += _LEAD_OVER_GERMAN
    return max(scores, key=lambda language: scores[language])


def _scores(text: str) -> dict[str, float]:
    """Log-likelihoods, the highest first, of the languages that have a two-letter code."""
    import py3langid

    return {language: score for language, score in py3langid.rank(f" {text} ") if len(language) == 2}

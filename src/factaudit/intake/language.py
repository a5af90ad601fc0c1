"""Which language a text is in."""

import re

from factaudit.text.lexicon import HAN, LANGUAGES, word_set

_ADDRESS = re.compile(r"(?:://|www\.|@)[!-~]*")
_WORD = re.compile(rf"[{HAN}]|[^\W\d_{HAN}]+")
_LATIN = re.compile(r"[A-Za-zÀ-ɏḀ-ỿ]")
_HAN = re.compile(f"[{HAN}]")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7af]")
_PARTICLE = re.compile(r"(?<=\w )(?:(?:v[ao]n|d[aeiu]|de[lnr]|l[ae]|dos|bin|al) ){1,2}(?=[A-Z])")
_SAMPLE = 1_500

# In units of the classifier's log-likelihood. A few words can look like anything, so the usual languages start ahead.
_HEAD_START = {"en": 12.0, "de": 5.0}
_PER_SIGN = 6.0


def detect_language(text: str) -> str:
    """An ISO 639-1 code. In doubt it is "en": names say nothing about the language of the sentence around them."""
    middle = max(_SAMPLE, len(text) // 2)
    sample = _ADDRESS.sub(" ", f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]}")
    sample = _PARTICLE.sub("", sample)
    words = _WORD.findall(sample)
    latin = [word for word in words if _LATIN.match(word)]
    plain = [word for word in latin if word.islower()]
    han = len(_HAN.findall(sample))
    if han > 2 * len(plain) + len(latin) / 2 + 5 * len(_KANA_OR_HANGUL.findall(sample)):
        return "zh"
    if len(words) - len(latin) > 2 * len(plain) + len(latin):
        return next(iter(_likelihoods(sample)))
    signs = {language: _signs(plain if len(plain) > 4 else latin, language) for language in LANGUAGES}
    first, second = sorted(signs, key=lambda language: -signs[language])[:2]
    # Most texts are settled here, which saves the second that the classifier takes to load.
    if signs[first] > 3 * signs[second] + 0.09 * len(latin):
        return first
    return _weigh(sample, signs) if latin else "en"


def _signs(words: list[str], language: str) -> int:
    """How many of the words are plainly of this language."""
    own = word_set(language, "words", "function_words") - word_set(language, "detection", "shared")
    endings = tuple(word_set(language, "detection", "endings"))
    return sum(
        (len(word) > 2 and word.lower() in own) or (len(word) > 3 and word.islower() and word.endswith(endings))
        for word in words
    )


def _weigh(sample: str, signs: dict[str, int]) -> str:
    words = _WORD.findall(sample)
    is_headline = len(words) > 5 and not any(word.islower() for word in words)
    plain = " ".join(word.lower() for word in words if is_headline or word.islower())
    without_names = _likelihoods(plain) if plain else {}
    # German nouns have capitals too, so the words that may be names still count a little.
    scores = {
        language: without_names.get(language, 0) + 0.25 * likelihood + _PER_SIGN * signs.get(language, 0)
        for language, likelihood in _likelihoods(sample.lower() if sample.isupper() else sample).items()
    }
    return max(scores, key=lambda language: scores[language] + _HEAD_START.get(language, 0))


def _likelihoods(text: str) -> dict[str, float]:
    """The highest first, of the languages that have a two-letter code."""
    import py3langid

    return {language: score for language, score in py3langid.rank(f" {text} ") if len(language) == 2}

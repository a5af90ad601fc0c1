"""Which language a text is in."""

import re

from factaudit.text.lexicon import LANGUAGES, word_set
from factaudit.text.words import words

_ADDRESS = re.compile(r"(?:://|www\.|@)[!-~]*")
_PARTICLE = re.compile(r"(?<=\w )(?:(?:v[ao]n|d[aeiu]|de[lnr]|l[ae]|dos|bin|al) ){1,2}(?=[A-Z])")
_NAME = re.compile(r"\b[A-ZÀ-Þ][A-Za-zÀ-ɏ]*")
_SAMPLE = 1_500
_FEWEST_FUNCTION_WORDS, _FUNCTION_WORD_SHARE = 4, 0.3
# In units of the classifier's log-likelihood. A few words can look like anything, so the usual languages start ahead.
_HEAD_START = {"en": 20.0, "de": 8.0, "zh": 8.0}


def detect_language(text: str) -> str:
    """An ISO 639-1 code. In doubt it is "en"."""
    middle = max(_SAMPLE, len(text) // 2)
    sample = _PARTICLE.sub("", _ADDRESS.sub(" ", f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]}"))
    if not any(map(str.isalpha, sample)):
        return "en"
    if plain := _by_function_words(sample):
        return plain
    import py3langid  # unpacking its model takes most of a second

    # Names say little about the sentence around them, but German nouns have capitals too: so the rest counts more.
    ranking = py3langid.rank(f" {_NAME.sub(' ', sample) * 3} {sample} ")
    scores: dict[str, float] = {code: score + _HEAD_START.get(code, 0) for code, score in ranking if len(code) == 2}
    return max(scores, key=lambda code: scores[code])


def _by_function_words(sample: str) -> str | None:
    """The known language, if any, whose function words fill the text. A related language shares only a few of them."""
    found = words(sample)
    for language in LANGUAGES:
        own = [word for word in found if len(word) > 1 and word in word_set(language, "words", "function_words")]
        if len(set(own)) >= _FEWEST_FUNCTION_WORDS and len(own) >= _FUNCTION_WORD_SHARE * len(found):
            return language
    return None

"""Splitting text into sentences by rule: quick enough for every page of evidence."""

import re
from collections.abc import Iterator

from factaudit.report import Span
from factaudit.text.lexicon import CHINESE, LANGUAGES, table, word_set
from factaudit.text.wraps import is_finished, passages

# A stop, with the closing marks and note numbers that belong to its sentence. German closes quotations with “ and «.
_STOP = re.compile(
    r"""(?P<wide>[。！？][。！？!?]*+[”’」』）》)\]]*+)
      | (?P<stop>[.!?…]++)(?:[”’)\]]|["'“‘»«](?!\w))*+(?:\[\d{1,3}\])*+""",
    re.VERBOSE,
)
_NEXT = re.compile(r"""(?P<gap>\s*+)(?P<opening>["'“‘„‚«»(\[¿¡]{0,3})(?P<word>\w{1,40}|\S)(?P<dot>\.?)""")
_LAST_WORD = re.compile(r"(?:\w+\.)*\w*$")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[^\W\d]")
_ADDRESS = re.compile(r"(?:://|www\.|@)[!-~]*$")
_LONGEST = 1200  # characters; what runs on past this is no sentence, and a parser's time grows with its square


def split_sentences(text: str, language: str) -> list[Span]:
    """The trimmed sentences. A line break ends one, unless it is plainly a hard wrap."""
    language = language if language in LANGUAGES else "en"
    spans = (span for lines in passages(text, language) for span in _split(text, lines[0][0], lines[-1][1], language))
    return [piece for span in spans for piece in in_pieces(text, span, _LONGEST)]


def in_pieces(text: str, span: Span, size: int) -> Iterator[Span]:
    """A span that is well over `size` characters, cut at its commas or spaces."""
    start, end = span
    while end - start > size * 1.3:
        window = start + size // 2, start + size
        cut = next((at + 1 for mark in ("; ", ", ", "，", " ") if (at := text.rfind(mark, *window)) > 0), window[1])
        yield start, start + len(text[start:cut].rstrip())
        start = end - len(text[cut:end].lstrip()) if text[cut].isspace() else cut
    yield start, end


def _split(text: str, start: int, end: int, language: str) -> Iterator[Span]:
    for stop in _STOP.finditer(text, start, end):
        cut = stop.end()
        if stop["wide"] and text[cut : cut + 1] == '"' and text.count('"', start, cut) % 2:
            cut += 1
        following = _NEXT.match(text, cut, end)
        if following and _ends(text[max(start, stop.start() - 80) : stop.start()], stop, following, language):
            yield start, cut
            start = following.end("gap")
    yield start, end


def _ends(before: str, stop: re.Match[str], following: re.Match[str], language: str) -> bool:
    word = following["word"]
    if not before or word in tuple(",;:.!?，；：、。"):
        return False
    if stop["wide"]:
        return stop[0][-1] not in "》）)" or stop[0][0] == "。"
    if CHINESE.match(word) and (CHINESE.match(before[-1]) or stop["stop"] in "!?"):
        return "…" not in stop[0] and ".." not in stop[0]
    if not following["gap"]:
        return _lacks_its_space(before, stop, following, language)
    if word.islower() and not any(map(str.isdigit, word)) and not following["opening"]:
        return False
    if word[0].isdigit() and not word.isdigit() and stop["stop"] != ".":
        return False
    if stop["stop"] == ".":
        return _full_stop_ends(before, following, language)
    if stop["stop"][-1] in ".…":
        return _starts_sentence(following, language)
    return not word.islower() and word not in "-–—"


def _full_stop_ends(before: str, following: re.Match[str], language: str) -> bool:
    last, word = _last_word(before), following["word"]
    if _listed(last, language, "leading"):
        # "St." is a saint before a name, and a street after one.
        return last == "St" and _starts_sentence(following, language)
    if word[0].isdigit() and _listed(last, language, "before_number"):
        return False
    if last.replace(".", "").isdigit():
        return _number_ends(before.removesuffix(last), last, following, language)
    unit = len(last) == 1 and re.search(r"(?:\d\s?|[°/'’&])$", before[-3:-1])
    if _listed(last, language, "other") or (_DOTTED.fullmatch(last) and not unit):
        return _starts_sentence(following, language)
    return not (following["opening"] == "(" and (word.islower() or word.isdigit()))


def _number_ends(before: str, number: str, following: re.Match[str], language: str) -> bool:
    if len(number.rpartition(".")[2]) > 2:
        return True
    if not before:
        return False  # it numbers a list
    if not table(language, "sentences")["dotted_ordinals"] or _starts_sentence(following, language):
        return True
    return not (
        following["word"] in word_set(language, "sentences", "after_ordinal")
        or following["word"].isdigit()
        or _last_word(before.rstrip()).lower() in word_set(language, "sentences", "before_ordinal")
    )


def _lacks_its_space(before: str, stop: re.Match[str], following: re.Match[str], language: str) -> bool:
    """Scraped pages run paragraphs together: "opened in 2019.The bridge"."""
    last, word = _last_word(before), following["word"]
    if _ADDRESS.search(before) or not (word.istitle() and word.isalpha()) or len(stop["stop"]) > 1:
        return False
    if _listed(last, language, "leading") or _DOTTED.fullmatch(last) or (last.isdigit() and len(last) < 3):
        return is_finished(stop[0]) and last.isdigit() and last != before and _starts_sentence(following, language)
    return _starts_sentence(following, language) or (len(word) > 2 and not following["dot"] and not last[:1].isupper())


def _starts_sentence(following: re.Match[str], language: str) -> bool:
    word = following["word"]
    if len(word) == 1 and following["dot"]:
        return False  # an initial
    return word in word_set(language, "sentences", "starters") or (
        following["opening"] in ('"', "“", "„") and word[0].isupper()
    )


def _last_word(text: str) -> str:
    match = _LAST_WORD.search(text[-24:].rpartition(" ")[2])
    return match[0] if match else ""


def _listed(word: str, language: str, name: str) -> bool:
    entries = word_set(language, "sentences", name)
    return word in entries or (len(word) > 1 and word[0].lower() + word[1:] in entries)

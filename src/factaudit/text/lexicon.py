"""Each language's word lists and conventions, kept as data in `languages/<code>/<topic>.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

_FOLDER = files("factaudit.text") / "languages"
LANGUAGES = tuple(sorted(folder.name for folder in _FOLDER.iterdir() if folder.is_dir()))
HAN = "\u3400-\u4dbf\u4e00-\u9fff"
"""Chinese characters, for use inside a character class."""
CHINESE = re.compile(f"[{HAN}]")
CAPITALISED = r"[A-ZÄÖÜ][\w-]+(?: [A-ZÄÖÜ][\w-]+)*"
"""A run of capitalised words: a name, also where the parser does not know it."""


@cache
def table(language: str, topic: str) -> dict[str, Any]:
    """One topic's file. A language that has none gets an empty table, so its word lists match nothing."""
    file = _FOLDER / language / f"{topic}.toml"
    if language not in LANGUAGES or not file.is_file():
        return {}
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def word_set(language: str, topic: str, name: str) -> frozenset[str]:
    """A list, or a string of words separated by white space, as a set."""
    entries = table(language, topic).get(name, ())
    return frozenset(entries.split() if isinstance(entries, str) else entries)


@cache
def words_of_all_languages(topic: str, name: str) -> frozenset[str]:
    return frozenset().union(*(word_set(language, topic, name) for language in LANGUAGES))

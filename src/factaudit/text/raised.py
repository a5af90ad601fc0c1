"""What raised type means: a power, a note's number, or a part of the word."""

import re

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_RAISE = str.maketrans("0123456789+-−–", SUPERSCRIPTS + "⁻⁻")
_LOWER = str.maketrans(SUPERSCRIPTS, "0123456789+-")

_EXPONENT = re.compile(r"[-−–+]?\d{1,3}")
_NOTE_NUMBERS = re.compile(r"[(\[]?(\d{1,3}(?:\s?[,–-]\s?\d{1,3})*),?[)\]]?")
_BASE = re.compile(r"(?<![\d.,:/$£€–-])(?:10|2)$")
_UNIT_OR_VARIABLE = re.compile(r"(?<![^\W\d])(?<!['’.])(?:[kcdmµμn]?m|ft|in|mi|yd|[A-Za-zα-ω]|met(?:re|er)s?|米)$")


def superscript(exponent: str) -> str:
    return exponent.translate(_RAISE)


def lowered(text: str) -> str:
    return text.translate(_LOWER)


def read_raised(mark: str, before: str, after: str) -> str:
    """A power in Unicode superscripts, a note's number as "[3]", and anything else, such as "th", on the line."""
    bare, before = mark.strip(), before[-12:]
    if bare.isdecimal() and after.startswith(("/", "⁄")):
        return " " * before[-1:].isdigit() + bare
    if _EXPONENT.fullmatch(bare) and _is_power(bare, before, after):
        return mark.lstrip().replace(bare, superscript(bare))
    if numbers := _NOTE_NUMBERS.fullmatch(bare):
        return mark.replace(bare, f"[{numbers[1]}]")
    if re.fullmatch(r"[a-d](?:,\s?[a-h])*", bare) and before[-1:].strip():
        return mark.replace(bare, "")  # a table's note, which would pass for a unit
    return mark


def _is_power(exponent: str, before: str, after: str) -> bool:
    is_isotope = before.endswith((" ", "(")) and re.match(r"[A-Z][a-z]?\b", after)
    is_area_or_volume = exponent in ("2", "3") and _UNIT_OR_VARIABLE.search(before)
    return bool(not exponent.isdecimal() or _BASE.search(before) or is_area_or_volume or is_isotope)

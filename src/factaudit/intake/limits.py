"""Refusals that name the limit."""

from factaudit.errors import LimitError
from factaudit.settings import Settings


def max_bytes(settings: Settings) -> int:
    return int(settings.max_megabytes * 1_000_000)


def check_size(size: int, name: str, settings: Settings) -> None:
    if size > max_bytes(settings):
        raise LimitError(
            f"{name} is larger than the limit of {settings.max_megabytes:g} MB. Split it, or raise `max_megabytes`."
        )


def check_length(text: str, name: str, settings: Settings) -> None:
    if len(text) > settings.max_characters:
        raise LimitError(
            f"{name} has {len(text):,} characters, past the limit of {settings.max_characters:,}. "
            "Split it, or raise `max_characters`."
        )

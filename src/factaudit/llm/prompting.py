"""Prompts: Markdown files with `{{name}}` slots, which are filled with fenced data."""

import datetime as dt
import hashlib
import re
from collections.abc import Mapping
from importlib.resources import files

from pydantic_core import to_json

from factaudit.errors import SettingsError
from factaudit.run import Run

_SLOT = re.compile(r"\{\{ *(\w+) *\}\}")
_FENCE_LOOKALIKE = re.compile(r"<(?=\s{0,8}/?\s{0,8}data\b)", re.IGNORECASE)
_RENAMED_SLOTS = {("pillars", "claims"): "text"}
"""By prompt and slot. A user's copy of an earlier release's prompt may still have them."""


class Trusted(str):
    """The product's own words, which go into a prompt as they are. Any other text is fenced as data."""


def fence(name: str, value: object) -> str:
    """`value` between tags that nothing inside it can close. What is not text is written as JSON."""
    text = value if isinstance(value, str) else to_json(value, exclude_none=True).decode()
    return f'<data name="{name}">\n{_FENCE_LOOKALIKE.sub("&lt;", text)}\n</data>'


def read_prompt(name: str, run: Run) -> str:
    """The user's file of that name, else the built-in one. Its version goes into the report."""
    own, built_in = run.settings.prompts, files("factaudit.llm") / "prompts"
    if own and not own.is_dir():
        raise SettingsError(f"The prompts folder {own} does not exist. Create it, or unset `prompts`.")
    file = own / f"{name}.md" if own and (own / f"{name}.md").is_file() else built_in / f"{name}.md"
    try:
        text = file.read_text(encoding="utf-8-sig").strip()
    except FileNotFoundError:
        raise SettingsError(f"There is no prompt `{name}`. Put {name}.md in the folder that `prompts` names.") from None
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"Cannot read the prompt {file}: {error}. Save it as UTF-8.") from None
    run.versions.prompts[name] = hashlib.sha256(text.encode()).hexdigest()[:12]
    return text


def fill_prompt(name: str, fields: Mapping[str, object], run: Run) -> Trusted:
    def fill(slot: re.Match[str]) -> str:
        field = _RENAMED_SLOTS.get((name, slot[1]), slot[1])
        if field not in fields:
            known = ", ".join(fields) or "none"
            raise SettingsError(f"The prompt {name}.md has an unknown slot {slot[0]}. Its slots are: {known}.")
        value = fields[field]
        return str(value) if isinstance(value, Trusted | int | float | dt.date) else fence(field, value)

    return Trusted(_SLOT.sub(fill, read_prompt(name, run)))

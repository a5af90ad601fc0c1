"""The configurations to compare: each a name, and the settings in which it differs from the user's own."""

import shlex
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from factaudit.errors import SettingsError
from factaudit.settings import Settings

DEFAULT = "default"
_OTHER_NAMES = {"model": "llm", "source": "sources"}


def read_configurations(given: Sequence[str], base: Settings) -> dict[str, Settings]:
    """Each of `given` is `default`, `SETTING=VALUE ...`, or a TOML file with a table for each configuration."""
    configurations: dict[str, Settings] = {}
    for text in given or [DEFAULT]:
        for name, changes in _parse(text):
            settings = _changed(base, name, changes)
            if (shown := settings.redact(name)) in configurations:
                raise SettingsError(f"Two configurations are called `{shown}`. Give one of them name=OTHER.")
            configurations[shown] = settings
    return configurations


def _parse(text: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    if text == DEFAULT:
        yield DEFAULT, {}
    elif "=" not in text and text.endswith(".toml"):
        yield from _read_file(Path(text)).items()
    else:
        changes = _read_pairs(text)
        yield changes.pop("name", text), changes


def _read_pairs(text: str) -> dict[str, str]:
    try:
        pairs = [pair.partition("=") for pair in shlex.split(text)]
    except ValueError:
        pairs = []
    if not pairs or not all(name and sign for name, sign, _ in pairs):
        raise SettingsError("Cannot read a --compare. Give `default`, a .toml file, or 'SETTING=VALUE ...'.")
    return {name: value for name, _, value in pairs}


def _read_file(path: Path) -> dict[str, Any]:
    try:
        tables = tomllib.loads(path.expanduser().read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read the configurations in {path}: {error}. Check the file.") from None
    if not tables or not all(isinstance(table, dict) for table in tables.values()):
        raise SettingsError(f"{path} must hold only tables. Put each configuration's settings under [its-name].")
    return tables


def _changed(base: Settings, name: str, changes: Mapping[str, Any]) -> Settings:
    options = {_OTHER_NAMES.get(setting, setting).replace("-", "_"): value for setting, value in changes.items()}
    try:
        # A cached reply would hide the cost, the latency and the spread that are being measured.
        return base.replace(**options | {"cache": False, "save": False})
    except SettingsError as error:
        raise SettingsError(f"In the configuration `{base.redact(name)}`: {error}") from None

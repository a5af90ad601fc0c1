"""What a run was asked to do, in a form that is safe to store and that another machine can carry out."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from factaudit.case import Case
from factaudit.errors import SettingsError
from factaudit.report import Document, Model
from factaudit.settings import NOT_FROM_A_FOUND_FILE, Settings

OF_THE_INSTALLATION = frozenset(
    {*NOT_FROM_A_FOUND_FILE, "config", "contact", "home", "model_cache", "threads", "save"}
    | {"allowed_hosts", "max_queue", "takeover_seconds", "claimreview_url", "claimreview_author"}
)
"""Secrets, addresses, and what describes a machine. They are never stored, and no request can set them."""


class Request(Model):
    case: Case
    options: dict[str, Any] = {}
    """Settings, as JSON values."""
    document: Document | None = None
    """The input, where it was read before it was queued."""
    warnings: list[str] = []
    """What that reading warned of."""
    previous_id: str | None = None
    """The run whose text this one checks again."""

    def apply(self, settings: Settings) -> Settings:
        """`settings` with this request's options, less those that only another release knows."""
        known = Settings.model_fields.keys() - OF_THE_INSTALLATION
        return settings.replace(**{name: value for name, value in self.options.items() if name in known})


def options_of(settings: Settings) -> dict[str, Any]:
    """The settings that differ from their defaults and may be stored."""
    return as_options(settings.model_dump(exclude=set(OF_THE_INSTALLATION), exclude_defaults=True))


def as_options(values: Mapping[str, Any]) -> dict[str, Any]:
    for name in values.keys() & OF_THE_INSTALLATION:
        raise SettingsError(f"A request cannot set `{name}`. Set it where the workers run.")
    return {name: to_jsonable_python(_absolute(value)) for name, value in sorted(values.items())}


def _absolute(value: object) -> object:
    if isinstance(value, list):
        return [_absolute(item) for item in value]
    return value.absolute() if isinstance(value, Path) else value

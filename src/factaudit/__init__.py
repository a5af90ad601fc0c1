"""Check text against evidence, with no API key and a quoted source for every verdict.

The names in `__all__` are the whole public API.
"""

import logging
from importlib import import_module
from typing import TYPE_CHECKING

from factaudit.errors import FactauditError

if TYPE_CHECKING:
    from factaudit.api import (
        audit,
        audit_async,
        batch,
        batch_async,
        check,
        check_async,
        score,
        score_async,
        verify,
        verify_async,
    )
    from factaudit.report import Report
    from factaudit.settings import Settings

__all__ = [
    "FactauditError",
    "Report",
    "Settings",
    "audit",
    "audit_async",
    "batch",
    "batch_async",
    "check",
    "check_async",
    "score",
    "score_async",
    "verify",
    "verify_async",
]

logging.getLogger(__name__).addHandler(logging.NullHandler())


def __getattr__(name: str) -> object:
    """Import on first use, so that `factaudit --help` loads none of it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"Report": "report", "Settings": "settings"}.get(name, "api")
    return getattr(import_module(f"{__name__}.{module}"), name)

"""The small changes that are added to the default stance models' weights. `scripts/tune_verifier.py` learns them."""

import zlib
from functools import cache
from pathlib import Path

from factaudit.models.catalog import CATALOG, TUNED

ADAPTERS = Path(__file__).with_name("adapters")


def adapter_for(name: str) -> Path | None:
    roles = (role for role, spec in CATALOG.items() if spec.name == name and name.endswith(TUNED))
    return next((ADAPTERS / f"{role}.safetensors" for role in roles), None)


@cache
def tuning_mark(name: str) -> str:
    """What is appended to a tuned model's revision, so that nothing cached from other weights is taken for its own."""
    adapter = adapter_for(name)
    return f".{zlib.crc32(adapter.read_bytes()):08x}" if adapter else ""

"""The folder of prepared models. An entry appears whole or not at all, whoever else is preparing it."""

import logging
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from factaudit.errors import ModelError

log = logging.getLogger("factaudit.models")
"""Says what is being fetched. The command line shows it; as a library, factaudit is silent."""


def entry_for(cache: Path, name: str) -> Path:
    return cache / re.sub(r"[^\w.-]+", "--", name).strip("-")[-120:]


def ensure(entry: Path, fill: Callable[[Path], None]) -> Path:
    """`entry`, which `fill` first writes into an empty folder if it is not there yet."""
    if entry.is_dir():
        return entry
    partial = entry.with_name(entry.name + ".part")
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(entry.with_name(entry.name + ".lock")):
            if not entry.is_dir():
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                try:
                    fill(partial)
                    partial.rename(entry)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    except OSError as error:
        raise ModelError(
            f"Cannot store a model in {entry.parent}: {error.strerror or error}. "
            "Free some space, or set FACTAUDIT_MODEL_CACHE to a writable folder."
        ) from error
    return entry


def discard(entry: Path) -> None:
    log.warning("The model in %s is damaged, and is being prepared again.", entry)
    shutil.rmtree(entry, ignore_errors=True)

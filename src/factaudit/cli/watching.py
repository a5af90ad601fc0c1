"""`check --watch`: check a draft again each time that it is saved."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from factaudit.case import Case
from factaudit.cli.progress import tell
from factaudit.errors import InputError, StorageError
from factaudit.files import stamp_of

PAUSE = 0.2  # seconds between two looks at the files


def watch(cases: Sequence[Case], check: Callable[[], object]) -> None:
    """It ends only when it is interrupted. A save that cannot be read is reported, and the next one is awaited."""
    for _ in _saves([Path(case.file).expanduser() for case in cases if case.file]):
        tell(f"Checking, at {time.strftime('%H:%M:%S')}.")
        try:
            check()
        except (InputError, StorageError, OSError) as error:
            tell(f"Error: {error}")
        tell("Waiting for the next save. Press Ctrl+C to stop.")


def _saves(paths: Sequence[Path]) -> Iterator[None]:
    """Yields at once, and then whenever the files have changed and come to rest, also if they changed meanwhile.

    It looks by name, since many editors save by moving a new file over the old one.
    """
    checked = seen = list(map(stamp_of, paths))
    yield
    while True:
        time.sleep(PAUSE)
        last, seen = seen, list(map(stamp_of, paths))
        if checked != seen == last:
            checked = seen
            yield

"""Progress and warnings, on standard error."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from factaudit.render.inert import one_line
from factaudit.run import Event


def tell(message: str) -> None:
    print(one_line(message), file=sys.stderr, flush=True)


class _Telling(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


@contextmanager
def telling_downloads() -> Iterator[None]:
    """Say when a model is being fetched. The hub client draws its own progress bars."""
    log, handler = logging.getLogger("factaudit.models"), _Telling()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


@contextmanager
def showing_progress() -> Iterator[Callable[[Event], None]]:
    """A run's listener. On a screen the stage is one live line; in a log, each stage is a line of its own."""
    console = Console(stderr=True)
    live = console.is_interactive and not console.no_color
    with telling_downloads(), console.status("") as status:
        if not live:
            status.stop()

        def listen(event: Event) -> None:
            if event.kind == "warning":
                tell(f"Warning: {event.message}")
            elif live:
                count = f"claim {event.done} of {event.total}: " if event.kind == "claim" else ""
                status.update(Text(count + one_line(event.message), no_wrap=True, overflow="ellipsis"))
            elif event.kind == "stage":
                tell(f"{event.message}...")

        yield listen

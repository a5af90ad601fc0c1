"""A worker beside the server. It is a process of its own, so that inference never holds up a request."""

import logging
import multiprocessing
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from factaudit.errors import FactauditError
from factaudit.jobs.logs import start_logging
from factaudit.settings import Settings

log = logging.getLogger(__name__)

RESTART_SECONDS = 2
STOP_SECONDS = 15


@contextmanager
def local_worker(settings: Settings) -> Iterator[None]:
    """Keep a worker running for as long as the block lasts."""
    stop = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(settings, stop), name="worker supervisor")
    supervisor.start()
    try:
        yield
    finally:
        stop.set()
        supervisor.join()


def _supervise(settings: Settings, stop: threading.Event) -> None:
    context = multiprocessing.get_context("spawn")
    while not stop.is_set():
        # The worker stops when this pipe closes, which happens even if the server is killed.
        far_end, near_end = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(settings, far_end))
        with near_end, far_end:
            worker.start()
            while worker.is_alive() and not stop.is_set():
                stop.wait(0.5)
        worker.join(STOP_SECONDS)
        worker.kill()
        if not stop.wait(RESTART_SECONDS):
            log.error("the worker stopped, and is started again", extra={"status": worker.exitcode})


def _work(settings: Settings, server: Connection) -> None:
    if sys.platform != "win32":
        os.nice(10)
        os.setpgrp()  # Ctrl-C is for the server, which then stops the worker in its turn
    from factaudit.jobs.worker import work

    stop = threading.Event()

    def stop_with_server() -> None:
        server.poll(None)
        stop.set()

    threading.Thread(target=stop_with_server, daemon=True).start()
    start_logging(settings)
    try:
        work(settings, stop)
    except FactauditError as error:
        log.error("the worker cannot start: %s", error)
        sys.exit(1)

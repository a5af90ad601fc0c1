"""Running the application until a signal stops it."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import uvicorn

from factaudit.engine.editions import store_missing_verdicts
from factaudit.errors import SettingsError
from factaudit.jobs.logs import start_logging
from factaudit.jobs.metrics import Metrics
from factaudit.jobs.queue import JobQueue
from factaudit.jobs.spawn import local_worker
from factaudit.net import is_loopback
from factaudit.settings import Settings
from factaudit.store import Store
from factaudit.web.app import create_app
from factaudit.web.backend import Backend

GRACE_SECONDS = 10


class Server(uvicorn.Server):
    def __init__(self, backend: Backend) -> None:
        config = uvicorn.Config(
            create_app(backend),
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)
        self._backend = backend

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._backend.closing.set()
        await super().shutdown(sockets)


@contextmanager
def open_backend(settings: Settings) -> Iterator[Backend]:
    with Store(settings) as store, JobQueue(settings, store) as queue:
        store_missing_verdicts(store, settings)
        yield Backend(settings, store, queue, Metrics(store))


def serve(settings: Settings, host: str, port: int, *, worker: bool, announce: Callable[[str], None]) -> None:
    """`announce` is given the server's address once it listens."""
    authority = f"[{host}]" if ":" in host else host
    if not is_loopback(f"http://{authority}") and not settings.token:
        raise SettingsError(f"Listening on {host} needs a token. Set FACTAUDIT_TOKEN, or leave out --host.")
    settings = settings.replace(allowed_hosts=[*settings.allowed_hosts, authority])
    start_logging(settings)
    with _listen(host, port) as listener, open_backend(settings) as backend:
        server = Server(backend)
        # uvicorn raises a signal again once it has stopped, which by default would skip the worker's shutdown.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        with local_worker(settings) if worker else nullcontext():
            announce(f"http://{authority}:{listener.getsockname()[1]}")
            server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SettingsError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from None
    # Connections inherit this. Without it, each reply on a kept-alive one waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

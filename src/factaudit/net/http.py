"""The HTTP client that the rest of the program uses. It keeps rate limits, retries, and is thread-safe."""

import random
import threading
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Self
from weakref import WeakValueDictionary

from factaudit.errors import ServiceError
from factaudit.net.addresses import is_loopback
from factaudit.net.failures import Dropped, NoTurn, RateLimited, ServiceStopped
from factaudit.net.rates import LocalRates, Rates, Service
from factaudit.net.response import Response
from factaudit.settings import Settings

if TYPE_CHECKING:
    from factaudit.net.connections import Connections
    from factaudit.net.exchange import Exchange

REQUESTS_TO_A_HOST = 6
"""Requests to one host at once, as in browsers."""
TRIES = 3
FIRST_PAUSE = 0.25
LEAST_PATIENCE = 5.0
"""Seconds worth waiting for a service's next turn, however short `timeout` is."""
LONGEST_HOLD = 3600.0
_PASSING_FAULTS = (429, 500, 502, 503, 504)


class Http:
    def __init__(self, settings: Settings, rates: Rates | None = None) -> None:
        self.settings = settings
        self._rates = rates or LocalRates()
        self._connections: Connections | None = None
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    def fetch(self, url: str) -> Response:
        """GET an address that a user, a text or a search gave. Any HTTP status is returned."""
        exchange = self._exchange({"Accept": "text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8"})
        return self._with_retries(lambda: exchange.send("GET", url))

    def call(
        self,
        service: Service,
        method: str,
        url: str,
        *,
        params: Mapping[str, str | int] | None = None,
        json: object = None,
        headers: Mapping[str, str] | None = None,
    ) -> Response:
        """Ask a configured service. A refused key, a spent quota, 429 and 5xx raise; other statuses are returned."""
        # Unlike a key, the type that is asked for goes along with a redirect to another host.
        accept = (headers or {}).get("Accept", "application/json, */*;q=0.5")
        exchange = self._exchange({"Accept": accept}, service.name, headers)

        def send() -> Response:
            if is_loopback(url) or not self.settings.offline:  # a call that the guard will refuse needs no turn
                self.wait_for_turn(service)
            response = exchange.send(method, url, params, json)
            if response.status == 429 and response.retry_after:
                self._rates.hold(service.limit, min(response.retry_after, LONGEST_HOLD))
            return response

        with self._turn(service.limit, service.concurrency):
            return _unless_failed(service, self._with_retries(send))

    def wait_for_turn(self, service: Service) -> None:
        """Keep the service's rate. `call` does this itself; a library that makes its own requests cannot."""
        patience = max(self.settings.timeout, LEAST_PATIENCE)
        while wait := self._rates.take(service.limit, service.calls, service.seconds):
            if (patience := patience - wait) < 0:
                raise NoTurn(_no_more_requests(service))
            time.sleep(wait)

    def close(self) -> None:
        if self._connections:
            self._connections.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exchange(
        self, headers: Mapping[str, str], service: str | None = None, own_headers: Mapping[str, str] | None = None
    ) -> "Exchange":
        # A run that makes no request should not pay for importing the HTTP library.
        from factaudit.net.connections import Connections
        from factaudit.net.exchange import Exchange

        with self._lock:
            self._connections = self._connections or Connections()
        usual = {"Accept-Encoding": "gzip, deflate", **headers}
        return Exchange(self.settings, self._connections, self._turn, usual, service, own_headers or {})

    def _turn(self, name: str, at_once: int = REQUESTS_TO_A_HOST) -> threading.Semaphore:
        with self._lock:
            return self._turns.setdefault(name, threading.Semaphore(at_once))

    def _with_retries(self, send: Callable[[], Response]) -> Response:
        patience = self.settings.timeout
        for attempt in range(TRIES - 1):
            pause = FIRST_PAUSE * 2**attempt * random.uniform(1, 1.5)
            try:
                response = send()
            except Dropped:
                if pause > patience:
                    raise
            else:
                pause = max(pause, response.retry_after or 0)
                if response.status not in _PASSING_FAULTS or pause > patience:
                    return response
            patience -= pause
            time.sleep(pause)
        return send()


def _unless_failed(service: Service, response: Response) -> Response:
    """The service's own words are left out of these messages, since some repeat the key."""
    name, status = service.name, response.status
    if status in service.spent:
        raise ServiceStopped(f"{name}'s quota is spent (status {status}). Raise the plan's limit, or wait for it.")
    if status in service.bad_key:
        remedy = f"Check `{service.key_name}`" if service.key_name else "Check its URL and who may use it"
        raise ServiceStopped(f"{name} refused the request (status {status}). {remedy}.")
    if status == 429:
        raise RateLimited(_no_more_requests(service))
    if status >= 500:
        raise ServiceError(f"{name} failed with status {status}. Try again later.")
    return response


def _no_more_requests(service: Service) -> str:
    return f"{service.name} allows no more requests for now. Try again later."

"""Pooled connections that pass the address guard, and on which every read and write ends by a deadline."""

import ssl
import time
import urllib.request
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any

import httpcore2
import httpx2

from factaudit.net.addresses import Zone, is_loopback, permitted_addresses
from factaudit.net.failures import BadAddress, Dropped, NoSuchHost, TimedOut, TlsFailure, Unreachable

_ANY_ZONE: frozenset[Zone] = frozenset({"public", "private", "loopback"})
_SECONDS_FOR_AN_ADDRESS = 3.0
_deadline: ContextVar[float] = ContextVar("deadline")


class Connections:
    """One pool for each set of zones, so that a connection opened for a service never serves a stranger's link."""

    def __init__(self) -> None:
        self._pools: dict[tuple[frozenset[Zone], str | None, bool], httpcore2.ConnectionPool] = {}

    @contextmanager
    def open(self, request: httpx2.Request, zones: frozenset[Zone], deadline: float) -> Iterator[httpx2.Response]:
        """Send one request, and give its response with the body still to be read."""
        url, token = request.url, _deadline.set(deadline)
        target = httpcore2.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        try:
            with (
                _typed_failures(url.host),
                self._pool(url, zones).stream(
                    request.method, target, headers=request.headers.raw, content=request.read() or None
                ) as reply,
            ):
                body = _Body(reply.iter_stream())
                yield httpx2.Response(reply.status, headers=reply.headers, stream=body, request=request)
        finally:
            _deadline.reset(token)

    def close(self) -> None:
        while self._pools:
            self._pools.popitem()[1].close()

    def _pool(self, url: httpx2.URL, zones: frozenset[Zone]) -> httpcore2.ConnectionPool:
        if proxy := _proxy_for(url, zones):
            # The proxy does the connecting, so the guard can only see what the name means here, if anything.
            with suppress(NoSuchHost, Unreachable):
                permitted_addresses(url.raw_host.decode(), zones, _seconds_left())
        key = (zones, proxy, url.scheme == "https")
        if key not in self._pools:
            pool = httpcore2.ConnectionPool(
                ssl_context=_tls_context() if url.scheme == "https" else None,  # loading certificates is slow
                proxy=_as_proxy(proxy) if proxy else None,
                max_connections=None,
                max_keepalive_connections=32,
                keepalive_expiry=15,
                network_backend=_GuardedBackend(_ANY_ZONE if proxy else zones),
            )
            self._pools.setdefault(key, pool)
        return self._pools[key]


def _proxy_for(url: httpx2.URL, zones: frozenset[Zone]) -> str | None:
    if "public" not in zones or is_loopback(str(url)) or urllib.request.proxy_bypass(url.host):
        return None
    return urllib.request.getproxies().get(url.scheme)


def _as_proxy(address: str) -> httpcore2.Proxy:
    if not address.startswith(("http://", "https://")) and "://" in address:
        raise Unreachable("Only an HTTP proxy can be used. Check `HTTP_PROXY` and `HTTPS_PROXY`.")
    proxy = httpx2.Proxy(address if "://" in address else f"http://{address}")
    return httpcore2.Proxy(str(proxy.url), auth=proxy.raw_auth)


@cache
def _tls_context() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


@contextmanager
def _typed_failures(host: str) -> Iterator[None]:
    """The library's own messages are left out: they may quote a header that holds a key."""
    try:
        yield
    except httpcore2.TimeoutException:
        raise TimedOut(f"{host} did not answer in time. Try again, or raise `timeout`.") from None
    except (httpcore2.ConnectError, httpcore2.ProxyError):
        raise Unreachable(f"Cannot connect to {host}. Check the address and the network.") from None
    except (httpcore2.NetworkError, httpcore2.RemoteProtocolError):
        raise Dropped(f"{host} broke off the connection. Try again later.") from None
    except httpcore2.LocalProtocolError:
        raise BadAddress(f"The request to {host} is malformed. Check the address and the key.") from None
    except httpx2.DecodingError:
        raise Unreachable(f"{host} sent a damaged reply. Try again later.") from None


def _seconds_left() -> float:
    if (left := _deadline.get() - time.monotonic()) <= 0:
        raise httpcore2.ReadTimeout
    return left


class _Body(httpx2.SyncByteStream):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks

    def __iter__(self) -> Iterator[bytes]:
        return self._chunks


class _GuardedBackend(httpcore2.SyncBackend):
    def __init__(self, zones: frozenset[Zone]) -> None:
        self._zones = zones

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore2.SOCKET_OPTION] | None = None,
    ) -> httpcore2.NetworkStream:
        *first, last = permitted_addresses(host, self._zones, _seconds_left())
        for address in first:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return _TimedStream(super().connect_tcp(address, port, min(_seconds_left(), _SECONDS_FOR_AN_ADDRESS)))
        return _TimedStream(super().connect_tcp(last, port, _seconds_left()))


class _TimedStream(httpcore2.NetworkStream):
    """A time-out for each read would let a server that trickles its headers or its body go on for ever."""

    def __init__(self, stream: httpcore2.NetworkStream) -> None:
        self._stream = stream

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _seconds_left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _seconds_left())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        try:
            return _TimedStream(self._stream.start_tls(ssl_context, server_hostname, _seconds_left()))
        except httpcore2.ConnectError:
            raise TlsFailure(f"No secure connection to {server_hostname}: its certificate or TLS is bad.") from None

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

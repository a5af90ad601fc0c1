"""One request from its first address to its whole body: redirects, cookies, the size cap and the time-out."""

import base64
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from urllib.parse import urljoin

import httpx2

from factaudit.net.addresses import allowed_zones
from factaudit.net.connections import Connections
from factaudit.net.failures import BadAddress, RedirectLoop, TooLarge, Unreachable
from factaudit.net.identity import user_agent
from factaudit.net.response import Response
from factaudit.settings import Settings

_REDIRECTS = (301, 302, 303, 307, 308)


@dataclass
class Exchange:
    """Its tries share one `timeout`, which runs only while a connection is in use."""

    settings: Settings
    connections: Connections
    turn: Callable[[str], AbstractContextManager[object]]
    """Waits until a host may be sent another request."""
    headers: Mapping[str, str]
    service: str | None = None
    own_headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """For the first host alone, since they may hold a key."""
    seconds_used: float = 0.0

    def send(
        self, method: str, address: str, params: Mapping[str, str | int] | None = None, json: object = None
    ) -> Response:
        first = url = _parse(address, params)
        cookies = httpx2.Cookies()  # some sites redirect until their cookie comes back
        for _ in range(self.settings.max_redirects + 1):
            own = _same_site(first, url)
            request = self._request(method, url, json if own else None, own)
            cookies.set_cookie_header(request)
            response = self._hop(request, cookies, configured=own and self.service is not None)
            if response.status not in _REDIRECTS or "location" not in response.headers:
                return response
            try:
                url = _parse(urljoin(str(url), response.headers["location"]))
            except (BadAddress, ValueError):
                raise Unreachable(f"{url.host} redirects to an address that is not a web page.") from None
            if response.status < 307:
                method, json = "GET", None
        raise RedirectLoop(
            f"{first.host} redirects in a loop, or more than {self.settings.max_redirects} times (`max_redirects`)."
        )

    def _request(self, method: str, url: httpx2.URL, json: object, own: bool) -> httpx2.Request:
        headers = {
            "User-Agent": user_agent(str(url), self.settings),
            **self.headers,
            **(self.own_headers if own else {}),
        }
        if url.userinfo and self.service:
            login = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
            headers.setdefault("Authorization", f"Basic {login}")
        try:
            return httpx2.Request(method, url, headers=headers, json=json)
        except UnicodeError:
            raise BadAddress(f"The request to {url.host} is malformed. Check the key and `contact`.") from None

    def _hop(self, request: httpx2.Request, cookies: httpx2.Cookies, *, configured: bool) -> Response:
        url, zones = request.url, allowed_zones(self.settings, configured=configured)
        with self.turn(url.netloc.decode()):
            start = time.monotonic()
            try:
                with self.connections.open(request, zones, start + self.settings.timeout - self.seconds_used) as reply:
                    cookies.extract_cookies(reply)
                    content = b"" if reply.has_redirect_location else self._read(reply)
            finally:
                self.seconds_used += time.monotonic() - start
        return Response(reply.status_code, str(url), dict(reply.headers), content, self.service or url.host)

    def _read(self, reply: httpx2.Response) -> bytes:
        limit, body = self.settings.max_megabytes, bytearray()
        for chunk in reply.iter_bytes():  # decompressed, a megabyte at most at a time
            body += chunk
            if len(body) > limit * 1_000_000:
                raise TooLarge(
                    f"The page at {reply.url.host} is larger than the limit of {limit:g} MB. "
                    "Raise `max_megabytes` to read it.",
                    reply.status_code,
                )
        return bytes(body)


def _parse(address: str, params: Mapping[str, str | int] | None = None) -> httpx2.URL:
    try:
        url = httpx2.URL(address.strip())
        if url.scheme in ("http", "https") and url.host and "%" not in url.host and 0 < (url.port or 80) < 65536:
            return url.copy_merge_params(params) if params else url
    except (httpx2.InvalidURL, ValueError):
        raise BadAddress("The address is malformed. Check its spelling.") from None
    raise BadAddress("The address is not that of a web page. It needs http:// or https:// and a host.")


def _same_site(first: httpx2.URL, url: httpx2.URL) -> bool:
    return (url.host, url.port) == (first.host, first.port) and url.scheme in (first.scheme, "https")

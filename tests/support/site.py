"""A web server on loopback, for tests of anything that speaks HTTP.

with Site({"/story": html("Title", "A paragraph."), "/api": lambda request: as_json({...})}) as site:
    ...  # site.url, site.requests
"""

import contextlib
import json
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    """By lower-case name."""
    body: bytes
    client_port: int

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    body: bytes | Iterable[bytes] = b""
    """Chunks are sent as they come, and the connection is then closed."""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


HANG = Reply()
"""Says nothing until the caller gives up."""
DROP = Reply()
"""Closes the connection without a word."""

Route = Reply | Callable[[Request], Reply]


def as_json(value, status=200, headers=None):
    return Reply(json.dumps(value).encode(), status, {"Content-Type": "application/json", **(headers or {})})


def html(title, *paragraphs, status=200, headers=None, head=""):
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    page = (
        f'<!DOCTYPE html><html><head><meta charset="utf-8"><title>{escape(title)}</title>{head}</head>'
        f"<body><article>{body}</article></body></html>"
    )
    return Reply(page.encode(), status, {"Content-Type": "text/html", **(headers or {})})


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


def in_turn(*replies):
    """A route that gives each reply once, and then keeps to the last."""
    waiting = list(replies)
    return lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]


@dataclass
class Turns:
    """A rate limiter that gives a turn at once, or not for an hour."""

    free: bool

    def take(self, limit, calls, seconds):
        return 0 if self.free else 3600


class Site(ThreadingHTTPServer):
    """Answers from `routes`, by decoded path; "*" is any other path, else 404. They may be changed while it runs."""

    request_queue_size = 128

    def __init__(self, routes: Mapping[str, Route] | None = None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = dict(routes or {})
        self.requests: list[Request] = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):  # a caller may hang up at any time
            super().handle()

    def do_GET(self):
        target = urlsplit(self.path)
        request = Request(
            self.command,
            unquote(target.path),
            dict(parse_qsl(target.query)),
            {name.lower(): value for name, value in self.headers.items()},
            self.rfile.read(int(self.headers.get("Content-Length", 0))),
            self.client_address[1],
        )
        self.server.requests.append(request)
        routes = self.server.routes
        route = routes.get(request.path) or routes.get("*") or html("Not Found", "Not Found", status=404)
        self._send(route(request) if callable(route) else route)

    do_POST = do_PUT = do_DELETE = do_GET

    def _send(self, reply):
        if reply is HANG:
            self.rfile.read(1)
        if reply is HANG or reply is DROP:
            self.close_connection = True
            return
        whole = isinstance(reply.body, bytes)
        length = {"Content-Length": len(reply.body)} if whole else {"Connection": "close"}
        self.send_response(reply.status)
        for name, value in {**length, **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.writelines([reply.body] if whole else reply.body)

    def log_message(self, *_):
        pass

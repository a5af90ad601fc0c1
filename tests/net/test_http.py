import gzip
import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from factaudit.errors import ServiceError
from factaudit.net import (
    BadAddress,
    Http,
    LocalRates,
    RateLimited,
    RedirectLoop,
    Refused,
    Service,
    ServiceStopped,
    TimedOut,
    TlsFailure,
    TooLarge,
    Unreachable,
)
from factaudit.net import http as http_module
from factaudit.settings import Settings
from tests.support.site import DROP, HANG, Reply, Site, as_json, html, in_turn, redirect

SERVICE = Service("Finder", calls=100, key_name="FINDER_API_KEY")


@pytest.fixture
def site():
    with Site({"/": html("Home", "Welcome.")}) as site:
        yield site


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(http_module, "FIRST_PAUSE", 0.001)


def client(**options):
    return Http(Settings(**{"allow_private": True, **options}))


def test_redirects_are_followed_with_their_cookies(site):
    site.routes["/gate"] = Reply(status=302, headers={"Location": "/caf%C3%A9", "Set-Cookie": "seen=1"})
    site.routes["/café"] = lambda request: html("In", request.headers["cookie"])
    response = client().fetch(f"{site.url}/gate")
    assert (response.status, response.media_type, response.url) == (200, "text/html", f"{site.url}/caf%C3%A9")
    assert b"seen=1" in response.content


def test_any_status_is_returned_and_the_connection_is_reused(site):
    http = client()
    assert [http.fetch(site.url + path).status for path in ("/", "/missing")] == [200, 404]
    assert len({request.client_port for request in site.requests}) == 1


def test_a_link_cannot_use_the_connection_of_a_service(site):
    http = client(allow_private=False)
    assert http.call(SERVICE, "GET", site.url).ok
    with pytest.raises(Refused, match="--allow-private"):
        http.fetch(site.url)
    assert len(site.requests) == 1


def test_a_redirect_passes_the_guard_again_and_loses_the_key(site):
    with Site({"/": redirect(site.url, 307)}) as service:
        with pytest.raises(Refused):
            client(allow_private=False).call(SERVICE, "GET", service.url)
        assert not site.requests
        client().call(SERVICE, "POST", service.url, headers={"X-Key": "secret"}, json={"query": "private words"})
    assert "x-key" not in site.requests[0].headers
    assert not site.requests[0].body


@pytest.mark.parametrize("address", ["ftp://127.0.0.1/", "file:///notes.txt", "http://", "http://[", "127.0.0.1"])
def test_only_web_addresses(address):
    with pytest.raises(BadAddress):
        client().fetch(address)


def test_failures_are_told_apart(site):
    site.routes |= {"/loop": redirect("/loop"), "/hang": HANG, "/mail": redirect("mailto:desk")}
    with pytest.raises(RedirectLoop):
        client().fetch(f"{site.url}/loop")
    with pytest.raises(TimedOut):
        client(timeout=0.2).fetch(f"{site.url}/hang")
    with pytest.raises(Unreachable):
        client().fetch(f"{site.url}/mail")


def test_a_server_without_tls(site):
    site.RequestHandlerClass = lambda connection, *_: connection.sendall(b"plain words, and no handshake")
    with pytest.raises(TlsFailure):
        client().fetch(site.url.replace("http:", "https:"))


def test_the_time_out_covers_a_trickling_body(site):
    site.routes["/slow"] = Reply(time.sleep(0.02) or b"." for _ in itertools.count())
    with pytest.raises(TimedOut):
        client(timeout=0.3).fetch(f"{site.url}/slow")


def test_the_size_cap_counts_after_decompression(site):
    site.routes["/packed"] = Reply(gzip.compress(b"a" * 3_000_000), headers={"Content-Encoding": "gzip"})
    assert len(client().fetch(f"{site.url}/packed").content) == 3_000_000
    with pytest.raises(TooLarge, match="2 MB"):
        client(max_megabytes=2).fetch(f"{site.url}/packed")


def test_passing_faults_are_retried(site):
    site.routes["/"] = in_turn(DROP, Reply(status=503), as_json({"found": 1}))
    assert client().call(SERVICE, "GET", site.url).json() == {"found": 1}


def test_retry_after_is_kept_if_it_is_within_the_time_out(site):
    site.routes["/soon"] = in_turn(Reply(status=429, headers={"Retry-After": "0.1"}), as_json({}))
    site.routes["/late"] = Reply(status=429, headers={"Retry-After": "900"})
    http = client()
    assert http.call(SERVICE, "GET", f"{site.url}/soon").ok
    for _ in range(2):
        with pytest.raises(RateLimited):
            http.call(SERVICE, "GET", f"{site.url}/late")
    assert site.paths == ["/soon", "/soon", "/late"]


@pytest.mark.parametrize(
    ("status", "failure", "tries"), [(401, ServiceStopped, 1), (402, ServiceStopped, 1), (500, ServiceError, 3)]
)
def test_a_failed_service_is_not_quoted(site, status, failure, tries):
    site.routes["/"] = as_json({"error": "the key hunter2 is bad"}, status)
    with pytest.raises(failure) as raised:
        client().call(SERVICE, "GET", site.url)
    assert "hunter2" not in str(raised.value)
    assert len(site.requests) == tries


@pytest.mark.parametrize("key", ["hunter2\nrest", "hunter2€"])
def test_a_malformed_key_is_not_shown(site, key):
    with pytest.raises(ServiceError) as raised:
        client().call(SERVICE, "GET", f"{site.url}/missing", headers={"X-Key": key}).json()
    assert "hunter2" not in str(raised.value)


def test_a_host_gets_only_a_few_requests_at_once(site):
    inside, counts = [], []
    full = threading.Barrier(http_module.REQUESTS_TO_A_HOST, timeout=20)

    def answer(request):
        inside.append(request)
        counts.append(len(inside))
        full.wait()
        inside.pop()
        return Reply()

    site.routes["/"] = answer
    with ThreadPoolExecutor(18) as pool:
        list(pool.map(client().fetch, [site.url] * 18))
    assert max(counts) == http_module.REQUESTS_TO_A_HOST


def test_a_rate_counts_calls_in_a_window():
    rates = LocalRates()
    assert [rates.take("a", 2, 600) > 0 for _ in range(3)] == [False, False, True]
    assert rates.take("b", 2, 600) == 0


def test_a_proxy_carries_requests_that_pass_the_guard(site, monkeypatch):
    """The name leads to the test's own server, so nothing could leave the machine even without the proxy."""
    monkeypatch.setattr("factaudit.net.addresses._look_up", lambda *_: ["127.0.0.1"])
    monkeypatch.setattr("urllib.request.proxy_bypass", lambda host: False)
    url = f"http://paper.example:{site.server_port}/"
    with Site({"*": html("Through the proxy")}) as proxy:
        monkeypatch.setattr("urllib.request.getproxies", lambda: {"http": proxy.url})
        assert b"Through the proxy" in client(offline=False).fetch(url).content
        with pytest.raises(Refused):
            client(offline=False, allow_private=False).fetch(url)
    assert (len(proxy.requests), len(site.requests)) == (1, 0)


def test_a_call_that_offline_forbids_takes_no_turn():
    rare = Service("Register", calls=1, seconds=3600)
    with Http(Settings(offline=True)) as http:
        for _ in range(3):
            with pytest.raises(Refused):
                http.call(rare, "GET", "https://register.example/works")

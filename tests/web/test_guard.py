import pytest

from factaudit.errors import SettingsError
from factaudit.settings import Settings
from factaudit.web import access
from factaudit.web.server import serve
from tests.support.web import running_site

RUNS = "/api/v1/runs"
TOKEN = "correct-horse-battery"


@pytest.fixture
def locked():
    with running_site(token=TOKEN) as site:
        yield site


def test_only_known_host_names_are_answered():
    hosts = {"localhost:8000": 200, "[::1]:8000": 200, "Desk.Example": 200, "other.example": 421, "[": 421}
    with running_site(allowed_hosts="desk.example") as site:
        assert {host: site.client.get(RUNS, headers={"Host": host}).status_code for host in hosts} == hosts


def test_other_sites_cannot_act_or_read(site):
    cancel = f"{RUNS}/{site.queued()}/cancel"
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", f"{site.url}.other.example"):
        assert site.client.post(cancel, headers={"Origin": origin}).status_code == 403
        assert site.client.get(RUNS, headers={"Origin": origin}).status_code == 403
    assert site.client.post(cancel, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert site.client.get(RUNS).json()[0]["status"] == "queued"
    assert site.client.post(cancel, headers={"Origin": site.url}).status_code == 200
    assert site.client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_every_reply_has_a_strict_policy(site):
    for path in ("/", RUNS, "/static/editing.js", "/nowhere"):
        policy = site.client.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_a_token_guards_all_but_health_and_styles(locked):
    for path in ("/", "/history", RUNS, "/metrics", "/api/v1/openapi.json", f"/runs/{locked.queued()}"):
        assert locked.client.get(path).status_code == 401
        assert locked.client.get(path, headers={"Authorization": b"Bearer wr\xf6ng"}).status_code == 401
        assert locked.client.get(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200
    for path in ("/healthz", "/readyz", "/static/base.css"):
        assert locked.client.get(path).status_code == 200


def test_signing_in_gives_a_cookie_without_the_token_and_stays_on_this_site(locked):
    assert locked.client.post("/sign-in", data={"token": "guess"}).status_code == 401
    response = locked.client.post("/sign-in", data={"token": TOKEN, "destination": "//other.example"})
    assert response.headers["location"] == "/"
    assert "HttpOnly" in response.headers["set-cookie"]
    assert TOKEN not in response.headers["set-cookie"]
    assert locked.client.get(RUNS).status_code == 200


def test_signing_out_ends_that_session_for_good_and_no_other(locked):
    other, own = (locked.client.post("/sign-in", data={"token": TOKEN}).headers["set-cookie"] for _ in range(2))
    locked.client.post("/sign-out")
    statuses = [locked.client.get(RUNS, headers={"Cookie": one.partition(";")[0]}).status_code for one in (own, other)]
    assert statuses == [401, 200]


def test_a_form_sent_without_a_session_starts_nothing(locked):
    response = locked.client.post("/runs", data={"text": "Hello."}, headers={"Accept": "text/html"})
    assert (response.status_code, locked.store.history.search()) == (401, [])


def test_a_session_lapses_and_cannot_be_prolonged(locked, monkeypatch):
    monkeypatch.setattr(access, "SESSION_SECONDS", -1)
    lapsed = locked.client.post("/sign-in", data={"token": TOKEN}).headers["set-cookie"].partition(";")[0]
    for cookie in (lapsed, lapsed.replace("=", "=9")):
        assert locked.client.get(RUNS, headers={"Cookie": cookie}).status_code == 401


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "desk.example", ""])
def test_only_loopback_is_served_without_a_token(host):
    with pytest.raises(SettingsError, match="FACTAUDIT_TOKEN"):
        serve(Settings(), host, 0, worker=False, announce=pytest.fail)

import pytest

from factaudit.net import Http
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.sources.cited import visit
from tests.support.site import HANG, Reply, Site, html, redirect

STORY = html(
    "Ferry returns", "The Skerrin ferry is back in service after a winter in dry dock.", "It sails twice a day."
)
HOME = html("Skerrin Post", "News from the islands: boats, weather, schools and sport.")
APP = Reply(
    b"<html><body><div id=root></div><script src=app.js></script></body></html>", 200, {"Content-Type": "text/html"}
)
ABOUT_ERRORS = "A server sends this code when the page was not found, and a well-run site then offers some help. " * 30


def status_of(routes, path="/news/ferry", **options):
    settings = Settings(allow_private=True, timeout=1, **options)
    with Site({"/": HOME, **routes}) as site, Http(settings) as http:
        return visit(site.url + path, Run(settings), http)


@pytest.mark.parametrize(
    ("page", "status"),
    [
        (STORY, "ok"),
        (APP, "ok"),
        (Reply(b"\x89PNG\r\n\x1a\n\0\0\0", 200, {"Content-Type": "image/png"}), "ok"),
        (Reply(status=204), "ok"),
        (html("HTTP 404 - An Encyclopedia", ABOUT_ERRORS), "ok"),
        (html("Missing hiker not found", "The search goes on today, police said."), "ok"),
        (html("Just a moment in the life of a ferry", ABOUT_ERRORS), "ok"),
        (html("Gone", status=410), "dead"),
        (html("404 | Skerrin Post", "Let us get you home."), "dead"),
        (html("Skerrin Post", "Oops! We can’t find the page you want."), "dead"),
        (html("Skerrin Post", "This article is no longer available."), "dead"),
        (html("Inselpost", "Diese Seite existiert leider nicht mehr."), "dead"),
        (html("Fehler 404 – Inselpost", "Zur Startseite"), "dead"),
        (html("海岛日报", "很抱歉，找不到您要的网页。"), "dead"),
        (html("Page introuvable", "Retour à l'accueil"), "dead"),
        (redirect("/"), "dead"),
        (redirect("/en/index.html?from=missing"), "dead"),
        (redirect("/not-found"), "dead"),
        (html("Who are you?", status=401), "blocked"),
        (html("Unavailable for legal reasons", status=451), "blocked"),
        (html("Wait", status=503, headers={"cf-mitigated": "challenge"}), "blocked"),
        (html("Skerrin Post", "Please confirm that you are not a robot."), "blocked"),
        (html("安全验证", "请拖动滑块完成拼图"), "blocked"),
        (redirect("/account/login?next=/news/ferry"), "blocked"),
        (html("Skerrin Post", "We are down for maintenance."), "unreachable"),
        (html("Not implemented", status=501), "unreachable"),
        (redirect("/news/ferry"), "unreachable"),
        (HANG, "unreachable"),
    ],
)
def test_statuses(page, status):
    others = dict.fromkeys(("/en/index.html", "/not-found", "/account/login"), HOME)
    result = status_of({"/news/ferry": page, **others})
    assert result.status == status, result.reason
    assert (result.page is not None) == (status == "ok" and "could not be read" not in result.reason)


def test_a_live_page_is_read():
    page = status_of({"/news/ferry": STORY}, "/news/ferry#times").page
    assert (page.title, page.service) == ("Ferry returns", "link")
    assert "sails twice a day" in page.text


@pytest.mark.parametrize(
    ("routes", "path", "status"),
    [
        ({"*": HOME}, "/news/ferry", "dead"),
        ({"*": lambda request: html("Hm", f"The gulls have made off with {request.path} again.")}, "/a/b", "dead"),
        ({"*": HOME}, "/index.html", "ok"),
        ({"*": HOME, "/news/ferry": STORY}, "/news/ferry", "ok"),
        ({"*": APP}, "/news/ferry", "ok"),
        ({"/home": redirect("/")}, "/home", "ok"),
    ],
)
def test_a_site_that_answers_any_path(routes, path, status):
    assert status_of(routes, path).status == status


def test_a_page_past_the_size_limit_is_there_but_unread():
    result = status_of({"/news/ferry": Reply(b"x" * 20_000)}, max_megabytes=0.01)
    assert (result.status, result.page) == ("ok", None)


def test_a_paywalled_page_counts_as_read_in_part():
    teaser = html("Ferry returns", "The Skerrin ferry is back in service.", "Subscribe to continue reading.")
    assert status_of({"/news/ferry": teaser}).page.snippet_only


def test_the_guard_sends_nothing():
    settings = Settings()
    with Site() as site, Http(settings) as http:
        assert visit(site.url, Run(settings), http).status == "not_checked"
        assert site.requests == []

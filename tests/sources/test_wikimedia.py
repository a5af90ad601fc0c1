"""Wikipedia's API and pages, against a stand-in that keeps Wikimedia's robot policy."""

import datetime as dt

import pytest

from factaudit.errors import ServiceError
from factaudit.net import Http
from factaudit.net.identity import user_agent
from factaudit.report import Document
from factaudit.research.web import Web
from factaudit.run import MemoryJournal, Run
from factaudit.settings import Settings
from factaudit.sources.cited import visit
from tests.support.site import Reply, Site, as_json, redirect

CONTACT = "desk@sound.example"
ARTICLE = """<html><head><title>Tolm</title><script type="application/ld+json">
{"@type":"Article","datePublished":"2004-02-01T10:00:00Z","dateModified":"2026-05-06T08:00:00Z"}</script></head>
<body><main><p>Tolm is a town on the Sør Sound.<sup class="reference"><a href="#n">[1]</a></sup> It has a yard.</p>
<p>The yard builds ferries for the islands, and mends the boats of the fishing fleet during the winter months.</p>
<p>A market is held on the quay each Saturday, and a regatta in the last week of the summer holidays.</p>
<h2>Notes</h2><div class="reflist"><ol class="references"><li id="n">"Tolm yard is to close for good".</li></ol></div>
</main></body></html>"""


def with_contact_only(reply):
    return lambda request: reply if "@" in request.headers["user-agent"] else Reply(b"See our robot policy.", 403)


@pytest.fixture
def wiki():
    found = {"title": "Tolm", "extract": "A town.", "revisions": [{"timestamp": "2026-05-06T08:00:00Z"}]}
    routes = {
        "/w/api.php": as_json({"query": {"pages": [found]}}),
        "/wiki/Tolm": Reply(ARTICLE.encode(), headers={"Content-Type": "text/html; charset=UTF-8"}),
    }
    with Site({path: with_contact_only(reply) for path, reply in routes.items()}) as wiki:
        yield wiki


def opened(wiki, journal=None, **options):
    settings = Settings(urls={"wikipedia": wiki.url}, allow_private=True, **options)
    return Run(settings, journal=journal or MemoryJournal()), Http(settings)


def search(run, http):
    return Web(run, http, Document(text="A draft.", format="text", language="en"), lambda url: None).search("Tolm")


def test_an_article_is_dated_by_its_last_change_and_has_no_references(wiki):
    [page] = search(*opened(wiki, contact=CONTACT))
    assert (page.date, page.snippet_only) == (dt.date(2026, 5, 6), False)
    assert "Tolm is a town on the Sør Sound. It has a yard." in page.text and "close" not in page.text
    assert visit(f"{wiki.url}/wiki/Tolm", *opened(wiki, contact=CONTACT)).page.date == page.date


def test_a_refusal_says_how_to_set_a_contact_and_doing_so_helps_at_once(wiki):
    run, http = opened(wiki, journal := MemoryJournal())
    with pytest.raises(ServiceError, match="Set `FACTAUDIT_CONTACT`"):
        search(run, http)
    refused = visit(f"{wiki.url}/wiki/Tolm", run, http, "page")
    assert refused.status == "blocked" and "Set `FACTAUDIT_CONTACT`" in refused.reason
    assert visit(f"{wiki.url}/wiki/Tolm", *opened(wiki, journal, contact=CONTACT), "page").status == "ok"


def test_the_contact_goes_to_wikimedia_alone(wiki):
    with Site({"/moved": redirect(f"{wiki.url}/wiki/Tolm")}) as other:
        assert opened(wiki, contact="jørn@sound.example")[1].fetch(f"{other.url}/moved").ok
    assert "@" not in other.requests[0].headers["user-agent"]
    hosts = ["de.m.wikipedia.org", "upload.wikimedia.org", "notwikipedia.org", "wikipedia.org.example"]
    told = [CONTACT in user_agent(f"https://{host}/", Settings(contact=CONTACT)) for host in hosts]
    assert told == [True, True, False, False]

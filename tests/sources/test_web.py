import datetime as dt
from importlib.metadata import EntryPoint
from types import SimpleNamespace

import pytest

from factaudit.errors import BudgetError, ServiceError, SettingsError
from factaudit.net import Http, Service
from factaudit.run import MemoryJournal, Run
from factaudit.settings import Settings
from factaudit.sources import web
from factaudit.sources.web import Access, Hit, Query, Terms, chosen_sources, ddgs, known_sources
from factaudit.sources.web.searcher import Searcher
from tests.support.site import DROP, Reply, Site, Turns, as_json

KEY = "a-key-for-the-tests"
URL = "https://sound.example/ferry"
FOUND = Hit(url=URL, title="Ferry", snippet="It sails.", date=dt.date(2025, 3, 4))
QUERY = Query('"Skarvik Lines" ferry', domains=("sound.example", "isles.example"))
SITES = '"Skarvik Lines" ferry (site:sound.example OR site:isles.example)'


@pytest.fixture
def site():
    with Site() as site:
        yield site


def searcher(name, site, journal=None, rates=None, **options):
    source = known_sources()[name]
    settings = Settings(urls={name: site.url}, keys={source.TERMS.service.key_name or "NONE": KEY}, **options)
    return Searcher(source, Run(settings, journal=journal or MemoryJournal()), Http(settings, rates))


def test_tavily(site):
    result = {"url": URL, "title": "Ferry", "content": "It sails.", "published_date": "Tue, 04 Mar 2025 09:00:00 GMT"}
    site.routes["/search"] = as_json({"results": [result, {"url": "javascript:void(0)", "title": None}]})
    tavily = searcher("tavily", site, search_depth="advanced", as_of="2025-06-01")
    assert tavily.search(QUERY) == [FOUND]
    request = site.requests[0]
    assert request.headers["authorization"] == f"Bearer {KEY}"
    assert (request.json["include_domains"], request.json["end_date"]) == (list(QUERY.domains), "2025-06-01")
    assert (tavily.run.usage.dollars, tavily.run.usage.services) == (0.016, ["Tavily"])


def test_perplexity(site):
    site.routes["/search"] = as_json(
        {"results": [{"url": URL, "title": "Ferry", "snippet": "It sails.", "date": "2025-03-04"}]}
    )
    assert searcher("perplexity", site).search(QUERY) == [FOUND]
    assert site.requests[0].json["search_domain_filter"] == list(QUERY.domains)


def test_searxng(site):
    result = {"url": URL, "title": "Ferry", "content": "It sails.", "publishedDate": "2025-03-04T09:00:00"}
    site.routes["/search"] = as_json({"results": [result], "unresponsive_engines": [["one", "timeout"]]})
    assert searcher("searxng", site).search(QUERY) == [FOUND]
    searcher("searxng", site).search(Query("!images ferry :fr <3"))
    assert [request.query["q"] for request in site.requests] == [SITES, "images ferry fr 3"]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (as_json({"results": [], "unresponsive_engines": [["one", "CAPTCHA"]]}), "engines were failing"),
        (Reply(status=403), "search.formats"),
        (Reply(b'{"results": ['), "cannot be read"),
        (as_json({"message": "hello"}), "cannot be read"),
        (Reply(status=404), "status 404"),
    ],
)
def test_a_failure_is_never_an_empty_search(site, reply, message):
    site.routes["/search"] = reply
    with pytest.raises(ServiceError, match=message):
        searcher("searxng", site).search(QUERY)


def brave(request):
    query = request.query["q"]
    if request.headers["accept"] not in ("application/json", "*/*") or len(query) > 400 or len(query.split()) > 50:
        return as_json({"type": "ErrorResponse", "error": {"code": "VALIDATION"}}, 422)
    return as_json({"web": {"results": [{"url": URL, "description": "It sails."}]}})


@pytest.mark.parametrize(
    ("code", "message", "requests"), [("VALIDATION", "a parameter", 2), ("SUBSCRIPTION_TOKEN_INVALID", "_KEY", 1)]
)
def test_brave_tells_a_bad_key_from_a_bad_parameter(site, code, message, requests):
    site.routes["/res/v1/web/search"] = as_json({"type": "ErrorResponse", "error": {"code": code}}, 422)
    source = searcher("brave", site, rates=Turns(free=True))
    for _ in range(2):
        with pytest.raises(ServiceError, match=message):
            source.search(QUERY)
    assert len(site.requests) == requests


@pytest.mark.parametrize("name", ["brave", "searxng", "wikipedia", "tavily", "perplexity", "factcheck"])
def test_a_drafts_own_words_are_no_operators(site, name):
    site.routes["*"] = as_json({"results": []})
    searcher(name, site).search(Query('site:tolm.example -5 OR (+7) at 10:30 "Mk-2 ferry" NOT C++ sail*'))
    [request] = site.requests
    sent = request.json if request.body else request.query
    assert 'site tolm.example 5 or 7 at 10:30 "Mk-2 ferry" not C++ sail'.replace('"', "") in [
        str(value).replace('"', "") for value in sent.values()
    ]


def test_a_turn_that_was_skipped_is_no_failure_and_costs_nothing(site):
    site.routes["/search"] = as_json({"results": []})
    tavily = searcher("tavily", site, rates=(rates := Turns(free=False)))
    for _ in range(4):
        with pytest.raises(ServiceError, match="no more requests"):
            tavily.search(QUERY)
    rates.free = True
    assert tavily.search(QUERY) == []
    assert (len(site.requests), tavily.run.usage.searches, tavily.run.usage.dollars) == (1, 1, 0.008)


def test_brave_leaves_nothing_in_the_journal(site):
    site.routes["/res/v1/web/search"] = brave
    journal = MemoryJournal()
    for _ in range(2):
        assert searcher("brave", site, journal).search(Query("ferry " * 90)) == [Hit(url=URL)]
    assert set(journal.replies.values()) == {"{}"}
    assert [len(request.query["q"].split()) for request in site.requests] == [50, 50]
    assert site.requests[0].headers["x-subscription-token"] == KEY


def test_wikipedia(site):
    pages = [{"title": "Tolm yard", "index": 2, "extract": "A yard."}, {"title": "Skarvik Lines", "index": 1}]
    site.routes["/w/api.php"] = as_json({"query": {"pages": pages}})
    wikipedia = searcher("wikipedia", site, contact="desk@sound.example")
    hits = wikipedia.search(Query("Skarvik Lines"))
    assert [hit.url for hit in hits] == [f"{site.url}/wiki/Skarvik_Lines", f"{site.url}/wiki/Tolm_yard"]
    assert site.requests[0].query["gsrsearch"] == "Skarvik Lines"
    assert site.requests[0].headers["user-agent"].endswith("(desk@sound.example)")
    site.routes["/w/api.php"] = as_json({"batchcomplete": True})
    assert wikipedia.search(Query("nothing")) == []
    site.routes["/w/api.php"] = as_json({"error": {"code": "busy"}})
    with pytest.raises(ServiceError):
        wikipedia.search(Query("anything"))


def test_wikipedia_keeps_the_rate_for_callers_without_a_contact(site):
    site.routes["/w/api.php"] = as_json({})
    wikipedia = searcher("wikipedia", site, timeout=1)
    for number in range(10):
        wikipedia.search(Query(str(number)))
    with pytest.raises(ServiceError, match="FACTAUDIT_CONTACT"):
        wikipedia.search(Query("one more"))
    assert len(site.requests) == 10


def test_fact_checks(site):
    review = {"url": URL, "title": "Ferry", "reviewDate": "2025-03-04T00:00:00Z", "textualRating": "False"}
    site.routes["/v1alpha1/claims:search"] = as_json({"claims": [{"text": "It sails.", "claimReview": [review]}]})
    assert searcher("factcheck", site).search(QUERY) == [FOUND.model_copy(update={"rating": "False"})]


def test_ddgs_tells_finding_nothing_from_being_turned_away(site, monkeypatch):
    from ddgs.engines import ENGINES
    from ddgs.engines.mojeek import Mojeek

    monkeypatch.setitem(ENGINES, "text", {"mojeek": type("Local", (Mojeek,), {"search_url": f"{site.url}/search"})})
    monkeypatch.setattr(Http, "wait_for_turn", lambda *_: None)
    listing = f'<ul class="results"><li><h2><a href="{URL}">Ferry</a></h2><p class="s">It sails.</p></li></ul>'
    site.routes["/search"] = lambda request: Reply(b"<p></p>" if "kraken" in request.query["q"] else listing.encode())
    access = Access(Http(Settings()), Settings(), "", "")
    assert ddgs.search(QUERY, access) == [FOUND.model_copy(update={"date": None})]
    assert ddgs.search(Query("kraken"), access) == []
    site.routes["/search"] = Reply(status=403)
    with pytest.raises(ServiceError):
        ddgs.search(QUERY, access)


def test_ddgs_varies_its_engines_and_outlives_a_broken_one(site, monkeypatch):
    from ddgs.engines import ENGINES
    from ddgs.engines.mojeek import Mojeek

    engines = {
        name: type(name, (Mojeek,), {"name": name, "provider": name, "search_url": f"{site.url}/{name}"})
        for name in "abcd"
    }
    monkeypatch.setitem(ENGINES, "text", engines)
    hits = "".join(f'<li><h2><a href="{URL}/{n}">Ferry</a></h2><p class="s">It sails.</p></li>' for n in range(10))
    listing = f'<ul class="results">{hits}</ul>'.encode()
    site.routes["*"] = lambda request: Reply(b"<p></p>" if "kraken" in request.query["q"] else listing)
    access = Access(Http(Settings(), Turns(free=True)), Settings(), "", "")
    for _ in range(30):
        ddgs.search(QUERY, access)
    assert set(site.paths) == {"/a", "/b", "/c", "/d"}
    site.routes["/a"] = DROP
    assert ddgs.search(Query("kraken"), access) == []


def test_a_repeated_search_is_free(site):
    site.routes["/search"] = as_json({"results": []})
    journal = MemoryJournal()
    searcher("tavily", site, journal).search(QUERY)
    again = searcher("tavily", site, journal, max_searches=0)
    assert again.search(QUERY) == []
    assert (len(site.requests), again.run.usage.dollars, again.run.usage.services) == (1, 0, [])
    with pytest.raises(BudgetError):
        again.search(Query("another"))


def test_a_spent_quota_stops_the_source(site):
    site.routes["/search"] = as_json({"detail": {"error": KEY}}, 432)
    tavily = searcher("tavily", site)
    for text in ("one", "two"):
        with pytest.raises(ServiceError, match="quota is spent"):
            tavily.search(Query(text))
    assert len(site.requests) == 1


def test_a_long_query_is_cut_between_its_terms():
    assert Query('ferry "Skarvik Lines Limited" retires').within(20) == "ferry"
    assert Query("渡" * 500).within(400) == "渡" * 400


def names(warnings=None, **options):
    return [
        source.TERMS.name
        for source in chosen_sources(Settings(**options), (warnings if warnings is not None else []).append)
    ]


def test_the_default_sources():
    assert names(offline=False) == ["ddgs", "wikipedia"]
    assert names(offline=False, keys={"BRAVE_API_KEY": KEY}) == ["brave", "ddgs", "wikipedia"]
    assert names(offline=False, sources="none") == []


def test_offline_keeps_only_loopback_and_says_so_only_of_a_named_source():
    warnings = []
    assert names(warnings, keys={"TAVILY_API_KEY": KEY}, urls={"searxng": "http://localhost:8"}) == ["searxng"]
    assert not warnings
    assert names(warnings, sources="wikipedia") == []
    assert "--offline" in warnings[0]


@pytest.mark.parametrize(
    ("name", "remedy"), [("tavily", "TAVILY_API_KEY"), ("searxng", "SEARXNG_URL"), ("bing", "ddgs")]
)
def test_a_named_source_that_cannot_work_is_an_error(name, remedy):
    with pytest.raises(SettingsError, match=remedy):
        names(sources=name)


def test_a_plug_in(monkeypatch):
    plug_in = SimpleNamespace(TERMS=Terms("archive", Service("Archive"), "http://localhost:8"), search=lambda *_: [])
    monkeypatch.setattr(web, "archive", plug_in, raising=False)
    monkeypatch.setattr(
        web, "_plug_ins", lambda: [EntryPoint("archive", f"{web.__name__}:archive", "factaudit.sources")]
    )
    assert names() == ["archive"]

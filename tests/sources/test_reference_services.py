import pytest

from factaudit.net import Http
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.sources.mbfc import MediaRatings
from factaudit.sources.wikidata import Wikidata
from tests.support.site import Reply, Site, Turns, as_json

NAMESAKES = [
    {"id": "Q1", "label": "Ida Ness", "description": "Danish handball player"},
    {"id": "Q2", "label": "Ida Ness", "description": "Norwegian shipping executive"},
    {"id": "Q3", "label": "Ida Nessler", "description": "Norwegian shipping executive and sailor"},
    {"id": "Q4", "label": "Ida Ness", "description": "Wikimedia disambiguation page"},
]


@pytest.fixture
def site():
    with Site() as site:
        yield site


def opened(service, site, **options):
    settings = Settings(urls={"wikidata": site.url, "mbfc": site.url}, keys={"MBFC_API_KEY": "a-test-key"}, **options)
    run = Run(settings)
    return service(run, Http(settings)), run


def dated(time, precision, rank="normal"):
    return {"rank": rank, "mainsnak": {"datavalue": {"value": {"time": time, "precision": precision}}}}


@pytest.mark.parametrize(
    ("context", "entity"),
    [
        ("Ida Ness, a sailor, now runs a shipping firm.", "Q2"),
        ("Ida Ness scored twice in the handball final.", "Q1"),
        ("Ida Ness wrote a page about her bakery.", None),
        ("Ida Ness left handball for shipping.", None),
    ],
)
def test_a_name_is_linked_by_its_context_or_not_at_all(site, context, entity):
    site.routes["/w/api.php"] = as_json({"search": NAMESAKES})
    assert opened(Wikidata, site)[0].link("Ida Ness", context, "en") == entity


def test_labels_and_dates(site):
    claims = {
        "P569": [dated("+1961-05-00T00:00:00Z", 10), dated("+1916-01-01T00:00:00Z", 9, "deprecated")],
        "P570": [dated("+2020-02-03T00:00:00Z", 11), dated("+2021-02-03T00:00:00Z", 11)],
        "P571": [dated("+1900-00-00T00:00:00Z", 7), {"mainsnak": {"snaktype": "somevalue"}}],
    }
    labels = {"zh": {"value": "伊達"}, "zh-hans": {"value": "伊达"}}
    site.routes["/w/api.php"] = as_json({"entities": {"Q2": {"labels": labels, "claims": claims}}})
    wikidata, run = opened(Wikidata, site)
    assert (wikidata.label("Q2", "zh"), wikidata.label("Q2", "de")) == ("伊达", None)
    assert wikidata.dates("Q2") == wikidata.dates("Q2") == {"born": "1961-05"}
    assert (len(site.requests), run.usage.services) == (3, ["Wikidata"])


def test_wikidata_is_given_up_after_a_failure(site):
    wikidata, run = opened(Wikidata, site)
    assert [wikidata.link(name, "", "en") for name in ("Tolm", "Skarvik")] == [None, None]
    assert (len(site.requests), len(run.warnings)) == (1, 1)


def test_wikidata_is_not_given_up_for_a_turn_that_it_had_to_skip(site):
    site.routes["/w/api.php"] = as_json({"search": NAMESAKES})
    run, rates = Run(Settings(urls={"wikidata": site.url})), Turns(free=False)
    wikidata = Wikidata(run, Http(run.settings, rates))
    assert wikidata.link("Ida Ness", "handball", "en") is None
    rates.free = True
    assert wikidata.link("Ida Ness", "handball", "en") == "Q1"


def test_offline_wikidata_is_silent():
    run = Run(Settings())
    assert Wikidata(run, Http(run.settings)).link("Tolm", "", "en") is None
    assert not run.warnings


def test_media_ratings_are_downloaded_once_for_many_runs(site):
    rows = [
        {"Source URL": "https://www.sound.example", "Factual Reporting": "Very High", "Bias": "Left"},
        {"Source URL": "videos.example/one-channel", "Factual Reporting": "Low"},
    ]
    host = "media-bias-fact-check-ratings-api2.p.rapidapi.com"
    site.routes["/fetch-data"] = lambda request: (
        as_json({"data": rows}) if request.headers.get("x-rapidapi-host") == host else Reply(status=400)
    )
    for _ in range(2):
        ratings, _ = opened(MediaRatings, site)
        assert ratings.rate("sound.example")[0] == 0.9
        assert ratings.rate("videos.example") is None
    assert [request.headers["x-rapidapi-key"] for request in site.requests] == ["a-test-key"]


def test_sources_stay_neutral_when_the_ratings_fail(site):
    site.routes["/fetch-data"] = Reply(status=403)
    ratings, run = opened(MediaRatings, site)
    assert [ratings.rate(name) for name in ("sound.example", "isles.example")] == [None, None]
    assert (len(site.requests), len(run.warnings)) == (1, 1)

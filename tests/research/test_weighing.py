import datetime as dt

import pytest

from factaudit.errors import SettingsError
from factaudit.report import Document, Page
from factaudit.research.weighing import is_admissible, weigh
from factaudit.settings import Settings
from factaudit.text.sites import address_of, site_of

STORY = (
    "The ferry company Skarvik Lines will retire its oldest vessel in October after forty years on the sound. "
    "A battery-powered ship built at the Tolm yard takes over the route, with room for ninety cars. "
    "Fares will stay as they are until the spring, and the evening sailing is to be kept through the winter."
)
OTHER = "Islanders will get a quieter crossing this autumn, when an electric ship replaces the veteran Skarvik ferry."


def origins(*pages):
    found = [source.origin for source in weigh(pages, Settings())]
    return [found.index(origin) for origin in found]


def rated(url, settings=None, outside=None, **fields):
    return weigh([Page(**{"text": OTHER, "url": url, "service": "web", **fields})], settings or Settings(), outside)[0]


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://news.sound.co.uk/a", "sound.co.uk"),
        ("https://ann.blogspot.com/a", "ann.blogspot.com"),
        ("https://web.archive.org/web/2021id_/https://www.sound.org/a", "sound.org"),
        ("https://desk.sound.example/a", "sound.example"),
        ("http://127.0.0.1:81/a", "127.0.0.1:81"),
        ("http://[", ""),
    ],
)
def test_sites(url, site):
    assert site_of(url) == site


def test_spellings_of_one_address():
    assert address_of("http://www.sound.org/a/?utm_source=x#top") == address_of("https://sound.org/a")
    assert address_of("https://sound.org/a?id=1") != address_of("https://sound.org/a?id=2")


def test_one_site_is_one_origin_and_passages_without_an_address_are_not():
    one, two = Page(text=STORY, url="https://a.sound.org/1"), Page(text=OTHER, url="https://b.sound.org/2")
    assert origins(one, two) == [0, 0]
    assert origins(Page(text=STORY), Page(text=OTHER)) == [0, 1]


def test_a_lightly_edited_copy_is_one_origin():
    edited = "Shipping desk. " + STORY.replace("will retire", "is to retire").replace("ninety", "90")
    assert origins(Page(text=STORY), Page(text=OTHER), Page(text=edited)) == [0, 1, 0]


def test_short_reports_of_one_event_are_not_copies():
    fact = "Skarvik Lines will retire its oldest ferry in October after forty years"
    assert origins(Page(text=f"{fact}, the harbour master said."), Page(text=f"{fact} of daily crossings.")) == [0, 1]


@pytest.mark.parametrize(
    "passed_on",
    [
        "The old ferry is to go, according to the Sound Gazette.",
        "The Sound Gazette reported that the old ferry is to go.",
        "Die alte Fähre wird ausgemustert, wie die „Sound Gazette“ am Montag berichtet.",
    ],
)
def test_a_report_that_credits_another_shares_its_origin(passed_on):
    first = Page(text=STORY, url="https://www.thesoundgazette.com/ferry")
    assert origins(first, Page(text=passed_on, url="https://isles.org/1"), Page(text=OTHER)) == [0, 0, 2]


def test_reports_that_credit_one_absent_outlet_are_one_but_not_those_that_ask_one_person():
    assert origins(
        Page(text="TOLM (AP) - The ferry goes."), Page(text="It is sold, the Associated Press reported.")
    ) == [0, 0]
    assert origins(Page(text="据海峡日报报道，渡轮将退役。"), Page(text="新船十月首航。来源：海峡日报")) == [0, 0]
    assert origins(Page(text="It goes, according to Ida Ness."), Page(text="According to Ida Ness, fares stay.")) == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("url", "credibility", "primary"),
    [
        ("https://transport.gov.au/a", 0.85, True),
        ("https://www.noaa.gov/a", 0.85, True),
        ("https://tolm.ac.uk/a", 0.85, True),
        ("https://gov.rumours.com/a", 0.5, False),
        ("https://rumours.ac/a", 0.5, False),
        ("https://reuters.com.rumours.net/a", 0.5, False),
        ("https://www.reuters.com/a", 0.8, False),
        ("https://ann.blogspot.com/a", 0.25, False),
        ("https://theonion.com/a", 0.05, False),
        ("https://skarvik.com/newsroom/new-ship", 0.5, True),
    ],
)
def test_credibility_by_kind(url, credibility, primary):
    source = rated(url)
    assert (source.credibility, source.primary) == (credibility, primary)
    assert source.credibility_reason


def test_the_users_word_comes_before_a_rating_service(tmp_path):
    (tmp_path / "r.csv").write_text("domain,credibility,reason\nreuters.com,low,Our own view\nisles.org,0.7\n")
    settings = Settings(ratings=tmp_path / "r.csv", trusted=["sound.org"])

    def outside(site):
        return 0.3, f"Rated {site}."

    urls = ["https://reuters.com/a", "https://news.isles.org", "https://www.sound.org/a", "https://x.tolm.net"]
    assert [rated(url, settings, outside).credibility for url in urls] == [0.2, 0.7, 0.95, 0.3]
    assert "Our own view" in rated(urls[0], settings).credibility_reason
    assert rated("https://x.tolm.net", settings, outside, service=None).credibility == 0.8


def test_a_bad_ratings_file_names_the_line(tmp_path):
    (tmp_path / "r.csv").write_text("isles.org,0.7\nsound.org,80\n")
    with pytest.raises(SettingsError, match="Line 2"):
        rated("https://isles.org", Settings(ratings=tmp_path / "r.csv"))


def test_the_text_is_no_evidence_for_itself_unless_supplied():
    document, settings = Document(text=STORY, url="https://sound.org/ferry"), Settings()
    assert not is_admissible(Page(text=OTHER, url="http://www.sound.org/ferry/", service="web"), document, settings)
    assert not is_admissible(Page(text=STORY + " Share this.", service="web"), document, settings)
    assert not is_admissible(Page(text=STORY[:190], service="web", snippet_only=True), document, settings)
    assert is_admissible(Page(text=STORY, url=document.url), document, settings)
    assert is_admissible(Page(text=OTHER, service="web"), Document(text=OTHER), settings)


def test_later_and_blocked_pages_are_left_out():
    document, settings = Document(text=STORY), Settings(as_of="2025-03-01", blocked=["isles.org"])
    pages = [
        Page(text=OTHER, date=dt.date(2025, 3, 1)),
        Page(text=OTHER),
        Page(text=OTHER, date=dt.date(2025, 3, 2)),
        Page(text=OTHER, url="https://news.isles.org/a"),
    ]
    assert [is_admissible(page, document, settings) for page in pages] == [True, True, False, False]

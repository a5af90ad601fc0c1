import pytest

from factaudit.models import load_models
from factaudit.report import Document
from factaudit.review.citing import find_citings
from factaudit.review.references.entries import find_entries
from factaudit.review.references.markers import find_markers
from factaudit.settings import Settings
from factaudit.text.links import links_of
from factaudit.text.prose import prose_of
from factaudit.understand.claims import extract_claims
from factaudit.understand.parse import parse

pytestmark = pytest.mark.slow
URL = "https://post.example/ferry"


def cited_for(text, language="en"):
    """The claims that the text's link is cited in support of."""
    prose, models = prose_of(Document(text=text.replace("URL", URL), language=language)), load_models(Settings())
    links = links_of(prose)
    entries = find_entries(prose, links)
    claims = extract_claims(parse(prose, models), models)
    citings = find_citings(prose, links, entries, find_markers(prose, links, entries), claims, models)
    return " ".join(claim.text for citing in citings if citing.as_support for claim in citing.claims)


@pytest.mark.parametrize(
    "text",
    [
        "The ferry [carried 8,000 cars](URL) in May.",
        "The ferry carried [8,000 cars](URL) in May.",
        "The ferry [was sold to a Danish firm](URL) in May.",
        "According to [the Skerrin Post](URL), the ferry was sold in May.",
        "The ferry was sold in May, according to [a report by the harbour board](URL).",
        "[A new survey](URL) found that the ferry was late on most days.",
        "[The Skerrin Post](URL) reported that the ferry was sold in May.",
        "The ferry was sold in May ([source](URL)).",
        "The ferry was sold in May ([Skerrin Post](URL)).",
        "The ferry was sold in May (see URL).",
        "The ferry was sold in May. [Source](URL)",
        "As [the harbour board](URL) explains, the ferry was sold in May.",
        "The ferry owner [lost the survey contract](URL) in May.",
        "The ferry was sold in May.[^a]\n\n[^a]: URL",
        "The ferry was sold in May [source](URL).",
        "The ferry was sold in May. Source: URL",
        "The ferry was sold in May. ([Skerrin Post](URL))",
        "The ferry was sold in May.[1](URL) The pier was rebuilt in 2020.",
        "The ferry was sold in May.[^a] The pier was rebuilt in 2020.\n\n[^a]: Skerrin Post, URL",
        "The pier was rebuilt in 2020. The ferry was sold in May [2].\n\n## Sources\n\n1. Notes\n2. [Ferry sold](URL)",
        "The ferry was sold in May (Brack, 2024).\n\n## Sources\n\nBrack, A. (2024). Ferry sold. URL",
    ],
)
def test_cited_as_support(text):
    claims = cited_for(text)
    assert "ferry" in claims
    assert "pier" not in claims


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Dem [Hafenbericht](URL) zufolge wurde die Fähre im Mai verkauft.", "de"),
        ("Die Fähre [wurde im Mai verkauft](URL).", "de"),
        ("据[海岛日报](URL)报道，这艘渡轮已于五月售出。", "zh"),
        ("这艘渡轮已于五月售出（[来源](URL)）。", "zh"),
    ],
)
def test_cited_as_support_in_other_languages(text, language):
    assert cited_for(text, language)


@pytest.mark.parametrize(
    "text",
    [
        "[Skerrin Lines](URL) sold the ferry in May.",
        "[Skerrin Lines](URL) said that it sold the ferry in May.",
        "The ferry has run on [liquefied gas](URL) since May.",
        "The board published [its annual report](URL) in May.",
        "The timetable has been at URL since May.",
        "The board withdrew [a report published in April](URL) in May.",
        "The ferry was sold in May.\n\n[unused]: URL",
        "For more, see [how the ferry was sold](URL).",
        "The ferry was sold in May.\n\n## Further reading\n\n- [Ferries were built here in 1900](URL)",
    ],
)
def test_not_cited_as_support(text):
    assert cited_for(text) == ""

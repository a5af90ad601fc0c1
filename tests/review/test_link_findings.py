import pytest

from factaudit.report import Document
from factaudit.review.link_faults import is_placeholder, place_of_address, placeholder_findings
from factaudit.text.links import links_of
from factaudit.text.prose import prose_of


def placeholders(text):
    prose = prose_of(Document(text=text))
    links = links_of(prose)
    return [text[slice(*one.span)] for one in placeholder_findings(prose, links, filter(is_placeholder, links))]


@pytest.mark.parametrize(
    "written",
    [
        *(
            f"[the tide tables]({target})"
            for target in ("", "#", "URL", "link", "TODO", "https://", "https://...", "#link")
        ),
        "[the tide tables](INSERT_LINK_HERE)",
        "[the tide tables](your-link-here)",
        "[the tide tables](link-to-tide-tables)",
        "[the tide tables](insert the address here)",
        "[the tide tables]({{tides_url}})",
        "[the tide tables](https://www.example.com/tides)",
        "[the tide tables](https://yourwebsite.com/tides)",
        "[the tide tables](javascript:void(0))",
        "[the tide tables][tides]",
        "[die Gezeiten](LINK_EINFÜGEN)",
        "[潮汐表](链接)",
        "[潮汐表](在此处填写链接)",
        '<a href="#">the tide tables</a>',
        "[insert link to the tables]",
        "[Link]",
        "[citation needed]",
        "[Quelle ergänzen]",
        "【此处插入链接】",
        "【3:1†source】",
    ],
)
def test_placeholders(written):
    assert placeholders(f"Boats wait for the flood, as {written} shows.") == [written]


@pytest.mark.parametrize(
    "written",
    [
        "[the tables](https://tides.example/links)",
        "[the tables](/tides)",
        "[the tables](tides.md)",
        "[the tables](open-source)",
        "[the tables](#tide-tables)",
        "[the sources](#references)",
        "[the pilot](mailto:pilot@tides.example)",
        "https://example.com",
        "`[link]`",
        "he [the pilot] wrote [sic]",
        "the [link between them]",
    ],
)
def test_what_is_no_placeholder(written):
    assert placeholders(f"Boats wait for the flood, as {written} shows.") == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("See [https://a.example/x](https://a.example/x).", (26, 45)),
        ("See [it][a].\n\n[a]: <https://a.example/x>\n", (20, 39)),
        ("See [it][a] and [that][a].\n\n[a]: https://a.example/x\n", None),
    ],
)
def test_place_of_address(text, found):
    document = Document(text=text)
    links = links_of(prose_of(document))
    assert place_of_address(links[0], links, document) == found

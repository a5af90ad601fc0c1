import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factaudit.report import Anchor, Document
from factaudit.text.links import TextLink, links_of
from factaudit.text.prose import prose_of


def find_links(document):
    return links_of(prose_of(document))


def urls(text):
    return [link.url for link in find_links(Document(text=text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is (on https://a.example/Mill_(1850)).", ["https://a.example/Mill_(1850)"]),
        ("Try www.a.example/x, or HTTP://B.EXAMPLE!", ["www.a.example/x", "HTTP://B.EXAMPLE"]),
        ("On http://[::1]:8080/a or http://localhost.", ["http://[::1]:8080/a", "http://localhost"]),
        (
            "见https://a.example/x了解，或https://a.example/wiki/磨坊。",
            ["https://a.example/x", "https://a.example/wiki/磨坊"],
        ),
        ("At https://a.example/pkg/__init__/x now.", ["https://a.example/pkg/__init__/x"]),
        ("At https://a.example/?a[1]=2&copy=3 now.", ["https://a.example/?a[1]=2&copy=3"]),
        (
            "[Firm](https://a.example/Ltd.) and [x](<https://a.example/a b>)",
            ["https://a.example/Ltd.", "https://a.example/a b"],
        ),
        ("[https://a.example](https://b.example)", ["https://b.example"]),
        ("[![badge](https://a.example/b.png)](https://b.example)", ["https://b.example"]),
        ("Text.\n\n[unused]: https://a.example\n\n[^1]: https://b.example", ["https://a.example", "https://b.example"]),
        ("`https://a.example`\n\n```\n[x](https://a.example)\n```\n<!-- https://a.example -->", []),
        ("[one]() [two](#) [three](add the link)", ["", "#", "add the link"]),
        ("- [How mills work]\n\nRead [the long guide][missing].", [None, None]),
        ("He [the miller] wrote “flower [sic]”.[1][2] Use mill.py.\n\n- [ ] todo", []),
    ],
)
def test_links_are_found_as_written(text, expected):
    assert urls(text) == expected


def test_an_extracted_document_has_its_anchors_and_its_bare_addresses():
    text = "See the plan or https://b.example."
    document = Document(text=text, format="pdf", anchors=[Anchor(url="https://a.example", span=(4, 12))])
    assert find_links(document) == [
        TextLink("https://a.example", (4, 12), "the plan"),
        TextLink("https://b.example", (16, 33), ""),
    ]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.from_regex(
        r"https?://[a-z]{1,5}\.example(:80)?(/[a-z0-9é]{1,4}([-_.!~%][a-z]{1,3})?){0,3}(\?a=1&b=2)?", fullmatch=True
    ),
    st.sampled_from(["{}", "<{}>", "[plan]({})", '[plan]({} "Plan")', '<a href="{}">plan</a>', "[plan][key]"]),
    st.sampled_from(["See {}.", "({})", "**{}**", "“{}”, he said", "见{}。", "> - {};", "|a|\n|-|\n|{}|", "# {}"]),
)
def test_any_spelling_in_any_place_gives_the_link_and_its_span(url, spelling, place):
    written = spelling.format(url)
    text = f"{place.format(written)}\n\n[key]: {url}"
    [link] = find_links(Document(text=text if "key" in spelling else place.format(written)))
    assert (link.url, text[slice(*link.span)]) == (url, written)

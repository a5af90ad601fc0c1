import datetime as dt
import quopri

import pytest

from factaudit.errors import InputError
from factaudit.intake import read_bytes
from factaudit.settings import Settings

STORY = [
    f"In week {week} the millers of Tolland ground {week * 7} sacks of rye, and sold most of it to bakers on the coast."
    for week in range(1, 8)
]


def read(html, encoding="utf-8", **more):
    return read_bytes(html.encode(encoding), Settings(), name="page.html", **more)


def anchors(document):
    return [(document.text[slice(*anchor.span)], anchor.url) for anchor in document.anchors]


@pytest.mark.parametrize("paragraphs", [STORY, STORY[:1]], ids=["long", "short"])
def test_a_saved_news_page_gives_its_story_alone(paragraphs):
    document = read(f"""<!DOCTYPE html>
        <!-- saved from url=(0027)https://news.example/a/mill -->
        <html><head><title>Mill is busy | Tolland Post</title><script src="x.js"></script>
        <meta property="og:title" content="Mill is busy">
        <meta property="article:published_time" content="2021-03-04T08:00:00Z"></head>
        <body><header><a href="/">Tolland Post</a></header><nav><a href="/sport">Sport</a></nav>
        <div class="cookie-banner"><p>We store cookies to improve your visit.</p></div>
        <article><h1>Mill is busy</h1><p>{"</p><p>".join(paragraphs)}</p>
        <p>Read more: <a href="/b">Baker wins prize</a></p>
        <p>The figures are in <a href="../books">the mill’s <b>books</b></a>.</p></article>
        <aside>Most read today</aside>
        <section id="comments"><p>I never liked rye, and I have said so for years.</p></section>
        <footer>All rights kept</footer></body></html>""")
    assert document.text == "\n\n".join([*paragraphs, "The figures are in the mill’s books."])
    assert (document.title, document.date) == ("Mill is busy", dt.date(2021, 3, 4))
    assert document.url == "https://news.example/a/mill"
    assert anchors(document) == [("the mill’s books", "https://news.example/books")]


def test_an_exported_draft_is_read_whole():
    document = read("""<h2>Stock</h2><ul><li><p>Rye</p></li><li>Oats <a href="#">here</a></li></ul>
        <table><tr><th>Grain</th><th>Sacks</th></tr><tr><td><p>Rye</p></td><td>40</td></tr></table>
        <p>It is<br>dry.<br><br>Yes.<span hidden>No.</span></p><pre><code>grind(rye)</code></pre><p>Yes.</p>""")
    assert document.text.split("\n\n") == [
        *("- Rye", "- Oats here", "Grain | Sacks", "Rye | 40", "It is dry.", "Yes.", "Yes."),
    ]
    assert anchors(document) == [("here", "#")]


def test_the_declared_charset_is_used_unless_it_is_stale():
    assert read('<meta charset="koi8-r"><p>Мельница</p>', "koi8-r").text == "Мельница"
    assert read("<p>Młyn</p>", "iso8859-2", media_type="text/html; charset=ISO-8859-2").text == "Młyn"
    assert read('<meta charset="iso-8859-1"><p>Mühle</p>').text == "Mühle"


def test_a_single_file_archive_gives_its_page():
    archive = (
        b'From: <Saved by a browser>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="b"\r\n\r\n'
        b"--b\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        b"Content-Location: https://news.example/mill\r\n\r\n%b\r\n--b--\r\n"
    ) % quopri.encodestring("<p>Die Mühle steht.</p>".encode())
    document = read_bytes(archive, Settings(), name="mill.mhtml")
    assert (document.text, document.url) == ("Die Mühle steht.", "https://news.example/mill")


@pytest.mark.parametrize(
    ("html", "cause"),
    [("<div id=app></div><script>run()</script>", "JavaScript"), ("<p>Top.</p>" + "<div>" * 9000 + "Deep.", "deeply")],
    ids=["empty", "nested"],
)
def test_a_page_that_cannot_be_read_says_why(html, cause):
    with pytest.raises(InputError, match=cause):
        read(html)

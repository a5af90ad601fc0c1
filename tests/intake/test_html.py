import datetime as dt
import quopri

import pytest

from factaudit.errors import InputError
from factaudit.intake import read_bytes, read_page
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
    assert document.text == "\n\n".join(["Mill is busy", *paragraphs, "The figures are in the mill’s books."])
    assert (document.title, document.date) == ("Mill is busy", dt.date(2021, 3, 4))
    assert document.url == "https://news.example/a/mill"
    assert anchors(document) == [("the mill’s books", "https://news.example/books")]


def test_an_exported_draft_is_read_whole():
    document = read("""<h2>Stock</h2><ul><li><p>Rye</p></li><li>Oats <a href="#">here</a></li></ul>
        <table><tr><th>Grain</th><th>Sacks</th></tr><tr><td><p>Rye</p></td><td>40</td></tr></table>
        <p>It is<br>dry.<br><br>Yes.<span hidden>No.</span></p><pre><code>grind(rye)</code></pre><p>Yes.</p>""")
    assert document.text.split("\n\n") == [
        *("Stock", "- Rye", "- Oats here", "Grain | Sacks", "Rye | 40", "It is dry.", "Yes.", "Yes."),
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


FACT = "The mill sold 900 sacks of oats."


@pytest.mark.parametrize("paragraphs", [STORY, STORY[:1]], ids=["long", "short"])
@pytest.mark.parametrize(
    "part",
    [
        f"<aside><p>{FACT}</p></aside>",
        f"<aside class='factbox'><ul><li>{FACT}</li></ul></aside>",
        f"<figure><img src=a.jpg><figcaption>{FACT}</figcaption></figure>",
        f"<div class='wp-caption'><p class='wp-caption-text'>{FACT}</p></div>",
        f"<div class='ad-slot'>Advertisement</div><div class='paid'><div><p>{FACT}</p></div></div>",
        f"<footer class='footnotes'><ol><li>{FACT}</li></ol></footer>",
        f"<footer><p>{FACT}</p></footer>",
        f"<section id=privacy><p>{FACT}</p></section>",
        f"<!-- ask Ada <p>{FACT}</p>",
        f"<details><summary>More</summary>{FACT}</details>",
    ],
    ids=range(10),
)
def test_all_that_the_article_says_is_kept(paragraphs, part):
    story = f"<div class=body><p>{'</p><p>'.join(paragraphs)}</p></div>"
    document = read(f"<nav><a href=/>Home</a></nav><article><h1>Mill</h1>{story}{part}</article>")
    assert document.text.startswith("Mill\n\nIn week 1")
    assert FACT in document.text


def test_an_article_in_two_elements_is_read_whole():
    halves = [f"<article><div class=text><p>{'</p><p>'.join(half)}</p></div></article>" for half in (STORY, [FACT])]
    assert read("<nav><a href=/>Home</a></nav>" + "<div>Advertisement</div>".join(halves)).text.endswith(FACT)


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        ("<del>30</del><ins>40</ins>", "40"),
        ("<s>30</s> 40", "40"),
        ("<span style='text-decoration: line-through'>30</span>40", "40"),
        ("<span class=c3>30</span>40", "40"),
        ("<span style='visibility:hidden'>30</span><span style='font-size:0'>2</span>40", "40"),
        ("<span class=wide>40</span>", "40"),
        ("10<sup>&minus;4</sup>", "10⁻⁴"),
        ("10<span class=c4>4</span>", "10⁴"),
        ("40<sup><a href='#n2'>2</a></sup>", "40[2]"),
        ("1<sup>1</sup>/<sub>2</sub>", "1 1/2"),
        ("4 <font face=Symbol>m</font>g", "4 µg"),
        ("<math><mfrac><mn>3</mn><mn>4</mn></mfrac></math>", "3/4"),
        (r"\(x = \sqrt{2}\)", "…"),
    ],
)
def test_characters_are_read_as_they_look(middle, expected):
    sheet = ".c3{text-decoration:line-through} .c4{vertical-align:super} @media print{.wide{display:none}}"
    assert read(f"<style>{sheet}</style><p>Rye: {middle}.</p>").text == f"Rye: {expected}."


def test_a_table_keeps_its_columns_in_the_evidence():
    page = read_page(
        b"""<figure><table><tfoot><tr><td>All<td colspan=2>47</tfoot>
        <thead><tr><th rowspan=2><th colspan=2>2021<tr><th>Sold<th>Kept</thead>
        <tr><td rowspan=2>Rye<td><td>40<sup>a</sup><tr><td>7<td></table><figcaption>Sacks</figcaption></figure>""",
        Settings(),
        name="page.html",
    )
    assert page.text.split("\n\n") == [
        *("Sacks", " | 2021 | 2021", " | Sold | Kept", "Rye |  | 40", "Rye | 7 | ", "All | 47 | "),
    ]


@pytest.mark.parametrize(
    ("head", "date"),
    [('<meta property="article:published_time" content="2021-03-04">', dt.date(2021, 3, 4)), ("", dt.date(2012, 5, 6))],
)
def test_the_date_in_the_address_counts_only_where_the_page_states_none(head, date):
    assert read(f"<html><head>{head}</head><p>It shut.</p>", url="https://a.example/2012/05/06/mill").date == date

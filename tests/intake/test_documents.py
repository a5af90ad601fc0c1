import datetime as dt
import random
import sys
from pathlib import Path

import pytest

from factaudit.errors import InputError, LimitError
from factaudit.intake import classify_input, decode, detect_language, read_bytes, read_file, read_text
from factaudit.settings import Settings
from factaudit.text.prose import prose_of

WESTERN = "Renée’s mill in Jüterbog sold größere loaves for €4.\r\n"
CHINESE = "这座磨坊建于1850年，去年卖出了四千个面包。\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        *((WESTERN, name) for name in ("cp1252", "gb18030")),
        *((CHINESE, name) for name in ("utf-8", "utf-16", "gb18030")),
        ("It’s the miller’s café", "cp1252"),
        ("Größe und Maße", "cp1252"),
        ("für Roggen, Hafer, Gerste?", "cp1252"),
        ("The oven reaches 300°C.", "cp1252"),
        ("TOLLAND — The miller’s loaves cost €4.", "gb18030"),
        ("2021年3月4日，磨坊关门了。", "gb18030"),
        ("The mill shut.\n", "utf-16-be"),
        ("Мельница закрылась в прошлом году, и никто не хотел её покупать.", "cp1251"),
        ("這座磨坊建於清朝末年，後來經過多次擴建，現在是當地著名的觀光景點。", "gb18030"),
    ],
)
def test_an_encoding_is_recognised_and_can_be_written_again(text, encoding):
    decoded = decode(text.encode(encoding))
    assert decoded.text == text
    assert decoded.encode(text) == text.encode(encoding)


def test_a_byte_order_mark_outweighs_a_reading_that_looks_as_good():
    assert decode("\ufeff磨坊关门了".encode("utf-16-be")).text == "磨坊关门了"


def test_a_stray_windows_byte_does_not_spoil_utf8():
    assert decode(WESTERN.encode() + b"It\x92s shut.").text == WESTERN + "It’s shut."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (random.Random(7).randbytes(2000), "binary"),
        (WESTERN.encode("utf-16")[:-1], "cut short"),
        (CHINESE.encode()[:-2], "cut short"),
        (b"{\\rtf1 mill}", "RTF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Office"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_with_its_cause(content, cause):
    with pytest.raises(InputError, match=rf"mill\.txt .*{cause}"):
        read_bytes(content, Settings(), name="mill.txt")


@pytest.mark.parametrize("name", ["mill.pdf", "mill.docx"])
def test_a_file_that_lost_its_beginning_is_not_read_as_text(name):
    with pytest.raises(InputError, match="damaged"):
        read_bytes(b"%PD", Settings(), name=name)


def test_limits_are_named():
    with pytest.raises(LimitError, match="limit of 1,000"):
        read_text("word " * 201, Settings(max_characters=1000))
    Path("big.txt").write_text("word " * 300)
    with pytest.raises(LimitError, match=r"limit of 0\.001 MB"):
        read_file(Path("big.txt"), Settings(max_megabytes=0.001))


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: 'Mill: shut'\ndate: 2021-03-04T09:00:00Z\n---\nIt shut.",
        "---\r\nTitle: Mill: shut\r\ndate: 4 March 2021\r\n---\r\nIt shut.",
        '+++\ntitle = "Mill: shut"\ndate = 2021-03-04\n+++\nIt shut.',
        "# Mill: *shut*\n\nPublished March 4, 2021\n\nIt shut.",
    ],
)
def test_title_and_date_are_read_and_the_text_is_kept(text):
    document = read_text(text, Settings())
    assert (document.title, document.date, document.text) == ("Mill: shut", dt.date(2021, 3, 4), text)


def test_a_date_in_a_claim_is_not_the_date_of_the_text():
    document = read_text("The mill shut on 4 March 2021.\n\nIt was sold.", Settings())
    assert (document.title, document.date) == (None, None)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Jürgen Böhm founded Château Pélissier."),
        ("en", "Maria da Silva governs São Tomé"),
        ("en", "Otto von der Heide visits Köln"),
        ("en", "Magnets cure arthritis"),
        ("en", "The sign reads 磨坊 in red."),
        ("en", "1850"),
        ("de", "Magnete heilen Gelenkentzündungen"),
        ("de", "Die Mühle wurde im Jahr 1850 gebaut."),
        ("zh", "Tolland Mills CEO Ada Renwick 辞职了"),
        ("fr", "Le moulin a fermé ses portes en 1998."),
        ("es", "El molino cerró sus puertas en 1998."),
        ("nl", "Het was een oude molen die niemand wilde kopen."),
        (
            "nl",
            "De molen was in 1998 al oud, en hij is nu over de kop, want hij had niemand gezien die er wilde wonen.",
        ),
        ("ru", "Мельница закрылась в прошлом году."),
        ("ja", "その製粉所は去年閉鎖されました。"),
    ],
)
def test_languages(language, text):
    assert detect_language(text) == language


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "It was the last of the mills that had a wheel."), ("de", "Sie war die letzte Mühle, die ein Rad hatte.")],
)
def test_plain_prose_needs_no_classifier(language, text, monkeypatch):
    monkeypatch.setitem(sys.modules, "py3langid", None)
    assert detect_language(text) == language


def test_input_is_a_file_a_url_or_text():
    Path("my notes").write_text("It shut.")
    texts = [
        "It shut.",
        "Speeds reach 40 km/h",
        "Is 1/2 more?",
        "Read https://a.example/x.pdf",
        "磨坊/面包",
        "x" * 5000,
    ]
    assert [classify_input(given) for given in ("my notes", "https://a.example/x")] == ["file", "url"]
    assert {classify_input(text) for text in texts} == {"text"}


@pytest.mark.parametrize(
    "given", ["draft.md", "old draft.DOCX", "./x", "~/x", "notes/x", r"C:\x y", ".", "a.example/x"]
)
def test_what_looks_like_a_path_is_never_text(given):
    with pytest.raises(InputError):
        classify_input(given)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_front_matter_is_read_with_any_line_end(line_end):
    source = "---\ntitle: Pier news\ndate: 2026-05-01\n---\n\nThe pier is open.\n".replace("\n", line_end)
    document = read_bytes(source.encode(), Settings(), name="pier.md")
    assert (document.title, str(document.date)) == ("Pier news", "2026-05-01")
    assert prose_of(document).text == "Pier news\n\nThe pier is open."

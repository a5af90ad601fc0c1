import pytest

from factaudit.errors import InputError
from factaudit.intake import read_bytes
from factaudit.settings import Settings
from tests.support.pdfs import Text, column, make_pdf


def read(*pages, **more):
    return read_bytes(make_pdf(*pages), Settings(), name="mill.pdf", **more)


def test_lines_become_paragraphs_and_broken_words_are_joined():
    lines = [
        "The mill by the har-",
        "bour is a well-",
        "known sight in North-",
        "Tolland, with an oak-",
        "built wheel.",
        "",
        "The oak-built one shut.",
    ]
    assert read(column(60, 700, lines)).text == (
        "The mill by the harbour is a well-known sight in North-Tolland, with an oak-built wheel.\n\n"
        "The oak-built one shut."
    )


def test_running_heads_go_and_a_sentence_crosses_pages():
    bodies = [["The mill ground rye until", "the flood of"], ["March 1998 broke its wheel."], ["It was sold."]]
    pages = [
        [Text(60, 810, f"Parish report, sheet {number}"), *column(60, 700, lines), Text(290, 30, str(number))]
        for number, lines in enumerate(bodies, 7)
    ]
    assert read(*pages).text == "The mill ground rye until the flood of March 1998 broke its wheel.\n\nIt was sold."


@pytest.mark.parametrize("by_rows", [False, True])
def test_columns_are_read_one_after_the_other(by_rows):
    left = ["The mill at Tolland was built in", "1850 and ground rye for all the", "bakers of the coast until a storm"]
    right = ["broke its wheel in the winter of", "1998, after which nobody could be", "found to pay for the repairs."]
    texts = column(60, 700, left) + column(290, 700, right)
    texts.sort(key=lambda text: -text.y if by_rows else 0)
    document = read([Text(60, 740, "The last days of the mill at Tolland", 18), *texts])
    assert document.title == "The last days of the mill at Tolland"
    assert document.text == f"{document.title}\n\n{' '.join(left + right)}"


def test_a_table_is_read_by_rows():
    rows = [("Grain", "Sacks"), ("Rye", "40"), ("Oats", "12")]
    texts = [Text(60 + 200 * x, 700 - 12 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    assert read(texts).text == "Grain | Sacks\n\nRye | 40\n\nOats | 12"


def test_links_are_kept_and_a_notes_number_joins_no_figure():
    document = read(
        [
            Text(60, 700, "By"),
            Text(78, 700, "the books", url="https://a.example/books"),
            Text(138, 700, "it shut in 1998."),
            Text(234, 704, "12", 6),
        ]
    )
    [anchor] = document.anchors
    assert document.text == "By the books it shut in 1998.[12]"
    assert (document.text[slice(*anchor.span)], anchor.url) == ("the books", "https://a.example/books")


def test_a_scan_is_an_error_and_a_scanned_page_a_warning():
    with pytest.raises(InputError, match=r"scan.*OCR"):
        read(None)
    warnings = []
    assert read(column(60, 700, ["The mill shut in the winter."]), None, warn=warnings.append).text
    assert "were not read: 2." in warnings[0]


@pytest.mark.parametrize("share", [0.2, 0.6, 0.95])
def test_a_truncated_file_is_an_error(share):
    content = make_pdf(column(60, 700, ["The mill shut."]))
    with pytest.raises(InputError, match="cut short"):
        read_bytes(content[: int(len(content) * share)], Settings(), name="mill.pdf")

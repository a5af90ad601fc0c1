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


LINES = ["The mill at Tolland was built in 1850 and ground", "40 sacks of rye a day for the bakers of the", "coast."]


@pytest.mark.parametrize(
    ("rotate", "turn"),
    [
        (90, "0 1 -1 0 595 0 cm"),
        (180, "-1 0 0 -1 595 842 cm"),
        (270, "0 -1 1 0 0 842 cm"),
        (0, "0 1 -1 0 595 0 cm"),
        (90, ""),
    ],
)
def test_a_rotated_page_reads_as_an_upright_one(rotate, turn):
    content = make_pdf(column(60, 400, LINES), before=turn, rotate=rotate)
    assert read_bytes(content, Settings(), name="mill.pdf").text == " ".join(LINES)


@pytest.mark.parametrize(("x", "step"), [(30, 1), (560, 1), (30, 5), (36, 1)])
def test_line_numbers_are_no_part_of_the_text(x, step):
    numbers = column(x, 700, [str(10 + step * line) for line in range(3)])
    texts = sorted(numbers + column(60, 700, LINES), key=lambda text: (-text.y, text.x))
    assert read(texts).text == " ".join(LINES)


def table(*rows):
    return [Text(60 + 100 * x, 700 - 12 * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]


def test_the_ranks_in_a_table_are_no_line_numbers():
    rows = [(str(rank), "Tolland mill", f"{rank}0") for rank in (1, 2, 3)]
    assert read(table(*rows)).text.split("\n\n") == [" | ".join(row) for row in rows]


def test_empty_and_spanning_cells_keep_their_columns():
    rows = [("", "2020", "", "2021", ""), ("Grain", "Sold", "Kept", "Sold", "Kept"), ("Rye", "1", "2", "3", "4")]
    assert read(table(*rows, ("Oats", "5", "", "7", "8"))).text.split("\n\n") == [
        " | 2020 | 2020 | 2021 | 2021",
        "Grain | Sold | Kept | Sold | Kept",
        "Rye | 1 | 2 | 3 | 4",
        "Oats | 5 |  | 7 | 8",
    ]


def test_a_power_is_no_note():
    texts = [Text(60, 700, "It holds 10"), Text(126, 704, "-4", 6), Text(140, 700, "g of rye.")]
    assert read(texts).text == "It holds 10⁻⁴ g of rye."


@pytest.mark.parametrize(
    ("state", "more"),
    [
        ("3 Tr", {}),
        ("1 g", {}),
        ("", {"before": "120 702.5 12 0.5 re f"}),
        ("", {"annotation": "<</Subtype/StrikeOut/Rect[120 697 132 710]>>"}),
    ],
    ids=["invisible", "white", "ruled", "marked"],
)
def test_unseen_and_struck_text_is_left_out(state, more):
    texts = [Text(60, 700, "It ground"), Text(120, 700, "30", state=state), Text(138, 700, "40 sacks.")]
    assert read_bytes(make_pdf(texts, **more), Settings(), name="mill.pdf").text == "It ground 40 sacks."


@pytest.mark.parametrize(("state", "before"), [("1 g", "50 690 200 30 re f"), ("", "60 698.5 90 0.5 re f")])
def test_white_on_black_and_underlined_text_is_kept(state, before):
    content = make_pdf([Text(60, 700, "It ground rye.", state=state)], before=before)
    assert read_bytes(content, Settings(), name="mill.pdf").text == "It ground rye."


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ("/Widget/FT/Tx/T(a)/V(40)/Rect[150 695 250 712]", "Sacks ground: 40"),
        ("/Widget/FT/Tx/T(a)/V(40)/Rect[60 680 250 697]", "Sacks ground: 40"),
        ("/Widget/FT/Tx/T(a)/V(40)/F 2/Rect[150 695 250 712]", "Sacks ground:"),
        ("/FreeText/Contents(40)/Rect[150 695 250 712]", "Sacks ground: 40"),
    ],
)
def test_a_filled_in_field_follows_its_label(annotation, expected):
    content = make_pdf([Text(60, 700, "Sacks ground:")], annotation=f"<</Type/Annot/Subtype{annotation}>>")
    assert " ".join(read_bytes(content, Settings(), name="form.pdf").text.split()) == expected

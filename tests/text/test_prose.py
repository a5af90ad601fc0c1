from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factaudit.errors import InputError
from factaudit.report import Document, contains
from factaudit.text.links import links_of
from factaudit.text.prose import prose_of


def view(text, format="markdown"):
    return prose_of(Document(text=text, format=format))


def blocks(prose):
    return [(block.kind, prose.text[slice(*block.span)]) for block in prose.blocks]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It is **very** _old_, ~~new~~ and `cheap`.", "It is very old, and cheap."),
        ("2 * 3 is six_or_so, and *this stays.", "2 * 3 is six_or_so, and *this stays."),
        ('See [the *plan*](https://a.example/x_(y) "Plan").', "See the plan."),
        ("Salt &amp; sand cost \\$5&nbsp;each.", "Salt & sand cost $5 each."),
        ("A <b>dry</b> year<!-- really? --> ![a *map*](m.png) came.", "A dry year came."),
        ("It shut.[^a] It fell [2, 3].<sup>4</sup> It rose.[5](https://a.example)", "It shut. It fell. It rose."),
        ("Only [12](https://a.example) came.", "Only 12 came."),
        ("---\r\ntitle: Mill\r\n---\r\nThe mill\r\nshut.\r\n", "Mill\n\nThe mill shut."),
        ("+++\ntitle = 'Mill'\n+++\nIt shut.", "Mill\n\nIt shut."),
        ("Run it.\n\n```sh\nmill --stop\n```\n\n    stop(mill)\n\n<script>\nx\n</script>\n", "Run it."),
        ("\tThe mill shut.\n\n\tIt was sold.", "The mill shut.\n\nIt was sold."),
        ("<div><p>It shut.</p><p>It was sold.</p></div>", "It shut.\n\nIt was sold."),
        ("> The mill\n> shut.", "The mill shut."),
        ("这座大坝建于一九九八年，当时耗资三\n亿元。", "这座大坝建于一九九八年，当时耗资三亿元。"),
        ("The mill is a well-\nknown sight.", "The mill is a well-known sight."),
        ("Read [this](https://a.example/a/long/path/that/fills/the/whole/line) by\nAda.", "Read this by Ada."),
        ("RenÃ©eâ€™s cafÃ© cost â‚¬9.", "Renée’s café cost €9."),
        ("RenÃƒÂ©e left.", "Renée left."),
        ("Er sagte „Gruß“ und «Fuß».", "Er sagte „Gruß“ und «Fuß»."),
        ("The \x1b[32mcafe\u0301\x1b[0m\0 shut.", "The café shut."),
        ("", ""),
    ],
)
def test_prose_is_what_a_reader_sees(source, expected):
    assert view(source).text == expected


def test_blocks_have_their_kinds():
    source = "# Mill\n\nIt shut.\n\n> So sad.\n\n1. Flour\n- [x] Bran\n\n|a|b \\| c|\n|-|-|\n|1|1|\n\n[^1]: Ibid."
    assert blocks(view(source)) == [
        ("heading", "Mill"),
        ("paragraph", "It shut."),
        ("quote", "So sad."),
        ("item", "Flour"),
        ("item", "Bran"),
        ("row", "a | b ¦ c"),
        ("row", "1 | 1"),
        ("footnote", "Ibid."),
    ]


def test_plain_text_has_blocks_but_no_markup():
    source = "The mill\n\nIt made *fine* flour.\n\n• Rye\n• Oats\n\nRye | 40\n\n[1] Parish book."
    assert blocks(view(source, "text")) == [
        ("heading", "The mill"),
        ("paragraph", "It made *fine* flour."),
        ("item", "Rye"),
        ("item", "Oats"),
        ("row", "Rye | 40"),
        ("footnote", "Parish book."),
    ]


@pytest.mark.parametrize("heading", ["## References", "## Quellen", "## 参考文献"])
def test_references_last_until_a_heading_of_their_rank(heading):
    prose = view(f"Text.\n\n{heading}\n\n### Books\n\n- One\n\n## Outlook\n\nMore.")
    assert [block.in_references for block in prose.blocks] == [False, True, True, True, False, False]


def test_a_bold_line_can_head_the_references():
    assert [block.in_references for block in view("Text.\n\n**Sources:**\n- One").blocks] == [False, True, True]


def test_spans_land_on_the_users_own_characters():
    source = "---\na: b\n---\n> It cost **40\r\n> marks** &amp; [40 hens](x)."
    prose = view(source)
    start = prose.text.index("40 marks")
    assert source[slice(*prose.to_source((start, start + 10)))] == "40\r\n> marks** &amp;"
    link = source.index("["), source.index(")") + 1
    assert prose.text[slice(*prose.from_source(link))] == "40 hens"
    assert prose.from_source((0, 5)) == (0, 0)


@pytest.mark.parametrize("marker", ["> ", "- ", "1. "])
def test_absurd_nesting_is_refused_and_not_skipped(marker):
    with pytest.raises(InputError, match="too deeply"):
        view(marker * 3000 + "The mill shut.")


@pytest.mark.parametrize("marker", ["[", "![", "*_", "<a ", "`", "&"])
def test_runs_of_markers_lose_no_text(marker):
    assert "The mill shut" in view(f"a {marker * 2000} The mill shut.").text


PIECES = [*"*_~`[]()<>!#|\\&;:-1. \t\n\r\0中é\xa0", "\n\n", "mill", "&amp;", "](x)", "[^1]", "<br>", "\n|-|-|\n", "Ã©"]
PIECES += [
    "~~",
    "```",
    "<!--",
    "-->",
    "{%",
    "%}",
    "\n!!! note\n",
    "<tr><td>",
    "</tr>",
    "<del>",
    "</del>",
    "\n:::",
    "$$",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, "http://a.example/"]), max_size=40), st.sampled_from(["markdown", "text"]))
def test_every_span_maps_to_the_source_and_back(pieces, format):
    source = "".join(pieces)
    with suppress(InputError):
        prose = view(source, format)
        assert prose.text == "\n\n".join(text for _, text in blocks(prose))
        for index, character in enumerate(prose.text):
            if character.isascii() and character.isalnum():
                assert source[slice(*prose.to_source((index, index + 1)))] == character
        for sentence in prose.sentences:
            assert any(contains(block.span, sentence) for block in prose.blocks)
            assert contains(prose.from_source(prose.to_source(sentence)), sentence)
        assert all(0 <= link.span[0] < link.span[1] <= len(source) for link in links_of(prose))

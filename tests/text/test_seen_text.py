import pytest

from factaudit.report import Document
from factaudit.text.links import links_of
from factaudit.text.prose import prose_of

FACT = "The mill ground 40 sacks."


def view(text, format="markdown", language="en"):
    return prose_of(Document(text=text, format=format, language=language))


def checked(prose):
    return [prose.text[slice(*block.span)] for block in prose.blocks if not block.in_references]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "source",
    [
        f"---\ntitle: {FACT}\n---\n",
        f'---\ndate: 2021-03-04\ndescription: "{FACT}" # short\ntags:\n  - rye\n---\n',
        "---\ndescription: >-\n  The mill ground\n  40 sacks.\nlayout: post\n---\n",
        f'+++\nsummary = """\n{FACT}"""\n+++\n',
        f"It shut.[^a]\n\n[^a]: {FACT}",
        f'!!! note "Books"\n\n    - {FACT}\n',
        f"???+ tip\n    !!! note\n        {FACT}\n",
        f":::note Books\n{FACT}\n:::",
        f"> [!WARNING]\n> {FACT}",
        f"```{{note}}\n{FACT}\n```\n\n```\ngrind()\n```",
        f"```markdown\n{FACT}\n```",
        f"```python\n\n{FACT}",
        f"```sh\ngrind()\n\n{FACT}\n\n```python\nsift()\n```",
        f"```\ngrind()\n\n{FACT}\n\n```\nsift()\n```",
        f"- Rye\n  ~~~\n  {FACT}",
        f"<!-- ask Ada\n\n{FACT}\n\n<!-- done -->",
        f"<!-- ask\nAda --> {FACT}",
        f"<pre>\n\n{FACT}",
        f"$$\n\n{FACT}\n\n$$ x $$",
        f'{{{{< figure src="a.jpg" caption="{FACT}" >}}}}',
        f"{{{{% notice %}}}}\n{FACT}\n{{{{% /notice %}}}}",
        f"<Callout width={{3}}>\n    {FACT}\n</Callout>",
        f"Use `<del>` here.\n\n{FACT}\n\nAnd `</del>` there.",
        f"## Sources\n\n{FACT}",
        f"## References\n\n1. Orr, T. (2019). Mills. Rye Press.\n2. {FACT}",
        f"True or false: {FACT}\nAnswer: True.",
    ],
)
def test_what_a_reader_sees_is_checked_at_its_place(source, line_end):
    source = source.replace("\n", line_end)
    prose = view(source)
    assert FACT in checked(prose)
    start = prose.text.index("40 sacks")
    assert source[slice(*prose.to_source((start, start + 8)))] == "40 sacks"


@pytest.mark.parametrize(
    "unseen",
    [
        "~~It ground 30.~~",
        "<del>It ground\n30.</del>",
        '<div style="display: none"><div>It ground</div> 30.</div>',
        "<p hidden>It ground 30.</p>",
        "<!-- It ground\n\n30. -->",
        "{--It ground 30.--}",
        'import Chart from "./Chart3";\nexport const size = {\n  width: 30,\n\n  height: 2,\n};',
        "{/* It ground 30. */}",
        '<Chart\n  data={[{ rye: 30 }]}\n  label="Sacks"\n/>',
        '{{< video id="30" >}}',
        "{% comment %}It ground 30.{% endcomment %}",
        "{{< highlight go >}}\nIt ground 30.\n{{< /highlight >}}",
        "{{ page.sacks | plus: 30 }}",
        "$$\ns = 30 d\n$$",
        "\\[ s = 30 d \\]",
        "True or false: It ground 30.\n\n**Answer:** False.",
        "3. Wahr oder falsch? Sie mahlte 30 Säcke.\nAntwort: Falsch",
    ],
)
def test_what_a_reader_does_not_see_is_left_out(unseen):
    assert view(f"It shut.\n\n{unseen}\n\n{FACT}").text == f"It shut.\n\n{FACT}"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It held 10<sup>4</sup> mites.", "It held 10⁴ mites."),
        ("It held 10^4^ or $3 \\times 10^{-5}$ mites.", "It held 10⁴ or 3 × 10⁻⁵ mites."),
        ("It shut in 1998<sup>2</sup>, or 1999³.", "It shut in 1998, or 1999."),
        ('It has 12<sup><a href="#n">3</a></sup> rooms of 9 m<sup>2</sup>.', "It has 12 rooms of 9 m²."),
        ("Its 2<sup>nd</sup> wheel makes CO<sub>2</sub>.", "Its 2nd wheel makes CO2."),
        ("It obeys $s = 3 \\sqrt{d}$ well, with $n = 40$.", "It obeys … well, with n = 40."),
        ("It cost $5 and then $7, or US$4-US$9, or 5$ and 6$.", None),
        ("It cost $5 (a_b) or A$ 9.", None),
        ("It ran ~5 to ~7 days, at 5% and 7%.", None),
        ("True or false: the mill has shut?", None),
        ('import duties rose on "steel"', None),
        ("export prices rose by 4%.", None),
        ("It sold {{ sacks }} sacks.", "It sold … sacks."),
    ],
)
def test_raised_type_formulas_and_their_lookalikes(source, expected):
    assert view(source).text == (expected or source)


@pytest.mark.parametrize("format", ["markdown", "text"])
@pytest.mark.parametrize(
    "quiz",
    [
        "How many sacks?\n\nA) 30 sacks\nB) 40 sacks\nC) 50 sacks\n\nAnswer: B",
        "How many sacks?\n- [ ] 30 sacks\n- [x] 40 sacks",
        "How many sacks?\n\na. 30 sacks\n\nb. 40 sacks ✓",
    ],
)
def test_only_the_right_option_of_a_quiz_is_asserted(quiz, format):
    text = view(quiz, format).text
    assert ("40 sacks" in text, "30" in text, "50" in text) == (True, False, False)


def test_a_lettered_list_is_no_quiz():
    assert "30 sacks" in view("Why did it shut?\n\na) It lost 30 sacks.\nb) Its wheel broke.").text


@pytest.mark.parametrize("bullet", ["", "- ", "[^1]: "])
@pytest.mark.parametrize(
    ("language", "entry", "is_entry"),
    [
        ("en", "Orr, T. (2019). Mills are closing fast. Rye Press.", True),
        ("en", "Orr, Tam. 2019. “The Mill Was Sold.” Rye Review 4 (2): 1-9.", True),
        ("en", "[The mill was sold for 900 pounds](https://a.example), Tolland Post", True),
        ("en", "Tolland Post, “The mill was sold”, 4 March 2021.", True),
        ("en", "Interview with the miller, 4 March 2021.", True),
        ("en", "Parish council minutes, 2021.", True),
        ("en", "https://a.example/mill", True),
        ("en", "Ibid., p. 4.", True),
        ("de", "Statistisches Landesamt: Mühlen im Kreis, 2021.", True),
        ("zh", "国家统计局：《磨坊年度报告》，2021年。", True),
        ("en", "The mill will cost £9 million", False),
        ("en", "The mill has shut, as [the parish books](https://a.example) show.", False),
        ("en", "However, Orr (2019), who counted them, found 40.", False),
        ("en", "Sales doubled.", False),
        ("en", "Data from the parish show 45 mills.", False),
        ("en", "Ada Renwick founded the mill in 1850.", False),
        ("en", "The mill was sold on March 4, 2021.", False),
        ("de", "Die Mühle kostet neun Millionen Euro.", False),
        ("zh", "这座磨坊去年卖出了四千个面包。", False),
    ],
)
def test_only_entries_count_as_references(bullet, language, entry, is_entry):
    prose = view(f"Text.\n\n## Sources\n\n{bullet}{entry}", language=language)
    assert [block.in_references for block in prose.blocks] == [False, True, is_entry]


@pytest.mark.parametrize(
    "table",
    [
        "| | Sold | Kept |\n|-|-|-|\n| Rye | | 40 |",
        "<table>\n  <tr>\n    <th></th>\n    <th>Sold</th><th>Kept</th>\n  </tr>\n"
        "  <tr><td>Rye</td><td></td><td>40</td></tr>\n</table>",
    ],
)
def test_empty_cells_keep_their_columns(table):
    assert view(table).text == " | Sold | Kept\n\nRye |  | 40"


def test_an_address_ends_before_a_closing_bar():
    assert [link.url for link in links_of(view("|https://a.example/mill|", "text"))] == ["https://a.example/mill"]


def test_a_shortened_german_month_ends_no_sentence():
    assert len(view("Sie wurde am 4. Mrz. 2021 verkauft.", language="de").sentences) == 1


@pytest.mark.parametrize(
    "opening",
    [
        "```a\n",
        "<!-- ",
        "{% ",
        "{{< a ",
        "<del>",
        "~~a ",
        "$$\n\n",
        "<a b={",
        "<p hidden>",
        "<tr><td>",
        "A) x\n",
        " " * 9,
    ],
)
def test_markup_left_open_many_times_loses_no_earlier_text(opening):
    assert view(f"{FACT}\n\n{opening * 1_000}b").text.startswith(FACT)

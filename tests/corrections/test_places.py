import pytest

from factaudit.corrections.protected import Places
from factaudit.report import Edit
from tests.support.drafts import draft


def why_not(text, replacement="52"):
    start = text.index("70")
    return Places(draft(text)).why_not(Edit(span=(start, start + 2), replacement=replacement))


@pytest.mark.parametrize(
    "text",
    [
        "The mill has 70 looms.",
        "“It is busy,” she said. The mill has **70** looms, says [the log](https://a.example).",
        "# The mill\n\n- Looms: 70\n- Staff: 12",
        "| Mill | Looms |\n|---|---|\n| Tolland | 70 |",
        "**Myth:** The mill is shut.\n\nVisitors come daily, and it is open all year round.\n\nIt has 70 looms.",
        "Run `looms --count` first. The mill has 70 looms.",
    ],
)
def test_the_writers_own_words_may_change(text):
    assert why_not(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "“The mill has 70 looms,” she said.",
        "She said: 'It is busy. It has 70 looms.'",
        'She said: "The mill has 70 looms.',
        "Sie sagte: „Die Mühle hat 70 Webstühle.“",
        "她说：“工厂有70台织机。”",
        "> The mill has\n70 looms.",
        "> - The mill has 70 looms.",
        "She wrote <q>the mill has 70 looms</q> there.",
        "<blockquote>\n\nThe mill has 70 looms.\n\n</blockquote>",
        "Ada Renwick: The mill has 70 looms.",
        "The mill has `70` looms.",
        "The mill has <code>70</code> looms.",
        "Output:\n\n    The mill has 70 looms in all.",
        "```\ncode\n\nThe mill has 70 looms in all.",
        "The mill has [70 looms](https://a.example).",
        "The mill has [70 looms].\n\n[70 looms]: mill.html",
        'The mill has <a href="mill.html">70 looms</a>.',
        "The mill has [[70 looms]].",
        "**Myth 3:** The mill is huge. It has 70 looms.",
        "## Common misconceptions\n\nSome are old.\n\nThe mill has 70 looms.",
        "The leaflet makes these claims:\n\n- The mill is old.\n- The mill has 70 looms.",
        "| Myth | Fact |\n|---|---|\n| The mill has 70 looms. | It has fewer. |",
        "The mill has 70 looms. That is not true.",
        "The mill has 70 looms.\n\nReality: it has 52.",
        "A rumour is going round. The mill has 70 looms.",
        "*Correction, 4 May 2025: The mill was given 70 looms.*",
        "This story originally said the mill has 70 looms.",
        "Mythos: Die Mühle hat 70 Webstühle und ist sehr alt.",
        "更正：工厂有70台织机。",
    ],
)
def test_other_words_may_not(text):
    assert why_not(text)


def test_a_replacement_must_not_act_as_markup():
    assert why_not("The mill has 70 looms.", "5*2")
    assert why_not("---\ntitle: 'The mill of 70'\n---\n\nText.", "O'Neill")

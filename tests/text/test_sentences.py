import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factaudit.text.sentences import split_sentences


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "The mill shut.| Who bought it?| Nobody did!"),
        ("en", "Dr. Amsel met Gov. Pryce and J. R. Oakes on Jan. 5.| They agreed."),
        ("en", "It rose 3.5 percent, to $1.2 million.| 40 jobs went."),
        ("en", "The U.S. Navy left at 6 p.m. on Friday for the U.K.| It arrived on Monday."),
        ("en", "Tolland Inc. bought pier No. 4.| She said no.| 12 others agreed."),
        ("en", "He lives on Mill St.| The church is St. Anne's."),
        ("en", "It boils at 100 °C.| Salt raises that."),
        ("en", 'She said: "The dam held.| We were lucky."| Others doubt it.'),
        ("en", '"Is it safe?" she asked.| "Yes," he said.'),
        ("en", "Hale et al. (2011) disagree, e.g. Table 2.| p53 is not involved."),
        ("en", "It shut in 1998.[4]| Nothing replaced it."),
        ("en", "It shut in 1998.|The roof fell later.|Engineers blamed snow."),
        ("en", "See https://example.org/a.Html or Node.js and ASP.NET for more."),
        ("en", "He waited ... and waited.| 1. Open the valve."),
        ("en", "Home\n|Our story\n|Contact us\n|The mill was built in 1850.\n|Share this"),
        ("en", "Wind closes the ferry again\n\n|No boat left on Monday"),
        ("en", "The plan has two parts:\n|- a new quay\n|- a longer ramp"),
        ("de", "Am 3. Oktober kamen ca. 4.000 Gäste, z. B. Dr. Roth.| Es regnete."),
        ("de", "Sie feierte ihren 80. Geburtstag.| Er wurde 81.| Dann zog er um."),
        ("de", "Es kostete 2 Mio. Euro.| „Das reicht.“| Er ging am 1. 4. 2020."),
        ("zh", "大坝建于1998年。|他说：“很安全。|请放心！”|真的吗？|涨了3.5%。"),
        ("zh", '他说："很安全。"|大家都信了。'),
        ("fr", "Le moulin a fermé.| Personne ne l'a acheté."),
    ],
)
def test_sentences_end_at_the_bars(language, marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in split_sentences(text, language)] == [
        part.strip() for part in marked.split("|")
    ]


@pytest.mark.parametrize("width", range(30, 100, 7))
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wraps_end_no_sentence(width, newline):
    sentences = [
        "The Tolland Harbour Board hired Dr. Ada Renwick of North Brack College in 1987.",
        "Renwick counted 214 Arctic Terns near Gull Point.",
        "Her survey ran until March 1990.",
    ]
    text = newline.join(textwrap.wrap(" ".join(sentences), width))
    assert [" ".join(text[start:end].split()) for start, end in split_sentences(text, "en")] == sentences


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*'.!?。"”“»()[]1 \n\r\t\u2029中…', "Dr", "The", "mill", "U.S.", "Mai"])).map("".join),
    st.sampled_from(["en", "de", "zh"]),
)
def test_sentences_are_trimmed_ordered_and_lose_nothing(text, language):
    spans = split_sentences(text, language)
    parts = [text[start:end] for start, end in spans]
    assert all(part and part == part.strip() for part in parts)
    assert spans == sorted(spans)
    assert "".join("".join(parts).split()) == "".join(text.split())


@pytest.mark.parametrize("run_on", ["[*" * 5000, "and so on, " * 900 + "it ends"])
def test_what_runs_on_with_no_stop_is_cut_up_and_nothing_is_lost(run_on):
    pieces = [run_on[start:end] for start, end in split_sentences(run_on, "en")]
    assert max(map(len, pieces)) < 1600 and all(piece == piece.strip() for piece in pieces)
    assert "".join(pieces).replace(" ", "") == run_on.replace(" ", "")

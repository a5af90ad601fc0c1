import pytest

from factaudit.errors import InputError
from factaudit.intake import parse_pages
from factaudit.settings import Settings

TURNS = "Renée Orr: We ground 40 sacks of rye & oats.\n\nTam Hale: Remember: it rained."


def vtt(*cues, identifier="{}\n"):
    timed = (f"{identifier.format(n)}00:00:0{n}.000 --> 00:00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues, 1))
    return "WEBVTT\n\n" + "\n".join(timed)


def srt(*cues):
    return vtt(*cues).removeprefix("WEBVTT\n\n").replace(".000", ",000")


def read(text, name="a.vtt", encoding="utf-8", **more):
    [page] = parse_pages(text.encode(encoding), Settings(), name=name, **more)
    return page.text


@pytest.mark.parametrize(
    ("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "cp1252"), ("\r", "utf-16")]
)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "teams.vtt",
            vtt(
                "<v Renée Orr>We ground 40\nsacks</v>",
                "<v Renée Orr>of rye &amp; oats.</v>",
                "<v Tam Hale>Remember: it rained.</v>",
                identifier="7f3a-41/{}-0\n",
            ),
        ),
        (
            "zoom.vtt",
            vtt("Renée Orr: We ground 40", "Renée Orr: sacks of rye & oats.", "Tam Hale: Remember: it rained."),
        ),
        ("one cue.vtt", vtt("<v Renée Orr>We ground 40 sacks of rye & oats. <v Tam Hale>Remember: it rained.")),
        (
            "scrolling.vtt",
            vtt(
                ">> Renée Orr: We<00:00:01.500><c> ground</c>",
                ">> Renée Orr: We ground\n40 sacks of rye & oats.",
                "40 sacks of rye & oats.\n[Music]",
                ">> Tam Hale: Remember: it rained.",
                identifier="",
            ),
        ),
        (
            "film.SRT",
            srt("{\\an8}[Renée Orr] We ground <i>40</i>", "sacks of rye & oats.\n- Tam Hale: Remember: it rained."),
        ),
    ],
    ids=range(5),
)
def test_cues_are_joined_into_turns(name, text, line_end, encoding):
    assert read(text.replace("\n", line_end), name, encoding) == TURNS


def test_a_word_before_a_colon_is_no_speaker():
    assert read(srt("We ground rye.", "Remember: it rained", "all day."), "a.srt") == (
        "We ground rye. Remember: it rained all day."
    )


def test_a_cue_that_was_cut_is_reported():
    warnings = []
    assert read(vtt("It shut.") + "\n2\n00:00:02.000 --> 00:", warn=warnings.append) == "It shut."
    assert "cut short or damaged were left out: 1" in warnings[0]


@pytest.mark.parametrize(("text", "cause"), [("WEBVTT\n", "no speech"), ("The mill shut.", "damaged")])
def test_a_bad_transcript_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)

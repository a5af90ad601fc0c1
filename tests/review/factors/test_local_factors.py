import numpy as np
import pytest

import factaudit
from factaudit.errors import ModelError
from factaudit.review.factors.cues import find_cues
from factaudit.review.factors.networks import logits
from factaudit.settings import Settings
from tests.support.writing import RANT, RANT_TITLE, WIRE, WIRE_TITLE

slow = pytest.mark.slow
WORDING = ("political_affiliation", "sensationalism", "sentiment", "toxicity")


def score(text, **options):
    return factaudit.score(text, settings=Settings(save=False), **options)


def marked(report, name):
    return [report.document.text[start:end] for start, end in report.factors[name].spans]


def test_cues_match_inflected_words_and_phrases_but_no_parts_of_words():
    text = "Shut up, you idiots, and assess the class."
    found = {(cue.kind, text[slice(*cue.span)]) for cue in find_cues(text)}
    assert found == {("hostility", "Shut up"), ("reader", "you"), ("insult", "idiots")}


@slow
def test_a_wire_report_is_low_on_everything():
    report = score(WIRE, title=WIRE_TITLE)
    assert len(report.factors) == 6
    assert all(factor.score < 2 and factor.explanation and not factor.spans for factor in report.factors.values())
    assert report.scores.combined_veracity < 2
    assert report.verdict is None
    assert "does not show whether it is true" in report.summary


@slow
def test_a_rant_is_strong_and_the_spans_land_on_the_users_characters():
    report = score(f"# {RANT_TITLE}\n\n" + RANT.replace("spineless", "**spineless**"))
    assert all(report.factors[name].score >= 7 for name in (*WORDING, "clickbait"))
    assert report.scores.combined_veracity >= 7
    assert marked(report, "clickbait") == [RANT_TITLE]
    assert "**spineless** idiot" in marked(report, "toxicity")[0]
    assert "“idiot”" in report.factors["toxicity"].explanation


@slow
def test_grim_news_told_soberly_is_low():
    text = "A lodger was jailed on Monday for killing his landlady with a hammer. He had denied the charge."
    report = score(text, title="Lodger jailed for killing landlady")
    assert all(factor.score < 3.5 for factor in report.factors.values())


@slow
def test_what_is_quoted_is_not_held_against_the_author():
    abuse = "The mayor is a disgusting, spineless idiot"
    assert score(f"{abuse}.").factors["toxicity"].score >= 7
    report = score(f"{WIRE}\n“{abuse},” one resident said.\n\n> {RANT.splitlines()[0]}")
    assert all(report.factors[name].score < 3.5 for name in WORDING)


@slow
@pytest.mark.parametrize(
    ("title", "body", "fault", "passage"),
    [
        ("Lower Tamsey council rejects flood barrier", WIRE, "contradict", "approved a flood barrier"),
        ("Tennis champion retires at 34", WIRE, "something other", "Lower Tamsey"),
        (
            "Otter elected harbour master",
            "An otter was elected harbour master, several blogs wrote. The story is a hoax, the port says.",
            "whether the story is true",
            "hoax",
        ),
    ],
)
def test_a_headline_at_odds_with_its_body(title, body, fault, passage):
    report = score(body, title=title)
    assert report.factors["title_body_alignment"].score >= 5
    assert fault in report.factors["title_body_alignment"].explanation
    assert passage in marked(report, "title_body_alignment")[0]


@slow
def test_a_long_text_is_sampled_and_says_so():
    text = "\n\n".join(f"Lock number {number} was inspected in the spring." for number in range(400))
    factor = score(text).factors["sentiment"]
    assert factor.score < 3.5
    assert "60 of 400 sentences" in factor.explanation


@slow
def test_the_headlines_factors_are_null_without_a_title_or_a_body():
    factors = score(WIRE).factors
    for name in ("clickbait", "title_body_alignment"):
        assert factors[name].score is None
        assert "no title" in factors[name].explanation
    assert "no body" in score(WIRE_TITLE, title=WIRE_TITLE).factors["title_body_alignment"].explanation


@pytest.mark.parametrize(
    ("text", "reason"),
    [("Der Rat hat am Dienstag den Bau der Mauer beschlossen.", "only English"), ("“You are all fools.”", "no words")],
)
def test_what_cannot_be_judged_is_null_with_the_reason(text, reason):
    report = score(text)
    assert all(factor.score is None for factor in report.factors.values())
    assert reason in report.factors["toxicity"].explanation
    assert report.scores.combined_veracity is None


def test_the_callers_probabilities_take_the_models_place():
    report = score("Der Rat hat am Dienstag getagt.", language="de", probabilities={"toxicity": 0.8, "sentiment": 0.6})
    assert (report.factors["toxicity"].score, report.factors["toxicity"].probability) == (8, 0.8)
    assert report.scores.combined_veracity == 7.07
    assert "Strong signs of: insults and hostility. Some signs of: emotional slant." in report.summary


def test_a_style_model_of_another_width_is_refused():
    with pytest.raises(ModelError, match="`style` model"):
        logits("taking_sides", np.zeros((1, 768)))

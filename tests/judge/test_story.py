import pytest

from factaudit.judge.story import doubted_pillars, judge_story
from factaudit.report import Claim, Document, Evidence, Page, Report
from factaudit.research.weighing import weigh
from factaudit.settings import Settings

PAGES = [
    Page(text="The pool stays open, the council decided.", url="https://courier.example/pool"),
    Page(text="Swimmers cheered on Monday.", url="https://herald.example/swim"),
]
KINDS = {
    "V": {"verdict": "verified", "truth": 95, "confidence": 0.9},
    "F": {"verdict": "false", "truth": 10, "confidence": 0.86},
    "X": {"verdict": "false", "truth": 3, "confidence": 0.96},
    "+": {"verdict": "unverifiable", "truth": 65},
    "?": {"verdict": "unverifiable", "truth": 50},
    "-": {"verdict": "not_checked"},
}


def story(pillars, others="", sources=2):
    """A letter for each claim, the headline first."""
    listed = weigh(PAGES[:sources], Settings(), lambda _: None)
    backing = [Evidence(source=source.id, quote="…", stance="supports") for source in listed]
    claims = [
        Claim(id=f"c{n}", text="The pool closes.", pillar=n < len(pillars), importance=3, **KINDS[letter])
        for n, letter in enumerate(pillars + others)
    ]
    for claim in claims:
        claim.evidence = backing if claim.verdict == "verified" else []
    return Report(id="r", command="audit", document=Document(text="The pool closes."), claims=claims, sources=listed)


@pytest.mark.parametrize(
    ("pillars", "others", "sources", "verdict"),
    [
        ("VVV", "V?", 1, "accurate"),
        ("VVV", "???", 1, "inconclusive"),
        ("VV+", "VV", 1, "inconclusive"),
        ("VV+??", "???", 2, "accurate"),
        ("?VVVV", "VV", 2, "inconclusive"),
        ("VV???", "VV", 2, "inconclusive"),
        ("VVVV-", "VV", 2, "inconclusive"),
        ("VVFVV", "VV", 2, "misleading"),
        ("VVV", "X", 2, "misleading"),
        ("VVV", "F", 2, "accurate"),
        ("VVV", "XVVVVV???", 2, "accurate"),
        ("VVV", "XXVVVV???", 2, "misleading"),
        ("", "", 2, "inconclusive"),
    ],
)
def test_the_verdict(pillars, others, sources, verdict):
    judge_story(report := story(pillars, others, sources))
    assert report.verdict == verdict


def test_the_summary_counts_what_was_not_confirmed_and_wrong_details():
    judge_story(report := story("VV+", "F"))
    assert report.summary == "Of the claims that carry the story: 2 verified, 1 unverifiable. One other claim is wrong."


@pytest.mark.parametrize(("pillars", "doubted"), [("??V", ["c0", "c1"]), ("?VVV", []), ("?--", [])])
def test_pillars_lose_the_benefit_of_the_doubt_only_where_little_else_holds(pillars, doubted):
    assert [claim.id for claim in doubted_pillars(story(pillars).claims)] == doubted


def test_a_story_whose_other_claims_hold_keeps_the_benefit_of_the_doubt():
    assert not doubted_pillars(story("??V", "VVV").claims)

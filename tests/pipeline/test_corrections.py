"""Which corrections are written, with the real judge."""

import json
import random
from pathlib import Path

import pytest

from factaudit.case import Case
from factaudit.engine.mending import mend
from factaudit.engine.running import Engine
from factaudit.render import render
from factaudit.report import Page
from factaudit.settings import Settings
from tests.support.command import factaudit

pytestmark = pytest.mark.slow

WHOLES = [
    ("The Tolland mill has {} looms.", "The Tolland mill has {} looms in its north shed."),
    ("Quarle Farm keeps {} sheep.", "Quarle Farm keeps {} black sheep."),
    ("The Ashby choir has {} members.", "The Ashby choir has {} members who sing bass."),
    ("The Redmire gallery owns {} paintings.", "The Redmire gallery once owned {} paintings."),
    ("The Kelder tram carries {} passengers.", "The Kelder tram will carry {} passengers."),
]
ON_PURPOSE = [
    "“{}” a neighbour told us.",
    "> {}",
    "**Myth:** {}",
    "{} That is false.",
    "*Correction: we first wrote this. {}*",
    "`{}`",
]


@pytest.fixture
def engine():
    with Engine(Settings(sources=[], save=False)) as engine:
        yield engine


def checked(engine, text, source, command="check"):
    return engine.run(Case(command=command, text=text, evidence=[Page(text=source)]))


def fixed(engine, text, source):
    case = Case(command="check", text=text, evidence=[Page(text=source)])
    return mend(engine.run(case), lambda document: engine.run(case, document=document)).report.document.text


@pytest.mark.parametrize("seed", range(4))
def test_a_true_draft_is_never_changed_and_a_second_fix_changes_nothing(engine, seed):
    """The draft states some facts, gives true figures for parts of them, and repeats mistakes on purpose."""
    chance = random.Random(seed)
    facts = [(whole, part, chance.randint(200, 900)) for whole, part in chance.sample(WHOLES, 4)]
    source = " ".join(whole.format(value) for whole, _, value in facts)
    (last, _, right), paragraphs = facts.pop(), []
    for whole, part, value in facts:
        other = chance.randint(20, 190)
        paragraphs += [whole.format(value), part.format(other), chance.choice(ON_PURPOSE).format(whole.format(other))]
    chance.shuffle(paragraphs)
    true = "\n\n".join([last.format(right), "It is worth a visit on a fine day, whatever the season.", *paragraphs])
    assert fixed(engine, true, source) == true
    assert fixed(engine, true.replace(str(right), str(right + 37), 1), source) == true


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The Tolland mill employs 210 people.", "The Tolland mill employs 35 people in its dye works."),
        ("The flood damaged 130 looms.", "The flood destroyed 52 looms."),
        ("The Tolland mill had 70 looms.", "The Tolland mill has 52 looms."),
        ("The firm has 7 mills abroad.", "The firm has 52 mills."),
        ("The mill can weave 800 rolls a day.", "The mill weaves 500 rolls a day."),
        ("Tom Gale co-founded the Tolland mill.", "Ada Renwick founded the Tolland mill."),
        ("A ticket costs £9.", "A child ticket costs £4."),
        ("The Tolland mill has 70 looms.", "The Tolland mill had 52 looms in 1931."),
        ("The Tolland mill has more than 70 looms.", "The Tolland mill has 52 looms."),
        ("The owner said that the Tolland mill has 70 looms.", "The Tolland mill has 52 looms."),
        ("If the Tolland mill has 70 looms, it is the largest.", "The Tolland mill has 52 looms."),
        ("The Tolland mill has 70 looms, and it won a prize in Paris.", "The Tolland mill has 52 looms."),
        ("The Sorrel mill has 70 looms.", "The Sorrel mill is older. The Tolland mill has 52 looms."),
        (
            "“We shall never sell the old mill,” Ada Renwick said.",
            "“We shall not sell the old mill,” Ada Renwick said.",
        ),
    ],
)
def test_a_doubtful_correction_has_no_edits(engine, text, source):
    report = checked(engine, text, source)
    assert [edit for one in (*report.claims, *report.findings) for edit in one.edits] == []


@pytest.mark.parametrize(
    ("text", "source", "expected"),
    [
        ("The mill has an 80-foot wheel.", "The mill has a 52-foot wheel.", "The mill has a 52-foot wheel."),
        ("The leat is 9 km (6 miles) long.", "The leat is 16 km long.", "The leat is 16 km (10 miles) long."),
        (
            "The mill was built by Ada Renwik.",
            "The mill was built by Ada Renwick.",
            "The mill was built by Ada Renwick.",
        ),
        ("Die Mühle hat 70 Webstühle.", "Die Mühle hat 52 Webstühle.", "Die Mühle hat 52 Webstühle."),
        ("这家工厂有70台织机。", "这家工厂有52台织机。", "这家工厂有52台织机。"),
    ],
)
def test_a_proven_correction_is_written(engine, text, source, expected):
    assert fixed(engine, text, source) == expected


@pytest.mark.parametrize("command", ["check", "audit"])
def test_a_suggestion_says_why_and_is_no_fix_in_sarif(engine, command):
    report = checked(engine, "The Tolland mill has `70` looms.", "The Tolland mill has 52 looms.", command)
    [claim] = report.claims
    assert (claim.correction, claim.edits) == ("The Tolland mill has 52 looms.", [])
    assert "only a suggestion, since it stands in code" in claim.reason
    assert '"fixes"' not in render(report, "sarif")


def test_the_reference_list_names_only_linked_or_public_evidence():
    evidence = [
        {"text": "The Tolland mill has 52 looms.", "title": "Private notes", "url": "https://intranet.example/notes"},
        {"text": "Quarle Farm keeps 300 sheep.", "title": "Farm survey", "public": True},
        {"text": "The Ashby choir has 40 members.", "title": "Choir news", "url": "https://choir.example/news"},
    ]
    Path("evidence.jsonl").write_text("\n".join(map(json.dumps, evidence)))
    text = "{} {} The Ashby choir has [40 members](https://choir.example/news).\n"
    Path("a.md").write_text(text.format(evidence[0]["text"], evidence[1]["text"]))
    assert factaudit("check", "a.md", "--fix", "--evidence", "evidence.jsonl", "--no-save").status == 0
    listed = Path("a.fixed.md").read_text().partition("## References")[2]
    assert [record["title"] in listed for record in evidence] == [False, True, True]

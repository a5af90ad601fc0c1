"""Answers from a retrieval system: read with their question, and held to the items that they cite."""

import csv
import json
from pathlib import Path

import pytest

import factaudit
from factaudit.intake.batch_cases import read_cases
from tests.support.command import factaudit as command

GUIDE = (
    "The Kestle observatory was designed by Noor Vantongeren and opened in 1994. It has 65 telescopes. "
    "Dogs are not allowed in the observatory. The observatory's café is in Tarby. Staff once spent a weekend in Ulve."
)
ITEMS = [
    {"id": "hours", "text": "The observatory opens at 10 am."},
    {"id": "ticket-faq", "text": "Tickets are refunded within ten days."},
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "right", "wrong", "evidence"),
    [
        ("Who designed the Kestle observatory?", "Noor Vantongeren", "Piet Salomons", GUIDE),
        ("When did the observatory open?", "1994", "In 1949.", GUIDE),
        ("Hello! How many telescopes does the observatory have?", "65.", "56 telescopes", GUIDE),
        ("In which town is the observatory's café?", "Tarby", "Ulve", GUIDE),
        ("Are dogs allowed in the observatory?", "No.", "Yes.", GUIDE),
        ("Did the observatory open in 1994?", "Yes, it did.", "No.", GUIDE),
        ("Wie viele Teleskope hat die Sternwarte?", "65", "56", "Die Sternwarte hat 65 Teleskope."),
        ("天文台是谁设计的？", "王丽华", "李建国", "天文台由王丽华设计，于1994年开放。"),
    ],
)
def test_a_bare_answer_is_read_with_its_question(question, right, wrong, evidence):
    passed, failed = (
        factaudit.check(text, question=question, evidence=[{"text": evidence}]) for text in (right, wrong)
    )
    assert (passed.verdict, passed.scores.groundedness, failed.verdict) == ("pass", 1, "fail")


@pytest.mark.slow
def test_the_command_takes_a_question():
    Path("guide.txt").write_text(GUIDE)
    done = command("check", "1949", "--question", "When did the observatory open?", "--evidence", "guide.txt", "--json")
    assert (done.status, json.loads(done.out)["claims"][0]["correction"]) == (3, "The observatory opened in 1994.")


@pytest.mark.slow
def test_a_passage_may_be_a_string_and_a_mistyped_path_is_still_an_error():
    assert factaudit.check("The observatory has 65 telescopes.", evidence=[GUIDE]).verdict == "pass"
    with pytest.raises(factaudit.FactauditError, match="guides"):
        factaudit.check("The observatory has 65 telescopes.", evidence=["guides"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("The observatory opens at 10 am [1]. Tickets are refunded within ten days. [ticket-faq]", []),
        ("The observatory opens at 10 am, and tickets are refunded within ten days [1][2].", []),
        ("The observatory opens [sic] at 10 am [hours].", []),
        ("The observatory opens at 10 am [2].", ["citation_mismatch"]),
        ("The observatory opens at 10 am [ticket-faq].", ["citation_mismatch"]),
        ("The observatory opens at 10 am [Source 3].", ["bad_citation"]),
        ("The observatory opens at 10 am [hours-faq].", ["bad_citation"]),
    ],
)
def test_a_marker_cites_one_item(text, kinds):
    report = factaudit.check(text, evidence=ITEMS)
    assert [finding.kind for finding in report.findings] == kinds
    assert {claim.verdict for claim in report.claims} == {"verified"}, report.claims


@pytest.mark.parametrize(
    "names",
    [
        ("user_input", "response", "retrieved_contexts"),
        ("question", "answer", "contexts"),
        ("input", "actual_output", "retrieval_context"),
    ],
)
def test_data_sets_of_other_tools_are_read(names):
    row = dict(zip(names, ("When?", "In 1994.", ["It opened in 1994.", "It's big."]), strict=True))
    Path("set.jsonl").write_text(json.dumps(row))
    with Path("set.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row, row.values()])
    for name in ("set.jsonl", "set.csv"):
        (case,) = read_cases(Path(name), factaudit.Settings())
        assert (case.command, case.question, case.text) == ("check", "When?", "In 1994.")
        assert [page.text for page in case.evidence] == ["It opened in 1994.", "It's big."]


@pytest.mark.slow
def test_verify_reads_a_bare_answer_with_its_question():
    question = "How many telescopes does the observatory have?"
    assert [factaudit.verify(text, question=question, evidence=[GUIDE]).truth > 50 for text in ("65", "40")] == [
        True,
        False,
    ]

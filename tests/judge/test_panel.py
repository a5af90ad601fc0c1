import datetime as dt

import pytest

from factaudit.judge.panel import convene
from factaudit.llm import open_llm
from factaudit.report import Claim, Document, Evidence, Page, Report
from factaudit.research.weighing import weigh
from factaudit.run import Run
from factaudit.settings import Settings
from tests.support.chat import ChatServer, Status

ARTICLE = "The grasping trustees shut the Velmar observatory in March."
QUOTE = "The Velmar observatory closed in March."
PAGE = Page(text=f"{QUOTE} Its dome had cracked.", title="Dome cracks")
ROLES = ("Auditor", "Contextualist", "Skeptic")


def ballot(verdict, confidence=0.9, quotes=(QUOTE,)):
    return {"verdict": verdict, "confidence": confidence, "reasoning": f"It is {verdict}.", "quotes": list(quotes)}


def by_round(*rounds):
    """A script from each round's three ballots. The last round's are repeated."""

    def answer(asked):
        turn = next((n for n in (1, 2) if f"round {n} of the debate" in asked.text), 0)
        member = next(n for n, role in enumerate(ROLES) if f"You are the {role}" in asked.text)
        return rounds[min(turn, len(rounds) - 1)][member]

    return answer


def sit(script, pillar="verified", rules="inconclusive", **options):
    evidence = [Evidence(source=PAGE.source_id, quote=QUOTE, stance="supports" if pillar == "verified" else "refutes")]
    claim = Claim(id="c1", text=ARTICLE, pillar=True, verdict=pillar, evidence=evidence)
    report = Report(id="r", command="audit", document=Document(text=ARTICLE), claims=[claim], verdict=rules)
    with ChatServer(script) as chat:
        run = Run(Settings(**chat.options, **options))
        report.sources = weigh([PAGE], run.settings)
        convene(report, ARTICLE, {PAGE.source_id: PAGE}, open_llm(run), dt.date(2031, 4, 2))
    report.warnings = run.warnings
    return report, chat.requests


def test_a_unanimous_panel_decides_at_once():
    report, requests = sit(by_round([ballot("Accurate", "High"), ballot("accurate", "70%"), ballot("accurate", 0.85)]))
    assert (report.verdict, report.confidence, report.decided_by) == ("accurate", 0.8, "panel")
    assert (len(requests), report.panel.agreement) == (3, 1)
    assert all("Today is 2031-04-02" in asked.text and QUOTE in asked.text for asked in requests)
    assert report.panel.votes[0].evidence == [Evidence(source=PAGE.source_id, quote=QUOTE, stance="supports")]


def test_the_debate_is_kept_with_who_changed_their_mind():
    split = [ballot("accurate"), ballot("accurate"), ballot("inconclusive", quotes=())]
    report, requests = sit(by_round(split, [ballot("accurate")] * 3))
    assert (report.verdict, len(requests)) == ("accurate", 6)
    assert [(vote.agent, vote.turn) for vote in report.panel.votes if vote.changed] == [("skeptic", 1)]
    assert ["It is inconclusive." in asked.text for asked in requests] == [False] * 3 + [True] * 3


def test_two_of_three_are_too_few_unless_the_settings_say_so():
    script = by_round([ballot("accurate"), ballot("accurate"), ballot("not accurate")])
    report, requests = sit(script, rules="accurate")
    assert (report.verdict, report.decided_by, report.panel.agreement, len(requests)) == (
        "inconclusive",
        "panel",
        0.67,
        9,
    )
    assert report.panel.votes[-1].verdict == "misleading"
    assert sit(script, panel_agreement=0.6, panel_rounds=0)[0].verdict == "accurate"


def test_a_doubtful_panel_reaches_no_verdict():
    assert sit(ballot("misleading", 0.65), rules="accurate")[0].verdict == "inconclusive"


@pytest.mark.parametrize(
    "third",
    [
        Status(404),
        "I would rather not say.",
        ballot("misleading", quotes=["The observatory is open to this day."]),
        ballot("misleading", quotes=[QUOTE, "The observatory is open to this day."]),
        ballot("misleading", quotes=[ARTICLE]),
        ballot("misleading", quotes=["The"]),
        ballot("misleading", quotes=[]),
    ],
)
def test_the_rules_decide_if_a_member_fails_or_does_not_quote(third):
    report, _ = sit(
        by_round([ballot("misleading"), ballot("misleading"), third]), rules="accurate", panel_agreement=0.6
    )
    assert (report.verdict, report.decided_by, report.panel.agreement) == ("accurate", "rules", 0.67)
    assert "skeptic has no vote" in report.warnings[0]


def test_bias_may_be_quoted_from_the_article():
    assert sit(ballot("biased", quotes=['"The grasping trustees"']))[0].verdict == "biased"


@pytest.mark.parametrize("verdict", ["accurate", "biased", "inconclusive"])
def test_the_panel_cannot_clear_a_false_pillar(verdict):
    report, _ = sit(ballot(verdict), pillar="false", rules="misleading")
    assert (report.verdict, report.decided_by, len(report.panel.votes)) == ("misleading", "rules", 3)


def test_a_member_is_a_prompt_and_may_have_its_own_model(tmp_path):
    (tmp_path / "astronomer.md").write_text("You are the Astronomer.")
    options = {"prompts": tmp_path, "panel_members": "auditor,astronomer", "llm_steps": {"astronomer": "openai:big"}}
    report, requests = sit(ballot("accurate"), **options)
    assert [vote.agent for vote in report.panel.votes] == ["auditor", "astronomer"]
    assert {asked.body["model"]: "Astronomer" in asked.text for asked in requests} == {"scripted": False, "big": True}

"""Whole audits with the real local models, alone and with a scripted language model."""

import pytest

from factaudit.case import Case
from factaudit.engine.running import Engine
from factaudit.settings import Settings
from tests.support.chat import ChatServer, Status, answering

pytestmark = pytest.mark.slow

TITLE = "Velmar observatory to close"
ARTICLE = (
    "The Velmar observatory will close in October. Its dome has cracked. The observatory was built in 1911. "
    "Stargazers will get no refund."
)
NOTICE = (
    "The Velmar observatory will close in October. The dome of the observatory has cracked. It was built in 1911. "
    "Season tickets for stargazers will simply lapse. Its telescope will move to the museum in Tarsk. "
    "All 14 employees will be offered work at the university. A planetarium costing 3 million euros will open in 2033."
)
NEWS = (
    "Visitors have until October to see the Velmar observatory, which is closing because of a cracked dome. "
    "The museum in Tarsk will receive the telescope. The university is to offer jobs to the 14 employees. "
    "In 2033 the town gets a new planetarium, at a cost of 3 million euros."
)
INVENTED = "The Velmar observatory will stay open for good, the trustees said."


def audit(text=ARTICLE, title=TITLE, evidence=({"text": NOTICE},), **options):
    case = Case(command="audit", text=text, title=title, date="2030-06-10", evidence=list(evidence))
    with Engine(Settings(sources="none", cache=False, save=False, **options)) as engine:
        return engine.run(case)


def verdicts(report):
    return report.verdict, [(claim.text, claim.verdict) for claim in report.claims]


def kinds(report):
    return [finding.kind for finding in report.findings]


def ballot(verdict, quote):
    return {"verdict": verdict, "confidence": 0.95, "reasoning": "So it reads.", "quotes": [quote]}


def test_with_no_model_the_rules_decide():
    report = audit()
    assert (report.verdict, report.decided_by, report.panel, report.usage.llm_calls) == ("accurate", "rules", None, 0)
    assert all(claim.claim_type for claim in report.claims)
    assert len(report.factors) == 6


def test_an_omission_is_listed_with_both_quotes():
    report = audit(evidence=[{"text": NOTICE}, {"text": NEWS}])
    assert (report.verdict, "omission" in kinds(report), len(report.omission.missing)) == ("biased", True, 3)
    assert all(len({item.source for item in fact.evidence}) == 2 for fact in report.omission.missing)


def test_copies_agree_on_nothing():
    assert audit(evidence=[{"text": NOTICE}, {"text": f"{NOTICE} Subscribe today."}]).omission is None


def test_a_headline_that_the_body_contradicts():
    assert "headline_mismatch" in kinds(audit(title="Velmar observatory will not close in October"))
    assert "headline_mismatch" not in kinds(audit())


def test_an_old_source_does_not_refute_a_story_about_a_change():
    evidence = [
        {"text": "The Weavers' Guild opposes the river toll.", "date": "2027-02-01"},
        {"text": "The Weavers' Guild now supports the river toll, which it once opposed.", "date": "2030-06-09"},
    ]
    report = audit("The Weavers' Guild no longer opposes the river toll.", "Guild backs river toll", evidence)
    assert report.verdict == "accurate"
    assert {conflict.kind for conflict in report.conflicts} == {"position_evolution"}


def test_a_models_invented_quotes_change_no_verdict():
    script = {
        "Pillars": {
            "pillars": [{"quote": INVENTED, "subject": "trustees", "action": "keep it open"}],
        },
        "Answers": answering({}, {"verdict": "contradicted", "quotes": [INVENTED]}),
        "Critique": [
            {"kind": "contradiction", "quote": INVENTED, "other_quote": "Its dome has cracked.", "explanation": "No."}
        ],
        "Ballot": ballot("misleading", INVENTED),
    }
    with ChatServer(script) as chat:
        report, local = audit(**chat.options), audit()
    assert {asked.reply_type for asked in chat.requests} == script.keys()
    assert (verdicts(report), kinds(report), report.decided_by) == (verdicts(local), kinds(local), "rules")
    assert INVENTED not in report.model_dump_json()


def test_real_quotes_count_and_an_agreeing_panel_takes_at_most_eight_calls():
    lapse = "Season tickets for stargazers will simply lapse."
    pillar = {"quote": "Its dome has cracked.", "subject": "the dome", "action": "cracked", "consequence": "closure"}
    script = {
        "Pillars": {"pillars": [pillar]},
        "Answers": answering({"refund": {"verdict": "supported", "quotes": [lapse]}}),
        "Critique": [{"kind": "Fallacy", "quote": "Stargazers will get no refund.", "explanation": "It pleads."}],
        "Ballot": ballot("accurate", lapse),
    }
    with ChatServer(script) as chat:
        report = audit(**chat.options)
    assert (report.verdict, report.decided_by) == ("accurate", "panel")
    assert report.usage.llm_calls == len(chat.requests) <= 8
    assert [claim.argument.consequence for claim in report.claims if claim.argument and claim.pillar] == ["closure"]
    assert (report.claims[-1].verdict, report.claims[-1].evidence[0].quote) == ("verified", lapse)
    assert [ARTICLE[slice(*one.span)] for one in report.findings if one.kind == "fallacy"] == [
        "Stargazers will get no refund."
    ]
    assert {"pillars", "sentences", "critique", "panel", "skeptic"} <= report.versions.prompts.keys()


def test_second_tries_and_a_full_debate_stay_within_the_cap():
    def answer(asked):
        if asked.reply_type != "Ballot":
            return "Gladly!"
        return ballot("misleading" if "You are the Skeptic" in asked.text else "accurate", "It was built in 1911.")

    with ChatServer(answer) as chat:
        report = audit(**chat.options)
    assert (report.verdict, len(report.panel.votes), len(chat.requests)) == ("inconclusive", 9, 4 + 2 + 9)


def test_a_failing_model_leaves_the_local_result():
    with ChatServer(Status(500)) as chat:
        report = audit(**chat.options)
    assert (verdicts(report), report.decided_by) == (verdicts(audit()), "rules")
    assert any("The local result stands" in warning for warning in report.warnings)

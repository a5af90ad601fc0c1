"""Claims about several matters, with the real parser and models."""

import pytest

import factaudit

pytestmark = pytest.mark.slow


def evidence(*texts):
    return [{"text": text, "url": f"https://site{number}.example/"} for number, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("text", "kind", "parts"),
    [
        ("Rents rose 9% in 2012 and 4% in 2022.", "period", ["Rents rose 9% in 2012.", "Rents rose 4% in 2022."]),
        (
            "Was Edda Lorn cleared by both the ethics panel and the High Court?",
            "proceeding",
            ["Edda Lorn was cleared by the ethics panel.", "Edda Lorn was cleared by the High Court."],
        ),
        (
            "The car emits 95 g/km on the laboratory cycle but 140 g/km in road tests.",
            "method",
            ["The car emits 95 g/km on the laboratory cycle.", "The car emits 140 g/km in road tests."],
        ),
        (
            "Chile allows dual citizenship; Japan does not.",
            "jurisdiction",
            ["Chile allows dual citizenship.", "Japan does not allow dual citizenship."],
        ),
        (
            "Smoking fell among men and rose among women.",
            "condition",
            ["Smoking fell among men.", "Smoking rose among women."],
        ),
        (
            "Der Beitrag liegt in Bayern bei 40 Euro und in Hessen bei 55 Euro.",
            "jurisdiction",
            ["Der Beitrag liegt in Bayern bei 40 Euro.", "Der Beitrag liegt in Hessen bei 55 Euro."],
        ),
    ],
)
def test_each_matter_gets_a_whole_claim_of_its_own(text, kind, parts):
    report = factaudit.verify(text)
    assert [claim.text for claim in report.claims] == parts
    assert [(scope.kind, scope.claims) for scope in report.scopes] == [(kind, [claim.id]) for claim in report.claims]


@pytest.mark.parametrize(
    "text",
    [
        "Ilka Sand was born in Tornau and died in Lyon.",
        "The mill opened in 1890 and was enlarged in 1920.",
        "Both men were born in Tornau and died in Lyon.",
        "The line between Paris and Lyon opened in 1981.",
        "The court heard the case in May and the judge ruled in June.",
        "He learned Latin and Italian from his parents.",
    ],
)
def test_one_history_stays_one_claim(text):
    report = factaudit.verify(text)
    assert ([claim.text for claim in report.claims], report.scopes) == ([text], [])


def test_one_statement_about_two_years_has_scopes_where_the_evidence_divides():
    text = "Exports of timber grew in both 2021 and 2022."
    report = factaudit.verify(
        text, evidence=evidence("Exports of timber grew in 2021.", "Timber exports fell in 2022.")
    )
    assert [(scope.name, scope.truth > 50) for scope in report.scopes] == [("2021", True), ("2022", False)]
    assert factaudit.verify(text, evidence=evidence("Exports of timber grew in 2021 and again in 2022.")).scopes == []


def test_a_source_on_one_matter_does_not_dispute_the_claim_about_another():
    report = factaudit.verify(
        "The minimum age for a boat licence is 14 in Chile and 18 in Japan.",
        evidence=evidence(
            "In Chile the minimum age for a boat licence is 14.", "The minimum age for a boat licence in Japan is 18."
        ),
    )
    assert [claim.verdict for claim in report.claims] == ["verified", "verified"]


def test_sources_that_disagree_because_they_speak_of_different_places():
    sources = evidence(
        "In Chile, camera drones are banned at sports stadiums.",
        "In Japan, camera drones are not banned at sports stadiums, and broadcasters fly them at every match.",
    )
    report = factaudit.verify("Camera drones are banned at sports stadiums.", evidence=sources)
    assert {scope.name: scope.truth > 50 for scope in report.scopes} == {"Chile": True, "Japan": False}


def test_contrasted_subjects_are_scopes_where_each_has_its_own_source():
    text = "The harbour master blamed the fog, while the insurer blamed the pilot."
    facts = ["The harbour master blamed the fog for the collision.", "The insurer blamed the pilot in its report."]
    report = factaudit.verify(text, evidence=evidence(*facts))
    assert [scope.name for scope in report.scopes] == ["The harbour master", "The insurer"]
    assert factaudit.verify(text, evidence=evidence(" ".join(facts))).scopes == []

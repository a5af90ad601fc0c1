"""The regression set: invented cases, model-labelled, one or more for each kind of error that the reader handles."""

import pytest

import factaudit

pytestmark = pytest.mark.slow

DAIRY = (
    "Hollin Dairy bottled 7,260,000 litres of milk in 2024. The dairy was founded in 1948 by Edith Marlowe. "
    "She had trained as a chemist. Its new plant at Sedge End cost $12 million and lies 9 kilometres from the coast. "
    "The share of organic milk rose from 20 percent to 35 percent. The company does not sell cheese. "
    "Researchers at Wexley College tested 310 samples from the plant and found no trace of antibiotics."
)
RUMOUR = (
    'A post circulating on social media says that the Sedge End bypass has been cancelled. "The Sedge End bypass has '
    'been cancelled for good," it reads. That is not true. Work will start in May, the county said.'
)
GERMAN = "Die Molkerei Hollin füllte 2024 genau 7.260.000 Liter Milch ab. Das neue Werk kostete 12 Millionen Euro."
CHINESE = "青川乳业成立于1998年，现有员工460人。该公司不生产奶酪。"

CASES = [
    (DAIRY, "Hollin Dairy bottled 7.26 million litres of milk in 2024.", "verified", None),
    (DAIRY, "Hollin Dairy bottled more than 7 million litres of milk in 2024.", "verified", None),
    (DAIRY, "Edith Marlowe trained as a chemist.", "verified", None),
    (DAIRY, "The share of organic milk rose by 15 percentage points.", "verified", None),
    (DAIRY, "Hollin Dairy bottled 9,260,000 litres of milk in 2024.", "inaccurate", "7,260,000 litres"),
    (DAIRY, "The dairy was founded in 1984 by Edith Marlowe.", "inaccurate", "in 1948 by"),
    (DAIRY, "The new plant at Sedge End cost $12 billion.", "inaccurate", "$12 million"),
    (DAIRY, "The new plant lies 9 miles from the coast.", "inaccurate", "9 kilometres"),
    (DAIRY, "The share of organic milk rose by 75 percentage points.", "inaccurate", "15 percentage points"),
    (DAIRY, "The dairy was founded in 1948 by Susan Clarke.", "inaccurate", "by Edith Marlowe"),
    (DAIRY, "Researchers at Norbury University tested 310 samples from the plant.", "inaccurate", "Wexley College"),
    (DAIRY, "The company sells cheese.", "false", None),
    ("No customers were made ill.", "Twelve customers were made seriously ill.", "false", None),
    (DAIRY, "Researchers at Wexley College found antibiotics in samples from the plant.", "false", None),
    (DAIRY, "Hollin Dairy bottled 5,100,000 litres of milk in 2016.", "unverifiable", None),
    (DAIRY, "Thomas Greer trained as a pilot.", "unverifiable", None),
    (DAIRY, "Hollin Dairy sponsors a rowing club.", "unverifiable", None),
    (RUMOUR, "The Sedge End bypass has been cancelled.", "false", None),
    (GERMAN, "Die Molkerei Hollin füllte 2024 rund 7,3 Millionen Liter Milch ab.", "verified", None),
    (GERMAN, "Das neue Werk kostete 21 Millionen Euro.", "inaccurate", "12 Millionen Euro"),
    (GERMAN, "The new plant cost 12 million euros.", "verified", None),
    (CHINESE, "青川乳业现有员工640人。", "inaccurate", "460人"),
    (CHINESE, "该公司生产奶酪。", "false", None),
]


@pytest.mark.parametrize(("evidence", "text", "verdict", "mended"), CASES, ids=[case[1] for case in CASES])
def test_verdict(evidence, text, verdict, mended):
    (claim,) = factaudit.check(text, evidence=[{"text": evidence}]).claims
    assert claim.verdict == verdict, claim.reason
    assert mended in claim.correction if mended else claim.correction is None
    assert all(item.quote in evidence for item in claim.evidence)
    assert claim.reason


def verdict_of(text, *pages, **options):
    (claim,) = factaudit.check(text, evidence=list(pages), **options).claims
    return claim


def test_a_relative_date_agrees_with_the_day_that_it_means():
    page = {"text": "The dairy reopened its shop on 8 March.", "date": "2026-03-09"}
    assert verdict_of("The dairy reopened its shop yesterday.", page, date="2026-03-09").verdict == "verified"


def test_a_dateline_gives_the_year_that_a_report_leaves_out():
    page = {
        "text": "Hollin Dairy opens a shop in Sedge End\n\nPublished 4 June 2019\n\nHollin Dairy has opened a shop."
    }
    assert verdict_of("Hollin Dairy opened a shop in Sedge End in 2019.", page).verdict == "verified"
    assert verdict_of("Hollin Dairy opened a shop in Sedge End in 2014.", page).correction.endswith("in 2019.")


def test_a_background_year_is_not_corrected_to_the_reports_own():
    page = {
        "title": "Edith Marlowe stands for mayor",
        "text": "Edith Marlowe will stand for mayor.",
        "date": "2019-06-04",
    }
    assert verdict_of("Edith Marlowe stood for mayor in 2011.", page, date="2019-06-05").correction is None
    assert verdict_of("Edith Marlowe won a rowing medal at the county games in 1998.", page).correction is None


@pytest.mark.parametrize(
    ("claim", "note"),
    [
        ("Hollin Dairy bottled 5,100,000 litres in 2016.", "Hollin Dairy bottled 7,260,000 litres in 2024."),
        ("Hollin Dairy has been sold.", "A rumour is going round that Hollin Dairy has been sold."),
    ],
)
def test_another_year_or_a_rumour_does_not_even_make_a_claim_lean(claim, note):
    assert factaudit.verify(claim, evidence=[{"text": note}]).verdict == "unverified"


def test_short_notes_that_settle_nothing_alone_lean_together():
    notes = [
        {"text": "Edith Marlowe founded Hollin Dairy."},
        {"text": "Hollin Dairy is the largest firm in Sedge End."},
    ]
    report = factaudit.verify("Edith Marlowe founded the largest firm in Sedge End.", evidence=notes)
    assert report.truth >= 58
    assert factaudit.verify("Thomas Greer founded the largest firm in Sedge End.", evidence=notes).truth <= 50


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Edith Marlowe told Radio Sedge that prices will rise.", "Edith Marlowe told the BBC that prices will rise."),
        ("The dairy's app launched on 6 March.", "The dairy's app is scheduled to launch on 6 March."),
        ("The dairy sold 1,234,000 litres.", "The dairy sold 1.2 million litres."),
    ],
)
def test_a_source_that_leaves_room_for_the_claim_neither_accuses_nor_verifies_it(text, source):
    assert verdict_of(text, {"text": source}).verdict == "unverifiable"


def test_pages_on_neighbouring_subjects_do_not_outvote_the_subjects_own():
    towns = ("Askdal", "Askstad", "Brevik", "Dalmo", "Eidsby", "Fosnes", "Grimvik", "Holmdal")
    pages = [
        {"text": f"The library of {town} lent {1100 + 17 * n} books in May.", "url": f"https://{town}.example/library"}
        for n, town in enumerate(towns)
    ]
    claim = verdict_of("The library of Askdal lent 1100 books in May.", *pages)
    assert claim.verdict == "verified" and {item.stance for item in claim.evidence} == {"supports"}


def test_a_claim_of_which_one_statement_holds_and_another_fails_is_mixed():
    report = factaudit.verify("Edith Marlowe trained as a chemist, and the company sells cheese.", evidence=[DAIRY])
    assert (report.verdict, [claim.verdict for claim in report.claims]) == ("mixed", ["verified", "false"])
    assert [claim.evidence[0].stance for claim in report.claims] == ["supports", "refutes"]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (
            "If the council does not pass the budget this week, the pool will close.",
            "To leave the budget unpassed this week would mean that the pool will close.",
        ),
        ("The dairy took in £41,870,215 over eight years.", "The dairy took in £41.3 million over eight years."),
        (
            "Rents on the quay have doubled since the plan appeared.",
            "| | 2030 | 2031 |\n|-|-|-|\n| Quay closures | 12 | 9 |",
        ),
    ],
)
def test_another_outlets_wording_or_count_is_no_accusation(text, source):
    assert [claim.verdict for claim in factaudit.audit(text, evidence=[source]).claims] in (
        ["verified"],
        ["unverifiable"],
    )


def test_an_edit_lands_on_the_writers_own_characters():
    text = "The *dairy* was founded in\n**1984** by Edith Marlowe.\n"
    (claim,) = factaudit.check(text, evidence=[{"text": DAIRY}]).claims
    assert [(text[slice(*edit.span)], edit.replacement) for edit in claim.edits] == [("1984", "1948")]


def test_independent_sources_that_differ_make_a_dispute():
    evidence = [
        {"text": "The gale sank six boats in Sedge harbour, the coastguard said.", "url": "https://coast.example/a"},
        {
            "text": "Our count on Monday shows that the gale sank eleven boats in Sedge harbour.",
            "url": "https://news.example/b",
        },
    ]
    (claim,) = factaudit.check("The gale sank six boats in Sedge harbour.", evidence=evidence).claims
    assert claim.verdict == "disputed"
    assert {item.stance for item in claim.evidence} == {"supports", "refutes"}


def test_a_case_gets_the_same_verdicts_alone_and_in_a_batch():
    cases = [{"command": "check", "text": text, "evidence": [{"text": evidence}]} for evidence, text, *_ in CASES[2:10]]
    together = [report.claims for report in factaudit.batch(cases)]
    # Other settings give other model objects, so nothing that the batch read is remembered.
    alone = factaudit.Settings(threads=1)
    assert together == [
        factaudit.check(case["text"], evidence=case["evidence"], settings=alone).claims for case in cases
    ]


def test_the_accurate_profile_reaches_the_same_plain_verdict():
    settings = factaudit.Settings(profile="accurate")
    assert factaudit.verify("The company sells cheese.", evidence=[{"text": DAIRY}], settings=settings).truth < 29

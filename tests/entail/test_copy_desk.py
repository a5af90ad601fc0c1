"""What a copy editor checks: tables, sums, names, titles, speakers, certainty. The cases are model-labelled."""

import pytest

import factaudit

pytestmark = pytest.mark.slow

ACCOUNTS = """Pellam Tiles, results for the year

| € million | 2031 | 2030 |
|---|---|---|
| Sales | 264.0 | 220.0 |
| Wages | (61.5) | (66.0) |
| Profit/(loss) | 12.4 | (3.1) |
| Margin (%) | 4.7 | 1.2 |
"""
QUARTERS = "| | Q2 2031 | Q1 2031 |\n|---|---|---|\n| Orders | 5,310 | 4,870 |\n| Returns | 212 | 305 |"
FERRIES = "route,passengers,crossings\nHolm,48200,910\nSkarra,91500,1320\nUlve,12750,415\n"
SURVEY = (
    "The allotment society wrote to its 360 members. Of the 360, 90 said that they keep bees. "
    "The waiting list fell from 250 names to 200. Rent is £45 a plot. The society was founded in 1961. "
    "Its shed cost £8,000, of which the council gave £5,500. Support for a pond rose from 40% to 55%."
)
PEOPLE = (
    "Ingrid Solheim, deputy director of the Varde Museum, said the roof may be replaced in spring. "
    "The museum is the second-largest in the county. The board has proposed a new wing. "
    'Curator Tomas Ekqvist said: "We have waited twelve winters for a dry attic."'
)
INTERVIEW = """LEA MORROW: Some would say that the choir has lost 30 singers.

BEN ADEYO: I don't know about that. We rehearse on Mondays. We gave 14 concerts, no, sorry, 11 concerts last season.

LEA MORROW: And the hall?

BEN ADEYO: The hall is, um, you know, it's far too cold for singing in winter.
"""
ELSE = "The lab counted two million spores in each jar. The mill's result for the year was (£75,000)."
STALLS = "stall,takings,rent\nCheese,940,120\nBread,610,95\nHoney,330,85\nFish,1480,150\n"
CHOIR = "The choir has 96 singers, 64 of them women. It had 20 concerts a year ago and has 60 today. Two halls closed."
STAFF = (
    'Board: Una Pell, board secretary; Raf Odum, board chair. Pell said: "We will not sell the hall." '
    'Her old tutor Sven Ahlgren wrote: "She never missed a single rehearsal."'
)

TENTS = "| Tent | Weight (g) | Price (EUR) |\n|---|---|---|\n| Ridge | 2,500 | 180 |\n| Dome | 2,000 | 240 |"
INCOME = (
    "Income of the Brack Theatre, in thousands\n\n| | 2031 |\n|---|---|\n"
    "| Tickets | $630 |\n| Grants | 270 |\n| Total | 900 |"
)

FEES = "A day ticket for the lido rises from RM8 to RM10. Lockers cost 3 euro. A sauna visit is 12."
VANS = "The charity runs 16 vans, which carried 7,200 riders. Fitting a ramp costs £350. Dues are £15 a month."
FAIR = "The seed fair opens at 9.30am and closes at 15:00. Stallholders must give at least 21 days' notice."
RACE = (
    "| Rower | Halfway | Finish |\n|---|---|---|\n| Ada Brenn | 0:31:10 | 1:03:42 |\n| Isa Kolb | 0:31:55 | 1:04:20 |"
)

CASES = [
    (
        "Of its 60 shops, 52 kept the five-day week.",
        "Of its 60 shops, 12 kept the five-day week.",
        "inaccurate",
        "52 kept",
    ),
    (FEES, "The lido's day ticket goes up by 25%.", "verified", None),
    (FEES, "A sauna visit costs four times as much as a locker.", "verified", None),
    (VANS, "On average, each van carried 450 riders.", "verified", None),
    (VANS, "Fitting ramps to all 16 vans would cost £5,600.", "verified", None),
    (VANS, "Dues come to £180 a year.", "verified", None),
    (ACCOUNTS, "Sales rose 20% to 264 million euros.", "verified", None),
    ("The crossing takes 90 minutes.", "The crossing takes an hour and a half.", "verified", None),
    (FAIR, "The seed fair closes at 3pm.", "verified", None),
    (FAIR, "The seed fair opens at 10.30am.", "inaccurate", "9.30am"),
    (FAIR, "Stallholders must give at least 14 days' notice.", "inaccurate", "21 days"),
    (RACE, "Isa Kolb finished in 1:04:02.", "inaccurate", "1:04:20"),
    (ACCOUNTS, "Wages were €4.5 million higher than the year before.", "inaccurate", "million lower"),
    (TENTS, "The Dome tent is 20% lighter than the Ridge.", "verified", None),
    (TENTS, "The Ridge tent is 25% lighter than the Dome.", "unverifiable", None),  # it is 25% heavier
    (INCOME, "Tickets brought in 70% of the Brack Theatre's income.", "verified", None),
    ("The lift broke down on 23 occasions last year.", "The lift broke down 23 times last year.", "verified", None),
    ("Rye was grown on the island long before 1640.", "Rye was grown on the island in 1638.", "unverifiable", None),
    (STALLS, "The Bread stall had takings of 330.", "inaccurate", "610"),  # though 940 - 610 is 330
    (STALLS, "The stalls had combined takings of 3,630.", "inaccurate", "3,360"),
    (CHOIR, "Women make up two-thirds of the choir.", "verified", None),
    (CHOIR, "The choir has twice as many concerts as a year ago.", "inaccurate", "three times"),
    (STAFF, '"We will not sell the hall," said board chair Una Pell.', "inaccurate", "board secretary"),
    (STAFF, '"She never missed a single rehearsal," said her old tutor Sven Ahlqvist.', "inaccurate", "Ahlgren"),
    (
        "The race ended in a sprint over the last hundred metres.",
        "The race ended in a sprint over the last 100 metres.",
        "verified",
        None,
    ),
    (
        "The mill opened on 9 June, with the mayor there.",
        "The mill opened on 6 June, in front of the mayor.",
        "inaccurate",
        "9 June",
    ),
    ("全镇共有农户800户，其中560户种茶。", "全镇七成农户种茶。", "verified", None),
    (ACCOUNTS, "Pellam Tiles had sales of €264 million in 2031.", "verified", None),
    (ACCOUNTS, "Pellam Tiles had sales of €220 million in 2031.", "inaccurate", "€264.0 million"),
    (ACCOUNTS, "Pellam Tiles had sales of €264 billion in 2031.", "inaccurate", "million"),
    (ACCOUNTS, "Sales at Pellam Tiles rose 20% in 2031.", "verified", None),
    (ACCOUNTS, "Sales at Pellam Tiles rose 25% in 2031.", "inaccurate", "20%"),
    (ACCOUNTS, "Pellam Tiles made a loss of €3.1 million in 2030.", "verified", None),
    (ACCOUNTS, "Wages rose to €61.5 million.", "inaccurate", "Wages fell"),
    (QUARTERS, "There were 4,870 orders in the second quarter of 2031.", "inaccurate", "5,310"),
    (FERRIES, "The Skarra route carried the most passengers.", "verified", None),
    (FERRIES, "The Holm route carried 91,500 passengers.", "inaccurate", "48,200"),
    (SURVEY, "A quarter of the society's members keep bees.", "verified", None),
    (SURVEY, "One member in four keeps bees.", "verified", None),
    (SURVEY, "The waiting list fell by 20%.", "verified", None),
    (SURVEY, "The waiting list grew by 50 names.", "inaccurate", "shrank by 50"),
    (SURVEY, "The society paid the other £2,500 for its shed.", "verified", None),
    (SURVEY, "Support for a pond rose by 15 percentage points.", "verified", None),
    (SURVEY, "Support for a pond rose by 15%.", "inaccurate", "15 percentage points"),
    (SURVEY, "The society wrote to its 630 members.", "inaccurate", "360 members"),
    (PEOPLE, "Ingrid Solhiem said the roof may be replaced in spring.", "inaccurate", "Solheim"),
    (PEOPLE, "The curator is Tomas Ekquist.", "inaccurate", "Ekqvist"),
    (PEOPLE, "Ingrid Solheim, director of the Varde Museum, spoke of the roof.", "inaccurate", "deputy director"),
    (PEOPLE, "The museum is the largest in the county.", "inaccurate", "second-largest"),
    (PEOPLE, "The roof will be replaced in spring.", "inaccurate", "may be"),
    (PEOPLE, "The board has approved a new wing.", "inaccurate", None),
    (PEOPLE, '"We have waited twelve winters for a dry attic," said Ingrid Solheim.', "inaccurate", "Tomas Ekqvist"),
    (INTERVIEW, "The choir has lost 30 singers.", "unverifiable", None),
    (INTERVIEW, "The choir gave 11 concerts last season.", "verified", None),
    (INTERVIEW, "The choir gave 14 concerts last season.", "inaccurate", "11 concerts"),
    (INTERVIEW, '"The hall is far too cold for singing in winter," Ben Adeyo said.', "verified", None),
    ("松岚医学院的团队随访了920名渔民。", "海川理工大学的团队随访了920名渔民。", "inaccurate", "松岚医学院"),
    (ELSE, "The lab counted 2 × 10⁶ spores in each jar.", "verified", None),
    (ELSE, "The mill made a loss of £75,000 for the year.", "verified", None),
    ("Visits were flat, rising 1.5% in May.", "Visits soared 15% in May.", "inaccurate", None),
]


@pytest.mark.parametrize(("evidence", "text", "verdict", "mended"), CASES, ids=[case[1] for case in CASES])
def test_verdict(evidence, text, verdict, mended):
    report = factaudit.check(text, evidence=[{"text": evidence}])
    (claim,) = report.claims
    assert claim.verdict == verdict, claim.reason
    assert mended in claim.correction if mended else claim.correction is None
    assert (report.verdict == "pass") == (verdict == "verified"), report.findings
    assert all(item.quote in evidence for item in claim.evidence)


def test_a_sum_is_shown_with_its_operands_quoted():
    (claim,) = factaudit.check("The waiting list fell by 20%.", evidence=[{"text": SURVEY}]).claims
    assert claim.working == "(250 - 200) / 250 = 20%"
    assert "from 250 names to 200" in claim.evidence[0].quote


def test_an_age_is_worked_out_from_the_drafts_date():
    (claim,) = factaudit.check("The society is 70 years old.", evidence=[{"text": SURVEY}], date="2031-12-01").claims
    assert (claim.verdict, claim.working) == ("verified", "2031 - 1961 = 70 years")


def test_an_amount_in_brackets_is_no_profit():
    assert factaudit.check("The mill's result for the year was £75,000.", evidence=[{"text": ELSE}]).verdict == "fail"


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The hospital employs 35 people in its pharmacy.", "The hospital employs 910 people."),
        ("The Holm bridge is 55 metres high.", "The summit is 1,100 metres high."),
        ("In the village of Holm, 12 homes lost power.", "Across the county, 4,300 homes lost power."),
    ],
)
def test_a_figure_for_a_part_is_not_corrected_to_the_wholes(text, source):
    claims = factaudit.check(text, evidence=[{"text": source}]).claims
    assert [(claim.verdict, claim.correction) for claim in claims] == [("unverifiable", None)]


def test_a_drafts_table_is_checked_cell_by_cell():
    text = "| Route | Passengers |\n|---|---|\n| Holm | 48,200 |\n| Ulve | 17,250 |\n"
    right, wrong = factaudit.check(text, evidence=[{"text": FERRIES}]).claims
    assert (right.verdict, wrong.verdict) == ("verified", "inaccurate")
    assert [(text[slice(*edit.span)], edit.replacement) for edit in wrong.edits] == [("17,250", "12,750")]


def test_only_the_clause_that_fails_is_marked():
    text = "The society was founded in 1961, and it owns a tractor."
    claims = factaudit.check(text, evidence=[{"text": SURVEY}]).claims
    assert [claim.verdict for claim in claims] == ["verified", "unverifiable"]
    assert "tractor" in claims[1].reason and "1961" not in text[slice(*claims[1].span)]


def test_an_interviewers_words_are_not_the_guests():
    text = '"The choir has lost 30 singers," Ben Adeyo said.'
    (finding,) = factaudit.check(text, evidence=[{"text": INTERVIEW}]).findings
    assert finding.kind == "misquote" and "Morrow" in finding.message


def test_a_title_given_apart_is_a_claim_if_it_asserts_something():
    def claims(title):
        report = factaudit.check("Rent is £45 a plot.", title=title, evidence=[{"text": SURVEY}])
        return [(claim.span, claim.verdict) for claim in report.claims]

    assert claims("Allotment news") == [((0, 19), "verified")]
    assert claims("Allotment rent is now £54 a plot")[0] == (None, "inaccurate")


def test_the_house_can_let_unverifiable_claims_through():
    def check(**policy):
        text = "Rent is £45 a plot. The society owns a tractor."
        return factaudit.check(text, evidence=[{"text": SURVEY}], settings=factaudit.Settings(**policy))

    lenient = check(severity={"unverifiable_claim": "warning"})
    assert (check().verdict, lenient.verdict, lenient.scores.groundedness) == ("fail", "pass", 0.5)
    assert "1 unverifiable claim" in lenient.summary
    assert check(severity={"unverifiable_claim": "warning"}, fail_on="warning").verdict == "fail"


def test_a_row_that_is_only_compared_with_does_not_own_the_figure():
    table = "| Model | Weight (g) |\n|---|---|\n| Wren (2029) | 240 |\n| Finch | 180 |"
    claims = factaudit.check("At 180 grams, the new model is lighter than the Wren.", evidence=[table]).claims
    assert not [claim for claim in claims if claim.verdict in ("inaccurate", "false")]


def test_a_misspelt_name_is_not_held_against_the_pronoun_that_follows():
    source = "Curator Tomas Ekqvist found the chest. He opened it with a spoon."
    first, second = factaudit.check(
        "Tomas Ekquist found the chest. He opened it with a spoon.", evidence=[source]
    ).claims
    assert (first.verdict, second.verdict) == ("inaccurate", "verified")


@pytest.mark.parametrize(
    ("text", "source", "new"),
    [
        ("The shed cost £9,000, according to the treasurer.", "The treasurer said that the shed cost £8,000.", "8,000"),
        ("You can return tools within 60 days.", "Tools can be returned within 30 days.", "30"),
    ],
)
def test_an_attribution_or_a_passive_does_not_keep_a_correction_from_being_written(text, source, new):
    (claim,) = factaudit.check(text, evidence=[source]).claims
    assert [edit.replacement for edit in claim.edits] == [new], claim.reason


def test_a_label_on_a_line_of_its_own_is_no_claim():
    assert factaudit.check("Harbour news\n\nRent is £45 a plot.\n\nEnds", evidence=[SURVEY]).verdict == "pass"

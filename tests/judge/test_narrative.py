import datetime as dt

import pytest

from factaudit.entail import Reading, Repair
from factaudit.judge.narrative import weigh_coherence, weigh_fabrication, weigh_framing
from factaudit.report import (
    Claim,
    Document,
    Entity,
    Evidence,
    Factor,
    Finding,
    MissingFact,
    Omission,
    Page,
    Report,
    Source,
)
from factaudit.review.fabrication import find_unsourced
from factaudit.review.misdating import dates_against_sources, dates_against_wikidata
from factaudit.text.prose import prose_of

WRITTEN = dt.date(2030, 6, 10)
RUMOUR = (
    "The ministry has secretly resolved to confiscate every bicycle in Tarsk. "
    "Insiders describe the step as unprecedented."
)


def story(text, language="en", verdict="accurate", claim_verdict="verified"):
    document = Document(text=text, language=language, date=WRITTEN)
    claims = [
        Claim(id=f"c{n}", text=text[slice(*span)], span=span, pillar=not n, verdict=claim_verdict)
        for n, span in enumerate(prose_of(document).sentences)
    ]
    return Report(id="r", command="audit", document=document, claims=claims, verdict=verdict)


def unsourced(report, *backers):
    """Each backer is its text, its origin and whether it is primary."""
    pages = {f"s{n}": Page(text=text) for n, (text, _, _) in enumerate(backers)}
    sources = {
        id: Source(id=id, sha256="", origin=origin, primary=primary)
        for id, (_, origin, primary) in zip(pages, backers, strict=True)
    }
    report.claims[0].evidence = [Evidence(source=id, quote=page.text, stance="supports") for id, page in pages.items()]
    return find_unsourced(report.claims, report.document, report.document.text, sources, pages)


@pytest.mark.parametrize(
    ("language", "text", "flagged"),
    [
        ("en", RUMOUR, True),
        ("en", "A tea made from moss cures diabetes within a week.", True),
        ("de", "Die Regierung will heimlich alle Fahrräder beschlagnahmen. Das berichten Insider.", True),
        ("zh", "当局已秘密决定没收所有自行车。这是知情人士透露的。", True),
        ("en", "The two firms held secret talks in May, people familiar with them said.", False),
        ("en", "“This tea cures diabetes,” the label reads.", False),
        ("en", "A cat came home after nine years.", False),
    ],
)
def test_what_is_extraordinary(language, text, flagged):
    assert bool(unsourced(story(text, language))) == flagged


@pytest.mark.parametrize(
    ("backers", "flagged"),
    [
        ([("We will take the bicycles.", "ministry", True)], False),
        ([("The minister read out the order.", "a", False), ("We saw the decree.", "b", False)], False),
        ([("The minister read out the order.", "a", False)] * 3, True),
        ([("Insiders say so.", "a", False), ("It is rumoured.", "b", False)], True),
    ],
)
def test_it_takes_a_primary_source_or_two_witnesses(backers, flagged):
    assert bool(unsourced(story(RUMOUR), *backers)) == flagged


@pytest.mark.parametrize(
    ("covered", "days", "backers", "verdict"),
    [
        (True, 3, [], "misleading"),
        (True, 2, [], "inconclusive"),
        (False, 30, [], "inconclusive"),
        (True, 30, [("The minister read out the order.", "a", False)], "inconclusive"),
    ],
)
def test_fabrication_is_misleading_only_after_a_search_that_could_have_found_it(covered, days, backers, verdict):
    report = story(RUMOUR)
    found = unsourced(report, *backers)
    weigh_fabrication(
        report, found.finding, baseless=covered and not found.reported, today=WRITTEN + dt.timedelta(days)
    )
    assert report.verdict == verdict


@pytest.mark.parametrize(
    ("loaded", "rules", "claims", "verdict"),
    [
        (5, "accurate", "verified", "biased"),
        (5, "inconclusive", "verified", "biased"),
        (2, "accurate", "verified", "accurate"),
        (5, "inconclusive", "unverifiable", "inconclusive"),
        (5, "misleading", "false", "misleading"),
    ],
)
def test_only_sound_facts_under_pervasive_loaded_language_are_biased(loaded, rules, claims, verdict):
    report = story("The mill closed. " * 8, verdict=rules, claim_verdict=claims)
    report.findings = [Finding(kind="loaded_language", span=claim.span, message="") for claim in report.claims[:loaded]]
    weigh_framing(report, loaded / 8, pervasive=loaded > 3)
    assert report.verdict == verdict


@pytest.mark.parametrize(("score", "verdict"), [(8, "biased"), (4, "accurate"), (None, "accurate")])
def test_strong_factors_let_less_loaded_language_suffice(score, verdict):
    report = story("The mill closed.")
    report.findings = [Finding(kind="loaded_language", message="")] * 3
    report.factors = {"sentiment": Factor(score=score), "sensationalism": Factor(score=score)}
    weigh_framing(report, 0.2, pervasive=False)
    assert report.verdict == verdict


@pytest.mark.parametrize(
    ("score", "missing", "verdict"), [(0.8, 4, "biased"), (0.5, 4, "accurate"), (1, 1, "accurate")]
)
def test_a_large_omission_is_biased(score, missing, verdict):
    report = story("The mill closed.")
    report.omission = Omission(score=score, missing=[MissingFact(text="It reopens.")] * missing)
    weigh_framing(report, 0, pervasive=False)
    assert report.verdict == verdict


def test_a_story_whose_main_claim_is_disputed_is_not_cleared():
    report = story("The mill closed.", claim_verdict="disputed")
    report.claims[0].importance = 5
    weigh_coherence(report)
    assert report.verdict == "inconclusive"


def test_an_impossible_pillar_is_not_cleared():
    report = story("The mill closed before it opened.", claim_verdict="unverifiable")
    report.findings = [Finding(kind="timeline", span=(4, 15), message="It cannot have.")]
    weigh_coherence(report)
    assert report.verdict == "inconclusive"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ilse Varga was born in 1931.", True),
        ("Ilse Varga won the cello prize in 1902.", True),
        ("Ilse Varga was born in 1913.", False),
        ("Ilse Varga's teacher was born in 1870.", False),
        ("Ilse Varga was honoured with a stamp in 2020.", False),
    ],
)
def test_dates_against_wikidata(text, found):
    name = Entity(text="Ilse Varga", type="PERSON", wikidata_id="Q1")
    known = {"born": "1913-05-02", "died": "1999"}
    assert len(list(dates_against_wikidata(Claim(id="c", text=text, entities=[name]), name, known, "en"))) == found


@pytest.mark.parametrize(("repair", "found"), [(Repair((26, 30), "1931", "1913"), 1), (Repair((4, 6), "12", "9"), 0)])
def test_a_corrected_date_is_a_timeline_finding(repair, found):
    claim = Claim(id="c", text="The 12 looms were sold in 1931.", verdict="inaccurate")
    reading = Reading(Page(text="Sold."), "refutes", ("Sold.",), 0.9, "", repair)
    assert len(list(dates_against_sources(claim, [reading], "en"))) == found

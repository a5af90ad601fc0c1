import asyncio
from pathlib import Path

import pytest

import factaudit

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.mark.slow
def test_the_example_story_shows_its_three_planted_faults():
    report = factaudit.audit(EXAMPLES / "article.md", evidence=EXAMPLES / "sources")
    faults = {claim.verdict: claim for claim in report.claims if claim.verdict != "verified"}
    assert sum(claim.verdict != "verified" for claim in report.claims) == 3
    assert faults["inaccurate"].correction == "The barrier will cost £48 million."
    assert faults["false"].text == "The Aldmouth Port Authority opposed the plan."
    assert faults["unverifiable"].text.startswith("House prices")
    assert report.verdict == "misleading"
    assert report.claims[0].pillar and report.document.text[slice(*report.claims[0].span)] == report.document.title
    assert [(quote.speaker, quote.status) for quote in report.quotes] == [("Yusuf Brandreth", "verbatim")]
    assert factaudit.Report.model_validate_json(report.model_dump_json()) == report


@pytest.mark.slow
def test_the_async_twins_give_the_same_reports():
    text, evidence = "The pier is 300 metres long.", [{"text": "The pier is 300 metres long."}]

    async def all_of_them():
        twins = (factaudit.audit_async, factaudit.check_async, factaudit.verify_async, factaudit.score_async)
        reports = await asyncio.gather(*(twin(text, evidence=evidence) for twin in twins))
        cases = [{"id": 1, "command": "check", "text": text, "evidence": evidence}, {"id": 2, "command": "sing"}]
        return reports, [result async for result in factaudit.batch_async(cases)]

    reports, (good, bad) = asyncio.run(all_of_them())
    assert [report.verdict for report in reports] == ["accurate", "pass", "true", None]
    assert (good.id, good.verdict, bad.id) == ("1", "pass", "2")
    assert "`command`" in bad.error


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [("drafts/missing.md", {}, "no file"), ("It rained.", {"date": "soon"}, "`date`"), ("  ", {}, "empty")],
)
def test_bad_input_is_one_clear_error(given, options, message):
    with pytest.raises(factaudit.FactauditError, match=message):
        factaudit.check(given, **options)


def test_a_misspelt_argument_is_not_ignored():
    with pytest.raises(TypeError, match="evidnce"):
        factaudit.check("It rained.", evidnce="notes")

import ast
import dataclasses
from pathlib import Path

import pytest

import factaudit
from factaudit.entail import Answer, Excerpt, Reading, Repair, SetAside
from factaudit.judge.court import Court
from factaudit.judge.docket import Docket
from factaudit.judge.ruling import Ruling, decide
from factaudit.report import Claim, Document, Page, Waiver
from factaudit.research.weighing import weigh
from factaudit.review.outdated import find_overtaken
from factaudit.settings import Settings
from factaudit.text.prose import prose_of

TEXT = "The weir has four gates."
PROSE = prose_of(Document(text=TEXT))
OLD = Page(text="The weir has\n  four gates.", date="2021-03-01", url="https://river.example/weir")
NEW = Page(text="The weir now has six gates.", date="2025-03-01", url="https://herald.example/works")
SOURCES = {source.id: source for source in weigh([OLD, NEW], Settings())}
FOR = Reading(OLD, "supports", ("The weir has four gates.",), 0.9, "It says so.")
AGAINST = Reading(NEW, "refutes", (NEW.text,), 0.9, "It has six.", Repair((13, 17), "four", "six"))


def claim():
    return Claim(id="c", text=TEXT, span=(0, len(TEXT)))


def ruling_on(*readings, **knowledge):
    return decide(claim(), Docket(readings, SOURCES, **knowledge), PROSE)


def test_a_ruling_is_frozen_and_leaves_the_claim_alone():
    ruling = decide(given := claim(), Docket((AGAINST,), SOURCES), PROSE)
    assert (ruling.verdict, ruling.correction, given) == ("inaccurate", "The weir has six gates.", claim())
    with pytest.raises(dataclasses.FrozenInstanceError):
        ruling.verdict = "verified"


def test_evidence_has_the_sources_own_characters():
    assert [item.quote for item in ruling_on(FOR).evidence] == [OLD.text]


@pytest.mark.parametrize(
    "change", [{"quotes": ("The weir has nine gates.",)}, {"quotes": ()}, {"joined": (Excerpt(OLD, "Not there."),)}]
)
def test_a_verdict_without_its_quote_keeps_nothing(change):
    invented = [dataclasses.replace(AGAINST, page=page, probability=0.99, **change) for page in (OLD, NEW)]
    ruling = ruling_on(*invented)
    assert (ruling.verdict, ruling.confidence, ruling.tier, ruling.truth) == ("unverifiable", 0.5, "insufficient", 50)
    assert (ruling.evidence, ruling.correction, ruling.edits) == ((), None, ())


def test_a_doubted_claim_is_refuted_by_a_source_that_points_against_it():
    leaning = Reading(NEW, "context", (NEW.text,), 0.5, "", lean=-0.75)
    assert [ruling_on(leaning, doubted=doubted).verdict for doubted in (False, True)] == ["unverifiable", "false"]


def test_an_outdated_claim_is_not_false_even_in_a_doubted_story():
    overtaken = find_overtaken(claim(), [FOR, AGAINST], PROSE.document)
    ruling = ruling_on(FOR, AGAINST, set_aside=overtaken.set_aside, doubted=True)
    assert ruling.verdict == "unverifiable" and "out of date" in ruling.reason


def test_a_reading_that_is_set_aside_is_still_shown():
    ruling = ruling_on(FOR, AGAINST, set_aside={NEW.source_id: SetAside("Another time.")})
    assert (ruling.verdict, [item.stance for item in ruling.evidence]) == ("verified", ["supports", "context"])


@pytest.mark.parametrize(("quote", "verdict"), [(NEW.text, "inaccurate"), ("Other words.", "verified")])
def test_only_a_quoted_source_shows_a_miswording(quote, verdict):
    assert ruling_on(FOR, miswording=Reading(NEW, "refutes", (quote,), 0.8, "Misquoted.")).verdict == verdict


def test_a_failed_search_leaves_unchecked_only_what_is_unsettled():
    assert [ruling_on(*own, unchecked="It failed.").verdict for own in ([], [FOR])] == ["not_checked", "verified"]


def test_later_knowledge_rules_again_and_keeps_the_earlier():
    court, waiver = Court(PROSE), Waiver(sentence=TEXT, name="Ana", reason="I counted.")
    court.add(shown := claim(), readings=(FOR,), sources=SOURCES, waiver=waiver)
    objection = dataclasses.replace(AGAINST, page=OLD, quotes=(OLD.text,), repair=None, in_a_detail=False)
    court.add(shown, by_language_model=Answer("contradicted", "It says otherwise.", (objection,), "a-model"))
    assert (shown.verdict, shown.waiver, court.docket(shown).readings) == ("false", waiver, (FOR,))


def test_no_stage_writes_a_ruling_of_its_own():
    ruled = {field.name for field in dataclasses.fields(Ruling)}
    package = Path(factaudit.__file__).parent
    written = [
        f"{path.name}:{node.lineno}"
        for stage in ("pipeline", "understand", "research", "judge", "review", "entail")
        for path in (package / stage).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr in ruled
        if ast.unparse(node.value).endswith(("claim", "pillar", "headline"))
    ]
    assert written == []

import datetime as dt

import pytest

from factaudit.entail import Reading
from factaudit.judge.conflict_classes import reclassify
from factaudit.judge.conflicts import ConflictJudge
from factaudit.judge.court import Court
from factaudit.llm import open_llm
from factaudit.report import Claim, Document, Page
from factaudit.research.weighing import weigh
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.text.prose import prose_of
from factaudit.understand.change import find_change
from tests.support.chat import ChatServer

CHANGED = "The Weavers' Guild no longer opposes the river toll."
OLD = Page(text="The Weavers' Guild opposes the river toll.", date=dt.date(2027, 2, 1))
NEW = Page(text="The guild now supports the toll on the river.", date=dt.date(2030, 6, 9))
STILL = Page(text="The guild is as firmly against the toll as ever.", date=dt.date(2030, 6, 9))


def judge_of(stances):
    """`stances` gives for each claim's text its pages and their stances."""
    claims = [
        Claim(id=f"c{n}", text=text, importance=5, change=find_change(text, "en")) for n, text in enumerate(stances)
    ]
    readings = {
        claim.id: [Reading(page, stance, (page.text,), 0.9, "As read.") for page, stance in stances[claim.text]]
        for claim in claims
    }
    sources = {one.id: one for one in weigh([page for own in stances.values() for page, _ in own], Settings())}
    prose = prose_of(Document(text=" ".join(stances), date=dt.date(2030, 6, 10)))
    court = Court(prose)
    for claim in claims:
        court.add(claim, readings=tuple(readings[claim.id]), sources=sources)
    return ConflictJudge(claims, court, sources, lambda text: bool(find_change(text, "en")))


def settle(stances):
    """The last claim's verdict and the kind of its conflict."""
    judge = judge_of(stances)
    kinds = {conflict.claim: conflict.kind for conflict in judge.settle_all()}
    return judge.claims[-1].verdict, kinds.get(judge.claims[-1].id)


@pytest.mark.parametrize(
    ("readings", "verdict", "kind"),
    [
        ([(OLD, "refutes"), (NEW, "supports")], "verified", "position_evolution"),
        ([(OLD, "context"), (NEW, "supports")], "verified", "position_evolution"),
        ([(OLD, "refutes")], "unverifiable", "position_evolution"),
        ([(NEW, "supports")], "verified", None),
        ([(OLD, "refutes"), (STILL, "refutes")], "false", "factual_contradiction"),
        ([(OLD, "supports"), (STILL, "refutes")], "false", "factual_contradiction"),
        ([(NEW, "supports"), (STILL, "refutes")], "disputed", "source_disagreement"),
        ([(Page(text=OLD.text), "refutes")], "false", "factual_contradiction"),
    ],
)
def test_the_old_position_confirms_a_change_and_excuses_no_wrong_new_one(readings, verdict, kind):
    assert settle({CHANGED: readings}) == (verdict, kind)


def test_a_source_from_after_the_stated_day_of_the_change_is_not_old():
    assert settle({"In 2025 the guild dropped its opposition to the toll.": [(OLD, "refutes")]})[0] == "false"
    assert settle({"The guild, founded in 1880, now backs the toll.": [(OLD, "refutes")]})[0] == "unverifiable"


def test_a_conflict_names_its_sides_and_keeps_the_old_quote():
    judge = judge_of({CHANGED: [(OLD, "refutes"), (NEW, "supports")]})
    (conflict,) = judge.settle_all()
    assert (conflict.supporting, conflict.opposing) == ([NEW.source_id], [OLD.source_id])
    assert [(item.quote, item.stance) for item in judge.claims[0].evidence] == [
        (NEW.text, "supports"),
        (OLD.text, "context"),
    ]


@pytest.mark.parametrize(
    ("text", "readings", "verdict"),
    [
        ("The guild will vote for the toll.", [(OLD, "refutes")], "unverifiable"),
        ("In 2027 the guild fought the toll.", [(OLD, "supports"), (NEW, "refutes")], "verified"),
        ("In 2027 the guild welcomed the toll.", [(OLD, "refutes")], "false"),
    ],
)
def test_the_other_claims_of_a_story_about_a_change(text, readings, verdict):
    assert settle({CHANGED: [(NEW, "supports")], text: readings})[0] == verdict


def test_an_old_source_refutes_a_claim_where_nothing_changed():
    assert settle({"The guild likes the toll.": [(OLD, "refutes")]}) == ("false", "factual_contradiction")


def test_giving_both_sides_with_their_sources_is_no_error():
    low, high = Page(text="Police counted 900 marchers."), Page(text="The organisers counted 4,000 marchers.")
    one = {"Police said that 900 people marched.": [(low, "supports"), (high, "refutes")]}
    other = {"The organisers said that 4,000 marched.": [(high, "supports"), (low, "refutes")]}
    assert settle(one) == ("disputed", "source_disagreement")
    assert settle(one | other) == ("verified", "source_disagreement")


@pytest.mark.parametrize(
    ("quote", "opposing", "outcome"),
    [
        (OLD.text, OLD, ("verified", "position_evolution")),
        ("The guild thought again in May.", OLD, ("disputed", "source_disagreement")),
        (STILL.text, STILL, ("disputed", "source_disagreement")),
    ],
)
def test_a_models_class_needs_a_real_quote_and_dates_that_allow_it(quote, opposing, outcome):
    welcomes = Page(text="The guild's master praised the toll.", date=NEW.date)
    judge = judge_of({"The guild likes the toll.": [(welcomes, "supports"), (opposing, "refutes")]})
    conflicts = judge.settle_all()
    answer = [{"id": "c0", "kind": "Position evolution", "quote": quote, "reason": "It came round."}]
    with ChatServer(answer) as chat:
        reclassify(conflicts, judge, open_llm(Run(Settings(**chat.options))))
    assert (judge.claims[0].verdict, conflicts[0].kind) == outcome

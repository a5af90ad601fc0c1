import pytest

from factaudit.report import Claim, DateMention, Entity
from factaudit.research.queries import choose_claims, in_context, keywords, plan_rounds
from factaudit.settings import Settings
from factaudit.sources.web import Query


def claim(text="The Bank of Tolm did not lend $4.5 million for the Mk-2 ferry in 2021.", **fields):
    return Claim(**{"id": "c", "text": text, "entities": [Entity(text="Bank of Tolm", type="ORG")], **fields})


def searches(claim, command="audit", written=(), **options):
    rounds = plan_rounds(claim, "en", Settings(**options), command, "engine", written)
    return [[step.query for step in steps if step.role == "engine"] for steps in rounds]


def intents(*arguments, **options):
    return [[query.intent for query in queries] for queries in searches(*arguments, **options)]


def test_names_figures_and_compounds_stay_whole():
    assert keywords(claim(), "en", exact=True) == '"Bank of Tolm" lend $4.5 million Mk-2 ferry 2021'
    assert keywords(claim(), "en", figures=False) == "Bank of Tolm lend Mk-2 ferry 2021"
    assert keywords(claim(), "en", most=2) == "Bank of Tolm $4.5 million"


def test_a_quotation_is_searched_as_a_phrase():
    said = claim("The captain said “we will be back on the water,” and left.")
    assert keywords(said, "en", exact=True) == 'captain said "we will be back on the water" left'


def test_a_claim_is_searched_with_the_name_and_the_year_that_its_text_implies():
    bare = claim("The ferry lost money last year.", entities=[], dates=[DateMention(text="last year", resolved="2024")])
    assert keywords(in_context(bare, [claim()]), "en") == "Bank Tolm ferry lost money 2024"
    assert in_context(claim(), [bare, claim()]) == claim()


def test_chinese_is_cut_at_punctuation_alone():
    assert keywords(claim("托姆港去年新增3艘渡轮，票价不变。", entities=[]), "zh") == "托姆港去年新增3艘渡轮 票价不变"


@pytest.mark.parametrize(
    ("asked", "text", "wider"),
    [
        (claim(), "Bank of Tolm lend ferry", "Bank of Tolm"),
        (
            claim("Norwegians own 40 ferries.", entities=[Entity(text="Norwegians", type="NORP")]),
            "Norwegians ferries",
            None,
        ),
    ],
)
def test_an_encyclopedia_is_asked_by_names_and_key_words(asked, text, wider):
    [step] = [step for step in plan_rounds(asked, "en", Settings(), "check", "engine")[0] if step.role == "reference"]
    assert (step.query.text.replace(" own", ""), step.wider and step.wider.text) == (text, wider)


def test_medium_makes_one_query_an_intent_and_challenges_a_pillar_at_once():
    assert intents(claim()) == [["confirming"], ["consensus", "adversarial"], ["contextual"]]
    assert intents(claim(pillar=True))[0] == ["confirming", "adversarial"]


@pytest.mark.parametrize("written", [(), [Query(f"by a model {n}", "adversarial", "de") for n in range(4)]])
def test_thorough_makes_three_queries_an_intent(written):
    queries = [query for queries in searches(claim(), "check", written) for query in queries]
    assert len(set(queries)) == len(queries) == 12
    assert sum(query.intent == "adversarial" for query in queries) == 3
    assert set(written[:2]) <= set(queries)


@pytest.mark.parametrize("kind", ["study", "statistic", "quote"])
def test_primary_sources_are_searched_first(kind):
    [first], *_ = searches(claim(kind=kind), trusted=["tolm.example"])
    assert first.intent == "consensus"
    assert first.domains[0] == "tolm.example"


@pytest.mark.parametrize(
    ("command", "options", "count"),
    [
        ("audit", {}, 5),
        ("check", {}, 8),
        ("check", {"thoroughness": "basic"}, 0),
        ("check", {"test_mode": True}, 1),
    ],
)
def test_which_claims_are_researched(command, options, count):
    claims = [claim(id=str(number), pillar=number == 6) for number in range(8)]
    chosen = choose_claims(claims, Settings(**options), command)
    assert [one.id for one in chosen] == list("60123457")[:count]

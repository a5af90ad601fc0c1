import pytest

import factaudit
from factaudit import Settings
from factaudit.errors import SettingsError
from tests.support.chat import Calls, ChatServer, Status, in_turn
from tests.support.site import Site, as_json, html

pytestmark = pytest.mark.slow

DEPOT = [{"text": "The county sold the old depot to a brewer in March. The price was not made public."}]
COURTS = [
    {"text": "The Kelby Criminal Court cleared Nora Voss of theft last spring.", "url": "https://one.example/a"},
    {"text": "The Employment Tribunal ruled that Nora Voss had been fairly dismissed.", "url": "https://two.example/b"},
]
TOWERS = [
    {"text": "The Wend Tower is 94 metres tall and was built of brick."},
    {"text": "The Pike Tower is 61 metres tall."},
]


def test_a_question_its_statement_and_its_negation_agree():
    stated, asked, denied = (
        factaudit.verify(text, evidence=DEPOT)
        for text in (
            "The county sold the old depot.",
            "Did the county sell the old depot?",
            "The county didn't sell the old depot.",
        )
    )
    assert stated.verdict == asked.verdict == "true"
    assert (stated.truth, stated.claims[0].id) == (asked.truth, asked.claims[0].id)
    assert asked.document.text[slice(*asked.claims[0].span)] == "Did the county sell the old depot?"
    assert denied.truth == 100 - stated.truth
    assert [(claim.verdict, claim.evidence[0].stance) for claim in denied.claims] == [("false", "refutes")]


def test_an_open_question_asks_for_a_claim():
    report = factaudit.verify("Who bought the depot?", evidence=DEPOT)
    assert (report.verdict, report.claims) == ("unverified", [])
    assert "Put it as a claim" in report.summary


def test_with_nowhere_to_look_nothing_is_decided():
    report = factaudit.verify("The county sold the old depot.")
    assert (report.verdict, report.confidence, report.claims[0].verdict) == ("unverified", None, "not_checked")


def test_an_opinion_stays_in_the_report_and_is_not_rated():
    report = factaudit.verify("I think the new bus station is ugly.", evidence=DEPOT)
    assert (report.verdict, [claim.verdict for claim in report.claims]) == ("unverified", ["opinion"])


def test_each_proceeding_has_its_own_truth_and_one_that_fails_makes_the_whole_mixed():
    text = (
        "The Kelby Criminal Court convicted Nora Voss of theft, and the Employment Tribunal found her dismissal fair."
    )
    report = factaudit.verify(text, evidence=COURTS)
    assert [(scope.kind, scope.truth > 50) for scope in report.scopes] == [("proceeding", False), ("proceeding", True)]
    assert (report.verdict, report.truth) == ("mixed", 43) and report.scopes[0].truth < 15
    assert "min(" in report.arithmetic.steps[0]
    assert [scope.id for scope in factaudit.verify(text).scopes] == [scope.id for scope in report.scopes]


def test_one_statement_about_two_countries_is_two_claims():
    evidence = [
        {"text": "Fireworks are legal in France."},
        {"text": "Chile bans all fireworks; they are illegal there."},
    ]
    report = factaudit.verify("Fireworks are legal in both France and Chile.", evidence=evidence)
    assert [(scope.name, scope.truth > 50) for scope in report.scopes] == [("France", True), ("Chile", False)]


@pytest.mark.parametrize(("word", "verdict"), [("taller", "true"), ("shorter", "false")])
def test_a_comparison_is_settled_from_a_figure_for_each_side(word, verdict):
    report = factaudit.verify(f"The Wend Tower is {word} than the Pike Tower.", evidence=TOWERS)
    assert (report.verdict, len(report.scopes)) == (verdict, 2)
    assert len({item.source for item in report.claims[0].evidence}) == 2


def test_an_article_is_weighed_by_its_claims_and_a_tangent_is_left_out():
    text = (
        "The county sold the old depot in March. A brewer bought the depot from the county. "
        "The county kept the price of the depot secret. Penguins swim quickly in cold water."
    )
    report = factaudit.verify(text, evidence=DEPOT)
    assert sorted(term.role for term in report.arithmetic.terms) == ["supporting", "supporting", "tangent", "thesis"]
    terms = report.arithmetic.terms
    assert (
        report.truth == round(sum(term.truth * term.weight for term in terms) / sum(term.weight for term in terms)) > 71
    )


def test_a_language_model_adds_at_most_five_subclaims_for_the_web_search(web):
    parts = [f"The county sold {thing}." for thing in ("a depot", "a farm", "a park", "a mill", "a school", "a pier")]
    with ChatServer({"Subclaims": {"claims": parts}}) as chat:
        urls = {**chat.options["urls"], "searxng": web.url}
        settings = Settings(llm=chat.options["llm"], urls=urls, allow_private=True)
        report = factaudit.verify("The county has been selling its property.", settings=settings)
    assert [claim.text for claim in report.claims[1:]] == parts[:5]


@pytest.fixture
def web():
    with Site(
        {"/depot": html("Depot sold", DEPOT[0]["text"], "Brewing starts there in the autumn, the buyer said.")}
    ) as site:
        site.routes["/search"] = as_json({"results": [{"url": f"{site.url}/depot", "title": "Depot sold"}]})
        yield site


def with_agent(chat, web, **options):
    urls = {**chat.options["urls"], "searxng": web.url}
    settings = Settings(llm=chat.options["llm"], urls=urls, allow_private=True, cache=False, **options)
    return factaudit.verify("The county sold the old depot in March.", settings=settings)


def queries(web):
    return [request.query["q"] for request in web.requests if request.path == "/search"]


@pytest.mark.parametrize("options", [{"pipeline": "agent"}, {"agent_share": 1}])
def test_the_agent_chooses_the_searches_and_the_judge_still_quotes(web, options):
    with ChatServer(in_turn(Calls(("search", {"query": "depot brewer"})), {"subclaims": []})) as chat:
        report = with_agent(chat, web, **options)
    assert queries(web) == ["depot brewer"]
    assert report.verdict == "true" and "sold the old depot" in report.claims[0].evidence[0].quote


@pytest.mark.parametrize("answer", [Status(400), {"subclaims": []}])
def test_a_failing_agent_gives_way_and_is_then_left_out(web, answer):
    with ChatServer(lambda asked: answer) as chat:
        reports = [with_agent(chat, web, pipeline="agent") for _ in range(3)]
    assert [report.verdict for report in reports] == ["true"] * 3
    assert any("The agent failed" in warning for warning in reports[1].warnings)
    assert any("over 5%" in warning for warning in reports[2].warnings)
    assert "agent" not in reports[2].usage.stages


def test_native_search_is_refused_where_the_terms_forbid_it(web):
    settings = Settings(
        llm="gemini", keys={"GEMINI_API_KEY": "not-a-key"}, urls={"gemini": web.url}, native_search=True
    )
    with pytest.raises(SettingsError, match="terms"):
        factaudit.verify("The county sold the old depot in March.", settings=settings)

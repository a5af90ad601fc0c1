"""The caller's probabilities stand in for the local models here, so none is loaded."""

import re
import threading
from typing import get_args

import pytest

import factaudit
from factaudit.report import FactorName, Page
from factaudit.settings import Settings, Strategy
from tests.support.chat import Calls, ChatServer, Status
from tests.support.site import Site, as_json, html

TITLE = "Ferry fiasco sinks town"
TEXT = "The **bungling** port board cut the ferry.\n\n“They are crooks,” a passenger said."
TIMETABLE = {"text": "The ferry will run twice a day in winter. Fares are unchanged.", "title": "Timetable"}
GIVEN = dict.fromkeys(get_args(FactorName), 0.2)
JUDGEMENT = {"score": 6, "explanation": "It sneers.", "passages": ["bungling port board"]}
COMBINATION = {"combined_veracity": 5.5, "overall_assessment": "It is slanted."}
SEARCHING = {"default", "function_calling", "simple_plus_function", "cot", "fcot"}


def factor_of(asked):
    found = re.search(r"one factor alone: `(\w+)`", asked.text)
    return found and found[1]


def score(agent=JUDGEMENT, combiner=COMBINATION, *, title=TITLE, evidence=(), urls=None, **settings):
    def script(asked):
        answer = agent if factor_of(asked) else combiner
        return answer(asked) if callable(answer) else answer

    with ChatServer(script) as chat:
        options = {"sources": "none", "save": False, **chat.options, **settings}
        options["urls"] |= urls or {}
        given = GIVEN if title else {name: 0.2 for name in GIVEN if name not in ("clickbait", "title_body_alignment")}
        report = factaudit.score(
            TEXT, title=title, evidence=evidence, probabilities=given, settings=Settings(**options)
        )
    return report, chat.requests


def searching_then_citing(*quotes):
    def agent(asked):
        if not asked.tool_results:
            return Calls(("search_sources", {"query": "ferry winter"}))
        source = re.search(r'"source":"(\w+)"', asked.tool_results[0])
        return JUDGEMENT | {"citations": [{"source": source[1] if source else "s0", "quote": q} for q in quotes]}

    return agent


@pytest.mark.parametrize("strategy", get_args(Strategy))
def test_each_strategy_asks_six_agents_and_then_a_combiner(strategy):
    report, requests = score(strategy=strategy, evidence=[TIMETABLE])
    *agents, combiner = requests
    assert sorted(map(factor_of, agents)) == sorted(GIVEN)
    assert all(("tools" in asked.body) == (strategy in SEARCHING) for asked in agents)
    assert all("is present: 0.20" in asked.text for asked in agents)
    assert "It sneers." in combiner.text
    assert {(factor.score, factor.probability) for factor in report.factors.values()} == {(6, 0.2)}
    assert report.scores.combined_veracity == 5.5
    assert report.summary == "It is slanted. This describes the writing, and does not show whether it is true."
    assert report.warnings == []


def test_there_are_seven_different_strategies_and_default_is_the_default():
    def prompts(**settings):
        return frozenset(asked.text for asked in score(evidence=[TIMETABLE], **settings)[1])

    by_name = {strategy: prompts(strategy=strategy) for strategy in get_args(Strategy)}
    assert len(set(by_name.values())) == 7
    assert by_name["function_calling"] == by_name["simple_plus_function"]
    assert prompts() == by_name["default"]


def test_the_agents_work_at_the_same_time():
    all_here = threading.Barrier(6, timeout=60)

    def agent(_):
        all_here.wait()
        return JUDGEMENT

    assert {factor.score for factor in score(agent)[0].factors.values()} == {6}


def test_only_the_authors_verbatim_words_become_spans():
    report, _ = score(JUDGEMENT | {"passages": ["port  board", "clueless board", "They are crooks", ""]})
    assert [TEXT[start:end] for start, end in report.factors["toxicity"].spans] == ["port board"]


@pytest.mark.parametrize("passages", [[], ["an invented insult"], ["They are crooks"]])
def test_a_high_score_that_shows_none_of_the_authors_words_is_dropped(passages):
    report, _ = score(JUDGEMENT | {"passages": passages})
    assert report.factors["toxicity"].score == 2
    assert any("toxicity rests on no words" in warning for warning in report.warnings)


def test_words_of_a_separate_title_carry_a_score_but_have_no_span():
    factor = score(JUDGEMENT | {"passages": ["fiasco"]})[0].factors["clickbait"]
    assert (factor.score, factor.spans) == (6, [])


def test_no_agent_is_asked_about_a_missing_title():
    report, requests = score(title=None)
    assert len(requests) == 5
    assert report.factors["clickbait"].score is None


def test_what_the_search_finds_is_cited_under_the_quote_rule():
    report, _ = score(searching_then_citing("run twice a day", "The ferry was scrapped."), evidence=[TIMETABLE])
    [evidence] = report.factors["sensationalism"].evidence
    assert (evidence.source, evidence.quote) == (Page(**TIMETABLE).source_id, "run twice a day")
    assert [source.id for source in report.sources] == [evidence.source]


def test_the_search_is_the_products_own_web_search():
    page = html("Timetable", *[TIMETABLE["text"], "Bicycles travel free of charge on all crossings of the sound."] * 3)
    with Site({"/timetable": page}) as site:
        hit = {"url": f"{site.url}/timetable", "title": "Timetable", "content": TIMETABLE["text"]}
        site.routes["/search"] = as_json({"results": [hit]})
        agent = searching_then_citing("run twice a day")
        report, _ = score(agent, sources="searxng", urls={"searxng": site.url}, allow_private=True)
    assert [(source.url, source.service) for source in report.sources] == [(hit["url"], "searxng")]
    assert report.factors["sentiment"].evidence[0].quote == "run twice a day"


def test_with_nowhere_to_search_no_tool_is_offered():
    report, requests = score(strategy="cot")
    assert not any("tools" in asked.body for asked in requests)
    assert "nowhere to search" in report.warnings[0]


@pytest.mark.parametrize("failure", [Status(400), "I would rather not.", JUDGEMENT | {"score": 70}])
def test_where_one_agent_fails_its_local_result_stands(failure):
    report, _ = score(lambda asked: failure if factor_of(asked) == "toxicity" else JUDGEMENT, strategy="basic_cot")
    assert (report.factors["toxicity"].score, report.factors["sentiment"].score) == (2, 6)
    assert "The local result stands" in report.warnings[0]


def test_where_the_combiner_fails_the_agents_scores_are_combined_by_rule():
    report, _ = score(combiner=Status(400), strategy="simple_prompt")
    assert report.scores.combined_veracity == 6
    assert "factors.combiner" in report.warnings[0]


@pytest.mark.parametrize(("strategy", "expected"), [("fcot", 3), ("cot", 6)])
def test_only_the_fractal_combiner_revises_the_agents(strategy, expected):
    revising = COMBINATION | {"revisions": [{"factor": "toxicity", "score": 3, "reason": "It is mild."}]}
    factor = score(combiner=revising, strategy=strategy)[0].factors["toxicity"]
    assert factor.score == expected
    assert ("It is mild." in factor.explanation) == (strategy == "fcot")


def test_a_strategy_without_a_language_model_warns():
    report = factaudit.score(TEXT, probabilities=GIVEN, settings=Settings(strategy="cot", save=False))
    assert report.factors["toxicity"].score == 2
    assert "needs a language model" in report.warnings[0]


@pytest.mark.slow
@pytest.mark.parametrize(("strategy", "expected"), [(None, 2), ("simple_prompt", 6)])
def test_audit_asks_the_agents_only_where_a_strategy_is_named(strategy, expected):
    with ChatServer(lambda asked: JUDGEMENT if factor_of(asked) else COMBINATION) as chat:
        settings = Settings(**chat.options, strategy=strategy, llm_steps={"factors": "openai:scorer"}, save=False)
        report = factaudit.audit(TEXT, title=TITLE, probabilities=GIVEN, settings=settings)
    assert {factor.score for factor in report.factors.values()} == {expected}

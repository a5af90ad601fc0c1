"""The search-and-judge loop, with the real models, against a search service and a site on loopback."""

import pytest

import factaudit
from factaudit.settings import Settings
from tests.support.pdfs import column, make_pdf
from tests.support.site import Reply, Site, as_json, html

pytestmark = pytest.mark.slow

CLAIM = "Ida Ness founded the ferry company Skarvik Lines."
SECOND = "The Tolm shipyard built the harbour crane."
FILLER = "The quay was crowded all morning, and the gulls followed every boat out to the lighthouse and back."
MANY = " ".join(
    f"The town of {name} opened a {thing}."
    for name, thing in zip(
        ["Askby", "Brenvik", "Dralsund", "Eldby", "Fjorvik", "Grimsund", "Holby"],
        ["library", "clinic", "stadium", "museum", "school", "cinema", "prison"],
        strict=True,
    )
)


@pytest.fixture
def site():
    with Site({"/story": html("Ferries", FILLER, CLAIM, SECOND)}) as site:
        yield site


@pytest.fixture
def engine():
    with Site({"/search": as_json({"results": []})}) as engine:
        yield engine


def finds(engine, url, snippet=""):
    engine.routes["/search"] = as_json({"results": [{"url": url, "title": "Ferries", "content": snippet}]})


def run(engine, text=CLAIM, command=factaudit.check, urls=None, evidence=(), **options):
    settings = Settings(urls={"searxng": engine.url, **(urls or {})}, allow_private=True, **options)
    return command(text, settings=settings, evidence=list(evidence))


def verdicts(report):
    return [claim.verdict for claim in report.claims]


def test_a_settled_claim_needs_one_search_and_a_second_run_none(site, engine):
    finds(engine, f"{site.url}/story", "A snippet that says nothing.")
    report = run(engine)
    assert verdicts(report) == ["verified"]
    assert [(source.service, source.snippet_only) for source in report.sources] == [("searxng", False)]
    assert (report.usage.searches, report.usage.pages, report.usage.services) == (1, 1, ["SearXNG"])
    assert verdicts(run(engine)) == ["verified"]
    assert (len(engine.requests), len(site.requests)) == (1, 1)


def test_a_pdf_is_read(site, engine):
    site.routes["/paper"] = Reply(
        make_pdf(column(72, 700, [CLAIM, SECOND])), headers={"Content-Type": "application/pdf"}
    )
    finds(engine, f"{site.url}/paper")
    assert verdicts(run(engine)) == ["verified"]


def test_an_empty_search_a_blocked_page_and_a_failed_service_differ(site, engine):
    assert verdicts(run(engine, cache=False)) == ["unverifiable"]

    site.routes["/story"] = Reply(status=403)
    finds(engine, f"{site.url}/story", CLAIM)
    assert [source.snippet_only for source in run(engine, cache=False).sources] == [True]
    finds(engine, f"{site.url}/story")
    [claim] = run(engine, cache=False).claims
    assert (claim.verdict, "could be read" in claim.reason) == ("not_checked", True)

    engine.routes["/search"] = Reply(b"<html>")
    report = run(engine, cache=False)
    assert (verdicts(report), report.verdict) == (["not_checked"], "incomplete")
    assert "SearXNG" in report.warnings[0]


def test_another_source_goes_on_when_a_quota_is_spent(site, engine):
    finds(engine, f"{site.url}/story")
    with Site({"/search": Reply(status=432)}) as tavily:
        report = run(engine, urls={"tavily": tavily.url}, keys={"TAVILY_API_KEY": "a-test-key"})
    assert verdicts(report) == ["verified"]
    assert "quota" in report.warnings[0]


def test_a_page_found_for_one_claim_serves_another(site, engine):
    hit = {"url": f"{site.url}/story"}
    engine.routes["/search"] = lambda request: as_json({"results": [hit] * ("Skarvik" in request.query["q"])})
    assert verdicts(run(engine, f"{CLAIM} {SECOND}")) == ["verified", "verified"]
    assert len(engine.requests) == 2


def test_a_pillar_that_the_evidence_settles_is_still_challenged_once(engine):
    report = run(engine, command=factaudit.audit, evidence=[{"text": CLAIM}])
    assert verdicts(report) == ["verified"]
    assert [request.query["q"].endswith("fact check") for request in engine.requests] == [True]


def test_thoroughness_decides_which_claims_are_skipped(engine):
    assert (run(engine, MANY, thoroughness="basic").coverage["skipped"], len(engine.requests)) == (7, 0)
    assert (run(engine, MANY, test_mode=True).coverage["skipped"], len(engine.requests)) == (6, 2)
    coverage = run(engine, MANY, thoroughness="medium").coverage
    assert (coverage["unverifiable"], coverage["skipped"]) == (5, 2)


def test_at_a_cap_only_what_was_not_reached_is_not_checked(engine):
    report = run(engine, MANY, max_searches=3)
    assert (sorted(verdicts(report)), len(engine.requests)) == (["not_checked"] * 4 + ["unverifiable"] * 3, 3)
    reached = [claim.importance for claim in report.claims if claim.verdict == "unverifiable"]
    assert min(reached) >= max(claim.importance for claim in report.claims if claim.verdict == "not_checked")
    assert "max_searches" in report.warnings[0]


def test_every_claim_gets_its_main_search_before_any_gets_another(engine):
    engine.routes["/w/api.php"] = as_json({})
    report = run(engine, MANY, max_searches=8, urls={"wikipedia": engine.url}, contact="desk@sound.example")
    assert (set(verdicts(report)), engine.paths[:7]) == ({"unverifiable"}, ["/search"] * 7)


def test_snippets_are_judged_once_no_more_pages_may_be_fetched(site, engine):
    finds(engine, f"{site.url}/story", CLAIM)
    assert (verdicts(run(engine, f"{CLAIM} {SECOND}", max_pages=0)), site.requests) == (
        ["verified", "unverifiable"],
        [],
    )


def test_one_search_settles_all_claims_on_its_subject(site, engine):
    facts = [CLAIM, "Skarvik Lines owns four ferries.", "Skarvik Lines employs 120 people."]
    site.routes["/story"] = html("Ferries", FILLER, *(f"{fact} The quay was busy again that week." for fact in facts))
    finds(engine, f"{site.url}/story")
    assert (verdicts(run(engine, " ".join(facts))), len(engine.requests)) == (["verified"] * 3, 1)


@pytest.mark.parametrize(("thoroughness", "searches"), [("medium", 3), ("thorough", 5)])
def test_a_search_that_brings_nothing_is_given_up(engine, thoroughness, searches):
    assert (verdicts(run(engine, thoroughness=thoroughness)), len(engine.requests)) == (["unverifiable"], searches)


def test_wikipedia_is_asked_by_the_names_alone_where_the_key_words_find_nothing(site, engine):
    article = {"title": "Ida Ness", "fullurl": f"{site.url}/story"}
    engine.routes["/w/api.php"] = lambda request: as_json(
        {"query": {"pages": [article]}} if request.query["gsrsearch"] == "Ida Ness Skarvik Lines" else {}
    )
    assert verdicts(run(engine, urls={"wikipedia": engine.url}, sources="wikipedia")) == ["verified"]
    assert len(engine.requests) == 2


def test_a_cited_page_is_read_with_no_search(site, engine):
    report = run(
        engine, CLAIM.replace("founded", f"[founded]({site.url}/story)"), factaudit.audit, thoroughness="basic"
    )
    assert (verdicts(report), site.paths.count("/story"), engine.requests) == (["verified"], 1, [])


def test_supplied_evidence_stands_in_for_a_result(site, engine):
    finds(engine, f"{site.url}/story")
    report = run(engine, evidence=[{"text": FILLER, "url": f"{site.url}/story"}])
    assert (verdicts(report), site.requests) == (["unverifiable"], [])


def test_a_copy_of_the_text_does_not_confirm_it(site, engine):
    site.routes["/story"] = html("Towns", MANY)
    finds(engine, f"{site.url}/story")
    assert set(verdicts(run(engine, MANY))) == {"unverifiable"}


def test_a_published_fact_check_counts_only_for_the_same_claim(engine):
    def checked(text, number):
        return {"text": text, "claimReview": [{"url": f"https://checks.example/{number}", "textualRating": "False"}]}

    claims = [checked(CLAIM, 1), checked("Ida Ness sold the ferry company Skarvik Lines.", 2)]
    engine.routes["/v1alpha1/claims:search"] = as_json({"claims": claims})
    report = run(engine, urls={"factcheck": engine.url}, keys={"GOOGLE_FACTCHECK_API_KEY": "a-test-key"})
    assert verdicts(report) == ["false"]
    assert [(source.url, source.rating) for source in report.sources] == [("https://checks.example/1", "False")]


def test_names_are_linked_to_wikidata(engine):
    person = {"id": "Q7", "label": "Ida Ness", "description": "ferry owner"}
    engine.routes["/w/api.php"] = as_json({"search": [person]})
    [claim] = run(engine, urls={"wikidata": engine.url}, evidence=[{"text": CLAIM}]).claims
    assert {entity.text: entity.wikidata_id for entity in claim.entities if entity.wikidata_id} == {"Ida Ness": "Q7"}


def test_an_overtaken_claim_is_outdated_and_as_of_turns_the_clock_back(engine):
    claim = "Ida Ness is the chief executive of Skarvik Lines."
    evidence = [
        {"text": claim, "date": "2022-01-10"},
        {"text": "Ida Ness is no longer the chief executive of Skarvik Lines.", "date": "2025-06-01"},
    ]
    report = run(engine, claim, evidence=evidence, sources="none")
    assert (verdicts(report), [finding.kind for finding in report.findings]) == (["unverifiable"], ["outdated"])
    report = run(engine, claim, evidence=evidence, sources="none", as_of="2023-01-01")
    assert (verdicts(report), report.findings) == (["verified"], [])

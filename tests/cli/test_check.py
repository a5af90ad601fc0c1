"""`factaudit check` and `waive`, with the real models and a site on loopback."""

import json
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from factaudit.cli import build_app
from factaudit.errors import InputError, LimitError
from factaudit.pipeline import check as pipeline
from tests.support.registries import RegistrySite, crossref_work
from tests.support.site import Site, html

pytestmark = pytest.mark.slow

FERRY = "The Skerrin ferry carried 8,400 cars in May 2025."
BAKERY = "The island's bakery sells rye bread and opens at six. It has a blue door."
EVIDENCE = [
    {"text": f"{FERRY} The new pier cost £3 million.", "url": "https://post.example/ferry", "title": "A record month"},
    {"text": BAKERY, "url": "https://post.example/bakery", "title": "Bread"},
]


@pytest.fixture
def evidence():
    Path("evidence.jsonl").write_text("\n".join(map(json.dumps, EVIDENCE)))
    return "--evidence", "evidence.jsonl"


@pytest.fixture
def site():
    pages = {"/ferry": html("A record month", FERRY), "/bakery": html("Bread", BAKERY), "/wall": html("No", status=403)}
    with Site(pages) as site:
        yield site


def run(*arguments):
    return CliRunner().invoke(build_app(), arguments, catch_exceptions=False)


def check(*arguments):
    result = run("check", *arguments, "--json", "--no-save", "--allow-private")
    return result.exit_code, json.loads(result.stdout)


def kinds(report):
    """Of the findings on links and citations."""
    return [one["kind"] for one in report["findings"] if "link" in one["kind"] or "citation" in one["kind"]]


def test_exit_statuses(evidence):
    assert check(FERRY, *evidence)[0] == 0
    assert check("The mayor of Skerrin bought a yacht in 2021.", *evidence)[0] == 3
    assert check(FERRY)[0] == 4
    assert check(FERRY, "--skip", "claims")[0] == 0


def test_several_files_and_one_that_is_empty(evidence):
    Path("a.md").write_text(FERRY)
    Path("b.md").write_text("See [the timetable]().")
    Path("c.md").write_text("")
    status, reports = check("a.md", "b.md", *evidence)
    assert (status, [report["verdict"] for report in reports]) == (3, ["pass", "fail"])
    status, reports = check("a.md", "c.md", "b.md", *evidence)
    assert (status, len(reports)) == (1, 2)


@pytest.mark.parametrize(
    "arguments", [("the", "ferry", "sank"), ("A text.", "--in-place"), ("A text.", "--fix", "--in-place")]
)
def test_wrong_usage(arguments):
    assert run("check", *arguments).exit_code == 2


def test_the_report_never_overwrites_a_draft():
    Path("a.md").write_text(FERRY)
    with pytest.raises(InputError, match="overwrite"):
        run("check", "a.md", "--fix", "-o", "a.fixed.md")


def test_too_many_links(monkeypatch):
    monkeypatch.setenv("FACTAUDIT_MAX_LINKS", "1")
    with pytest.raises(LimitError, match="max_links"):
        run("check", "See https://a.example/1 and https://a.example/2 now.")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The Skerrin ferry [carried 8,400 cars]({}/ferry) in May 2025.", []),
        ("The Skerrin ferry [carried 8,400 cars]({}/bakery) in May 2025.", ["citation_mismatch"]),
        ("The Skerrin ferry [carried 9,900 cars]({}/ferry) in May 2025.", ["citation_mismatch"]),
        (FERRY + "[^1]\n\n[^1]: Skerrin Post, {}/bakery", ["citation_mismatch"]),
        ("The Skerrin ferry [carried 8,400 cars]({}/wall) in May 2025.", ["unconfirmed_link"]),
        ("The [Skerrin]({}/bakery) ferry carried 8,400 cars in May 2025.", []),
    ],
)
def test_the_cited_page_is_read(text, found, site):
    _, report = check(text.format(site.url))
    assert kinds(report) == found
    assert {one["source"] for one in report["findings"]} <= {None, *(source["id"] for source in report["sources"])}


def test_only_evidence_links(evidence):
    text = "See https://post.example/ferry/ and https://other.example/ferry for more."
    status, report = check(text, *evidence, "--only-evidence-links")
    assert (status, kinds(report)) == (3, ["unlisted_link"])
    assert [link["status"] for link in report["links"]] == ["ok", "not_checked"]


def test_a_secondary_source_fails_only_where_a_primary_is_required(site):
    text = f"The Skerrin ferry [carried 8,400 cars]({site.url}/ferry) in May 2025."
    status, report = check(text)
    assert status == 0
    assert "secondary_source" in [finding["kind"] for finding in report["findings"]]
    assert check(text, "--require-primary")[0] == 3


def test_registries_and_the_archive(site, monkeypatch):
    work = crossref_work("10.5555/tides", ["Ada Brack"], 2020, "Tides of the outer sound")
    copy = "https://archive.example/2020/old"
    with RegistrySite([work], archived={f"{site.url}/old": copy}) as registries:
        for name, url in registries.urls.items():
            monkeypatch.setenv(f"FACTAUDIT_{name.upper()}_URL", url)
        _, report = check(f"See doi:10.5555/tides and {site.url}/old for more.")
        assert report["links"][0]["archived"] == copy
        assert [reference["citation"] for reference in report["references"]] == [
            "Brack, A. (2020). Tides of the outer sound. Journal of Upland Ecology."
        ]
        registries.down |= {"crossref", "doi", "openalex"}
        assert check("See doi:10.5555/tides for more.")[0] == 4


def test_a_failed_layer_stops_no_other_and_never_passes(evidence, monkeypatch):
    monkeypatch.setattr(pipeline, "check_consistency", lambda *_: 1 / 0)
    status, report = check(FERRY, *evidence)
    assert (status, report["claims"][0]["verdict"]) == (4, "verified")
    assert "the consistency layer failed" in report["summary"]


def test_the_text_report_lists_sound_claims_only_with_all(evidence):
    brief, whole = (run("check", FERRY, *evidence, *more).stdout for more in ((), ("--all",)))
    assert ("Not shown: 1 verified claim" in brief, "✓ verified" in brief, "✓ verified" in whole) == (True, False, True)


def test_a_waiver_holds_until_the_sentence_changes(evidence):
    Path("a.md").write_text(f"{FERRY} The mayor of Skerrin bought a yacht in 2021.")
    assert run("waive", "a.md", "a yacht", "--name", "Ada Brack", "--reason", "I saw the bill of sale.").exit_code == 0
    assert check("a.md", *evidence)[0] == 0
    Path("a.md").write_text(f"{FERRY} The mayor of Skerrin bought a yacht in 2022.")
    status, report = check("a.md", *evidence)
    assert status == 3
    assert "lapsed" in report["warnings"][0]


def test_fix_mends_a_value_and_a_dead_link_once(evidence, site):
    draft = "The Skerrin ferry carried {} cars in May 2025.\r\n\r\nThe new pier [cost £3 million]({}).\r\n"
    Path("a.md").write_bytes(original := draft.format("9,400", f"{site.url}/old").encode("cp1252"))
    result = run("check", "a.md", "--fix", "--allow-private", "--no-save", *evidence)
    listing = "\r\n## References\r\n\r\n- A record month. post.example. <https://post.example/ferry>\r\n"
    mended = (draft.format("8,400", "https://post.example/ferry") + listing).encode("cp1252")
    assert (Path("a.md").read_bytes(), Path("a.fixed.md").read_bytes()) == (original, mended)
    assert (result.exit_code, f"+{FERRY}" in result.stdout) == (0, True)
    assert check("a.fixed.md", "--fix", "--in-place", *evidence)[0] == 0
    assert Path("a.fixed.md").read_bytes() == mended


def test_the_pre_commit_hook_names_a_real_command():
    [hook] = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    assert run(*hook["entry"].split()[1:], "--help").exit_code == 0

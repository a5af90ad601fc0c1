import csv
import io
import json
import re
import subprocess
import sys

import jsonschema
import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from factaudit.errors import SettingsError
from factaudit.render import FORMATS, csv_summary, json_lines, render
from factaudit.render.json_report import report_schema
from factaudit.render.terminal import print_report
from factaudit.report import Report
from tests.support.command import factaudit
from tests.support.reports import TEXT, report_full_of, sample_report, span
from tests.support.web import running_site


def on_screen(report, **options):
    console = Console(file=io.StringIO(), force_terminal=True, color_system="standard", width=60, **options)
    print_report(report, console)
    return console.file.getvalue()


def parsed(report, format):
    return json.loads(render(report, format))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("command", ["audit", "check", "verify", "score"])
def test_every_format_takes_a_report_with_nothing_in_it(format, command):
    assert render(Report(id="1", command=command, document={"text": "Hello."}), format).endswith("\n")


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_passes_on_a_control_character(format):
    output = render(report_full_of("\x1b[2J\x1b]0;x\x07\x9b\x00\u202e"), format)
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", output)


def test_an_unknown_format_names_the_known_ones():
    with pytest.raises(SettingsError, match="sarif"):
        render(sample_report(), "yaml")


def test_html_holds_one_report():
    with pytest.raises(SettingsError, match="one report"):
        render([sample_report()] * 2, "html")


def test_json_loads_no_template_engine_or_terminal_library():
    code = "import sys, factaudit.render.json_report; print({'jinja2', 'rich'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_terminal_gives_an_editor_place_quote_source_and_correction():
    output = render(sample_report())
    entry = output.split("≠ inaccurate")[1].split("\n\n")[0]
    for part in ("drafts/tram.md:3:76", "was $310 million.”", "Council minutes", "The line cost $310 million"):
        assert part in entry
    assert "fewer than two independent sources" in entry


def test_the_terminal_ends_with_the_verdict_and_hides_nothing_that_was_left_undone():
    output = render(sample_report())
    assert output.splitlines()[-1].startswith("Verdict: ✗ misleading")
    for part in ("budget ran out", "Wikipedia did not answer", "sent to: searxng"):
        assert part in output


def test_the_terminal_shows_what_needs_action_worst_first_and_counts_the_rest():
    output = render(sample_report())
    badges = re.findall(r"^[✗≠±?!] (\w+)  ", output.partition("Left out")[0], re.MULTILINE)
    assert badges[:7] == ["false", "inaccurate", "error", "error", "disputed", "unverifiable", "warning"]
    assert "Not shown: 1 verified claim, 1 opinion, 5 scores, 4 panel votes. Add --all" in output
    assert (output.count("The page is gone"), output.count("archive.example"), output.count("Year 2023")) == (1, 0, 1)
    everything = render(sample_report(), everything=True)
    for part in ("began on 4 May 2025", "A matter of taste", "do not show whether it is true"):
        assert (part in output, part in everything) == (False, True)


def test_the_terminal_gives_three_examples_of_many_unchecked_claims():
    claims = [{"id": str(number), "text": f"Claim {number}.", "reason": "Nowhere to look."} for number in range(40)]
    output = render(sample_report(claims=claims))
    assert ("3 of 40 shown" in output, output.count("Claim ")) == (True, 3)


def test_verify_shows_its_evidence_though_nothing_needs_action():
    assert "began on 4 May 2025" in render(sample_report(command="verify", verdict="true"))


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_no_confidence_stands_beside_what_is_unsettled_and_quality_says_what_it_is(format):
    unsettled = sample_report().claims[4].model_dump() | {"evidence": sample_report().claims[0].evidence}
    report = sample_report(command="check", verdict="fail", claims=[unsettled], panel=None)
    output = render(report, format, everything=True)
    assert "confidence" not in output.lower()
    assert "Careful wording: 7.5 of 10" in output


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_derived_figure_shows_its_working_and_a_quote_its_place(format):
    report = sample_report()
    report.claims[1].working, report.claims[1].evidence[0].where = "190 + 120 = 310", "Costs!C7"
    output = render(report, format)
    assert "190 + 120 = 310" in output
    assert "Costs!C7" in output


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_text_with_nothing_to_check_gets_no_green_tick(format):
    report = Report(id="1", command="check", verdict="pass", document={"text": "Is it late?"})
    assert "nothing was checked" in render(report, format).lower()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_places_count_lines_as_editors_do(line_end):
    text = f"One.{line_end}{line_end}😀 Two."
    finding = {"kind": "fallacy", "message": "Hm.", "span": (text.index("Two"), len(text))}
    report = Report(id="1", command="check", document={"text": text, "path": "a.md"}, findings=[finding])
    assert "a.md:3:3" in render(report)


def test_extracted_text_gets_no_line_numbers():
    report = sample_report(document={"text": TEXT, "path": "tram.pdf", "format": "pdf"})
    assert "tram.pdf:" not in render(report)
    assert set(re.findall(r'"startLine": (\d+)', render(report, "sarif"))) == {"1"}


def test_a_screen_gets_colour_and_wrapped_lines_and_a_pipe_neither():
    assert "\x1b[1;31m" in on_screen(sample_report(), no_color=False)
    piped = Console(file=io.StringIO(), force_terminal=False)
    print_report(sample_report(), piped)
    assert piped.file.getvalue() == render(sample_report())


def test_no_color_leaves_no_escape_and_rich_markup_stays_text(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    output = on_screen(report_full_of("[red]:warning:[/x]"))
    assert "\x1b" not in output
    assert "[red]:warning:[/x]" in output
    assert max(map(len, output.splitlines())) <= 60


@pytest.mark.parametrize(
    "planted",
    [
        "<script>1</script> <!-- &amp;",
        "![a](https://x.example/a.png) [b](javascript:1) <https://x.example>",
        "**a** _b_ `c` ~~d~~ \\",
        "\n\n# a\n\n| a |\n|---|\n```",
        "1. a",
        "- a",
        "> a",
    ],
)
def test_markdown_keeps_its_structure_whatever_the_text_holds(planted):
    def structure(report):
        tokens = MarkdownIt("js-default", {"html": True}).parse(render(report, "markdown"))
        inline = [child for token in tokens for child in token.children or ()]
        return [token.type for token in tokens + inline if token.type != "text"], [token.content for token in inline]

    elements, texts = structure(report_full_of(planted))
    assert elements == structure(report_full_of("harmless"))[0]
    assert any(" ".join(planted.split()) in text for text in texts)


def test_json_round_trips_and_follows_the_schema():
    report = report_full_of("\u2028\x9b</script>")
    assert Report.model_validate_json(render(report, "json")) == report
    jsonschema.validate(parsed(report, "json"), json.loads(report_schema()))


def test_json_lines_stay_one_line_for_any_reader():
    output = render([report_full_of("\u2028\x85\n")] * 2, "jsonl") + json_lines.error_line("7", "No\u2029file.")
    assert [json.loads(line)["id"] for line in output.splitlines()] == ["tram", "tram", "7"]


def test_fact_check():
    result = parsed(sample_report(command="check", verdict="fail"), "fact-check")
    counts = ("total_claims", "verified", "inaccurate", "unverifiable", "false", "disputed", "not_checked")
    assert [result[name] for name in (*counts, "localization", "pass")] == [7, 1, 1, 1, 1, 1, 1, 0, False]
    assert result["claims"][1] == {
        "id": "c2",
        "original_text": "The line cost $240 million",
        "verdict": "inaccurate",
        "issues": ["The source gives $310 million, not $240 million."],
        "correction": "The line cost $310 million",
        "source": "Council minutes, May",
        "source_url": None,
    }
    assert result["reference_list"][0].keys() == {"id", "citation", "url"}
    passed = parsed(sample_report(command="check", verdict="pass", document={"text": TEXT + "."}), "fact-check")
    assert passed["pass"] is True
    assert passed["draft_version"] != result["draft_version"]


def test_audit_result():
    result = parsed(sample_report(), "audit-result")
    assert (result["article_length"], len(result["pillars"]), result["search_results"]) == (len(TEXT), 4, 4)
    assert result["pillars"][0]["temporal_anchors"] == [{"text": "4 May 2025", "resolved": "2025-05-04"}]
    (conflict,) = result["conflicts"]
    assert (conflict["conflict_type"], conflict["opposing_count"]) == ("source_disagreement", 1)
    assert conflict["opposing_sources"][0]["url"] == "https://riders.example/log"
    panel = result["consensus"]
    assert [vote["verdict"] for vote in panel["initial_verdicts"]] == ["misleading", "inconclusive"]
    assert [vote["verdict"] for vote in panel["final_verdicts"]] == ["misleading", "misleading"]
    assert (panel["debate_turns"], panel["consensus"]["consensus_percentage"]) == (1, 100)
    assert parsed(sample_report(panel=None), "audit-result")["consensus"]["consensus"]["agent_count"] == 0


def test_claimreview_rates_the_statement_that_a_question_became():
    claim = sample_report().claims[0].model_dump() | {"span": None}
    question = {"command": "verify", "document": {"text": "Did the tram open on 4 May?"}, "claims": [claim]}
    review = parsed(sample_report(**question, verdict="mostly_true", truth=80), "claimreview")
    assert (review["@type"], review["claimReviewed"]) == ("ClaimReview", claim["text"])
    assert (review["reviewRating"]["alternateName"], review["reviewRating"]["ratingValue"]) == ("Mostly true", 80)
    unverified = parsed(sample_report(**question, verdict="unverified", truth=50), "claimreview")
    assert "ratingValue" not in unverified["reviewRating"]


def test_claimreview_of_an_article_rates_only_decided_claims():
    ratings = [review["reviewRating"]["alternateName"] for review in parsed(sample_report(), "claimreview")["@graph"]]
    assert ratings == ["Verified", "Inaccurate", "False", "Disputed"]


def test_claimreview_names_the_page_and_the_author_that_are_set(monkeypatch):
    review = parsed(sample_report(), "claimreview")["@graph"][0]
    assert (review.get("url"), review["author"]["name"]) == (None, "factaudit")
    monkeypatch.setenv("FACTAUDIT_CLAIMREVIEW_URL", "https://isles.example/checks/{id}")
    monkeypatch.setenv("FACTAUDIT_CLAIMREVIEW_AUTHOR", "Isles Courier")
    with running_site() as site:
        run_id = site.finished(sample_report(id="tram 7"))
        served = site.client.get(f"/api/v1/runs/{run_id}/report?format=claimreview").text
    for output in (served, factaudit("show", run_id, "--format", "claimreview").out):
        named = {(review["url"], review["author"]["name"]) for review in json.loads(output)["@graph"]}
        assert named == {("https://isles.example/checks/tram%207", "Isles Courier")}


def test_csv_has_a_row_for_each_report_and_error():
    done, failed = csv.DictReader(
        io.StringIO(render(sample_report(), "csv") + csv_summary.error_line("8", "No such file."))
    )
    assert (done["verdict"], done["false"], done["error_findings"], done["clickbait"]) == (
        "misleading",
        "1",
        "2",
        "2.0",
    )
    assert (failed["id"], failed["error"], failed["verdict"]) == ("8", "No such file.", "")


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r\n=1", " =1", "＝1", "a;=1", 'a;"=1'])
@pytest.mark.parametrize("separator", [",", ";"])
def test_no_csv_cell_can_act_as_a_formula(formula, separator):
    report = sample_report(id=formula, summary=formula, document={"text": TEXT, "title": formula})
    lines = csv_summary.report_line(report) + csv_summary.error_line(formula, formula)
    cells = [cell for row in csv.reader(io.StringIO(lines), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' \t"').startswith(tuple("=+-@＝"))]


def test_fact_check_lists_a_finding_with_the_claim_that_it_lies_in():
    findings = [
        {"kind": "timeline", "span": span("4 May"), "message": "Inside the first."},
        {"kind": "timeline", "span": span("three months"), "message": "Between claims."},
        {"kind": "outdated", "claim": "c6", "message": "By name."},
    ]
    claims = parsed(sample_report(findings=findings), "fact-check")["claims"]
    assert (claims[0]["issues"], claims[5]["issues"]) == (["Inside the first."], ["By name."])

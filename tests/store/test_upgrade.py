"""A working folder and a home that release 0.1.0 wrote open whole in this one."""

import json
import os
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from factaudit.judge.waivers import find_waivers
from factaudit.llm.prompting import fill_prompt
from factaudit.models import load_models
from factaudit.render import FORMATS
from factaudit.report import Document, Waiver
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.text.prose import prose_of
from tests.support.command import factaudit
from tests.support.web import running_site
from tests.support.workers import WorkerProcess, wait_until

RUNS = "/api/v1/runs"
WRITTEN = Path(__file__).with_name("releases") / "0.1.0-newsroom"


@pytest.fixture(autouse=True)
def newsroom(own_home):
    shutil.copytree(WRITTEN, ".", dirs_exist_ok=True)
    Path("home").rename(Settings().home)
    with closing(sqlite3.connect(Settings().home / "runs.sqlite")) as connection:
        connection.executescript(Path("runs.sql").read_text(encoding="utf-8"))


@pytest.fixture
def runs(newsroom):
    """Their ids, in the order in which they were made."""
    ids = [run["id"] for run in reversed(json.loads(factaudit("history", "--json").out))]
    return dict(zip(("draft", "audit", "verify", "score", "links", "queued"), ids, strict=True))


def test_history_lists_the_runs_of_each_command():
    listed = [" ".join(line.split()[3:5]) for line in reversed(factaudit("history").out.splitlines())]
    assert listed == ["check fail", "audit accurate", "verify true", "score done", "check fail", "check queued"]


@pytest.mark.parametrize("format", FORMATS)
def test_each_finished_run_is_shown_in_each_format(runs, format):
    for name in runs.keys() - {"queued"}:
        done = factaudit("show", runs[name], "--format", format)
        assert (done.status, done.err, done.out[-1:]) == (0, "", "\n"), name


def test_decisions_still_mend_the_draft_and_set_claims_aside(runs):
    assert "7 waived claims" in factaudit("show", runs["draft"]).out
    with running_site() as site:
        mended = site.client.get(f"{RUNS}/{runs['draft']}/draft").text
        offered = site.shown(f"/runs/{runs['draft']}").xpath("//pre/text()")
    original = Path("draft.md").read_text(encoding="utf-8")
    assert mended == original.replace("60 cars", "40 cars").replace("never raise", "not raise")
    # The clauses that they were given for are no longer claims, so lines that named one would cover nothing.
    assert [tomllib.loads(lines)["waivers"][0].keys() for lines in offered] == [{"sentence", "name", "reason"}] * 3


def test_every_page_opens_and_so_does_each_of_its_links(runs):
    with running_site() as site:
        pages = ["/", "/history", *(f"/runs/{run_id}" for run_id in runs.values())]
        links = {link for page in pages for link in site.shown(page).xpath("//a/@href[starts-with(., '/')]")}
        assert [link for link in links if "/sources/" in link]
        assert [link for link in {*pages, *links} if site.client.get(link).status_code != 200] == []


@pytest.mark.slow
def test_a_replay_needs_neither_the_files_nor_the_site(runs):
    shutil.rmtree("notes")
    shutil.rmtree(Settings().home / "libraries")
    again = {name: json.loads(factaudit("replay", runs[name], "--json").out) for name in list(runs)[:-1]}
    assert [report["verdict"] for report in again.values()] == ["fail", "accurate", "true", None, "fail"]
    assert [report["warnings"] for report in again.values()] == [[]] * 5
    assert again["draft"]["claims"][0]["correction"] == "The Orlen Line ferry carries 40 cars."
    assert [link["status"] for link in again["links"]["links"]] == ["ok", "dead"]
    assert again["links"]["claims"][0]["verdict"] == "verified"


@pytest.mark.slow
def test_checking_again_keeps_a_waiver_only_where_it_still_covers_the_whole_claim(runs):
    with running_site() as site:
        run_id = site.client.post(f"{RUNS}/{runs['draft']}/recheck", json={}).json()["id"]
        site.work(run_id)
        decisions = site.store.decisions.of(run_id)
        lapsed = site.client.get(f"{RUNS}/{run_id}/changes").json()["lapsed_waivers"]
    # Both halves of the first sentence were waived, and only one half of the second.
    assert [waiver.sentence[:14] for waiver in decisions.waivers.values()] == ["The lighthouse"]
    assert [waiver["sentence"][:8] for waiver in lapsed] == ["The quay"]
    assert decisions.corrections["cee4dc03f"] == "accepted"


@pytest.mark.slow
def test_the_waivers_of_the_settings_file_hold():
    report = json.loads(factaudit("check", "draft.md", "--evidence", "notes", "--json").out)
    waived = [claim["text"] for claim in report["claims"] if claim["waiver"]]
    assert (len(waived), report["warnings"]) == (3, [])
    assert all(word in text for word, text in zip(("yacht", "berths", "41,000"), waived, strict=True))


@pytest.mark.parametrize(
    ("waived", "text"),
    [
        ("The harbour opened in 1911³ with two berths.", "The harbour opened in 1912³ with two berths."),
        ("The pond holds 10³ litres of water.", "The pond holds 10 litres of water."),
        ("2020 | 41,000", "| Year | Passengers | Note |\n|---|---|---|\n| 2020 | 47,000 | |"),
    ],
)
def test_an_old_waiver_still_lapses_when_its_figure_changes(waived, text):
    warnings = []
    find_waivers([], prose_of(Document(text=text)), [Waiver(sentence=waived, name="Ada", reason="")], warnings.append)
    assert ["has lapsed" in warning for warning in warnings] == [True]


@pytest.mark.slow
def test_the_library_is_searched_by_meaning_and_can_be_added_to():
    Path("tram.md").write_text("The tram opened in 2001.")
    assert factaudit("index", "harbour", "tram.md").status == 0
    assert factaudit("index").out.split()[:2] == ["harbour", "2"]
    report = json.loads(
        factaudit("verify", "The Orlen Line ferry carries 40 cars.", "--library", "harbour", "--json").out
    )
    assert (report["verdict"], report["warnings"]) == ("true", [])


def test_deleting_a_run_leaves_no_copy_of_its_evidence_in_an_old_index(runs):
    (index := Settings().home / "indexes" / "bb51215c8feabad3b215").mkdir(parents=True)
    assert factaudit("delete", runs["draft"]).status == 0
    assert not index.exists()


@pytest.mark.slow
def test_the_job_that_was_left_in_the_queue_is_carried_out(runs):
    sent = {"command": "check", "text": "The tram opened in 1998.", "evidence": [{"text": "The tram opened in 2001."}]}
    with running_site() as site, WorkerProcess(Settings()):
        repeated = site.client.post(RUNS, json=sent, headers={"Idempotency-Key": "tram-1"})
        assert repeated.json()["id"] == runs["queued"]
        wait_until(lambda: site.store.runs.summary(runs["queued"]).finished)
        assert site.store.runs.report(runs["queued"]).claims[0].correction == "The tram opened in 2001."


def test_every_setting_still_loads_and_takes_effect(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FACTAUDIT_")]:
        monkeypatch.delenv(name)
    Path("factaudit.toml").unlink()
    pinned = (Path(__file__).parents[1] / "release/interfaces/0.1.0.txt").read_text(encoding="utf-8").splitlines()
    names = [line.removeprefix("setting ") for line in pinned if line.startswith("setting ")]
    settings, defaults = Settings(config="every-setting.toml"), Settings()
    assert len(names) == 67
    assert [name for name in names if getattr(settings, name) == getattr(defaults, name)] == []
    assert settings.urls.keys() == {"searxng", "llm"}
    assert load_models(settings).is_default("stance")


def test_a_copy_of_the_old_pillars_prompt_still_gets_the_text():
    assert "The pier is new." in fill_prompt("pillars", {"text": "The pier is new."}, Run(Settings(prompts="prompts")))

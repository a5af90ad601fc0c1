"""No output replaces an input, and `delete` leaves nothing behind."""

import json
import os
from pathlib import Path

import pytest

from factaudit.cli.batch_output import writing_alone
from factaudit.entail.verifier import StanceModel
from factaudit.settings import Settings
from tests.support.command import factaudit

FACT = "The Tolland mill has 52 looms."
EVIDENCE = ("--evidence", "notes")


@pytest.fixture(autouse=True)
def files():
    Path("notes").mkdir()
    Path("notes/log.txt").write_text(f"{FACT} The key lies under the zinnias.")
    Path("draft.md").write_text(FACT.replace("52", "70"))
    Path("cases.jsonl").write_text(json.dumps({"id": "1", "command": "check", "file": "draft.md"}))
    Path("factaudit.toml").write_text("sources = []\n")
    os.link("notes/log.txt", "linked.txt")


@pytest.fixture
def readings(monkeypatch):
    """The claims that a stance model was asked about."""
    asked, read = [], StanceModel.read
    monkeypatch.setattr(StanceModel, "read", lambda self, *pair: asked.append(pair[1]) or read(self, *pair))
    return asked


def check(*options):
    return json.loads(factaudit("check", "draft.md", *EVIDENCE, "--json", *options).out)


def history():
    return json.loads(factaudit("history", "--json").out)


def stored_anywhere(words):
    return any(words.encode() in path.read_bytes() for path in Settings().home.rglob("*") if path.is_file())


@pytest.mark.parametrize("output", ["draft.md", "notes/log.txt", "linked.txt", "factaudit.toml"])
@pytest.mark.parametrize(
    "command",
    [
        ("check", "draft.md", "-o"),
        ("check", "draft.md", "--fix", "--fix-to"),
        ("audit", "draft.md", "-o"),
        ("batch", "cases.jsonl", "-o"),
        ("batch", "cases.jsonl", "--resume", "-o"),
    ],
    ids=" ".join,
)
def test_no_output_replaces_an_input(command, output):
    before = Path(output).read_bytes()
    done = factaudit(*command, output, *EVIDENCE)
    assert (done.status, "would overwrite" in done.err) == (1, True)
    assert Path(output).read_bytes() == before


@pytest.mark.slow
def test_an_earlier_report_among_the_evidence_may_be_replaced_but_not_by_show_an_input():
    for _ in range(2):
        assert factaudit("check", "draft.md", *EVIDENCE, "-o", "notes/report.json").status == 3
    for output in ("draft.md", "notes/log.txt"):
        assert "would overwrite" in factaudit("show", history()[0]["id"], "-o", output).err


def test_two_batches_do_not_write_to_one_file():
    with writing_alone(Path("out.jsonl")):
        done = factaudit("batch", "cases.jsonl", "-o", "out.jsonl", "--resume")
    assert (done.status, "Another batch is writing" in done.err) == (1, True)
    assert not list(Path().glob("*out.jsonl*"))


@pytest.mark.slow
def test_delete_removes_companions_readings_and_the_index(readings):
    mended = check("--fix")
    assert len(history()) == 2
    assert stored_anywhere("zinnias")
    readings.clear()
    again = check()
    assert readings == []

    done = factaudit("delete", mended["run_id"], again["run_id"])
    assert (done.status, done.out.count("Deleted"), history()) == (0, 3, [])
    assert not stored_anywhere("zinnia")
    assert not stored_anywhere("looms")
    assert not [path for path in (Settings().home / "indexes").iterdir() if path.suffix != ".lock"]
    check()
    assert readings


@pytest.mark.slow
def test_no_cache_neither_writes_nor_reads_readings(readings):
    counts = []
    for options in (["--no-cache"], [], ["--no-cache"], []):
        readings.clear()
        check(*options)
        counts.append(len(set(readings)))
    assert counts[0] == counts[1] == counts[2] > counts[3] == 0


@pytest.mark.slow
def test_one_command_clears_the_indexes():
    check()
    assert factaudit("delete", "--indexes").out == "Deleted the cached indexes (1).\n"
    assert not [path for path in (Settings().home / "indexes").iterdir() if path.suffix != ".lock"]
    assert (len(history()), factaudit("delete").status) == (1, 2)

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from factaudit.pipeline import check
from factaudit.settings import Settings
from factaudit.store import Store
from tests.support.command import factaudit
from tests.support.workers import WorkerProcess

pytestmark = pytest.mark.slow

IDS = ["=first", "no-file", "no-command", "last"]


@pytest.fixture(autouse=True)
def cases():
    Path("draft.md").write_text("The Orlen ferry carries 40 cars.")
    lines = [
        {"id": "=first", "command": "check", "file": "draft.md"},
        {"id": "no-file", "command": "check", "file": "missing.md"},
        {"id": "no-command", "text": "The harbour is deep."},
        {"id": "last", "command": "check", "text": "The harbour opened in 1911."},
    ]
    Path("cases.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))


def results(text):
    return [json.loads(line) for line in text.splitlines()]


def stored():
    with Store(Settings()) as store:
        return store.history.search()


def test_results_keep_the_order_of_the_cases_and_a_bad_one_ends_in_status_1():
    done = factaudit("batch", "cases.jsonl")
    lines = results(done.out)
    assert [(line["id"], "error" in line) for line in lines] == list(zip(IDS, [False, True, True, False], strict=True))
    assert done.status == 1
    assert {run.id for run in stored()} == {lines[0]["run_id"], lines[3]["run_id"]}


def test_a_fault_of_ours_in_one_case_spoils_no_other(monkeypatch):
    def judge_draft(report, *_):
        if report.id == "=first":
            raise KeyError(report.document.text)

    monkeypatch.setattr(check, "judge_draft", judge_draft)
    first, *_, last = results(factaudit("batch", "cases.jsonl").out)
    assert "KeyError" in first["error"] and "Orlen" not in first["error"]
    assert "error" not in last


def test_the_csv_summary_has_a_row_a_case_and_no_formula():
    rows = list(csv.DictReader(io.StringIO(factaudit("batch", "cases.jsonl", "--format", "csv").out)))
    assert [row["id"] for row in rows] == ["'=first", *IDS[1:]]
    assert [row["verdict"] for row in rows] == ["incomplete", "", "", "incomplete"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_resumed_batch_runs_only_what_has_no_whole_line(name):
    output = Path(name)
    factaudit("batch", "cases.jsonl", "-o", name, "--resume")
    whole = output.read_text().splitlines()
    output.write_bytes(output.read_bytes()[:-20])

    assert factaudit("batch", "cases.jsonl", "-o", name, "--resume").status == 1  # the earlier errors still count
    resumed = output.read_text().splitlines()
    assert resumed[:-1] == whole[:-1] and "last" in resumed[-1]
    factaudit("batch", "cases.jsonl", "-o", name, "--resume")
    assert (output.read_text().splitlines(), len(stored())) == (resumed, 3)


@pytest.mark.parametrize("content", ['{"id": "other"}\n{"id', "My notes\nare here"])
def test_resuming_leaves_another_batchs_file_alone(content):
    Path("out.jsonl").write_text(content)
    done = factaudit("batch", "cases.jsonl", "-o", "out.jsonl", "--resume")
    assert (done.status, Path("out.jsonl").read_text()) == (1, content)
    assert "Line 1 of out.jsonl" in done.err


def test_slips_are_refused_before_anything_runs():
    assert "overwrite" in factaudit("batch", "cases.jsonl", "-o", "./cases.jsonl").err
    for slip in (["--resume"], ["--wait"], ["--queue", "--format", "csv"]):
        assert factaudit("batch", "cases.jsonl", *slip).status == 2
    assert "has to be stored" in factaudit("batch", "cases.jsonl", "--queue", "--no-save").err
    assert stored() == []


def test_queued_cases_carry_their_files_and_options_to_the_workers(monkeypatch):
    done = factaudit("batch", "cases.jsonl", "--queue", "--skip", "claims")
    queued = results(done.out)
    assert [line["id"] for line in queued] == IDS and "No worker is running" in done.err
    Path("draft.md").unlink()

    monkeypatch.setenv("FACTAUDIT_MAX_QUEUE", "1")
    with WorkerProcess(Settings()):
        waited = results(factaudit("batch", "cases.jsonl", "--queue", "--wait").out)
    assert [(line["id"], line.get("verdict")) for line in waited[2:]] == [("no-command", None), ("last", "incomplete")]
    report = json.loads(factaudit("show", queued[0]["run_id"], "--json").out)
    assert (report["id"], report["verdict"], report["document"]["path"]) == ("=first", "pass", "draft.md")


def test_a_one_off_batch_from_standard_input_imports_neither_dbos_nor_alembic():
    assert stored() == []  # and now the schema is current
    command = [sys.executable, "-X", "importtime", "-m", "factaudit", "batch", "-"]
    done = subprocess.run(command, input=Path("cases.jsonl").read_text(), capture_output=True, text=True)
    assert [line["id"] for line in results(done.stdout)] == IDS
    assert "sqlalchemy" in done.stderr and "dbos" not in done.stderr and "alembic" not in done.stderr

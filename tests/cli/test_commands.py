import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import factaudit

CLAIM = "The pier is 300 metres long."


def test_help_imports_nothing_heavy():
    code = "import sys; from factaudit.cli import build_app; build_app(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pydantic", "numpy", "spacy", "sqlalchemy", "httpx2", "dbos"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["audit"], 2, "INPUT or --file"),
        (["audit", CLAIM, "--nonsense"], 2, "No such option"),
        (["audit", "missing/story.md"], 1, "no file"),
        (["verify", CLAIM, "--format", "yaml"], 1, "Unknown format"),
        (["verify", CLAIM, "-o", "no/such/folder.json"], 1, "folder that exists"),
        (["verify", CLAIM, "--as-of", "soon"], 1, "as_of"),
    ],
)
def test_a_slip_is_one_line_and_its_status(arguments, status, message):
    done = factaudit(*arguments)
    assert (done.status, done.out) == (status, "")
    assert message in done.err.splitlines()[-1]


def test_the_report_never_overwrites_its_input():
    Path("story.md").write_text(CLAIM)
    assert factaudit("audit", "story.md", "-o", "story.md").status == 1
    assert Path("story.md").read_text() == CLAIM


@pytest.mark.slow
def test_piped_output_is_plain_and_ends_with_the_verdict(monkeypatch):
    Path("notes.txt").write_text(CLAIM)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{CLAIM[:-1]}\x1b[2J.".encode())))
    done = factaudit("verify", "-", "--evidence", "notes.txt")
    assert done.status == 0 and "\x1b" not in done.out + done.err
    assert done.out.splitlines()[-1].startswith("Verdict:")
    assert "understand" in done.err


@pytest.mark.slow
def test_the_output_format_follows_the_files_suffix():
    assert factaudit("verify", CLAIM, "--title", "Pier", "--date", "2026-05-01", "-o", "out.json").status == 0
    document = json.loads(Path("out.json").read_text())["document"]
    assert (document["title"], document["date"]) == ("Pier", "2026-05-01")


@pytest.mark.slow
def test_ctrl_c_says_so_and_leaves_an_earlier_report_as_it_was():
    Path("out.json").write_text("earlier")
    Path("long.md").write_text(" ".join(f"Pier {number} is {number + 7} metres long." for number in range(300)))
    Path("notes.txt").write_text(CLAIM)
    command = [sys.executable, "-m", "factaudit", "check", "long.md", "--evidence", "notes.txt", "-o", "out.json"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("judge"))
        process.send_signal(signal.SIGINT)
        rest = process.stderr.read()
    assert process.returncode == 130
    assert "Interrupted" in rest and "Traceback" not in rest
    assert Path("out.json").read_text() == "earlier"

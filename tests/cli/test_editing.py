"""The editor's loop at the command line: a Word file handed back, and `--watch`."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import docx
import pytest

from factaudit.intake import read_file
from factaudit.settings import Settings
from tests.support.command import factaudit
from tests.support.word import comments_of, rejected

pytestmark = pytest.mark.slow

FACT = "The Tolland mill has 52 looms."
WRONG = FACT.replace("52", "70")
OPTIONS = ("--evidence", "log.txt", "--sources", "none")


@pytest.fixture(autouse=True)
def evidence():
    Path("log.txt").write_text(FACT)


@pytest.mark.parametrize(
    ("options", "result"),
    [(["--fix"], "a.fixed.docx"), (["--format", "docx", "-o", "b"], "b"), (["--fix", "--in-place"], "a.docx")],
)
def test_a_word_file_comes_back_with_tracked_changes(options, result):
    document = docx.Document()
    document.add_paragraph(WRONG)
    document.add_paragraph("A yacht was stolen from the harbour in 2021.")
    document.add_paragraph(WRONG, style="Quote")
    document.save("a.docx")
    before = read_file(Path("a.docx"), Settings()).text

    assert factaudit("check", "a.docx", *OPTIONS, *options).status == 3
    content = Path(result).read_bytes()
    assert read_file(Path(result), Settings()).text == before.replace("70", "52", 1)
    assert [FACT in text for _, text in comments_of(content)][:3] == [True, False, True]
    Path("rejected.docx").write_bytes(rejected(content))
    assert read_file(Path("rejected.docx"), Settings()).text == before


def test_docx_is_only_for_a_word_file():
    done = factaudit("check", WRONG, *OPTIONS, "-o", "out.docx")
    assert (done.status, "needs a DOCX file" in done.err, Path("out.docx").exists()) == (1, True, False)


@pytest.mark.parametrize("arguments", [[FACT], ["log.txt", "--fix", "--in-place"]])
def test_watch_needs_a_file_that_it_does_not_write(arguments):
    assert factaudit("check", *arguments, "--watch").status == 2


def test_watch_checks_each_save(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(sys.modules["factaudit"].__file__).parents[1]))
    draft = Path("a.md")
    draft.write_text(WRONG)
    command = [sys.executable, "-m", "factaudit", "check", "a.md", *OPTIONS, "--watch", "--format", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as watcher:

        def verdict():
            return json.loads(watcher.stdout.readline())["verdict"]

        def error():
            return next(line for line in watcher.stderr if line.startswith("Error"))

        try:
            assert verdict() == "fail"
            Path("new").write_text(FACT)
            Path("new").replace(draft)
            assert verdict() == "pass"
            draft.write_bytes(b"PK\x03\x04")
            assert "damaged" in error()
            draft.unlink()
            assert "no file" in error()
            Path("log.txt").write_text(WRONG)
            draft.write_text(WRONG)
            assert verdict() == "pass"
        finally:
            watcher.send_signal(signal.SIGINT)
        assert "Traceback" not in watcher.stderr.read()
    assert watcher.returncode == 130

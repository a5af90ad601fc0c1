"""The example drafts show what their README says, and the manual's pytest example passes under pytest."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import factaudit

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"

pytestmark = pytest.mark.slow


def test_the_draft_has_a_wrong_sum_and_a_misspelt_name():
    report = factaudit.check(EXAMPLES / "draft.md", evidence=EXAMPLES / "sources")
    wrong_sum, wrong_name = (claim for claim in report.claims if claim.verdict != "verified")
    assert wrong_sum.working == "(300 - 240) / 240 = 25%"
    assert [edit.replacement for edit in wrong_sum.edits + wrong_name.edits] == ["25", "Whitlock"]
    assert report.verdict == "fail"


def test_its_twin_passes_with_its_sums_shown():
    report = factaudit.check(EXAMPLES / "sound-draft.md", evidence=EXAMPLES / "sources")
    assert (report.verdict, report.findings) == ("pass", [])
    assert {"29 - 14 = 15", "(300 - 240) / 240 = 25%"} <= {claim.working for claim in report.claims}


def test_the_pytest_example_passes():
    page = (ROOT / "docs/answers.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    Path("test_answers.py").write_text(code, encoding="utf-8")
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True, check=False)
    assert "2 passed" in done.stdout, done.stdout

from pathlib import Path

import pytest

from factaudit.intake import read_file, read_text
from factaudit.render import FORMATS, render
from factaudit.settings import Settings
from factaudit.sources.library import open_libraries
from factaudit.sources.library.draft import WithoutDraft
from tests.support.reports import sample_report

DRAFT = " ".join(f"In week {week} the mill ground {7 * week} sacks of rye." for week in range(1, 8))
NOTES = "The mill ground rye."


def found(draft):
    [library] = open_libraries(Settings(evidence=[Path()]), models=None, warn=lambda warning: None)
    seen = WithoutDraft(library, draft)
    return [page.id for page in seen.search("mill ground rye", "en", 10)], len(seen)


@pytest.mark.parametrize("name", ["post.md", "post.fixed.md", "../work/post.md"])
def test_a_draft_and_its_copies_are_no_evidence(name):
    Path("post.md").write_text(DRAFT)
    Path("post.fixed.md").write_text("The mill ground 9 sacks." if name.endswith("post.md") else DRAFT)
    Path("post.html").write_text(f"<h1>Rye</h1><p>{DRAFT}</p>")
    Path("post.txt").write_text(NOTES)
    assert found(read_file(Path(name), Settings())) == (["post.txt"], 1)


def test_a_piped_draft_is_known_by_its_text_but_a_claim_is_not():
    Path("post.md").write_text(DRAFT)
    assert found(read_text(DRAFT, Settings())) == ([], 0)
    Path("post.md").write_text(NOTES)
    assert found(read_text(NOTES, Settings())) == (["post.md"], 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_earlier_reports_and_batches_are_no_evidence(encoding):
    for name, format in FORMATS.items():
        Path(name + format.suffix).write_text(render(sample_report(), name), encoding)
    Path("cases.jsonl").write_text(f'{{"command": "check", "text": "{NOTES}"}}', encoding)
    Path("cases.csv").write_text(f"command,text\ncheck,{NOTES}\n", encoding)
    Path("notes.txt").write_text(NOTES, encoding)
    assert found(read_text("It shut.", Settings())) == (["notes.txt"], 1)

"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from factaudit.settings import Settings
from scripts.write_reference import pages
from tests.support.command import factaudit
from tests.support.word import with_paragraphs

ROOT = Path(__file__).parents[2]
MANUAL = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
# These never end, or need an outside page or a stored run's id, so only their options are checked.
NOT_RUN = re.compile(r"factaudit (serve|worker|replay|doctor)|https://|RUN_ID|--watch")


def blocks(*languages):
    for page in MANUAL:
        found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        for number, (language, code) in enumerate(found):
            if language in languages:
                yield pytest.param(code, id=f"{page.stem}-{number}")


def commands(code):
    return re.findall(r"^(?:\$ )?(?:\w+=\S+ )*(?:\.venv/bin/)?(factaudit .*)", code, re.MULTILINE)


@pytest.fixture
def readers_folder(monkeypatch):
    """The files and the key that the examples name. Tests are offline, so the key is sent nowhere."""
    monkeypatch.setenv("TAVILY_API_KEY", "invented")
    shutil.copytree(ROOT / "examples", "examples")
    note = "The mayor bought a yacht in May."
    for name in ("article.md", "story.md", "draft.md", "post.md", "posts/one.md", "notes/a.md", "sources/a.md"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(note)
    Path("story.docx").write_bytes(with_paragraphs(f"<w:r><w:t>{note}</w:t></w:r>"))
    Path("interviews.jsonl").write_text(json.dumps({"text": note}))
    case = {"command": "verify", "text": note, "evidence": [{"text": note}], "gold": {"label": "supported"}}
    Path("cases.jsonl").write_text(json.dumps(case))
    Path("setups.toml").write_text("[local]\n")
    Path("ratings.csv").write_text("domain,credibility\nisles.org,0.7\n")


@pytest.mark.slow
@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("code", [block for block in blocks("sh", "console") if commands(*block.values)])
def test_a_command_runs(code):
    for line in commands(code):
        words = shlex.split(line.partition(" > ")[0], comments=True)[1:]
        arguments = [path for word in words for path in (Path().glob(word) if "*" in word else [word])]
        done = factaudit(*arguments, *(["--help"] if NOT_RUN.search(line) else []))
        assert done.status in (0, 3, 4), f"{line}\n{done.err}"


@pytest.mark.slow
@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("code", list(blocks("python")))
def test_a_python_example_runs_and_prints_what_it_says(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# prints: (.*)", code, re.MULTILINE)


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("code", [block for block in blocks("toml") if block.values[0].startswith("# factaudit.toml")])
def test_a_settings_example_takes_effect(code):
    defaults = Settings()
    Path("factaudit.toml").write_text(code, encoding="utf-8")
    assert Settings() != defaults


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.stem)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_generated_pages_are_current():
    stale = [path.name for path, content in pages().items() if path.read_text(encoding="utf-8") != content]
    assert stale == [], "Run `make docs`."

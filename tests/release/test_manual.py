"""The manual's examples run, its links lead somewhere, and its generated pages are current.

An example exits 0, unless its comment opens with a status or a verdict: `# exit 3`, `# fail`, `# misleading: why`.
The variables that it sets are left out, since they name services that are not there.
"""

import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import get_args

import pytest

from factaudit.report import Verdict
from factaudit.settings import Settings
from scripts.write_reference import pages
from tests.support.command import Done, factaudit
from tests.support.site import Site, html
from tests.support.word import with_paragraphs
from tests.support.workers import wait_until

ROOT = Path(__file__).parents[2]
MANUAL = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
VERDICTS = get_args(Verdict)
NEVER_ENDING = {"serve": "worker started", "worker": "worker started", "--watch": "Waiting for the next"}
DRAFT = "The mayor bought a yacht in May."
NOTES = f"The harbour register was opened to the press this week. {DRAFT} It is moored at the north quay."


def blocks(*languages):
    for page in MANUAL:
        found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        for number, (language, code) in enumerate(found):
            if language in languages:
                yield pytest.param(code, id=f"{page.stem}-{number}")


def commands(code):
    return re.findall(r"^(?:\$ )?(?:\w+=\S+ )*(?:\.venv/bin/)?(factaudit .*)", code, re.MULTILINE)


def promised(line):
    """The exit status and the verdict, or None, that the line's comment opens with."""
    comment = re.search(r"\s# *(.*)", line)
    status, verdict = 0, None
    for part in re.split(r"[,:;] *", comment[1].strip()) if comment else ():
        if part in VERDICTS:
            status, verdict = {"fail": 3, "incomplete": 4}.get(part, status), part
        elif number := re.match(r"exit (\d+)\b", part):
            status = int(number[1])
        else:
            break
    return status, verdict


@pytest.fixture
def readers_folder(monkeypatch):
    """The files and the key that the examples name. Tests are offline, so the key is sent nowhere."""
    monkeypatch.setenv("TAVILY_API_KEY", "invented")
    shutil.copytree(ROOT / "examples", "examples")
    drafts = dict.fromkeys(("article.md", "story.md", "draft.md", "post.md", "posts/one.md"), DRAFT)
    for name, text in (drafts | dict.fromkeys(("notes/a.md", "sources/a.md"), NOTES)).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    Path("story.docx").write_bytes(with_paragraphs(f"<w:r><w:t>{DRAFT}</w:t></w:r>"))
    Path("interviews.jsonl").write_text(json.dumps({"text": NOTES}))
    case = {"command": "verify", "text": DRAFT, "evidence": [{"text": NOTES}], "gold": {"label": "supported"}}
    Path("cases.jsonl").write_text(json.dumps(case))
    Path("setups.toml").write_text("[local]\n")
    Path("ratings.csv").write_text("domain,credibility\nisles.org,0.7\n")


def arguments_of(line, site):
    """With a real run for RUN_ID, a page on loopback for an outside one, and a free port for the server."""
    for word in shlex.split(line.partition(" > ")[0], comments=True)[1:]:
        if word == "RUN_ID":
            yield json.loads(factaudit("check", "draft.md", "--evidence", "notes", "--json").out)["run_id"]
        elif word.startswith("https://"):
            yield from (f"{site.url}/story", "--allow-private")
        elif word == "serve":
            yield from (word, "--port", "0")
        else:
            yield from sorted(Path().glob(word)) if "*" in word else [word]


def until_ready(arguments, sign):
    """Run a command that never ends until it says `sign`, then press Ctrl-C."""
    log = Path("output.log")
    with log.open("w") as output:
        process = subprocess.Popen([sys.executable, "-m", "factaudit", *arguments], stdout=output, stderr=output)
    try:
        wait_until(lambda: sign in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        process.send_signal(signal.SIGINT)
        return Done(process.wait(60), "", log.read_text())
    finally:
        process.kill()


def outcome_of(line, site):
    arguments = list(arguments_of(line, site))
    sign = next((sign for word, sign in NEVER_ENDING.items() if word in arguments), None)
    done = until_ready(arguments, sign) if sign else factaudit(*arguments)
    newest = json.loads(factaudit("history", "--json", "--limit", "1").out)
    verdict = newest[0]["verdict"] if newest else None
    if "--watch" in arguments:  # it ends by the interruption, so its one check stands in for the status
        assert done.status == 130, done.err
        return promised(f" # {verdict}")[0], verdict, done.err
    return done.status, verdict, done.err


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("", (0, None)),
        ("# is it true, or false", (0, None)),
        ("# exit 3", (3, None)),
        ("# fail: two figures are wrong", (3, "fail")),
        ("# misleading", (0, "misleading")),
    ],
)
def test_what_an_example_promises_is_read_from_its_comment(comment, expected):
    assert promised(f"factaudit check draft.md  {comment}") == expected


@pytest.mark.slow
@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("code", [block for block in blocks("sh", "console") if commands(*block.values)])
def test_a_command_runs(code):
    with Site({"/story": html("The mayor's yacht", NOTES)}) as site:
        for line in commands(code):
            status, verdict, said = outcome_of(line, site)
            promised_status, promised_verdict = promised(line)
            assert (status, promised_verdict and verdict) == (promised_status, promised_verdict), f"{line}\n{said}"


@pytest.mark.slow
@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("code", list(blocks("python")))
def test_a_python_example_runs_and_prints_what_it_says(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# prints: (.*)", code, re.MULTILINE)


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("code", [block for block in blocks("toml") if block.values[0].startswith("# factaudit.toml")])
def test_a_settings_example_takes_effect(code):
    defaults, written = Settings(), Settings(**tomllib.loads(code))
    Path("factaudit.toml").write_text(code, encoding="utf-8")
    assert Settings() == written != defaults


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

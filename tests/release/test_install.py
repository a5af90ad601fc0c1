"""The built wheel and a git URL, each installed in a new environment outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.slow


def isolated(*command, check=True):
    """Without PYTHONPATH, through which the checkout would stand in for what was installed."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert not (check and done.returncode), done.stderr
    return done


def pip(*arguments):
    isolated(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """Of a new repository, so that it holds what git would take from the files as they are now."""
    folder = tmp_path_factory.mktemp("repository")
    isolated("git", "init", folder)
    git = ("git", f"--git-dir={folder}/.git", f"--work-tree={ROOT}", "-c", "commit.gpgsign=false")
    isolated(*git, "add", "--all")
    isolated(*git, "-c", "user.name=Ida", "-c", "user.email=ida@isles.example", "commit", "--no-verify", "-m", "All")
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def dependencies(wheel, tmp_path_factory):
    """Installed once, since both ways in need the same ones."""
    folder = tmp_path_factory.mktemp("environment")
    isolated(sys.executable, "-m", "venv", "--without-pip", folder)
    pip("--python", folder / "bin/python", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", wheel)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def environment(request, dependencies):
    python = ("--python", dependencies / "bin/python")
    pip(*python, "uninstall", "--yes", "factaudit")
    pip(*python, "install", "--no-compile", request.getfixturevalue(request.param))
    return dependencies


def run(environment, *arguments):
    return isolated(environment / "bin/factaudit", *arguments, check=False)


def files_under(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in files}


def test_every_file_of_the_package_is_installed(environment):
    (installed,) = environment.glob("lib/*/site-packages/factaudit")
    assert files_under(installed) == files_under(ROOT / "src/factaudit")


def test_the_default_install_checks_a_draft_without_pytorch(environment):
    done = run(environment, "check", ROOT / "examples/article.md", "--evidence", ROOT / "examples/sources", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["warnings"]) == (3, [])
    assert "The barrier will cost £48 million." in [claim["correction"] for claim in report["claims"]]
    assert "£48 million" in run(environment, "show", report["run_id"], "--format", "html").stdout
    assert not list(environment.glob("lib/*/site-packages/torch"))


def test_the_default_install_audits_a_story(environment):
    done = run(environment, "audit", ROOT / "examples/article.md", "--evidence", ROOT / "examples/sources", "--json")
    report = json.loads(done.stdout)
    assert (report["verdict"], report["warnings"]) == ("misleading", [])


def test_a_missing_extra_says_how_to_install_it(environment):
    done = run(environment, "index", "harbour", ROOT / "examples/sources")
    assert done.returncode == 1
    assert "pip install 'factaudit[qdrant]'" in done.stderr

"""The built wheel, installed in a new environment outside the checkout."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.slow


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip("--python", folder / "bin/python", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", wheel)
    yield folder
    shutil.rmtree(folder)


def run(environment, *arguments):
    return subprocess.run([environment / "bin/factaudit", *arguments], capture_output=True, text=True)


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = (path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    with zipfile.ZipFile(wheel) as archive:
        assert {path.relative_to(ROOT / "src").as_posix() for path in files} - set(archive.namelist()) == set()


def test_the_default_install_audits_the_example_without_pytorch(environment):
    done = run(environment, "audit", ROOT / "examples/article.md", "--evidence", ROOT / "examples/sources", "--json")
    report = json.loads(done.stdout)
    assert (report["verdict"], report["warnings"]) == ("misleading", [])
    assert "£48 million" in run(environment, "show", report["run_id"], "--format", "html").stdout
    assert not list(environment.glob("lib/*/site-packages/torch"))


def test_a_missing_extra_says_how_to_install_it(environment):
    done = run(environment, "index", "harbour", ROOT / "examples/sources")
    assert done.returncode == 1
    assert "pip install 'factaudit[qdrant]'" in done.stderr

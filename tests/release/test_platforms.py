import subprocess
import sys
from pathlib import Path

import pytest

from scripts.check_platform import obstacle

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("platform", [((3, 11), "Linux", "x86_64"), ((3, 14), "Darwin", "arm64", "14.2")])
def test_a_platform_with_a_wheel_is_let_through(platform):
    assert obstacle(*platform) is None


@pytest.mark.parametrize(
    ("platform", "remedy"),
    [
        (((3, 10), "Linux", "x86_64"), "make PYTHON="),
        (((3, 15), "Linux", "x86_64"), "make PYTHON="),
        (((3, 12), "Darwin", "x86_64", "15.1"), "pip install ."),
        (((3, 12), "Darwin", "arm64", "13.6"), "macOS 14"),
    ],
)
def test_one_without_is_told_what_to_do(platform, remedy):
    assert remedy in obstacle(*platform)


def test_make_demo_stops_on_an_intel_mac_before_it_installs_anything(monkeypatch):
    Path("sitecustomize.py").write_text(
        "import platform; platform.system = lambda: 'Darwin'; platform.machine = lambda: 'x86_64'"
    )
    for name in ("Makefile", "scripts", "pyproject.toml", "constraints.txt"):
        Path(name).symlink_to(ROOT / name)
    monkeypatch.setenv("PYTHONPATH", ".")
    done = subprocess.run(["make", "demo", f"PYTHON={sys.executable}"], capture_output=True, text=True)
    assert (done.returncode, "Apple silicon" in done.stderr, Path(".venv").exists()) == (2, True, False)

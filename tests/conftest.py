import os
import signal

import pytest

# A process started in the background, as in CI, ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Each test has its own home and working folder, no real key, and cannot reach another host."""
    for name in list(os.environ):
        if name.endswith("_API_KEY") or (name.startswith("FACTAUDIT_") and "MODEL" not in name):
            monkeypatch.delenv(name)
    monkeypatch.setenv("FACTAUDIT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FACTAUDIT_OFFLINE", "true")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip fails: {report.longrepr[2]}"
    return report

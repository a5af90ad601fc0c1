"""A program written against any release keeps working: nothing that one had is removed or renamed."""

from importlib.metadata import version

import pytest

from scripts.pin_interface import PINNED, interface


@pytest.mark.parametrize("pinned", sorted(PINNED.glob("*.txt")), ids=lambda path: path.stem)
def test_all_that_a_release_had_is_still_there(pinned):
    assert set(pinned.read_text(encoding="utf-8").splitlines()) - interface() == set()


def test_what_this_version_adds_is_pinned_too():
    pinned = (PINNED / f"{version('factaudit')}.txt").read_text(encoding="utf-8").splitlines()
    assert interface() - set(pinned) == set(), "Raise the version, and run scripts/pin_interface.py."

"""The judge's accuracy on the drafts that were set aside. Lower a floor only on purpose, and say why in the commit."""

import json
from pathlib import Path

import pytest

from tests.support.command import factaudit

DRAFTS = Path(__file__).parents[2] / "evaluation/unread.jsonl"
# Each leaves room for a sentence or two, since 8-bit inference differs a little between processors.
AT_LEAST = {"clean_passed": 0.1, "wrong_caught": 0.68}
AT_MOST = {
    "sound_blocked": 0.14,
    "sound_accused": 0.01,
    "no_claim_blocked": 0.04,
    "wrong_slipped": 0.15,
    "invention_slipped": 0.17,
}


@pytest.mark.slow
def test_accuracy_has_not_fallen():
    done = factaudit("eval", DRAFTS, "--json")
    assert done.status == 0, done.err
    measured = json.loads(done.out)["configurations"][0]["drafts"]
    short = [name for name, floor in AT_LEAST.items() if measured[name] < floor]
    short += [name for name, ceiling in AT_MOST.items() if measured[name] > ceiling]
    assert not short, measured

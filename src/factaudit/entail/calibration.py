"""The fitted layer that turns signals into probabilities. `scripts/fit_reader.py` writes its weights."""

import json
import math
from functools import cache
from importlib.resources import files
from typing import Literal

from factaudit.entail.signals import Signals

Question = Literal[
    "claim_supported",
    "sentence_supported",
    "refuted",
    "repaired",
    "supported_in_other_languages",
    "refuted_in_other_languages",
]
"""A claim put to `verify` is false about as often as true. A sentence of an article or a draft is mostly true."""


@cache
def _weights() -> dict[Question, dict[str, float]]:
    weights: dict[Question, dict[str, float]] = json.loads(files(__package__).joinpath("weights.json").read_text())
    return weights


def probability(question: Question, signals: Signals) -> float:
    weights = _weights()[question]
    logit = sum(weight * signals.get(name, 0) for name, weight in weights.items() if name != "bias") + weights["bias"]
    return 1 / (1 + math.exp(-logit))

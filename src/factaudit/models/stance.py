"""Reading a stance model's output, whether it has three labels or two."""

import re
from typing import NamedTuple

import numpy as np

from factaudit.errors import ModelError
from factaudit.models.encoder import Encoder

# FactCG was trained on one text that asks a question, where the others take a pair.
_FACTCG_FORM = (
    '{}\n\nChoose your answer: based on the paragraph above can we conclude that "{}"?\n\n'
    "OPTIONS:\n- Yes\n- No\nI think the answer is "
)
_SUPPORTED = re.compile("entail|support|consistent|ground|faithful|yes|true", re.IGNORECASE)


class StanceScores(NamedTuple):
    """Whether a premise entails a hypothesis, as probabilities."""

    entails: float
    neutral: float
    contradicts: float


def read_stance(encoder: Encoder, pair: tuple[str, str]) -> StanceScores:
    logits = encoder.read(_FACTCG_FORM.format(*pair) if "factcg" in encoder.name.lower() else pair)
    odds = np.exp(logits - logits.max())
    shares = [float(share) for share in odds / odds.sum()]
    if len(shares) == 2:
        # "Unsupported" covers silence as well as denial, so it is never a contradiction.
        supported = shares[0 if encoder.labels and _SUPPORTED.match(encoder.labels[0]) else 1]
        return StanceScores(supported, 1 - supported, 0.0)
    by_label = {label.lower()[:6]: share for label, share in zip(encoder.labels, shares, strict=False)}
    try:
        return StanceScores(by_label["entail"], by_label["neutra"], by_label["contra"])
    except KeyError:
        raise ModelError(
            f"A stance model needs two labels, or entailment, neutral and contradiction, not {encoder.labels}. "
            "Name another in the `models` setting."
        ) from None

"""The factors that lie in the wording. A quick network ranks the sentences; the strongest are then read closely."""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from factaudit.models import Models
from factaudit.report import FactorName
from factaudit.review.factors import networks
from factaudit.review.factors.cues import LANGUAGE, count_cues
from factaudit.review.factors.definitions import DEFINITIONS
from factaudit.review.factors.networks import Numbers
from factaudit.review.factors.voice import Utterance

T = TypeVar("T")

MOST_SENTENCES = 60
_READ_CLOSELY = 3


def read_wording(name: FactorName, utterances: Sequence[Utterance], models: Models) -> list[tuple[Utterance, float]]:
    """Sentences that stand for the strongest part of the text, each with its probability, strongest first.

    They are spread over that part. The very strongest would make any long text look worse than a short one.
    """
    definition, sample = DEFINITIONS[name], spread(utterances, MOST_SENTENCES)
    texts = [utterance.text for utterance in sample]
    quick = networks.logits(f"{name}_quick", quick_features(name, texts, models))
    strongest = np.argsort(-quick, kind="stable")[: math.ceil(len(sample) * definition.share)]
    chosen = spread(strongest.tolist(), _READ_CLOSELY)
    close = [texts[number] for number in chosen]
    advice = [networks.logits(adviser, models.style(close)) for adviser in definition.advisers]
    features = np.column_stack([quick[chosen], *advice, *probe_features(name, close, models)])
    read = zip((sample[number] for number in chosen), networks.probabilities(name, features).tolist(), strict=True)
    return sorted(read, key=lambda pair: -pair[1])


def quick_features(name: FactorName, texts: Sequence[str], models: Models) -> Numbers:
    """For each text, its style vector and how many cues of each kind it has."""
    kinds = DEFINITIONS[name].cues + DEFINITIONS[name].context
    return np.column_stack([models.style(texts), np.log1p([[count_cues(t, kind) for kind in kinds] for t in texts])])


def probe_features(name: FactorName, texts: Sequence[str], models: Models) -> list[Numbers]:
    return [stance_features([(text, probe) for text in texts], models) for probe in DEFINITIONS[name].probes]


def stance_features(pairs: Sequence[tuple[str, str]], models: Models) -> Numbers:
    """For each pair, the log-odds of entailment and of contradiction against neutrality."""
    entails, neutral, contradicts = np.log(np.array(models.stance(pairs, LANGUAGE)) + 1e-6).T
    return np.column_stack([entails - neutral, contradicts - neutral])


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most `most` items at even steps, from the first to the last."""
    return [items[round(place)] for place in np.linspace(0, len(items) - 1, min(most, len(items)))]

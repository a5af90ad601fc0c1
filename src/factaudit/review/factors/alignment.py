"""Is the headline at odds with the body? The body may be about something else, say the opposite, or debunk it."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from factaudit.models import Models
from factaudit.review.factors import networks
from factaudit.review.factors.cues import LANGUAGE, count_cues
from factaudit.review.factors.networks import Numbers
from factaudit.review.factors.tone import stance_features
from factaudit.text.words import terms

_LEAD = 3
_SHORTLIST = 5
_READ_CLOSELY = 3
_DENIALS_WITHIN = 30  # sentences; a story that debunks its headline says so early
_DEBUNKING = 0.25  # the share of sentences with a denial at which a story is plainly a debunking
_LONGEST = 400  # characters of a sentence or a title


Fault = Literal["off_topic", "contradicted", "denied"]


class Alignment(NamedTuple):
    probability: float
    """That the headline has any of the faults."""
    fault: Fault
    """The likeliest one."""
    telling: int
    """The number of the sentence that shows it best."""


class Comparison:
    """A headline beside the body's lead and the sentences that share most words with it."""

    def __init__(self, title: str, sentences: Sequence[str], models: Models) -> None:
        self._title, self._models = title[:_LONGEST], models
        self._wanted = set(terms(self._title, LANGUAGE))
        self._shared = [self._wanted.intersection(terms(sentence, LANGUAGE)) for sentence in sentences]
        self._sentences = [sentence[:_LONGEST] for sentence in sentences]
        numbers = range(len(sentences))
        self._denials = [n for n in numbers[:_DENIALS_WITHIN] if count_cues(self._sentences[n], "denial")]
        shortlist = sorted({*numbers[:_LEAD], *sorted(numbers, key=lambda n: -len(self._shared[n]))[:_SHORTLIST]})
        lead = " ".join(self._sentences[:_LEAD])
        vectors = models.embed([self._title, lead, *(self._sentences[n] for n in shortlist)], LANGUAGE)
        self._lead_likeness, *likeness = (vectors[1:] @ vectors[0]).tolist()
        self._best_likeness = max(likeness)
        self._closest = [shortlist[place] for place in np.argsort(likeness)[::-1][:_READ_CLOSELY]]

    def topic_features(self) -> Numbers:
        covered = len(set[str]().union(*self._shared)) / max(1, len(self._wanted))
        return np.array([self._lead_likeness, self._best_likeness, covered])

    def conflict_features(self) -> Numbers:
        """A neighbouring fact often passes for a contradiction, but seldom in both directions."""
        closest = [self._sentences[number] for number in self._closest]
        pairs = [(self._title, closest[0]), *((sentence, self._title) for sentence in closest)]
        support, contradiction = stance_features(pairs, self._models).T
        return np.array([support.max(), contradiction[:2].min(), contradiction[1:].mean()])

    def denial_features(self) -> Numbers:
        """A story that debunks a rumour first retells it, so its closest sentences seem to bear the rumour out."""
        share = len(self._denials) / min(len(self._sentences), _DENIALS_WITHIN)
        body_denies = min(1.0, math.sqrt(share / _DEBUNKING))
        title_denies = count_cues(self._title, "denial") > 0
        title_negates = title_denies or count_cues(self._title, "negation") > 0
        body_affirms = 1 - body_denies
        return np.array([body_denies * (not title_negates), body_affirms * title_denies, body_affirms * title_negates])

    def judge(self) -> Alignment:
        features: dict[Fault, Numbers] = {
            "off_topic": self.topic_features(),
            "contradicted": self.conflict_features(),
            "denied": self.denial_features(),
        }
        chances = {fault: float(networks.probabilities(fault, row[None])[0]) for fault, row in features.items()}
        fault = max(chances, key=lambda fault: chances[fault])
        telling = {"off_topic": 0, "contradicted": self._closest[0], "denied": (self._denials or self._closest)[0]}
        return Alignment(1 - math.prod(1 - chance for chance in chances.values()), fault, telling[fault])

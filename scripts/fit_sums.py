"""Fit the choice among a figure's possible sums, and write src/factaudit/entail/checks/sums/weights.json.

    python scripts/fit_sums.py

It learns from sound drafts alone: a figure that no source states is most likely the result of whichever sum gives it.
A copied figure that is changed at random, and a derived one whose operands are taken away, show what no sum should
explain. It takes about five minutes.
"""

import json
import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
import reader_examples as data
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from factaudit.entail import Reader
from factaudit.entail.checks import Scene, sums
from factaudit.entail.checks.figures import check_figures
from factaudit.entail.checks.sums.choice import SIZE, choice_for
from factaudit.models import load_models
from factaudit.report import Claim
from factaudit.run import MemoryJournal, Run
from factaudit.text.figures import spread

WEIGHTS = Path(sums.__file__).with_name("weights.json")
SOUND_DRAFTS = Path(__file__).parent / "data/sums.jsonl"
SHRINKAGE = 2.0
_ANY_VALUE = 2 * math.log(SIZE)  # the spread of a figure that no sum explains
_LEAST_FIGURES = 3  # that show a sign, for it to get a weight
_INVENTED_EVERY = 4
_MISCOPIED = 0.5  # the share of copied figures that are also tried with another value


class Lesson(NamedTuple):
    signs: list[dict[str, float]]
    likelihoods: list[float]
    """Of the figure, under each sum and under none."""
    operands: list[set[int]]
    """Each sum's, by number."""

    def as_no_sum(self, kept: list[int]) -> "Lesson":
        return Lesson([*(self.signs[n] for n in kept), self.signs[-1]], [0] * len(kept) + [1], [])


def lessons_of(cases: Iterable[dict]) -> Iterator[Lesson]:
    models, run = load_models(data.SETTINGS), Run(data.SETTINGS, journal=MemoryJournal())
    for example in (one for case in cases for one in data.examples_of("sums", case, "supported")):
        reader, claim = Reader(models, run, example.prose, "check"), example.claim
        if not (scenes := reader.scenes(claim, example.pages)):
            continue
        unstated = _unstated(scenes[0])
        yield from unstated.values()
        pick = random.Random(claim.text)
        for figure in scenes[0].target.figures:
            start = figure.number_span[0]
            if (
                figure.span[0] not in unstated
                and pick.random() < _MISCOPIED
                and (wrong := _miscopied(claim, start, pick))
            ):
                for scene in reader.scenes(wrong, example.pages)[:1]:
                    if lesson := _unstated(scene).get(figure.span[0]):
                        yield lesson.as_no_sum(list(range(len(lesson.operands))))


def _unstated(scene: Scene) -> dict[int, Lesson]:
    """By where each figure starts. Which figures get as far as a sum is for the checks to say, so they are run."""
    lessons: dict[int, Lesson] = {}

    def note(scene, figure, anchors, rivals):
        choice = choice_for(scene, figure, anchors, rivals)
        likelihoods = [sums.gives(one, figure, scene.tolerance) / max(0.01, spread(figure)) for one in choice.sums]
        numbers: dict[tuple, int] = {}
        operands = [
            {
                numbers.setdefault((s.passage, s.cell, s.figure.span), len(numbers))
                for own in one.operands
                for s in own.stated
            }
            for one in choice.sums
        ]
        lessons.setdefault(figure.span[0], Lesson(choice.signs, [*likelihoods, 1 / _ANY_VALUE], operands))
        return choice

    with mock.patch.object(sums, "choice_for", note):
        list(check_figures(scene))
    return lessons


def _miscopied(claim: Claim, start: int, pick: random.Random) -> Claim | None:
    digits = re.compile(r"\d[\d,]*(?<!,)").match(claim.text, start)
    if not digits:
        return None
    text = claim.text[:start] + data.another_number(digits[0], pick) + claim.text[digits.end() :]
    return claim.model_copy(update={"text": text})


def invented(lessons: list[Lesson], weights: dict[str, float]) -> Iterator[Lesson]:
    """Without the operands of its likeliest sum, a figure is one that the writer made up."""
    for lesson in lessons[::_INVENTED_EVERY]:
        if giving := [n for n, likelihood in enumerate(lesson.likelihoods[:-1]) if likelihood]:
            meant = max(
                giving, key=lambda n: sum(weights.get(name, 0) * value for name, value in lesson.signs[n].items())
            )
            yield lesson.as_no_sum([n for n, own in enumerate(lesson.operands) if not own & lesson.operands[meant]])


def fit(lessons: list[Lesson]) -> dict[str, float]:
    """A softmax over each figure's sums, fitted so that the figures as written are as likely as can be."""
    shown = Counter(name for lesson in lessons for name in set().union(*lesson.signs))
    rows = [
        {name: float(value) for name, value in signs.items() if shown[name] >= _LEAST_FIGURES}
        for lesson in lessons
        for signs in lesson.signs
    ]
    columns = DictVectorizer()
    table = columns.fit_transform(rows)
    owner = np.repeat(range(len(lessons)), [len(lesson.signs) for lesson in lessons])
    likelihoods = np.concatenate([lesson.likelihoods for lesson in lessons])

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(table @ weights)
        of_all, of_right = np.bincount(owner, odds), np.bincount(owner, odds * likelihoods)
        slope = table.T @ (odds / of_all[owner] - odds * likelihoods / of_right[owner])
        return np.log(of_all / of_right).sum() + SHRINKAGE * weights @ weights / 2, slope + SHRINKAGE * weights

    weights = minimize(cost, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x
    return {
        name: round(float(weight), 2)
        for name, weight in zip(columns.feature_names_, weights, strict=True)
        if abs(weight) >= 0.03
    }


if __name__ == "__main__":
    mended = [case for case in data.read_cases(data.DRAFTS) if case["gold"]["label"] == "clean"]
    sound = list(lessons_of([*data.read_cases(SOUND_DRAFTS), *mended]))
    fitted = fit([*sound, *invented(sound, fit(sound))])
    WEIGHTS.write_text(json.dumps(fitted, indent=0) + "\n")

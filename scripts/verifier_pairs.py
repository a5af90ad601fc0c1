"""The labelled pairs of premise and sentence that `tune_verifier.py` learns from.

None is among those that `fit_reader.py` fits on, so that its weights see the verifier as it does on new text.
"""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import reader_examples as data

from factaudit.entail import Reader
from factaudit.entail.premise import gather
from factaudit.entail.reader import WIDE
from factaudit.models import load_models
from factaudit.run import MemoryJournal, Run

WRITTEN = Path(__file__).parent / "data/grounding"
_MARKS = {"+": "supported", "?": "unverified", "-": "refuted"}
_OTHER_LANGUAGES = ("german", "chinese")


class Pair(NamedTuple):
    premise: str
    claim: str
    label: str
    """As in `reader_examples.Example`."""


def english_pairs(folder: Path) -> list[Pair]:
    return [
        *_written(in_english=True),
        *_as_given(folder, "multihop", 700),
        *_as_given(folder, "vitaminc", 2500),
        *gathered(_claims(folder, "fm2", 400)),
        *gathered(_claims(folder, "checkcovid", 400)),
        *gathered(data.summary_examples(folder, for_tuning=True)),
    ]


def multilingual_pairs(folder: Path) -> list[Pair]:
    """What it learns in English carries over, and it also reads English sources for claims in other languages."""
    english = random.Random(0).sample(list(_written(in_english=True)), 1200)
    return [*_written(in_english=False), *english, *_as_given(folder, "vitaminc", 1500)]


def gathered(examples: Iterable[data.Example]) -> Iterator[Pair]:
    """With the premise that the judge would gather."""
    models, run = load_models(data.SETTINGS), Run(data.SETTINGS, journal=MemoryJournal())
    for example in examples:
        for scene in Reader(models, run, example.prose, example.command).scenes(example.claim, example.pages)[:1]:
            yield Pair(gather(scene.target, scene.hits, (), WIDE).text, scene.target.text, example.label)


def _written(*, in_english: bool) -> Iterator[Pair]:
    for path in sorted(WRITTEN.glob("*.txt")):
        if (path.stem not in _OTHER_LANGUAGES) == in_english:
            for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
                premise, *sentences = block.splitlines()
                yield from (Pair(premise[2:], line[2:], _MARKS[line[0]]) for line in sentences)


def _spare_cases(folder: Path, name: str, count: int) -> list[dict]:
    cases = data.read_cases(folder / f"{name}.jsonl")
    taken = {case["text"] for case in data.sampled(name, cases)}
    return random.Random(0).sample([case for case in cases if case["text"] not in taken], count)


def _as_given(folder: Path, name: str, count: int) -> Iterator[Pair]:
    for case in _spare_cases(folder, name, count):
        (page,) = case["evidence"]
        yield Pair(". ".join(filter(None, (page.get("title"), page["text"]))), case["text"], case["gold"]["label"])


def _claims(folder: Path, name: str, count: int) -> Iterator[data.Example]:
    for case in _spare_cases(folder, name, count):
        if len(found := data.examples_of(name, case, case["gold"]["label"])) == 1:
            yield found[0]

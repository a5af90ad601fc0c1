"""The labelled claims that `fit_reader.py` fits on."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from factaudit.models import load_models
from factaudit.report import Claim, Command, Document, Page, overlaps
from factaudit.settings import Settings
from factaudit.sources.library import open_libraries
from factaudit.text.prose import Prose, prose_of
from factaudit.understand.claims import extract_claims
from factaudit.understand.parse import parse

SETTINGS = Settings(offline=True, cache=False, profile="standard")
DRAFTS = Path(__file__).parent.parent / "evaluation/open.jsonl"
SAMPLES = {"fm2": 400, "scifact": 240, "checkcovid": 150, "vitaminc": 500, "wice": 199, "tables": 400}
"""Rows of each set: as many as keep the fit short."""
NUMBER = re.compile(r"(?<![\w.,-])\d+(?:,\d{3})*(?![\w-]|[.,]\d)")


@dataclass(frozen=True)
class Example:
    set: str
    command: Command
    prose: Prose
    claim: Claim
    pages: list[Page]
    label: str
    """supported, refuted, unverified, or unsupported for either of the last two."""
    right: str | None = None
    """Where it is known, the claim as it should read."""


def read_cases(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def sampled(name: str, cases: list[dict]) -> list[dict]:
    return random.Random(name).sample(cases, SAMPLES.get(name, 0))


def examples_of(name: str, case: dict, label: str) -> list[Example]:
    prose = prose_of(Document(text=case["text"], language=case.get("language", "en"), date=case.get("date")))
    models, pages = load_models(SETTINGS), [Page(**page) for page in case.get("evidence", ())]
    claims = extract_claims(parse(prose, models), models, every_sentence=case["command"] == "verify")
    kept = [claim for claim in claims if claim.verdict != "opinion" or case["command"] == "verify"]
    return [Example(name, case["command"], prose, claim, pages, label) for claim in kept]


def claim_examples(folder: Path, corpus: Path) -> Iterator[Example]:
    (library,) = open_libraries(SETTINGS.replace(evidence=[corpus]), load_models(SETTINGS), print)
    for name in SAMPLES:
        for case in sampled(name, read_cases(folder / f"{name}.jsonl")):
            if len(found := examples_of(name, case, case["gold"]["label"])) == 1:
                yield replace(found[0], pages=found[0].pages or library.search(case["text"], "en", 6))


def unsettled_examples(folder: Path) -> Iterator[Example]:
    """Claims beside other sentences of the same article: neighbouring facts, which stance models take for denials."""
    by_title = defaultdict(list)
    for case in read_cases(folder / "fm2.jsonl"):
        by_title[case["evidence"][0]["title"]].append(case)
    for title, (case, *others) in by_title.items():
        own = case["evidence"][0]["text"]
        sentences = [part for other in others[:2] for part in other["evidence"][0]["text"].split("\n\n")]
        rest = [sentence for sentence in dict.fromkeys(sentences) if sentence not in own]
        if len(rest) >= 4 and len(found := examples_of("fm2", case, "unverified")) == 1:
            yield replace(found[0], pages=[Page(title=title, text="\n\n".join(rest))])


def summary_examples(folder: Path, *, for_tuning: bool = False) -> Iterator[Example]:
    """RAGTruth's marked sentences, and a third of those in its clean texts. Half of its sources go to the tuning."""
    for number, case in enumerate(read_cases(folder / "ragtruth.jsonl")):
        if len(case["evidence"][0]["text"]) % 2 != for_tuning:
            continue
        for place, example in enumerate(examples_of("ragtruth", case, "supported")):
            if any(overlaps(example.claim.span, span) for span in case["gold"]["spans"]):
                yield replace(example, label="unsupported")
            elif case["gold"]["label"] == "clean" and (number + place) % 3 == 0:
                yield example


def draft_examples() -> Iterator[Example]:
    labels = {"sound": "supported", "wrong": "refuted", "unsupported": "unverified"}
    for case in read_cases(DRAFTS):
        for example in examples_of("drafts", case, "") if "parts" in case["gold"] else ():
            part = next((part for part in case["gold"]["parts"] if overlaps(example.claim.span, part["span"])), {})
            if part.get("label") in labels:
                yield replace(example, label=labels[part["label"]], right=part.get("right"))


def numbered_examples(folder: Path) -> Iterator[Example]:
    """Further sound claims, for the repairs alone: those that have a number."""
    for case in read_cases(folder / "fm2.jsonl"):
        if case["gold"]["label"] == "supported" and NUMBER.search(case["text"]):
            yield from examples_of("fm2", case, "supported")


def altered_examples(sound: list[Example]) -> Iterator[Example]:
    """Sound claims with a number or a name changed; and unchanged ones whose number was taken out of the evidence."""
    names = [entity for example in sound for entity in example.claim.entities]
    for example in sound:
        pick = random.Random(example.claim.text)
        claim, evidence = example.claim, " ".join(page.text for page in example.pages)
        numbers = [found for found in NUMBER.finditer(claim.text) if _has_number(evidence, found[0])]
        known = [
            one for one in claim.entities if one.span and one.type in ("PERSON", "ORG", "GPE") and one.text in evidence
        ]
        wrong = replace(example, label="refuted", right=claim.text)
        if numbers and (example.set == "wice" or pick.random() < 0.5):
            number = pick.choice(numbers)
            text = claim.text[: number.start()] + another_number(number[0], pick) + claim.text[number.end() :]
            yield replace(wrong, claim=claim.model_copy(update={"text": text}))
            if pick.random() < 0.5:
                yield replace(
                    example, label="unverified", pages=[_without_number(page, number[0]) for page in example.pages]
                )
        elif known and pick.random() < 0.12:
            name = pick.choice(known)
            other = pick.choice([one.text for one in names if one.type == name.type and one.text not in evidence])
            entities = [one.model_copy(update={"text": other}) if one is name else one for one in claim.entities]
            changed = {"text": claim.text.replace(name.text, other, 1), "entities": entities}
            yield replace(wrong, claim=claim.model_copy(update=changed))


def _has_number(text: str, number: str) -> bool:
    return bool(re.search(rf"(?<!\d){number}(?!\d)", text))


def another_number(written: str, pick: random.Random) -> str:
    value = int(written.replace(",", ""))
    if 1500 < value < 2100 and "," not in written:
        return str(value + pick.choice([-4, -3, -2, 2, 3, 5]))
    other = max(2, round(value * pick.choice([0.6, 0.8, 1.2, 1.5])) + pick.choice([0, 1, 2]))
    other += other == value
    return f"{other:,}" if "," in written else str(other)


def _without_number(page: Page, number: str) -> Page:
    sentences = re.split(r'(?<=[.!?\n])\s*(?=[A-Z#"])', page.text)
    return Page(title=page.title, text=" ".join(part for part in sentences if not _has_number(part, number)))

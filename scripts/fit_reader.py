"""Fit the reader's calibrated layer, and write src/factaudit/entail/weights.json.

    python scripts/fit_reader.py FIT_FOLDER SCIFACT_CORPUS.jsonl

FIT_FOLDER holds fm2.jsonl, scifact.jsonl, wice.jsonl and ragtruth.jsonl: batch cases with a `gold.label`, from
Fool Me Twice, SciFact, WiCE and RAGTruth. None of their rows is in the measuring sets. It takes about 10 minutes on
2 cores. Run it after any change to the signals, the premises or the models.
"""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict

from factaudit.entail import Reader
from factaudit.entail.assessment import Assessment
from factaudit.entail.signals import Signals
from factaudit.models import load_models
from factaudit.report import Claim, Document, Page, overlaps
from factaudit.settings import Settings
from factaudit.sources.library import open_libraries
from factaudit.text.prose import prose_of
from factaudit.understand.claims import extract_claims
from factaudit.understand.parse import parse

WEIGHTS = Path(__file__).parent.parent / "src/factaudit/entail/weights.json"
SIGNALS = {
    "claim_supported": "entails quick_entails contradicts careful evidence_coverage other_objection "
    "names_not_in_evidence",
    "sentence_supported": "entails quick_entails hit_coverage page_objection names_not_in_evidence",
    "refuted": "contradicts entails careful coverage relevance other_support",
    "repaired": "fit lead entails contradicts objection support unknown_value is_name by_dateline",
    "supported_by_stance": "quick_entails quick_contradicts page_objection",
    "refuted_by_stance": "quick_contradicts page_support hit_coverage",
}
EVEN_ODDS = ("claim_supported", "supported_by_stance", "refuted_by_stance")
"""The questions that are fitted as if yes and no were equally common."""
NUMBER = re.compile(r"(?<![\w.,-])\d+(?:,\d{3})*(?![\w-]|[.,]\d)")

SETTINGS = Settings(offline=True, cache=False, profile="standard")
MODELS = load_models(SETTINGS)
READER = Reader(MODELS, SETTINGS, Document(text=""), "verify")


@dataclass(frozen=True)
class Example:
    set: str
    claim: Claim
    pages: list[Page]
    label: str
    """supported, refuted, unverified, or unsupported for either of the last two."""
    right_value: str | None = None
    """Where this script changed a value: the one that a repair must restore."""


def read_cases(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def claims_of(case: dict) -> list[Claim]:
    parsed = parse(prose_of(Document(text=case["text"])), MODELS)
    return extract_claims(parsed, every_sentence=case["command"] == "verify")


def labelled_examples(folder: Path, corpus: Path) -> Iterator[Example]:
    """Samples, to keep the fit short. A label is for a whole sentence, so it passes to clauses only if all are true."""
    (library,) = open_libraries(SETTINGS.replace(evidence=[corpus]), MODELS, print)
    for name, most in (("fm2", 260), ("scifact", 260), ("wice", 110)):
        for number, case in enumerate(read_cases(folder / f"{name}.jsonl")):
            label = case["gold"]["label"]
            if number >= most and (name, label) != ("wice", "supported"):
                continue
            claims = claims_of(case)
            for claim in claims if len(claims) == 1 or label == "supported" else ():
                pages = [Page(**page) for page in case.get("evidence", ())] or library.search(claim.text, "en", 6)
                yield Example(name, claim, pages, label)
    yield from unsettled_examples(read_cases(folder / "fm2.jsonl"))
    for number, case in enumerate(read_cases(folder / "ragtruth.jsonl")[::3]):
        pages = [Page(**page) for page in case["evidence"]]
        for place, claim in enumerate(claims_of(case)):
            flawed = any(overlaps(claim.span, span) for span in case["gold"]["spans"])
            if claim.verdict != "opinion" and (
                flawed or (case["gold"]["label"] == "clean" and (number + place) % 2 == 0)
            ):
                yield Example("ragtruth", claim, pages, "unsupported" if flawed else "supported")


def unsettled_examples(cases: list[dict]) -> Iterator[Example]:
    """Claims beside other sentences of the same article: neighbouring facts, which stance models take for denials."""
    by_title = defaultdict(list)
    for case in cases:
        by_title[case["evidence"][0]["title"]].append(case)
    for title, (case, *others) in by_title.items():
        own = case["evidence"][0]["text"]
        sentences = [part for other in others[:2] for part in other["evidence"][0]["text"].split("\n\n")]
        rest = [sentence for sentence in dict.fromkeys(sentences) if sentence not in own]
        if len(rest) >= 4 and len(claims := claims_of(case)) == 1:
            yield Example("fm2", claims[0], [Page(title=title, text="\n\n".join(rest))], "unverified")


def numbered_examples(folder: Path) -> Iterator[Example]:
    """Further sound claims, for the repairs alone: every one that has a number."""
    for name in ("wice", "fm2"):
        for case in read_cases(folder / f"{name}.jsonl"):
            if case["gold"]["label"] != "refuted" and NUMBER.search(case["text"]):
                pages = [Page(**page) for page in case["evidence"]]
                yield from (
                    Example(name, one, pages, "supported") for one in claims_of(case) if NUMBER.search(one.text)
                )


def altered_examples(sound: list[Example]) -> Iterator[Example]:
    """Sound claims with a number or a name changed; and unchanged ones whose number was taken out of the evidence."""
    names = [entity for example in sound for entity in example.claim.entities]
    for example in sound:
        pick = random.Random(example.claim.text)
        claim, evidence = example.claim, " ".join(page.text for page in example.pages)
        numbers = [found for found in NUMBER.finditer(claim.text) if _has_number(evidence, found[0])]
        known = [
            name
            for name in claim.entities
            if name.span and name.type in ("PERSON", "ORG", "GPE") and name.text in evidence
        ]
        if numbers:
            number = pick.choice(numbers)
            text = claim.text[: number.start()] + _another_number(number[0], pick) + claim.text[number.end() :]
            yield replace(example, claim=claim.model_copy(update={"text": text}), right_value=number[0])
            if pick.random() < 0.6:
                yield replace(example, pages=[_without_number(page, number[0]) for page in example.pages])
        elif known and pick.random() < 0.25:
            name = pick.choice(known)
            other = pick.choice(
                [other.text for other in names if other.type == name.type and other.text not in evidence]
            )
            entities = [one.model_copy(update={"text": other}) if one is name else one for one in claim.entities]
            changed = claim.model_copy(update={"text": claim.text.replace(name.text, other, 1), "entities": entities})
            yield replace(example, claim=changed, right_value=name.text)


def _has_number(text: str, number: str) -> bool:
    return bool(re.search(rf"(?<!\d){number}(?!\d)", text))


def _another_number(written: str, pick: random.Random) -> str:
    value = int(written.replace(",", ""))
    if 1500 < value < 2100 and "," not in written:
        return str(value + pick.choice([-4, -3, -2, 2, 3, 5]))
    other = max(2, round(value * pick.choice([0.6, 0.8, 1.2, 1.5])) + pick.choice([0, 1, 2]))
    other += other == value
    return f"{other:,}" if "," in written else str(other)


def _without_number(page: Page, number: str) -> Page:
    sentences = re.split(r'(?<=[.!?\n])\s*(?=[A-Z#"])', page.text)
    return Page(title=page.title, text=" ".join(part for part in sentences if not _has_number(part, number)))


Assessed = list[tuple[Example, list[Assessment]]]
Row = tuple[Signals, bool]


def assess_all(examples: list[Example]) -> Assessed:
    with ThreadPoolExecutor(MODELS.threads + 1) as pool:
        results = pool.map(lambda example: READER.assess(example.claim, example.pages)[1], examples)
        return [(example, found) for example, found in zip(examples, results, strict=True) if found]


def stance_rows(assessed: Assessed, sets: tuple[str, ...], label: str) -> list[Row]:
    """A claim's label goes to the page that speaks most strongly for that label, as that page will decide it."""
    strongest: Callable[[list[Assessment]], Signals] = {
        "supported": lambda found: max((one.pro for one in found), key=lambda side: side.view.support).signals,
        "refuted": lambda found: max((one.con for one in found), key=lambda side: side.view.objection).signals,
    }[label]
    return [(strongest(found), example.label == label) for example, found in assessed if example.set in sets]


def repair_rows(assessed: Assessed) -> list[Row]:
    def restores(example: Example, new: str) -> bool:
        return example.right_value is not None and (new in example.right_value or example.right_value in new)

    trials = [(example, one.trial) for example, found in assessed for one in found if one.trial]
    return [(trial.signals, restores(example, trial.swap.repair.new)) for example, trial in trials]


def fit(question: str, rows: list[Row]) -> dict[str, float]:
    names = SIGNALS[question].split()
    table = np.array([[signals[name] for name in names] for signals, _ in rows])
    truth = np.array([holds for _, holds in rows])
    model = LogisticRegression(C=2, max_iter=1000, class_weight="balanced" if question in EVEN_ODDS else None)
    held_out = cross_val_predict(model, table, truth, cv=5, method="predict_proba")[:, 1]
    print(
        f"{question}: {len(rows)} rows, {truth.sum()} positive. Held out: AUC {roc_auc_score(truth, held_out):.3f}; "
        f"from 0.8 up, {truth[held_out >= 0.8].sum()} of {(held_out >= 0.8).sum()} are right."
    )
    model.fit(table, truth)
    return {
        name: round(float(w), 3) for name, w in zip(["bias", *names], [*model.intercept_, *model.coef_[0]], strict=True)
    }


def main(folder: Path, corpus: Path) -> None:
    labelled = assess_all(list(labelled_examples(folder, corpus)))
    seen = {example.claim.text for example, _ in labelled}
    # WiCE's unsupported sentences are Wikipedia's, so mostly true: a repair to one is the false accusation to avoid.
    sound = [
        (example, found)
        for example, found in labelled
        if example.set == "wice" or (example.label == "supported" and example.set != "scifact")
    ]
    sound += assess_all([example for example in numbered_examples(folder) if example.claim.text not in seen])
    altered = assess_all(list(altered_examples([example for example, _ in sound])))
    rows = {
        "claim_supported": stance_rows(labelled, ("fm2", "scifact", "wice"), "supported"),
        "sentence_supported": stance_rows(labelled, ("ragtruth", "wice"), "supported"),
        "refuted": stance_rows(labelled, ("fm2", "scifact"), "refuted"),
        "repaired": repair_rows(sound + altered),
        "supported_by_stance": stance_rows(labelled, ("fm2", "scifact"), "supported"),
        "refuted_by_stance": stance_rows(labelled, ("fm2", "scifact"), "refuted"),
    }
    weights = {question: fit(question, own) for question, own in rows.items()}
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

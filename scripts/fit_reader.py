"""Fit the reader's calibrated layer, and write src/factaudit/entail/weights.json.

    python scripts/fit_reader.py FIT_FOLDER SCIFACT_CORPUS.jsonl [READINGS.jsonl]

It fits on the open drafts in evaluation/, and on the public sets in FIT_FOLDER, which docs/evaluation.md lists. It
takes about 20 minutes on 2 cores. The models' readings are kept in READINGS.jsonl, so a second run takes only a few.
Run it after any change to the signals, the checks, the premises or the models.
"""

import json
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import reader_examples as data
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from factaudit.entail import Reader
from factaudit.entail.signals import Signals, signals_of
from factaudit.models import load_models
from factaudit.models.catalog import CATALOG
from factaudit.run import MemoryJournal, Run
from factaudit.settings import Settings

WEIGHTS = Path(__file__).parent.parent / "src/factaudit/entail/weights.json"
_SUPPORT = "best_entails hit_coverage closeness values_agree name_absent computed in_table"
_DENIAL = "entails contradicts narrow_contradicts hit_coverage closeness"
SIGNALS = {
    "claim_supported": f"{_SUPPORT} entails objection contradicts other_objection is_row coverage unsaid",
    "sentence_supported": f"{_SUPPORT} entails narrow_contradicts second_contradicts coverage unsaid",
    "refuted": f"{_DENIAL} second_contradicts second_entails coverage other_support computed mend_holds",
    "repaired": "fit mend_holds mended_contradicts objection second_contradicts narrow_contradicts "
    "other_absent own_sources is_name is_date is_dateline is_direction same_digits same_noun in_words near page_year",
    "supported_in_other_languages": f"{_SUPPORT} contradicts coverage",
    "refuted_in_other_languages": f"{_DENIAL} fit",
}


class FileJournal(MemoryJournal):
    def __init__(self, path: Path) -> None:
        path.touch()
        self.replies = dict(map(json.loads, path.read_text().splitlines()))
        self._path, self._writing = path, threading.Lock()

    def record(self, key: str, reply: str) -> None:
        super().record(key, reply)
        with self._writing, self._path.open("a") as file:
            print(json.dumps([key, reply]), file=file)


@dataclass(frozen=True)
class Row:
    """One examination of one example."""

    example: int
    set: str
    label: str
    language: str
    signals: Signals
    vetoed: bool
    proven: bool
    mends: bool
    """Its repair gives the claim as it should read, or at least mends a claim that is wrong."""


Labelled = list[tuple[Row, bool]]


def rows_of(examples: Iterable[data.Example], settings: Settings, journal: MemoryJournal) -> list[Row]:
    models, run = load_models(settings), Run(settings.replace(cache=True), journal=journal)

    def examine(example: data.Example) -> list[Row]:
        found, rows = Reader(models, run, example.prose, example.command).examine(example.claim, example.pages), []
        for one in found:
            check = one.trial.check if one.trial else None
            mends = (
                bool(check) and example.label == "refuted" and (check.new or "") in (example.right or check.new or "")
            )
            vetoed = any(check.vetoes and check.outcome != "agrees" for check in one.checks)
            signals = signals_of(one, [other for other in found if other is not one])
            language, proven = example.prose.language, bool(check and check.proven)
            rows.append(Row(id(example), example.set, example.label, language, signals, vetoed, proven, mends))
        return rows

    with ThreadPoolExecutor(models.threads + 1) as pool:
        return [row for rows in pool.map(examine, examples) for row in rows]


def measure(folder: Path, corpus: Path, journal: MemoryJournal) -> dict[str, list[Row]]:
    labelled = [
        *data.draft_examples(),
        *data.summary_examples(folder),
        *data.claim_examples(folder, corpus),
        *data.unsettled_examples(folder),
    ]
    english = [example for example in labelled if example.prose.language == "en"]
    # WiCE's unsupported sentences are Wikipedia's, so mostly true: a repair to one is the false accusation to avoid.
    sound = [
        one for one in english if one.set == "wice" or (one.label == "supported" and one.set in ("drafts", "ragtruth"))
    ]
    numbered = list(data.numbered_examples(folder))
    altered = list(data.altered_examples(sound + numbered))
    # There are few labelled texts in other languages, so the multilingual model also reads English ones.
    multilingual = CATALOG["stance_multilingual"].name
    by_multilingual = data.SETTINGS.replace(models={"stance": multilingual, "stance_careful": multilingual})
    sampled = [
        one
        for n, one in enumerate(labelled)
        if one.prose.language != "en" or (n % 4 == 0 and one.set not in ("tables", "wice"))
    ]
    return {
        "english": rows_of(english, data.SETTINGS, journal),
        "repairs": rows_of(numbered + altered, data.SETTINGS, journal),
        "multilingual": rows_of(sampled, by_multilingual, journal),
    }


def strongest(rows: list[Row], sets: str, strength: Callable[[Signals], float]) -> list[Row]:
    """A claim's label goes to the page that speaks most strongly for that label, as that page will decide it."""
    ranked = sorted((row for row in rows if row.set in sets.split()), key=lambda row: strength(row.signals))
    return list({row.example: row for row in ranked}.values())


def support_rows(rows: list[Row], sets: str) -> Labelled:
    """Where code has vetoed the claim, the weights have no say."""
    chosen = strongest([row for row in rows if not row.vetoed], sets, lambda signals: signals["entails"])
    return [(row, row.label == "supported") for row in chosen]


def denial_rows(rows: list[Row], sets: str) -> Labelled:
    known = [row for row in rows if row.label != "unsupported" and not row.proven]
    chosen = strongest(known, sets, lambda signals: signals["second_contradicts"])
    return [(row, row.label == "refuted") for row in chosen]


def fit(question: str, labelled: Labelled) -> dict[str, float]:
    """Each set weighs by the root of its size, so that none decides alone."""
    names = SIGNALS[question].split()
    table = np.array([[row.signals.get(name, 0) for name in names] for row, _ in labelled])
    truth, sizes = np.array([holds for _, holds in labelled]), Counter(row.set for row, _ in labelled)
    weights = np.array([sizes[row.set] ** -0.5 for row, _ in labelled])
    given = {"sample_weight": weights / weights.mean()}
    # A claim that somebody doubts is true about as often as not, whatever the sets' own shares are.
    model = LogisticRegression(C=1, max_iter=2000, class_weight="balanced" if question == "claim_supported" else None)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    held_out = cross_val_predict(model, table, truth, cv=folds, method="predict_proba", params=given)[:, 1]
    print(
        f"{question}: {len(truth)} rows, {truth.sum()} positive. Held out: AUC {roc_auc_score(truth, held_out):.3f}; "
        f"from 0.8 up, {truth[held_out >= 0.8].sum()} of {(held_out >= 0.8).sum()} are right."
    )
    model.fit(table, truth, **given)
    fitted = zip(["bias", *names], [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: round(float(weight), 3) for name, weight in fitted}


def fit_all(measured: dict[str, list[Row]]) -> dict[str, dict[str, float]]:
    english, multilingual = measured["english"], measured["multilingual"]
    mendable = [*(row for row in english if row.set != "tables"), *measured["repairs"]]
    labelled = {
        "claim_supported": support_rows(english, "drafts ragtruth fm2 vitaminc scifact wice tables"),
        "sentence_supported": support_rows(english, "drafts ragtruth fm2 vitaminc"),
        "refuted": denial_rows(english, "drafts fm2 scifact checkcovid vitaminc"),
        "repaired": [(row, row.mends) for row in mendable if "fit" in row.signals and not row.proven],
        "supported_in_other_languages": support_rows(multilingual, "drafts ragtruth fm2 scifact checkcovid vitaminc"),
        "refuted_in_other_languages": denial_rows(multilingual, "drafts fm2 scifact checkcovid vitaminc"),
    }
    return {question: fit(question, rows) for question, rows in labelled.items()}


if __name__ == "__main__":
    folder, corpus, *kept = map(Path, sys.argv[1:])
    measured = measure(folder, corpus, FileJournal(kept[0]) if kept else MemoryJournal())
    WEIGHTS.write_text(json.dumps(fit_all(measured), indent=2) + "\n")

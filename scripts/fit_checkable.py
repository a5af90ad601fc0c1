"""Fit the model that says whether a sentence is worth checking, and write src/factaudit/understand/checkable.npz.

    python scripts/fit_checkable.py

It reads scripts/data/worth_checking.tsv and the open drafts in evaluation/, and takes under a minute.
"""

import csv
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict

from factaudit.models import load_models
from factaudit.settings import Settings
from factaudit.understand.checkable import features_of

ROOT = Path(__file__).parent.parent


def labelled_sentences() -> Iterator[tuple[str, str, bool]]:
    """Language, text, and whether it is a claim. One with digits is checked anyway, and would teach nothing."""
    with (ROOT / "scripts/data/worth_checking.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield row["language"], row["text"], row["label"] == "claim"
    for draft in map(json.loads, (ROOT / "evaluation/open.jsonl").read_text(encoding="utf-8").splitlines()):
        for part in draft["gold"].get("parts", ()):
            text = draft["text"][slice(*part["span"])].replace("*", "")
            if not any(map(str.isdigit, text)):
                yield draft["language"], text, part["label"] != "no_claim"


def fit(language: str, rows: list[tuple[str, str, bool]]) -> np.ndarray:
    """The bias, then the weights."""
    vectors = features_of([text for _, text, _ in rows], language, load_models(Settings()))
    truth, centre = np.array([is_claim for *_, is_claim in rows]), vectors.mean(axis=0)
    spread = np.linalg.norm(vectors - centre, axis=1).mean()
    model, table = LogisticRegression(C=8, max_iter=1000), (vectors - centre) / spread
    held_out = cross_val_predict(model, table, truth, cv=5, method="predict_proba")[:, 1]
    print(f"{language}: {len(rows)} sentences. Held out: AUC {roc_auc_score(truth, held_out):.3f}")
    weights = model.fit(table, truth).coef_[0] / spread
    return np.array([model.intercept_[0] - weights @ centre, *weights], np.float32)


if __name__ == "__main__":
    sentences = list(labelled_sentences())
    english = fit("en", [row for row in sentences if row[0] == "en"])
    np.savez(ROOT / "src/factaudit/understand/checkable.npz", en=english, multilingual=fit("multilingual", sentences))

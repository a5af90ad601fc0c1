"""Fit the six factors' local models, and write src/factaudit/review/factors/weights.npz.

    python scripts/fit_factors.py FOLDER

FOLDER holds three public data sets as JSON Lines:

    sentiment.jsonl   NewsMTSC (Hamborg and Donnay; MIT): `text`, and `gold.label` 1 where it takes a side on a person
    clickbait.jsonl   Chakraborty et al. (MIT): `title`, `label`
    leaning.jsonl     Baly et al. (Apache-2.0): `title`, `text`

scripts/data/ holds the model-labelled rest; see its README.md. Each figure printed is cross-validated.
"""

import argparse
import csv
import json
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier

from factaudit.models import load_models
from factaudit.review.factors.alignment import Comparison
from factaudit.review.factors.cues import LANGUAGE
from factaudit.review.factors.definitions import DEFINITIONS
from factaudit.review.factors.tone import probe_features, quick_features
from factaudit.review.factors.voice import omit_quotations
from factaudit.settings import Settings
from factaudit.text.sentences import split_sentences

DATA = Path(__file__).parent / "data"
WEIGHTS = Path(__file__).parent.parent / "src/factaudit/review/factors/weights.npz"
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
STYLE_WIDTH = 384
STYLE_SCALE = 3.0  # style vectors lie close together; unscaled, the penalty would leave all to the cues
PROBED = 600  # rows of NewsMTSC that the stance model reads


@dataclass
class Examples:
    texts: list[str]
    labels: list[int]

    def __add__(self, other):
        return Examples(self.texts + other.texts, self.labels + other.labels)

    def __getitem__(self, part):
        return Examples(self.texts[part], self.labels[part])


def read_lines(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_table(name):
    with (DATA / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def written(name):
    rows = read_table(name)
    return Examples([row["text"] for row in rows], [int(row["label"]) for row in rows])


def news_sentences(articles, letter):
    rows = read_table("news_sentences")
    texts = [articles[int(row["row"])]["text"][int(row["start"]) : int(row["end"])] for row in rows]
    return Examples(texts, [int(letter in row["labels"]) for row in rows])


def news_titles(articles):
    rows = read_table("news_titles")
    return Examples([articles[int(row["row"])]["title"].strip() for row in rows], [int(row["label"]) for row in rows])


def shuffled(rows):
    rows = list(rows)
    random.Random(0).shuffle(rows)
    return rows


def sentences_of(text):
    return [text[start:end] for start, end in split_sentences(text, LANGUAGE)]


class Fitter:
    def __init__(self, models):
        self.models = models
        self.networks = {}

    def fit(self, name, features, labels, *, scale=1.0, learner=None):
        """Keep the network, and return its cross-validated log-odds. Centring and scale are folded into its weights."""
        learner, features = learner or LogisticRegression(max_iter=500), np.asarray(features, float)
        centre = features.mean(axis=0)
        scale = np.broadcast_to(scale, centre.shape)
        inputs = (features - centre) * scale
        held_out = cross_val_predict(learner, inputs, labels, cv=FOLDS, method="predict_proba")[:, 1]
        auc, brier = roc_auc_score(labels, held_out), brier_score_loss(labels, held_out)
        print(f"{name:28} rows={len(labels):<5} auc={auc:.3f} brier={brier:.3f}", flush=True)
        learner.fit(inputs, labels)
        if isinstance(learner, MLPClassifier):
            weights, biases = learner.coefs_, learner.intercepts_
        else:
            weights, biases = [learner.coef_.T], [learner.intercept_]
        first = weights[0] * scale[:, None]
        layers = zip([first, *weights[1:]], [biases[0] - centre @ first, *biases[1:]], strict=True)
        self.networks[name] = [np.vstack(layer) for layer in layers]
        return np.log(held_out / (1 - held_out))

    def fit_adviser(self, name, examples, learner=None):
        self.fit(name, self.models.style(examples.texts), examples.labels, scale=2.0, learner=learner)

    def fit_factor(self, name, examples, public=None):
        """The quick network, then the calibrated one that adds the advisers and the probes.

        `public` rows, which no adviser has seen, only help to weigh the inputs. Their labels draw the line elsewhere,
        so they get an intercept of their own, which is then dropped.
        """
        features = quick_features(name, examples.texts, self.models)
        scale = np.where(np.arange(features.shape[1]) < STYLE_WIDTH, STYLE_SCALE, 1.0)
        quick = self.fit(f"{name}_quick", features, examples.labels, scale=scale)
        rows = examples + public if public else examples
        if public:
            quick = np.append(quick, self.logits(f"{name}_quick", quick_features(name, public.texts, self.models)))
        advice = [self.logits(adviser, self.models.style(rows.texts)) for adviser in DEFINITIONS[name].advisers]
        is_public = np.arange(len(rows.texts)) >= len(examples.texts)
        inputs = np.column_stack([quick, *advice, *probe_features(name, rows.texts, self.models), is_public])
        self.fit(name, inputs, rows.labels)
        self.networks[name] = [np.delete(self.networks[name][0], -2, axis=0)]

    def fit_alignment(self, articles):
        """Real headlines fit their own bodies. They fit no other, not even the one that is most like it."""
        titles, bodies = [row["title"].strip() for row in articles], [sentences_of(row["text"]) for row in articles]
        vectors = self.models.embed(titles, LANGUAGE)
        likeness = vectors @ vectors.T - 2 * np.eye(len(titles))
        others = [likeness[n].argmax() if n % 3 == 0 else n - 1 for n in range(len(titles))]
        own = [Comparison(title, body, self.models) for title, body in zip(titles, bodies, strict=True)]
        swapped = [Comparison(titles[other], body, self.models) for other, body in zip(others, bodies, strict=True)]
        features = [comparison.topic_features() for comparison in own + swapped]
        self.fit("off_topic", features, [0] * len(own) + [1] * len(swapped), scale=5.0)

        for name, kind, describe, scale in (
            ("contradicted", "opposite", Comparison.conflict_features, 1.0),
            ("denied", "denial", Comparison.denial_features, 3.0),
        ):
            rows = [row for row in read_table("headlines") if row["kind"] == kind]
            agreeing, contradicting = (
                [Comparison(row[column], sentences_of(row["body"]), self.models) for row in rows]
                for column in ("agrees", "contradicts")
            )
            features = [describe(comparison) for comparison in own + agreeing + contradicting]
            self.fit(name, features, [0] * (len(own) + len(rows)) + [1] * len(rows), scale=scale)

    def logits(self, name, values):
        for number, layer in enumerate(self.networks[name]):
            values = (np.maximum(values, 0) if number else values) @ layer[:-1] + layer[-1]
        return values[:, 0]

    def save(self, path):
        layers = {f"{name}.{n}": layer for name, layers in self.networks.items() for n, layer in enumerate(layers)}
        np.savez_compressed(path, **{key: layer.astype(np.float32) for key, layer in layers.items()})


def fit_all(folder, models):
    articles = read_lines(folder / "leaning.jsonl")
    rows = shuffled(read_lines(folder / "sentiment.jsonl"))
    sides = Examples([omit_quotations(r["text"], LANGUAGE) for r in rows], [r["gold"]["label"] for r in rows])
    rows = shuffled(read_lines(folder / "clickbait.jsonl"))[:3000]
    viral = Examples([row["title"] for row in rows], [row["label"] for row in rows])
    plain = written("plain")

    fitter = Fitter(models)
    # Praise and blame lie in opposite directions, so this one needs a hidden layer.
    hidden = MLPClassifier((64,), alpha=0.1, max_iter=40, learning_rate_init=0.003, random_state=0)
    fitter.fit_adviser("taking_sides", sides[PROBED:], hidden)
    fitter.fit_adviser("viral_headline", viral)
    fitter.fit_factor("political_affiliation", news_sentences(articles, "P") + written("partisan") + plain)
    fitter.fit_factor("clickbait", news_titles(articles) + written("clickbait"))
    fitter.fit_factor("sensationalism", news_sentences(articles, "S") + written("sensational") + plain)
    fitter.fit_factor("sentiment", news_sentences(articles, "E"), public=sides[:PROBED])
    fitter.fit_factor("toxicity", news_sentences(articles, "T")[:200] + written("toxicity") + plain)
    fitter.fit_alignment(articles[:150])
    fitter.save(WEIGHTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    fit_all(parser.parse_args().folder, load_models(Settings()))

"""The small fitted models, which `scripts/fit_factors.py` writes to `weights.npz`."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from factaudit.errors import ModelError

Numbers = NDArray[np.floating]


def logits(name: str, features: Numbers) -> Numbers:
    """The log-odds for each row. A network of one layer is a logistic regression."""
    first, *others = _networks()[name]
    if features.shape[1] != len(first) - 1:
        raise ModelError("The factors' weights do not fit the `style` model. Remove it from the `models` setting.")
    values = _apply(first, features)
    for layer in others:
        values = _apply(layer, np.maximum(values, 0))
    return values[:, 0]


def probabilities(name: str, features: Numbers) -> Numbers:
    return 0.5 + 0.5 * np.tanh(logits(name, features) / 2)  # the logistic function, in a form that cannot overflow


def _apply(layer: Numbers, values: Numbers) -> Numbers:
    """A layer's last row is its bias."""
    result: Numbers = values @ layer[:-1] + layer[-1]
    return result


@cache
def _networks() -> dict[str, list[Numbers]]:
    networks: dict[str, list[Numbers]] = {}
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        for key in sorted(stored.files):  # "name.0", "name.1"
            networks.setdefault(key.partition(".")[0], []).append(stored[key].astype(np.float64))
    return networks

"""The local models, by the role that they play."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ModelSpec:
    name: str
    """On the Hugging Face hub."""
    revision: str
    """The commit that the fitted weights and the published figures are for."""
    purpose: str
    english: bool = True
    """Whether English texts need it."""


TUNED = "+tuned"
"""After a hub model's name: with this project's adapter added to its weights."""
_BASE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
_MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7", "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"

CATALOG = {
    "stance": ModelSpec(_BASE[0] + TUNED, _BASE[1], "reads passages"),
    "stance_careful": ModelSpec(
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
        "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
        "rereads what would accuse",
    ),
    "stance_multilingual": ModelSpec(
        _MULTILINGUAL[0] + TUNED, _MULTILINGUAL[1], "reads other languages", english=False
    ),
    # The tuning is for a sentence against its sources. Two short statements are better compared without it.
    "comparison": ModelSpec(*_BASE, "compares two statements"),
    "comparison_multilingual": ModelSpec(*_MULTILINGUAL, "compares statements in other languages", english=False),
    "embedding": ModelSpec(
        "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "compares meaning"
    ),
    "embedding_multilingual": ModelSpec(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "compares across languages",
        english=False,
    ),
    "style": ModelSpec("intfloat/e5-small-v2", "ffb93f3bd4047442299a41ebb6fa998a38507c52", "reads tone and wording"),
    "entities": ModelSpec(
        "dslim/bert-base-NER", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc", "finds the names in a story's pillars"
    ),
}
PINNED = {spec.name: spec.revision for spec in CATALOG.values()}
RETIRED_ROLES = {"ranking"}
"""Settings of earlier releases may name them. They are ignored."""

"""The local models, by the role that they play."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ModelSpec:
    name: str
    """On the Hugging Face hub."""
    purpose: str
    english: bool = True
    """Whether English texts need it."""


CATALOG = {
    "stance": ModelSpec("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "reads passages"),
    "stance_careful": ModelSpec(
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "rereads the passages that decide"
    ),
    "stance_multilingual": ModelSpec(
        "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7", "reads other languages", english=False
    ),
    "ranking": ModelSpec("cross-encoder/ms-marco-MiniLM-L6-v2", "ranks passages"),
    "embedding": ModelSpec("sentence-transformers/all-MiniLM-L6-v2", "compares meaning"),
    "embedding_multilingual": ModelSpec(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "compares across languages", english=False
    ),
    "style": ModelSpec("intfloat/e5-small-v2", "reads tone and wording"),
    "entities": ModelSpec("dslim/bert-base-NER", "finds the names in a story's pillars"),
}

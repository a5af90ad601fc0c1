"""Gemini's embeddings, which a named library may use in place of the local model's."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from factaudit.errors import ServiceError
from factaudit.llm.providers import resolve
from factaudit.run import Run

if TYPE_CHECKING:
    import httpx2
    from pydantic_ai.embeddings import EmbeddingResult

MODEL = "gemini-embedding-001"
DIMENSIONS = 768
_BATCH = 100  # the API refuses more


class GeminiEmbedder:
    name = f"gemini:{MODEL}:{DIMENSIONS}"
    """To be stored with the vectors, since those of different models do not mix."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._target = resolve(f"gemini:{MODEL}", run.settings)

    def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        """A unit vector for each text."""
        try:
            if obstacle := self._target.obstacle(self._run.settings):
                raise ServiceError(obstacle)
            rows = [row for i in range(0, len(texts), _BATCH) for row in self._batch(texts[i : i + _BATCH], query)]
        except ServiceError as error:
            raise type(error)(f"Gemini's embeddings cannot be used: {str(error).rstrip('.')}.") from None
        vectors = np.array(rows, dtype=np.float32).reshape(-1, DIMENSIONS)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return vectors

    def _batch(self, texts: Sequence[str], query: bool) -> Sequence[Sequence[float]]:
        from pydantic_ai.embeddings.google import GoogleEmbeddingModel
        from pydantic_ai.providers.google import GoogleProvider

        from factaudit.llm import clients

        run, target = self._run, self._target

        async def exchange(client: "httpx2.AsyncClient") -> "EmbeddingResult":
            provider = GoogleProvider(api_key=target.key or "", base_url=target.url, http_client=client)
            return await GoogleEmbeddingModel(MODEL, provider=provider).embed(
                texts, input_type="query" if query else "document", settings={"dimensions": DIMENSIONS}
            )

        tokens = sum(len(text.encode(errors="replace")) for text in texts) // 4  # the API does not count them
        run.admit("lookup", clients.price_of(target, tokens, 0) or 0.0)
        run.spend(0.0, input_tokens=tokens)
        run.disclose("gemini")
        vectors = clients.call(target, exchange, run.settings.llm_timeout, run).embeddings
        if [len(vector) for vector in vectors] != [DIMENSIONS] * len(texts):
            raise ServiceError("the reply does not hold one vector for each text")
        return vectors

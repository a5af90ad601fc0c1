"""One loaded transformer: its tokenizer and its ONNX Runtime session."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from factaudit.errors import ModelError
from factaudit.models import cache
from factaudit.models.tuning import tuning_mark

Floats = NDArray[np.float32]

MAX_TOKENS = 512
_GPU_PROVIDERS = ("CUDAExecutionProvider", "MIGraphXExecutionProvider", "DmlExecutionProvider")
_LAYOUT = 1  # raise when prepared graphs change, so that cached ones are prepared again


def gpu_providers() -> list[str]:
    return [provider for provider in onnxruntime.get_available_providers() if provider in _GPU_PROVIDERS]


def entry_of(name: str, model_cache: Path) -> Path:
    return cache.entry_for(model_cache, f"{name}{tuning_mark(name)}.{'fp32' if gpu_providers() else 'int8'}.v{_LAYOUT}")


def fetch_encoder(name: str, model_cache: Path) -> Path:
    def fill(folder: Path) -> None:
        from factaudit.models.prepare import prepare  # only a first use needs the hub client and onnx

        prepare(name, folder, quantize=not gpu_providers())

    return cache.ensure(entry_of(name, model_cache), fill)


def revision_of(name: str, model_cache: Path) -> str | None:
    """Without loading the model. None where it is not prepared yet, or damaged."""
    try:
        return str(json.loads((entry_of(name, model_cache) / "config.json").read_text(encoding="utf-8"))["revision"])
    except (OSError, ValueError, KeyError):
        return None


def load_encoder(name: str, model_cache: Path) -> "Encoder":
    folder = fetch_encoder(name, model_cache)
    try:
        return Encoder(folder)
    except ModelError:
        cache.discard(folder)
        return Encoder(fetch_encoder(name, model_cache))


class Encoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a sequence a core is faster than all cores on each sequence
        options.log_severity_level = 4
        try:
            config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
            self._session = onnxruntime.InferenceSession(
                folder / "model.onnx", options, providers=[*gpu_providers(), "CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise ModelError(
                f"Cannot load the model in {folder} ({type(error).__name__}). Delete it and run `factaudit models`."
            ) from error
        self.name = folder.name
        self.revision: str = config["revision"]
        self.labels: list[str] = [label for _, label in sorted(_numbered(config.get("id2label", {})))]
        self._inputs = [given.name for given in self._session.get_inputs()]

    def read(self, text: str | tuple[str, str], max_tokens: int = MAX_TOKENS) -> Floats:
        encoding = self.tokenizer.encode(text, padding=None, truncation=Truncation(max_tokens))
        return self.read_tokens(encoding.ids, encoding.type_ids)

    def read_tokens(self, ids: Sequence[int], segments: Sequence[int]) -> Floats:
        feed = {"input_ids": ids, "token_type_ids": segments, "attention_mask": [1] * len(ids)}
        outputs = self._session.run(None, {name: np.array([feed[name]], np.int64) for name in self._inputs})
        return np.asarray(outputs[0][0], np.float32)


def _numbered(labels: dict[str, str]) -> list[tuple[int, str]]:
    return [(int(number), label) for number, label in labels.items()]

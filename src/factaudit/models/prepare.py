"""From a hub model or a folder to what ONNX Runtime loads: `model.onnx`, `tokenizer.json` and `config.json`."""

import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import RemoteEntryNotFoundError, RevisionNotFoundError
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from factaudit.errors import ModelError
from factaudit.models.architectures import MODEL_TYPES, write_graph
from factaudit.models.cache import log
from factaudit.models.catalog import PINNED, TUNED
from factaudit.models.tuning import adapter_for, tuning_mark


@dataclass(frozen=True)
class _Origin:
    name: str
    revision: str | None = None

    def require(self, file: str) -> Path:
        if path := self.fetch(file):
            return path
        raise ModelError(
            f"The model {self.name} has no {file}. "
            "Name a BERT or DeBERTa-v3 checkpoint with safetensors, or an ONNX model."
        )

    def fetch(self, file: str) -> Path | None:
        """One file of the model, or None where it has no such file."""
        if Path(self.name).is_dir():
            return path if (path := Path(self.name) / file).is_file() else None
        try:
            return Path(hf_hub_download(self.name, file, revision=self.revision))
        except (RemoteEntryNotFoundError, RevisionNotFoundError):
            return None
        except Exception as error:  # the hub client lets the errors of its HTTP and storage libraries through
            if _is_missing(error.__cause__):
                return None
            raise ModelError(
                f"Cannot download {self.name} ({type(error).__name__}). Check the name, the network and the free "
                "space, or run `factaudit models` on a connected machine and copy its model cache here."
            ) from error


def _origin(name: str) -> _Origin:
    """A default model at its pinned revision. A mirror may have only the newest, which is then used."""
    published = name.removesuffix(TUNED) if adapter_for(name) else name
    pinned = _Origin(published, PINNED.get(name))
    with suppress(ModelError):
        if pinned.revision and pinned.fetch("config.json"):
            return pinned
    return _Origin(published)


def prepare(name: str, target: Path, quantize: bool) -> None:
    log.info("Fetching and preparing %s (once).", name)
    origin = _origin(name)
    config_file = origin.require("config.json")
    config = json.loads(config_file.read_text(encoding="utf-8"))
    if config.get("model_type") in MODEL_TYPES and (checkpoint := origin.fetch("model.safetensors")):
        try:
            write_graph(checkpoint, config, target / "model.onnx", quantize, adapter_for(name))
        except KeyError as error:
            raise ModelError(f"{name} lacks {error}. Export it to ONNX, and name that folder instead.") from error
    else:
        shutil.copyfile(origin.fetch("onnx/model.onnx") or origin.require("model.onnx"), target / "model.onnx")
    if tokenizer := origin.fetch("tokenizer.json"):
        shutil.copyfile(tokenizer, target / "tokenizer.json")
    else:
        _write_wordpiece_tokenizer(origin, target / "tokenizer.json")
    revision = "" if Path(name).is_dir() else config_file.parent.name[:12] + tuning_mark(name)
    (target / "config.json").write_text(json.dumps(config | {"revision": revision}), encoding="utf-8")


def _write_wordpiece_tokenizer(origin: _Origin, target: Path) -> None:
    options = origin.fetch("tokenizer_config.json")
    lowercase = json.loads(options.read_text(encoding="utf-8")).get("do_lower_case", True) if options else True
    tokenizer = Tokenizer(models.WordPiece(origin.require("vocab.txt")))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=lowercase)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.save(str(target))


def _is_missing(cause: BaseException | None) -> bool:
    """Mirrors answer a plain 404 for a missing file, which the hub client reports as a failed download."""
    return getattr(getattr(cause, "response", None), "status_code", None) == 404

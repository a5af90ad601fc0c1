"""From a hub model or a folder to what ONNX Runtime loads: `model.onnx`, `tokenizer.json` and `config.json`."""

import json
import shutil
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import RemoteEntryNotFoundError
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from factaudit.errors import ModelError
from factaudit.models.architectures import MODEL_TYPES, write_graph
from factaudit.models.cache import log


def prepare(name: str, target: Path, quantize: bool) -> None:
    log.info("Fetching and preparing %s (once).", name)
    config_file = _require(name, "config.json")
    config = json.loads(config_file.read_text(encoding="utf-8"))
    if config.get("model_type") in MODEL_TYPES and (checkpoint := _fetch(name, "model.safetensors")):
        try:
            write_graph(checkpoint, config, target / "model.onnx", quantize)
        except KeyError as error:
            raise ModelError(f"{name} lacks {error}. Export it to ONNX, and name that folder instead.") from error
    else:
        shutil.copyfile(_fetch(name, "onnx/model.onnx") or _require(name, "model.onnx"), target / "model.onnx")
    if tokenizer := _fetch(name, "tokenizer.json"):
        shutil.copyfile(tokenizer, target / "tokenizer.json")
    else:
        _write_wordpiece_tokenizer(name, target / "tokenizer.json")
    revision = "" if Path(name).is_dir() else config_file.parent.name[:12]
    (target / "config.json").write_text(json.dumps(config | {"revision": revision}), encoding="utf-8")


def _write_wordpiece_tokenizer(name: str, target: Path) -> None:
    options = _fetch(name, "tokenizer_config.json")
    lowercase = json.loads(options.read_text(encoding="utf-8")).get("do_lower_case", True) if options else True
    tokenizer = Tokenizer(models.WordPiece(_require(name, "vocab.txt")))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=lowercase)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.save(str(target))


def _require(name: str, file: str) -> Path:
    if path := _fetch(name, file):
        return path
    raise ModelError(f"The model {name} has no {file}. Name a BERT or DeBERTa-v3 checkpoint, or an ONNX model.")


def _fetch(name: str, file: str) -> Path | None:
    """One file of a model, or None where the model has no such file."""
    if Path(name).is_dir():
        return path if (path := Path(name) / file).is_file() else None
    try:
        return Path(hf_hub_download(name, file))
    except RemoteEntryNotFoundError:
        return None
    except Exception as error:  # the hub client lets the errors of its HTTP and storage libraries through
        if _is_missing(error.__cause__):
            return None
        raise ModelError(
            f"Cannot download {name} ({type(error).__name__}). Check the name, the network and the free space, "
            "or run `factaudit models` on a connected machine and copy its model cache here."
        ) from error


def _is_missing(cause: BaseException | None) -> bool:
    """Mirrors answer a plain 404 for a missing file, which the hub client reports as a failed download."""
    return getattr(getattr(cause, "response", None), "status_code", None) == 404

"""spaCy's pipelines, which are not on PyPI: an installed one, else the hub's, else conda-forge's."""

import importlib.util
import shutil
import subprocess
from pathlib import Path
from typing import TYPE_CHECKING

from factaudit.errors import ModelError
from factaudit.models import cache

if TYPE_CHECKING:
    from spacy.language import Language

_SPACY_SERIES = "3.8"


def parser_is_present(name: str, model_cache: Path) -> bool:
    return _is_users_own(name) or _entry(name, model_cache).is_dir()


def fetch_parser(name: str, model_cache: Path) -> str | Path:
    """What `spacy.load` takes."""
    return name if _is_users_own(name) else cache.ensure(_entry(name, model_cache), lambda into: _download(name, into))


def load_parser(name: str, model_cache: Path) -> "Language":
    import spacy

    def load(place: str | Path) -> "Language":
        try:
            return spacy.load(place, exclude=["senter"])
        except (OSError, ValueError, KeyError, EOFError) as error:
            raise ModelError(f"Cannot load the spaCy pipeline {place}. Install it again.") from error

    place = fetch_parser(name, model_cache)
    try:
        return load(place)
    except ModelError:
        if isinstance(place, str):
            raise
        cache.discard(place)
        return load(fetch_parser(name, model_cache))


def _is_users_own(name: str) -> bool:
    return (Path(name) / "config.cfg").is_file() or (name.isidentifier() and bool(importlib.util.find_spec(name)))


def _entry(name: str, model_cache: Path) -> Path:
    return cache.entry_for(model_cache, f"{name}.spacy{_SPACY_SERIES}")


def _download(name: str, into: Path) -> None:
    cache.log.info("Fetching the spaCy pipeline %s (once).", name)
    scratch = into / "download"
    found = _from_hub(name, scratch / "hub") or _from_conda(name, scratch / "conda")
    if found is None:
        raise ModelError(
            f"Cannot fetch the spaCy pipeline {name} from the hub or from conda-forge. "
            f"Install it with `python -m spacy download {name}`, or name its folder in the `parsers` setting."
        )
    shutil.copytree(found, into, dirs_exist_ok=True)
    shutil.rmtree(scratch)


def _from_hub(name: str, folder: Path) -> Path | None:
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(f"spacy/{name}", local_dir=folder, ignore_patterns=["*.whl"])
    except Exception as error:  # noqa: BLE001  (whatever the hub's fault, conda-forge may still serve)
        cache.log.info("The hub did not serve it (%s); trying conda-forge.", type(error).__name__)
        return None
    return folder if (folder / "config.cfg").is_file() else None


def _from_conda(name: str, prefix: Path) -> Path | None:
    tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if tool is None:
        return None
    package = f"spacy-model-{name}={_SPACY_SERIES}"
    options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge", "--prefix", str(prefix)]
    done = subprocess.run([tool, "create", *options, package], capture_output=True, stdin=subprocess.DEVNULL)
    return None if done.returncode else next((found.parent for found in prefix.rglob("config.cfg")), None)

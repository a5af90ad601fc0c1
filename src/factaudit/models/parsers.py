"""spaCy's pipelines, which are not on PyPI: an installed one, else the hub's, conda-forge's or spaCy's own."""

import importlib.util
import json
import shutil
import subprocess
import sys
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
    """A folder that the user named is taken as it is. An installed pipeline has to suit this spaCy."""
    if (Path(name) / "config.cfg").is_file():
        return True
    package = importlib.util.find_spec(name) if name.isidentifier() else None
    return bool(package and package.origin and _suits_spacy(Path(package.origin).parent))


def _suits_spacy(folder: Path) -> bool:
    """spaCy itself only warns of a pipeline that was built for another version, and may then parse worse."""
    from spacy import about, util

    try:
        built_for = json.loads((folder / "meta.json").read_bytes())["spacy_version"]
    except (OSError, ValueError, KeyError):
        return False
    return bool(util.is_compatible_version(about.__version__, built_for))


def _entry(name: str, model_cache: Path) -> Path:
    return cache.entry_for(model_cache, f"{name}.spacy{_SPACY_SERIES}")


def _download(name: str, into: Path) -> None:
    cache.log.info("Fetching the spaCy pipeline %s (once).", name)
    scratch = into / "download"
    for place, fetch in (("the hub", _from_hub), ("conda-forge", _from_conda), ("spaCy's releases", _from_spacy)):
        shutil.rmtree(scratch, ignore_errors=True)
        found = (config.parent for config in scratch.rglob("config.cfg")) if fetch(name, scratch) else ()
        if folder := next(filter(_suits_spacy, found), None):
            shutil.copytree(folder, into, dirs_exist_ok=True)
            shutil.rmtree(scratch)
            return
        cache.log.info("None for spaCy %s came from %s.", _SPACY_SERIES, place)
    raise ModelError(
        f"Cannot fetch the spaCy pipeline {name} for spaCy {_SPACY_SERIES}. "
        f"Install it with `python -m spacy download {name}`, or name its folder in the `parsers` setting."
    )


def _from_hub(name: str, folder: Path) -> bool:
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(f"spacy/{name}", local_dir=folder, ignore_patterns=["*.whl"])
    except Exception:  # noqa: BLE001  (whatever the hub's fault, the next route may still serve)
        return False
    return True


def _from_conda(name: str, folder: Path) -> bool:
    tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge", "--prefix", str(folder)]
    return tool is not None and _succeeds(tool, "create", *options, f"spacy-model-{name}={_SPACY_SERIES}")


def _from_spacy(name: str, folder: Path) -> bool:
    """The last two options go to pip, so that the user's environment stays as it is."""
    release = f"{name}-{_SPACY_SERIES}.0"
    return _succeeds(sys.executable, "-m", "spacy", "download", release, "--direct", "--no-deps", f"--target={folder}")


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL).returncode == 0

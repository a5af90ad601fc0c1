"""Finding the evidence files, and keeping a cached index of them that follows their changes."""

import hashlib
import os
import shutil
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from factaudit.errors import InputError, StorageError
from factaudit.files import stamp_of, write_atomically
from factaudit.intake import EVIDENCE_SUFFIXES, Warn, printable, read_pages
from factaudit.report import Page
from factaudit.settings import Settings
from factaudit.sources.library.index import WordIndex

ReadFile = Callable[[Path, Settings, Warn], list[Page]]

_UNUSED_SECONDS = 30 * 86_400  # after which an index is removed
_NAMED_FILES = 5


class _File(BaseModel):
    stamp: tuple[int, ...]
    warnings: list[str] = []


class _Manifest(BaseModel):
    """What an index holds. It is written last, so an interrupted update shows as a wrong checksum."""

    files: dict[str, _File] = {}
    checksum: int = 0


def find_files(roots: Sequence[Path], warn: Warn) -> list[Path]:
    """The files named and those in the folders named, each once."""
    found: dict[str, Path] = {}
    for root in roots:
        if not os.path.exists(root):  # noqa: PTH110 - pathlib's raises where a folder may not be entered
            raise InputError(f"There is no evidence at {printable(root)}. Check the path and its permissions.")
        for path in _walk(root, warn) if root.is_dir() else [root]:
            found.setdefault(os.path.realpath(path), path)
    return list(found.values())


def read_or_warn(path: Path, settings: Settings, warn: Warn, read: ReadFile = read_pages) -> list[Page]:
    try:
        return read(path, settings, warn)
    except InputError as error:
        warn(f"An evidence file was left out. {error}")
        return []


def index_files(roots: Sequence[Path], settings: Settings, warn: Warn, read: ReadFile = read_pages) -> WordIndex:
    """Only files that changed since the last call are read. Trouble with the cache costs time, never results."""
    files = find_files(roots, warn)
    # An index holds a copy of the pages, which `save` may forbid. A pipe has no stamp by which to follow it.
    if settings.cache and settings.save and not any(path.is_fifo() for path in roots):
        folder = _cache_folder(roots, settings)
        try:
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock")):
                return _cached(folder, files, settings, warn, read)
        except (OSError, ValueError, StorageError) as error:  # tantivy reports a full disk as a ValueError
            cause = getattr(error.__cause__ or error, "strerror", None) or error
            warn(
                f"The evidence index was not cached in {folder.parent}: {cause}. Set FACTAUDIT_HOME to another folder."
            )
    index = WordIndex()
    _follow(index, _Manifest(), files, settings, warn, read)
    return index


def forget_index(roots: Sequence[Path], settings: Settings) -> None:
    """Remove the cached indexes of these paths, however they were spelled. An index holds a copy of the pages."""
    _forget(f"{_hash_of(_real(roots))}-*", settings)
    _forget("?" * 20, settings)  # release 0.1.0's, whose names do not tell what they hold, and which nothing reads


def forget_indexes(settings: Settings) -> int:
    """Remove all cached indexes, and count them. Each is built again when it is next needed."""
    return _forget("*", settings)


def _forget(names: str, settings: Settings) -> int:
    folders = [folder for folder in (settings.home / "indexes").glob(names) if folder.is_dir()]
    for folder in folders:
        with FileLock(folder.with_suffix(".lock")):
            _remove(folder)
    return len(folders)


def _walk(root: Path, warn: Warn) -> Iterator[Path]:
    def complain(error: OSError) -> None:
        warn(f"An evidence folder was left out. Cannot read {printable(error.filename)}: {error.strerror}.")

    others, seen = [], set()
    for folder, folders, names in os.walk(root, onerror=complain, followlinks=True):
        seen.add(os.path.realpath(folder))
        # A browser keeps a saved page's scripts, frames and pictures in NAME_files.
        assets = {
            Path(name).stem + ending for name in names if ".htm" in name.lower() for ending in ("_files", "-Dateien")
        }
        folders[:] = sorted(
            name
            for name in folders
            if not _is_hidden(name) and name not in assets and os.path.realpath(Path(folder, name)) not in seen
        )
        for path in (Path(folder, name) for name in sorted(names) if not _is_hidden(name)):
            if path.suffix.lower() in (*EVIDENCE_SUFFIXES, "") and not (path.is_fifo() or path.is_char_device()):
                yield path
            else:
                others.append(printable(path))
    if others:
        more = f" and {len(others) - _NAMED_FILES:,} more" if len(others) > _NAMED_FILES else ""
        warn(
            f"Files of other formats were left out: {', '.join(others[:_NAMED_FILES])}{more}. Save them as PDF or text."
        )


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) or name.lower() in ("thumbs.db", "desktop.ini")


def _cache_folder(roots: Sequence[Path], settings: Settings) -> Path:
    """Its name is a hash of all that an index depends on, except the files' content."""
    shape = (list(map(str, roots)), settings.max_megabytes, version("factaudit"), version("tantivy"))
    return settings.home / "indexes" / f"{_hash_of(_real(roots))}-{_hash_of(shape)}"


def _real(roots: Sequence[Path]) -> list[str]:
    return [os.path.realpath(root) for root in roots]


def _hash_of(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def _cached(folder: Path, files: list[Path], settings: Settings, warn: Warn, read: ReadFile) -> WordIndex:
    record = folder.with_suffix(".json")
    manifest = _sound_manifest(record, folder)
    if manifest is None:
        if record.exists():
            warn("The cached evidence index was damaged or unfinished, and was built again.")
        _remove(folder)
        _remove_unused(folder.parent)
        folder.mkdir()
        manifest = _Manifest()
    index = WordIndex(folder)
    if _follow(index, manifest, files, settings, warn, read) or not record.exists():
        manifest.checksum = _checksum(folder)
        write_atomically(record, manifest.model_dump_json().encode())
    os.utime(folder)
    return index


def _follow(
    index: WordIndex, manifest: _Manifest, files: list[Path], settings: Settings, warn: Warn, read: ReadFile
) -> bool:
    """Bring `index` and `manifest` up to date, and say whether that changed them."""
    paths = {ascii(str(path)): path for path in files}
    current = {name: _File(stamp=stamp_of(path)) for name, path in paths.items()}
    kept = {
        name: file for name, file in manifest.files.items() if name in current and current[name].stamp == file.stamp
    }
    stale, fresh = manifest.files.keys() - kept.keys(), [name for name in current if name not in kept]
    if stale or fresh:
        index.update(
            stale, ((name, read_or_warn(paths[name], settings, current[name].warnings.append, read)) for name in fresh)
        )
    manifest.files = current | kept
    for file in manifest.files.values():
        for warning in file.warnings:
            warn(warning)
    return bool(stale or fresh)


def _sound_manifest(record: Path, folder: Path) -> _Manifest | None:
    try:
        manifest = _Manifest.model_validate_json(record.read_bytes())
        return manifest if manifest.checksum == _checksum(folder) else None
    except (OSError, ValueError):
        return None


def _checksum(folder: Path) -> int:
    """tantivy does not check what it reads, and a damaged index would miss evidence without a word."""
    checksum = 0
    for path in sorted(folder.iterdir()):
        if path.suffix != ".lock":
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum


def _remove_unused(indexes: Path) -> None:
    for folder in indexes.iterdir():
        if folder.is_dir() and time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
            _remove(folder)


def _remove(folder: Path) -> None:
    folder.with_suffix(".json").unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)

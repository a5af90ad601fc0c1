"""Writing files so that an interruption or a full disk leaves the old content whole."""

import os
import shutil
import uuid
from pathlib import Path

from factaudit.errors import StorageError


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, keeping its permissions and writing through a symbolic link."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # a device or a pipe, such as /dev/stdout, must not be replaced
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise StorageError(
            f"Cannot write {path}: {error.strerror}. Check the folder, its permissions and the free space."
        ) from error


def stamp_of(path: Path) -> tuple[int, ...]:
    """What changes whenever the file is written or replaced. Empty where it cannot be looked at."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _replace(target: Path, content: bytes) -> None:
    partial = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)

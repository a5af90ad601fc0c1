"""Opening the ZIP archives that Word files and workbooks are, and the errors for a file that does not open."""

import io
import re
import zipfile
import zlib

from lxml import etree

from factaudit.errors import InputError
from factaudit.intake.limits import check_size
from factaudit.settings import Settings

ZIP_MARK, OLD_OFFICE_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DAMAGE = (zipfile.BadZipFile, zlib.error, etree.LxmlError, EOFError, RuntimeError, ValueError, OSError)


def open_archive(content: bytes, name: str, settings: Settings, wanted: str = ".*") -> zipfile.ZipFile:
    """Raises one of `DAMAGE`. The parts whose names match `wanted` will be unpacked, and count towards the limit."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = [part for part in archive.infolist() if re.fullmatch(wanted, part.filename, re.DOTALL)]
    check_size(sum(part.file_size for part in parts), f"{name}, unpacked,", settings)
    return archive


def empty(name: str) -> InputError:
    return InputError(f"{name} is empty. Check that it was saved.")


def damaged(name: str, format: str) -> InputError:
    return InputError(f"{name} is cut short or damaged, and does not open as {format}. Save or download it again.")


def locked(name: str) -> InputError:
    return InputError(f"{name} is locked with a password. Save a copy without one.")

"""No output may replace an input."""

from collections.abc import Iterable
from pathlib import Path

from factaudit.errors import InputError
from factaudit.intake.documents import ignore, load
from factaudit.intake.own_output import is_own_output
from factaudit.settings import CONFIG_FILE, Settings
from factaudit.sources.library.files import find_files

ANOTHER_OUTPUT = "Name another file with -o."
_STANDARD_INPUT = Path("/dev/stdin")


def refuse_overwriting(
    output: Path | None, inputs: Iterable[str | Path | None], settings: Settings, remedy: str
) -> None:
    """`inputs` are those besides the evidence and the settings. Another name for the same file counts as that file."""
    if output is None or not output.is_file():
        return
    named = [*(Path(one).expanduser() for one in inputs if one), *settings.evidence, _STANDARD_INPUT]
    if any(is_same_file(output, one) for one in (*named, settings.config or CONFIG_FILE, Path(".env"))):
        raise InputError(f"That would overwrite {output}, which is an input. {remedy}")
    in_folders = find_files([root for root in settings.evidence if root.is_dir()], ignore)
    if any(is_same_file(output, one) for one in in_folders) and not _is_earlier_output(output, settings):
        raise InputError(f"That would overwrite {output}, which is among the evidence. {remedy}")


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def _is_earlier_output(path: Path, settings: Settings) -> bool:
    content = load(path, settings)
    return not content or path.stem.endswith(".fixed") or is_own_output(content, path.name, settings)

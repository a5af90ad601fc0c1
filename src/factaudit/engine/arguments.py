"""From what a user gives a command to a `Case`."""

import os
from typing import Any

from pydantic import ValidationError

from factaudit.case import Case
from factaudit.errors import InputError, describe_invalid
from factaudit.intake import classify_input
from factaudit.report import Command


def make_case(command: Command, given: str | os.PathLike[str], **fields: Any) -> Case:
    """`given` is a path, a URL or the text itself."""
    kind = classify_input(given) if isinstance(given, str) else "file"
    return validated_case({"command": command, kind: os.fspath(given), **fields})


def validated_case(fields: dict[str, Any]) -> Case:
    try:
        return Case.model_validate({name: value for name, value in fields.items() if value is not None})
    except ValidationError as error:
        raise InputError(f"Invalid {describe_invalid(error)}.") from None

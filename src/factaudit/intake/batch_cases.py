"""The cases of a batch, from JSON Lines or CSV."""

import ast
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from factaudit.case import Case
from factaudit.errors import InputError, describe_invalid
from factaudit.intake.documents import load
from factaudit.intake.encoding import decode
from factaudit.intake.field_dates import read_date
from factaudit.intake.formats import EVIDENCE_ONLY, by_suffix
from factaudit.intake.records import Record, is_json, read_json, read_table
from factaudit.settings import Settings

_FIELD_NAMES = {"claim": "text", "content": "text", "body": "text", "path": "file", "link": "url", "lang": "language"}
_INPUTS = {"text", "file", "url"}
# As the data sets of Ragas and DeepEval name them. The first that a case has is used.
_OF_RETRIEVAL = {
    "text": ("response", "answer", "actual_output"),
    "question": ("question", "user_input", "input"),
    "evidence": ("evidence", "retrieved_contexts", "contexts", "retrieval_context", "context"),
}


@dataclass(frozen=True)
class BadCase:
    id: str | None
    error: str


def read_cases(path: Path, settings: Settings) -> Iterator[Case | BadCase]:
    """The limits in `settings` hold for each case, not for the file."""
    return parse_cases(load(path, None), str(path), path.parent)


def parse_cases(content: bytes, name: str, folder: Path = Path()) -> Iterator[Case | BadCase]:
    """A case's `file` is looked for in the working folder, then in `folder`."""
    text = decode(content, name).text
    if is_json(text) or by_suffix(name, EVIDENCE_ONLY) == "json":
        records = read_json(text, _FIELD_NAMES)
    else:
        inputs = _INPUTS.union(_OF_RETRIEVAL["text"])
        records = read_table(text, name, _FIELD_NAMES, inputs)
        if not any(inputs & record.fields.keys() for record in records):
            records = []
    if not records:
        raise InputError(f"{name} holds no cases. Give JSON Lines or CSV with `command` and `text`, `file` or `url`.")
    return (_case(record, folder) for record in records)


def _case(record: Record, folder: Path) -> Case | BadCase:
    fault = record.fault
    if not fault:
        try:
            return Case.model_validate(_normalised(record, folder))
        except ValidationError as error:
            fault = describe_invalid(error)
        except ValueError as error:
            fault = str(error)
    name = record.fields.get("id")
    return BadCase(None if name is None else str(name), f"Line {record.line}: {fault}.")


def _normalised(record: Record, folder: Path) -> dict[str, Any]:
    fields = {name: value for name, value in record.fields.items() if value is not None}
    if not _INPUTS & fields.keys() and fields.keys() & _OF_RETRIEVAL["text"]:
        fields = _answer_fields(fields)
    fields["date"] = record.date()
    for name in ("command", "language"):
        if isinstance(fields.get(name), str):
            fields[name] = fields[name].strip().lower() or None
    with suppress(OSError):  # an impossible name is reported when the case is run
        if isinstance(file := fields.get("file"), str) and not Path(file).exists() and (folder / file).exists():
            fields["file"] = str(folder / file)
    evidence = fields.get("evidence", [])
    if isinstance(evidence, str) and is_json(evidence):
        try:
            evidence = json.loads(evidence)
        except (ValueError, RecursionError):
            raise ValueError("`evidence` is not valid JSON") from None
    fields["evidence"] = [_page_fields(page) for page in (evidence if isinstance(evidence, list) else [evidence])]
    return fields


def _answer_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """A retrieval system's answer, as a case for `check`."""
    own = {ours: fields[name] for ours, names in _OF_RETRIEVAL.items() for name in reversed(names) if name in fields}
    passages, ids = _listed(own.get("evidence", [])), _listed(fields.get("retrieved_context_ids", []))
    if len(ids) == len(passages):
        passages = [{"id": id, "text": text} for id, text in zip(ids, passages, strict=True)]
    return {"command": "check", **fields, **own, "evidence": passages}


def _listed(value: object) -> list[object]:
    """A data frame that is saved as CSV writes a list as Python prints it."""
    if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
        with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
            value = ast.literal_eval(value)
    return value if isinstance(value, list) else [value]


def _page_fields(page: object) -> object:
    if isinstance(page, dict):
        known = {name: value for name, value in page.items() if name in ("text", "title", "url", "id", "public")}
        return {**known, "date": read_date(str(page.get("date") or ""))}
    return {"text": page}

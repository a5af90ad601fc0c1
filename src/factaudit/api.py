"""The four commands and `batch` as Python functions, each with an async twin."""

import asyncio
import datetime as dt
import os
import threading
from collections.abc import AsyncIterator, Generator, Iterable, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from factaudit.case import Case
from factaudit.engine.arguments import make_case, validated_case
from factaudit.engine.running import Engine
from factaudit.errors import InputError
from factaudit.intake import BadCase, classify_input
from factaudit.report import Command, FactorName, Report
from factaudit.settings import Settings
from factaudit.text.words import words

Input = str | os.PathLike[str]
"""A path, a URL, or the text itself."""


class Options(TypedDict, total=False):
    evidence: Input | Sequence[Input | Mapping[str, Any]]
    """Paths of files and folders, passages as strings, and records of `text`, `title`, `url`, `date` and `id`."""
    question: str
    """The text is an answer to this."""
    title: str
    date: dt.date | str
    language: str
    probabilities: Mapping[FactorName, float]
    """For `score`: your own probabilities, in place of the local models'."""
    settings: Settings
    """Default: `Settings()`, which reads the environment and the working folder."""


def audit(input: Input, /, **options: Unpack[Options]) -> Report:
    """Does this article's story hold?"""
    return _run("audit", input, options)


def check(input: Input, /, **options: Unpack[Options]) -> Report:
    """May this draft be published?"""
    return _run("check", input, options)


def verify(input: Input, /, **options: Unpack[Options]) -> Report:
    """Is this claim, or question, true?"""
    return _run("verify", input, options)


def score(input: Input, /, **options: Unpack[Options]) -> Report:
    """How is it written? Six factors, from 0 to 10."""
    return _run("score", input, options)


def batch(
    cases: Iterable[Mapping[str, Any]], /, *, settings: Settings | None = None
) -> Generator[Report | BadCase, None, None]:
    """A report for each case, in order, as they finish. A case that fails gives a `BadCase` with `id` and `error`."""
    with Engine(settings or Settings()) as engine:
        yield from engine.run_many(map(_case_or_error, cases))


async def audit_async(input: Input, /, **options: Unpack[Options]) -> Report:
    """`audit` on a thread. Cancelling the task stops the run."""
    return await _run_async("audit", input, options)


async def check_async(input: Input, /, **options: Unpack[Options]) -> Report:
    """`check` on a thread. Cancelling the task stops the run."""
    return await _run_async("check", input, options)


async def verify_async(input: Input, /, **options: Unpack[Options]) -> Report:
    """`verify` on a thread. Cancelling the task stops the run."""
    return await _run_async("verify", input, options)


async def score_async(input: Input, /, **options: Unpack[Options]) -> Report:
    """`score` on a thread. Cancelling the task stops the run."""
    return await _run_async("score", input, options)


async def batch_async(
    cases: Iterable[Mapping[str, Any]], /, *, settings: Settings | None = None
) -> AsyncIterator[Report | BadCase]:
    """`batch` on a thread."""
    results = batch(cases, settings=settings)
    while (result := await asyncio.to_thread(next, results, None)) is not None:
        yield result


def _run(command: Command, given: Input, options: Options, cancel: threading.Event | None = None) -> Report:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"{command}() has no argument `{name}`. Settings go in `settings=Settings(...)`.")
    settings, evidence = options.get("settings") or Settings(), options.get("evidence", ())
    items = [evidence] if isinstance(evidence, str | os.PathLike) else evidence
    if paths := [item for item in items if not _is_given_whole(item)]:
        settings = settings.replace(evidence=[*settings.evidence, *paths])
    fields = {name: value for name, value in options.items() if name not in ("settings", "evidence")}
    case = make_case(command, given, evidence=[item for item in items if _is_given_whole(item)], **fields)
    with Engine(settings) as engine:
        return engine.run(case, cancel=cancel)


def _is_given_whole(item: Input | Mapping[str, Any]) -> bool:
    """A record or a passage. A string that could be a mistyped path is taken for a path, and so is an error."""
    if isinstance(item, str):
        return not os.path.exists(item) and len(words(item)) > 1 and classify_input(item) == "text"  # noqa: PTH110
    return isinstance(item, Mapping)


async def _run_async(command: Command, given: Input, options: Options) -> Report:
    cancel = threading.Event()
    try:
        return await asyncio.to_thread(_run, command, given, options, cancel)
    finally:
        cancel.set()


def _case_or_error(fields: Mapping[str, Any]) -> Case | BadCase:
    try:
        return validated_case(dict(fields))
    except InputError as error:
        return BadCase(str(fields["id"]) if "id" in fields else None, str(error))

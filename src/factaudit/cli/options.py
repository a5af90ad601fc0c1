"""The options that commands share. One that stands for a setting is declared here once, under that setting's name."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer


def _value(kind: Any, flag: str, metavar: str | None, help: str) -> tuple[Any, Any]:
    return Annotated[kind | None, typer.Option(flag, metavar=metavar, help=help, show_default=False)], None


def _switch(flag: str, help: str) -> tuple[Any, Any]:
    return Annotated[bool, typer.Option(flag, help=help)], False


# A name that starts with "no_" switches that setting off.
_SETTINGS = {
    "evidence": _value(list[Path], "--evidence", "PATH", "A file, folder or JSON Lines to check against. Repeatable."),
    "libraries": _value(list[str], "--library", "NAME", "A library built with `factaudit index`. Repeatable."),
    "sources": _value(str, "--sources", "A,B", "Web sources to search, or none. Default: all that are usable."),
    "thoroughness": _value(
        Literal["basic", "medium", "thorough"],
        "--thoroughness",
        None,
        "Search the web for no claim, the 5 most important, or all. Default: thorough for check, else medium.",
    ),
    "test_mode": _switch("--test-mode", "Search for the top pillar only, with two queries."),
    "as_of": _value(str, "--as-of", "DATE", "Leave out sources dated later."),
    "max_searches": _value(int, "--max-searches", "N", "Cap on a run's searches."),
    "max_pages": _value(int, "--max-pages", "N", "Cap on a run's fetched result pages."),
    "max_dollars": _value(float, "--max-dollars", "X", "Cap on a run's cost. Default: 0.50."),
    "max_seconds": _value(float, "--max-seconds", "X", "Cap on a run's time."),
    "profile": _value(Literal["standard", "accurate"], "--profile", None, "accurate is slower."),
    "llm": _value(str, "--llm", "PROVIDER:MODEL", "Use a language model too. Default: none."),
    "strategy": _value(str, "--strategy", "NAME", "How a language model scores the six factors."),
    "pipeline": _value(
        Literal["staged", "agent"], "--pipeline", None, "agent lets a language model plan the research."
    ),
    "native_search": _switch("--native-search", "Let the language model's own search suggest pages."),
    "skip": _value(str, "--skip", "A,B", "Layers to switch off: consistency, links, claims, quality."),
    "fail_on": _value(Literal["error", "warning", "note"], "--fail-on", None, "The lightest severity that fails."),
    "require_primary": _switch("--require-primary", "Fail what only secondary sources confirm."),
    "only_evidence_links": _switch("--only-evidence-links", "Fail a link that is not among the evidence."),
    "offline": _switch("--offline", "Contact nothing outside this machine, a model's first download aside."),
    "allow_private": _switch("--allow-private", "Let links and URLs lead to loopback or private addresses."),
    "no_cache": _switch("--no-cache", "Neither read nor write cached results or indexes."),
    "no_save": _switch("--no-save", "Do not store the run."),
    "config": _value(Path, "--config", "PATH", "A settings file to use in place of factaudit.toml."),
}

RESEARCH = (
    *("evidence", "libraries", "sources", "thoroughness", "test_mode", "as_of"),
    *("max_searches", "max_pages", "max_dollars", "max_seconds", "profile", "llm"),
)
POLICY = ("skip", "fail_on", "require_primary", "only_evidence_links")
AGENT = ("pipeline", "native_search")
RUNNING = ("offline", "allow_private", "no_cache", "no_save", "config")
EVERYTHING = tuple(_SETTINGS)

Input = Annotated[
    str | None, typer.Argument(metavar="INPUT", help="A path, a URL, - for standard input, or the text itself.")
]
File = Annotated[Path | None, typer.Option("--file", metavar="PATH", help="Read this file, whatever its name.")]
Title = Annotated[str | None, typer.Option("--title", metavar="TEXT", help="Override the title.")]
Question = Annotated[str | None, typer.Option("--question", metavar="TEXT", help="The text is an answer to this.")]
Date = Annotated[str | None, typer.Option("--date", metavar="DATE", help="Override the date, as YYYY-MM-DD.")]
Language = Annotated[str | None, typer.Option("--language", metavar="CODE", help="Override the language.")]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="text, json, jsonl, markdown, html, sarif, fact-check, audit-result, claimreview or csv. "
        "Default: by the suffix of -o, else text.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="The same as --format json.")]
All = Annotated[bool, typer.Option("--all", help="In the text report, also show what needs no action.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="PATH", help="Write the report there.")]

Command = Callable[..., None]


def takes_settings(*names: str) -> Callable[[Command], Command]:
    """Give a command the options for these settings. It gets them, over the user's other settings, as `settings`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_settings(**arguments: Any) -> None:
            from factaudit.settings import Settings

            given = {name: value for name in names if (value := arguments.pop(name)) is not None and value is not False}
            options = {name.removeprefix("no_"): not name.startswith("no_") and value for name, value in given.items()}
            command(settings=Settings(**options), **arguments)

        own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "settings"]
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
            for name in names
            for annotation, default in [_SETTINGS[name]]
        ]
        vars(with_settings)["__signature__"] = inspect.Signature([*own, *added])
        with_settings.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
        return with_settings

    return decorate

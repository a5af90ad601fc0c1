"""Record this release's public interface in tests/release/interfaces/. Later releases must keep all of it."""

import inspect
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import typer.main

import factaudit
from factaudit.api import Options
from factaudit.case import Case
from factaudit.cli import build_app
from factaudit.cli.word import WORD
from factaudit.render import FORMATS
from factaudit.web import monitoring, rest
from factaudit.web.submission import Recheck, Submission

PINNED = Path(__file__).parent.parent / "tests/release/interfaces"


def python_names() -> Iterator[str]:
    for name in factaudit.__all__:
        yield f"python {name}"
        if inspect.isfunction(member := getattr(factaudit, name)):
            for parameter in inspect.signature(member).parameters.values():
                yield f"python {name}({parameter.name}: {parameter.kind.description})"
    yield from (f"python option {name}" for name in Options.__annotations__)
    yield from (f"setting {name}" for name in factaudit.Settings.model_fields)


def command_line() -> Iterator[str]:
    for name, command in typer.main.get_command(build_app()).commands.items():
        yield f"command {name}"
        flags = (flag for parameter in command.params for flag in parameter.opts if flag.startswith("-"))
        yield from (f"command {name} {flag}" for flag in flags)
    yield from (f"format {name}" for name in (*FORMATS, WORD))


def routes() -> Iterator[str]:
    for route in (*rest.router.routes, *monitoring.router.routes):
        for method in route.methods:
            yield f"route {method} {route.path}"
            yield from (f"route {method} {route.path} ?{field.alias}" for field in route.dependant.query_params)


def fields(name: str, schema: dict, definitions: dict) -> Iterator[str]:
    """A line for each field, each type that it may have, and each of its fixed values."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if "type" in schema:
        yield f"{name}: {schema['type']}"
    yield from (f"{name} = {value}" for value in schema.get("enum", ()))
    parts = [(f"{name}.{key}", part) for key, part in schema.get("properties", {}).items()]
    parts += [(name, part) for part in schema.get("anyOf", ())]
    members = (schema.get("items"), schema.get("additionalProperties"))
    parts += [(f"{name}[]", part) for part in members if isinstance(part, dict)]
    for path, part in parts:
        yield from fields(path, part, definitions)


def interface() -> set[str]:
    lines = {*python_names(), *command_line(), *routes()}
    for name, model, mode in (
        ("report", factaudit.Report, "serialization"),
        ("case", Case, "validation"),
        ("submission", Submission, "validation"),
        ("recheck", Recheck, "validation"),
        ("decisions", rest.DecisionChanges, "validation"),
    ):
        schema = model.model_json_schema(mode=mode)
        lines.update(fields(name, schema, schema.get("$defs", {})))
    return lines


if __name__ == "__main__":
    (PINNED / f"{version('factaudit')}.txt").write_text("\n".join(sorted(interface())) + "\n", encoding="utf-8")

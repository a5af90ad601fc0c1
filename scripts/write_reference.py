"""Write the pages that are generated from the code. A test fails when one is stale."""

import json
from pathlib import Path

import typer.main
from pydantic_core import to_jsonable_python

from factaudit.cli import build_app
from factaudit.render.json_report import report_schema
from factaudit.report import KINDS
from factaudit.settings import NOT_FROM_A_FOUND_FILE, Settings

DOCS = Path(__file__).parent.parent / "docs"

SETTINGS_HEAD = f"""# Settings

<!-- Written by scripts/write_reference.py. Run `make docs` after a change. -->

Strongest first: a command's option, a `FACTAUDIT_<NAME>` variable, `.env`, `factaudit.toml`, the default. Both files
are read from the working folder. In Python, pass `settings=factaudit.Settings(name=value)`.

```toml
# factaudit.toml
evidence = ["sources"]
thoroughness = "medium"

[severity]
weasel_word = "off"
```

In a variable, a list is separated by commas, and a table is JSON. Keys keep their usual names, such as
`TAVILY_API_KEY`, and each service's base URL is `FACTAUDIT_<SERVICE>_URL`. A `factaudit.toml` that is merely found may
have come with somebody else's files, so it cannot set {", ".join(f"`{name}`" for name in NOT_FROM_A_FOUND_FILE)}.
Name it with `--config` to trust it. `FACTAUDIT_DEBUG=1` shows the traceback of a fault in factaudit itself.

| Setting | Default | Meaning |
|---|---|---|
"""

KINDS_HEAD = """# Kinds of finding

<!-- Written by scripts/write_reference.py. Run `make docs` after a change. -->

[Findings](findings.md) says how each is found. `[severity]` in `factaudit.toml` sets another severity, or `off`.

| Kind | Default severity | Means |
|---|---|---|
"""

OPTIONS_HEAD = """# Commands and options

<!-- Written by scripts/write_reference.py. Run `make docs` after a change. -->

Exit status: 0 done (for `check`: passed); 1 error; 2 wrong usage; 3 `check` failed; 4 `check` incomplete;
130 interrupted.
"""


def settings_page() -> str:
    rows = []
    for name, field in Settings.model_fields.items():
        unset = field.default_factory or field.default in (None, [], {})
        default = "" if unset else f"`{json.dumps(to_jsonable_python(field.default))}`"
        rows.append(f"| `{name}` | {default} | {field.description} |\n")
    return SETTINGS_HEAD + "".join(rows)


def kinds_page() -> str:
    return KINDS_HEAD + "".join(f"| `{name}` | {kind.severity} | {kind.help} |\n" for name, kind in KINDS.items())


def options_page() -> str:
    sections = [OPTIONS_HEAD]
    for name, command in typer.main.get_command(build_app()).commands.items():
        context = command.context_class(command, info_name=f"factaudit {name}", terminal_width=116)
        sections.append(f"## {name}\n\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join(sections)


def pages() -> dict[Path, str]:
    return {
        DOCS / "settings.md": settings_page(),
        DOCS / "finding-kinds.md": kinds_page(),
        DOCS / "options.md": options_page(),
        DOCS / "report.schema.json": report_schema(),
    }


if __name__ == "__main__":
    for path, content in pages().items():
        path.write_text(content, encoding="utf-8")

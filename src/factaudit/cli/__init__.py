"""The command line. Each module in `commands/` adds its own commands; all of them import the rest on first use."""

import io
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from factaudit.cli import commands
from factaudit.errors import FactauditError, describe_fault

_FIRST = ("audit", "check", "verify", "score", "batch")
_INTERRUPTED = 130


def build_app() -> typer.Typer:
    app = typer.Typer(
        name="factaudit",
        help="Check text against evidence, with no API key and a quoted source for every verdict.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback()(_global_options)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in sorted(names, key=lambda name: _FIRST.index(name) if name in _FIRST else len(_FIRST)):
        import_module(f"{commands.__name__}.{name}").register(app)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    # Inference has its own threads. NumPy's would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        build_app()()
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            print("Interrupted. What was finished is kept, and no file is half written.", file=sys.stderr)
        raise
    except OSError as error:
        _fail(f"{error}. Check the path, its permissions and the free space.")
    except Exception as error:
        if os.environ.get("FACTAUDIT_DEBUG") and not isinstance(error, FactauditError):
            raise
        _fail(describe_fault(error))


def _fail(message: str) -> None:
    from factaudit.render.inert import one_line

    print(f"Error: {one_line(message)}", file=sys.stderr)
    sys.exit(1)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"factaudit {version('factaudit')}")
        raise typer.Exit


def _global_options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass

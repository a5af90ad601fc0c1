from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(index)


@options.takes_settings("offline", "config")
def index(
    settings: "Settings",
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="The library. Without it, all are listed.")] = None,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Files, folders or JSON Lines to add.")
    ] = None,
    runs: Annotated[
        list[str] | None, typer.Option("--run", metavar="ID", help="Add the sources of a stored run. Repeatable.")
    ] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Delete the library.")] = False,
) -> None:
    """Build a lasting evidence library, searched by words and by meaning. Use it with --library NAME."""
    from factaudit.sources.library.named import delete_library

    if name is None and not (runs or delete):
        _list(settings)
    elif name is None or delete == bool(paths or runs):
        raise typer.BadParameter("Give a library's NAME, and either something to add to it or --delete.")
    elif delete:
        delete_library(name, settings, _warn)
        print(f"Deleted the library {name}.")
    else:
        _add(name, paths or [], runs or [], settings)


def _list(settings: "Settings") -> None:
    from factaudit.sources.library.named import list_libraries

    libraries = list_libraries(settings, _warn)
    for library in libraries:
        place = "server" if library.on_server else "embedded"
        print(f"{library.name:<24} {library.pages:>7,} pages  {place:<8}  {library.embedder}")
    if not libraries:
        print("There is no library yet. Build one with: factaudit index NAME PATH")


def _add(name: str, paths: list[Path], runs: list[str], settings: "Settings") -> None:
    from factaudit.cli.progress import showing_progress
    from factaudit.errors import InputError
    from factaudit.llm.embeddings import GeminiEmbedder
    from factaudit.models import load_models
    from factaudit.run import Event, Run
    from factaudit.sources.library.files import find_files, read_or_warn
    from factaudit.sources.library.named import add_pages
    from factaudit.sources.library.vectors import LocalEmbedder
    from factaudit.store import Store

    with showing_progress() as listener:
        run = Run(settings, listener=listener)
        # A file's full path is its id, so that adding it again replaces it, from whatever folder.
        files = find_files([path.expanduser().absolute() for path in paths], run.warn)
        pages = [page for file in files for page in read_or_warn(file, settings, run.warn)]
        for run_id in runs:
            with Store(settings) as store:
                pages += store.runs.pages(run_id)
        if not pages:
            raise InputError("There is nothing to add. Name readable files, or runs that have sources.")
        local = settings.embeddings == "local"
        embedder = LocalEmbedder(load_models(settings), settings) if local else GeminiEmbedder(run)
        library, new = add_pages(
            name,
            pages,
            settings,
            embedder,
            lambda done, total: run.emit(Event("stage", f"{done:,} of {total:,} pages")),
        )
    print(f"Added or renewed {new:,} of the {library.pages:,} pages in {name}. Use it with --library {name}.")


def _warn(message: str) -> None:
    from factaudit.cli.progress import tell

    tell(f"Warning: {message}")

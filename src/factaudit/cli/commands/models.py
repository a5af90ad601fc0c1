from typing import TYPE_CHECKING, Annotated

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(models)


@options.takes_settings("config")
def models(
    settings: "Settings",
    language: Annotated[
        list[str] | None, typer.Option(metavar="CODE", help="Only what this language needs. Repeatable.")
    ] = None,
) -> None:
    """Fetch all local models ahead, for a machine that will have no network."""
    from factaudit.cli.progress import telling_downloads
    from factaudit.models import load_models
    from factaudit.text.lexicon import LANGUAGES

    local = load_models(settings)
    with telling_downloads():
        for model in local.status(language or LANGUAGES):
            local.fetch(model)
            print(f"ready  {model.name} ({model.purpose})", flush=True)
    print(f"The models are in {settings.model_cache}. Copy that folder to use them on another machine.")

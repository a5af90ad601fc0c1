"""`factaudit waive`: record that a named person vouches for a sentence."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings


def register(app: typer.Typer) -> None:
    @app.command("waive", help="Vouch for a sentence that no source can confirm, until it changes.")
    @options.takes_settings("config")
    def waive(
        settings: "Settings",
        draft: Annotated[Path, typer.Argument(metavar="FILE", help="The draft.")],
        words: Annotated[str, typer.Argument(metavar="WORDS", help="Words that only this sentence has.")],
        name: Annotated[str, typer.Option("--name", metavar="NAME", help="Who vouches for it.")],
        reason: Annotated[str, typer.Option("--reason", metavar="TEXT", help="How they know.")],
    ) -> None:
        from factaudit.cli.progress import tell
        from factaudit.intake import read_file
        from factaudit.judge.waivers import add_waiver, sentence_with
        from factaudit.report import Waiver
        from factaudit.settings import CONFIG_FILE
        from factaudit.text.prose import prose_of

        if not name.strip() or not reason.strip():
            raise typer.BadParameter("A waiver needs a name and a reason.")
        sentence = sentence_with(words, prose_of(read_file(draft, settings)))
        waiver, path = Waiver(sentence=sentence, name=name, reason=reason), settings.config or CONFIG_FILE
        if waiver not in settings.waivers:
            add_waiver(waiver, path)
        tell(f"Waived in {path}: “{sentence}”")

from typing import TYPE_CHECKING, Annotated

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(serve)


@options.takes_settings(*options.RESEARCH, *options.POLICY, "offline", "allow_private", "no_cache", "config")
def serve(
    settings: "Settings",
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any but loopback needs FACTAUDIT_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = 8000,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Leave the jobs to `factaudit worker`.")] = False,
) -> None:
    """Start the web app and the REST API, with a worker beside them."""
    from factaudit.web import server

    def announce(address: str) -> None:
        print(f"factaudit is at {address}. Ctrl-C stops it.", flush=True)

    server.serve(settings, host, port, worker=not no_worker, announce=announce)

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings
    from factaudit.store import RunSummary

RunId = Annotated[str, typer.Argument(metavar="ID", help="A run's id, as `factaudit history` lists it.")]


def register(app: typer.Typer) -> None:
    for command in (history, show, replay, delete):
        app.command()(command)


@options.takes_settings("config")
def history(
    settings: "Settings",
    words: Annotated[list[str] | None, typer.Argument(help="Only runs whose text holds all these words.")] = None,
    command: Annotated[
        Literal["audit", "check", "verify", "score"] | None, typer.Option(help="Only runs of this command.")
    ] = None,
    verdict: Annotated[str | None, typer.Option(metavar="NAME", help="Only runs with this verdict.")] = None,
    entity: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only runs that mention this name or Wikidata id.")
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="How many to list.")] = 20,
    json: Annotated[bool, typer.Option("--json", help="Write a JSON array.")] = False,
) -> None:
    """List stored runs, the newest first."""
    from factaudit.cli.progress import tell
    from factaudit.engine.editions import store_missing_verdicts
    from factaudit.render.inert import to_json
    from factaudit.store import Store

    with Store(settings) as store:
        store_missing_verdicts(store, settings)
        runs = store.history.search(" ".join(words or ()), command=command, verdict=verdict, entity=entity, limit=limit)
    if json:
        print(to_json([run.model_dump(mode="json") for run in runs]), end="")
    elif runs:
        print(*map(_line, runs), sep="\n")
    else:
        tell("No stored run matches." if words or command or verdict or entity else "No runs are stored yet.")


@options.takes_settings("config")
def show(
    settings: "Settings",
    run_id: RunId,
    format: options.Format = None,
    json: options.Json = False,
    output: options.Output = None,
    everything: options.All = False,
) -> None:
    """Write a stored run's report again, in any format, with its editors' decisions."""
    from factaudit.cli.running import Destination
    from factaudit.engine.editions import open_edition
    from factaudit.store import Store

    destination = Destination.choose(format, json, output, everything=everything)
    with Store(settings) as store:
        destination.write([open_edition(store, run_id, settings).report])


@options.takes_settings("profile", *options.POLICY, "offline", "config")
def replay(
    settings: "Settings",
    run_id: RunId,
    format: options.Format = None,
    json: options.Json = False,
    output: options.Output = None,
    everything: options.All = False,
) -> None:
    """Judge a stored run again from its stored evidence, with no network, and show what changed.

    With --format, --json or -o, the new report is written, and the changes go to standard error.
    """
    from factaudit.cli.progress import showing_progress, tell
    from factaudit.cli.running import Destination
    from factaudit.engine import replay as replaying
    from factaudit.render.inert import one_line
    from factaudit.render.wording import counted
    from factaudit.store import Store

    destination = Destination.choose(format, json, output, everything=everything)
    with Store(settings) as store, showing_progress() as listener:
        before, after = store.runs.finished_report(run_id), replaying.replay(store, run_id, settings, listener)
    changes = replaying.differences(before, after)
    lines = [f"{change.subject}: {change.before or 'none'} -> {change.after or 'none'}" for change in changes]
    tally = counted(len(changes), "result") if changes else "Nothing"
    lines.append(f"{tally} changed since {before.checked_at:%Y-%m-%d} (factaudit {before.versions.factaudit}).")
    if wants_report := bool(format or json or output or everything):
        destination.write([after])
    for line in lines:
        (tell if wants_report else print)(one_line(line))


@options.takes_settings("config")
def delete(
    settings: "Settings", run_ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The runs to delete.")]
) -> None:
    """Delete stored runs, with their texts, pages and cached replies."""
    from factaudit.store import Store

    with Store(settings) as store:
        for run in [store.runs.summary(run_id) for run_id in dict.fromkeys(run_ids)]:  # a slip in one id deletes none
            store.runs.delete(run.id)
            print(f"Deleted {_line(run)}")


def _line(run: "RunSummary") -> str:
    from factaudit.render.inert import one_line

    when = f"{run.created_at.astimezone():%Y-%m-%d %H:%M}"
    return f"{run.id}  {when}  {run.command:<6}  {run.final_verdict or run.status:<13}  {one_line(run.title)}"

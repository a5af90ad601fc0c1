from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.settings import Settings
    from factaudit.store import RunSummary, Store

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
    from factaudit.cli.reporting import Destination
    from factaudit.engine.editions import open_edition
    from factaudit.store import Store

    destination = Destination.choose(format, json, output, everything=everything)
    with Store(settings) as store:
        _refuse_overwriting(output, store, run_id, settings)
        destination.write([open_edition(store, run_id, settings).report], settings)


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
    from factaudit.cli.reporting import Destination
    from factaudit.engine import replay as replaying
    from factaudit.render.inert import one_line
    from factaudit.render.wording import counted
    from factaudit.store import Store

    destination = Destination.choose(format, json, output, everything=everything)
    with Store(settings) as store, showing_progress() as listener:
        before = store.runs.finished_report(run_id)
        _refuse_overwriting(output, store, run_id, settings)
        after = replaying.replay(store, run_id, settings, listener)
    changes = replaying.differences(before, after)
    lines = [f"{change.subject}: {change.before or 'none'} -> {change.after or 'none'}" for change in changes]
    tally = counted(len(changes), "result") if changes else "Nothing"
    lines.append(f"{tally} changed since {before.checked_at:%Y-%m-%d} (factaudit {before.versions.factaudit}).")
    if wants_report := bool(format or json or output or everything):
        destination.write([after], settings)
    for line in lines:
        (tell if wants_report else print)(one_line(line))


@options.takes_settings("config")
def delete(
    settings: "Settings",
    run_ids: Annotated[list[str] | None, typer.Argument(metavar="ID...", help="The runs to delete.")] = None,
    indexes: Annotated[
        bool, typer.Option("--indexes", help="Delete every cached index of evidence files. Libraries stay.")
    ] = False,
) -> None:
    """Delete stored runs, with their texts, pages, cached replies and readings, and their evidence's index.

    The runs that one `check --fix` or `check --watch` made of a draft are deleted together.
    """
    from factaudit.engine.deleting import delete_run
    from factaudit.sources.library.files import forget_indexes
    from factaudit.store import Store

    if not run_ids and not indexes:
        raise typer.BadParameter("Give the ID of a run, or --indexes.")
    if run_ids:
        with Store(settings) as store:
            series = {store.runs.with_companions(run_id)[0]: None for run_id in run_ids}  # a slip in one deletes none
            for run_id in series:
                print(*(f"Deleted {_line(run)}" for run in delete_run(store, run_id, settings)), sep="\n")
    if indexes:
        print(f"Deleted the cached indexes ({forget_indexes(settings)}).")


def _refuse_overwriting(output: Path | None, store: "Store", run_id: str, settings: "Settings") -> None:
    from factaudit.cli.overwriting import ANOTHER_OUTPUT, refuse_overwriting

    if output:
        with_evidence = settings.replace(evidence=[*settings.evidence, *store.runs.evidence_paths(run_id)])
        refuse_overwriting(output, [store.runs.request(run_id).case.file], with_evidence, ANOTHER_OUTPUT)


def _line(run: "RunSummary") -> str:
    from factaudit.render.inert import one_line

    when = f"{run.created_at.astimezone():%Y-%m-%d %H:%M}"
    return f"{run.id}  {when}  {run.command:<6}  {run.final_verdict or run.status:<13}  {one_line(run.title)}"

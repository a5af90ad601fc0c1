import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from factaudit.cli import options

if TYPE_CHECKING:
    from factaudit.case import Case
    from factaudit.cli.batch_output import LineFormat
    from factaudit.intake import BadCase
    from factaudit.settings import Settings

Lines = Generator[tuple[str, bool], None, None]
"""Each case's line, and whether the case failed."""


def register(app: typer.Typer) -> None:
    app.command()(batch)


@options.takes_settings(*options.EVERYTHING)
def batch(
    settings: "Settings",
    cases: Annotated[Path, typer.Argument(help="JSON Lines or CSV, a case a line, or - for standard input.")],
    format: Annotated[
        Literal["jsonl", "json", "csv"] | None,
        typer.Option(help="jsonl (or json): whole reports. csv: a summary. Default: by the suffix of -o, else jsonl."),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
    output: options.Output = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on after the last whole line in the -o file.")] = False,
    queue: Annotated[bool, typer.Option("--queue", help="Hand the cases to the workers; write each run's id.")] = False,
    wait: Annotated[bool, typer.Option("--wait", help="With --queue: wait, and write the reports.")] = False,
) -> None:
    """Run many cases, and write one JSON report a line."""
    from factaudit.cli.batch_output import LINE_FORMATS, Tally, open_output, skip_finished, writing_alone
    from factaudit.cli.overwriting import ANOTHER_OUTPUT, refuse_overwriting
    from factaudit.cli.progress import tell
    from factaudit.intake import parse_cases, read_cases
    from factaudit.render.wording import counted

    as_csv = not json and (format == "csv" if format else bool(output and output.suffix.lower() == ".csv"))
    if resume and not output:
        raise typer.BadParameter("--resume needs the file to go on with: give -o PATH.")
    if wait and not queue:
        raise typer.BadParameter("--wait goes with --queue.")
    if as_csv and queue and not wait:
        raise typer.BadParameter("A CSV summary needs the reports: add --wait.")

    lines = LINE_FORMATS["csv" if as_csv else "jsonl"]
    to_do = parse_cases(sys.stdin.buffer.read(), "Standard input") if str(cases) == "-" else read_cases(cases, settings)
    if output and output.is_file():
        listed = list(to_do)
        refuse_overwriting(output, [cases, *(getattr(case, "file", None) for case in listed)], settings, ANOTHER_OUTPUT)
        to_do = iter(listed)
    with writing_alone(output):
        tally = skip_finished(output, lines, to_do) if output and resume else Tally()
        if tally.cases:
            tell(f"Going on after {counted(tally.cases, 'case')}.")
        results = _queued(to_do, settings, lines, wait=wait) if queue else _run_here(to_do, settings, lines)
        with open_output(output, lines, resume=resume) as file, closing(results):
            for line, failed in results:
                print(line, end="", file=file, flush=True)
                tally.count(failed=failed)
    if output:
        tell(f"{output} holds {counted(tally.cases, 'case')}, of which {tally.failed} could not be run.")
    raise typer.Exit(int(tally.failed > 0))


def _run_here(cases: Iterator["Case | BadCase"], settings: "Settings", lines: "LineFormat") -> Lines:
    from factaudit.cli.progress import telling_downloads
    from factaudit.engine.running import Engine
    from factaudit.intake import BadCase

    with telling_downloads(), Engine(settings) as engine, closing(engine.run_many(cases)) as results:
        for result in results:
            yield lines.line(result), isinstance(result, BadCase)


def _queued(cases: Iterator["Case | BadCase"], settings: "Settings", lines: "LineFormat", *, wait: bool) -> Lines:
    from factaudit.cli.progress import tell
    from factaudit.intake import BadCase
    from factaudit.jobs.batches import Queued, QueuedBatch
    from factaudit.jobs.queue import JobQueue
    from factaudit.render.inert import to_json
    from factaudit.store import Store

    with Store(settings) as store, JobQueue(settings, store) as queue:
        if not queue.live_workers():
            tell("No worker is running. The cases will wait until you start `factaudit worker`.")
        jobs = QueuedBatch(settings, store, queue)
        for result in jobs.results(cases) if wait else map(jobs.submit, cases):
            line = to_json(vars(result), indent=None) if isinstance(result, Queued) else lines.line(result)
            yield line, isinstance(result, BadCase)

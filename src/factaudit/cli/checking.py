"""Running `check` on each draft of one call, and the exit status that sums them up."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from factaudit.case import Case
from factaudit.cli.fixing import account_of, beside, fix
from factaudit.cli.progress import showing_progress, tell
from factaudit.cli.running import Destination, read_input
from factaudit.engine.running import Engine, Listener
from factaudit.errors import InputError, StorageError
from factaudit.report import Document, Report
from factaudit.settings import Settings

ERROR, FAILED, INCOMPLETE = 1, 3, 4


@dataclass(frozen=True)
class Fixing:
    in_place: bool
    named: Path | None

    def target(self, case: Case) -> Path | None:
        if case.file is None:
            if self.in_place:
                raise typer.BadParameter("--in-place needs a file as INPUT.")
            return self.named
        source = Path(case.file).expanduser()
        return source if self.in_place else self.named or beside(source)


def read_drafts(given: Sequence[str], file: Path | None, settings: Settings, **fields: Any) -> list[Case]:
    cases = [read_input("check", one, file, settings, **fields) for one in dict.fromkeys(given) or [None]]
    if len(given) > 1 and any(case.text is not None for case in cases):
        raise typer.BadParameter("Several INPUTs must all be files or URLs. Put a text in quotation marks.")
    return cases


def check_and_write(cases: Sequence[Case], settings: Settings, destination: Destination, fixing: Fixing | None) -> int:
    """A draft that cannot be read does not stop the others."""
    targets = [fixing.target(case) if fixing else None for case in cases]
    _refuse_overwriting(cases, targets, destination)
    reports, accounts = [], []
    with showing_progress() as listener, Engine(settings) as engine:
        for case, target in zip(cases, targets, strict=True):
            try:
                report = engine.run(case, listener=listener)
                if fixing:
                    report, account = _fixed(report, case, target, engine, listener)
                    accounts += account
                reports.append(report)
            except (InputError, StorageError) as error:
                if len(cases) == 1:
                    raise
                tell(f"Error: {case.file or case.url}: {error}")
    for line in accounts:
        print(line, file=sys.stdout if destination.format == "text" or destination.path else sys.stderr)
    if reports:
        destination.write(reports)
    verdicts = {report.verdict for report in reports}
    return (
        ERROR
        if len(reports) < len(cases)
        else FAILED
        if "fail" in verdicts
        else INCOMPLETE * ("incomplete" in verdicts)
    )


def _fixed(
    report: Report, case: Case, target: Path | None, engine: Engine, listener: Listener
) -> tuple[Report, list[str]]:
    def check_again(document: Document) -> Report:
        return engine.run(case, document=document, listener=listener)

    mending = fix(report, check_again, Path(case.file).expanduser() if case.file else None, target)
    return mending.report, list(account_of(mending, target, engine.settings.fail_on))


def _refuse_overwriting(cases: Sequence[Case], targets: Sequence[Path | None], destination: Destination) -> None:
    drafts = [Path(case.file).expanduser().resolve() if case.file else None for case in cases]
    mended = [target.resolve() if target else None for target in targets]
    if destination.path and destination.path.resolve() in (*drafts, *mended):
        raise InputError(f"The report would overwrite the draft {destination.path}. Name another file with -o.")
    for draft, target in zip(drafts, mended, strict=True):
        if target and target != draft and target in drafts:
            raise InputError(
                f"--fix would overwrite {target}, which is itself an INPUT. Leave it out, or use --in-place."
            )

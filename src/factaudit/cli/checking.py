"""Running `check` on each draft of one call, and the exit status that sums them up."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import typer

from factaudit.case import Case
from factaudit.cli.fixing import account_of, beside, fix, fix_in_word
from factaudit.cli.overwriting import ANOTHER_OUTPUT, refuse_overwriting
from factaudit.cli.progress import showing_progress, tell
from factaudit.cli.reporting import Destination, read_input
from factaudit.engine.running import Engine
from factaudit.errors import InputError, StorageError
from factaudit.report import Report
from factaudit.run import new_run_id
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


@dataclass
class Checking:
    """One call's drafts, which `--watch` checks many times."""

    cases: Sequence[Case]
    settings: Settings
    destination: Destination
    fixing: Fixing | None
    _series: str = field(default_factory=new_run_id)

    def __post_init__(self) -> None:
        self._targets = [self.fixing.target(case) if self.fixing else None for case in self.cases]
        self.destination.admit(self.cases, self.settings)
        for target in filter(None, self._targets):
            if self.destination.path and self.destination.path.resolve() == target.resolve():
                raise InputError(f"The report would overwrite the mended draft {target}. {ANOTHER_OUTPUT}")
            if self.fixing and not self.fixing.in_place:
                remedy = "Name another file with --fix-to, or use --in-place to replace the draft."
                refuse_overwriting(target, [case.file for case in self.cases], self.settings, remedy)

    def run(self) -> int:
        """Check, write, and give the exit status. A draft that cannot be read does not stop the others."""
        reports, accounts, destination = [], [], self.destination
        with showing_progress() as listener, Engine(self.settings) as engine:
            for number, (case, target) in enumerate(zip(self.cases, self._targets, strict=True)):
                check = partial(engine.run, case, listener=listener, series=f"{self._series} {number}")
                try:
                    report, account = self._fixed(check, case, target) if self.fixing else (check(), [])
                except (InputError, StorageError) as error:
                    if len(self.cases) == 1:
                        raise
                    tell(f"Error: {case.file or case.url}: {error}")
                else:
                    reports.append(report)
                    accounts += account
        for line in accounts:
            print(line, file=sys.stdout if destination.format == "text" or destination.path else sys.stderr)
        if reports:
            destination.write(reports, self.settings)
        sys.stdout.flush()
        verdicts = {report.verdict for report in reports}
        if len(reports) < len(self.cases):
            return ERROR
        return FAILED if "fail" in verdicts else INCOMPLETE * ("incomplete" in verdicts)

    def _fixed(self, check: Callable[..., Report], case: Case, target: Path | None) -> tuple[Report, list[str]]:
        report, source = check(), Path(case.file).expanduser() if case.file else None
        if report.document.format == "docx" and source and target:
            return report, list(fix_in_word(report, source, target))
        mending = fix(report, lambda document: check(document=document), source, target)
        return mending.report, list(account_of(mending, target, self.settings.fail_on))

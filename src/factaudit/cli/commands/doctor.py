from itertools import groupby
from typing import TYPE_CHECKING

import typer

from factaudit.cli import options
from factaudit.errors import FactauditError

if TYPE_CHECKING:
    from factaudit.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(doctor)


@options.takes_settings("sources", "llm", "offline", "config")
def doctor(settings: "Settings") -> None:
    """Say which models, keys and services work, and how to mend the rest.

    Each service that is set up gets one request, which a paid one charges for. Exits 1 where something failed.
    """
    from factaudit.engine.diagnosis import diagnose
    from factaudit.render.inert import one_line

    diagnoses = list(diagnose(settings))
    width = max(len(diagnosis.name) for diagnosis in diagnoses)
    for group, members in groupby(diagnoses, lambda diagnosis: diagnosis.group):
        print(group)
        for one in members:
            print(f"  {one.state:<7} {one.name:<{width}}  {one_line(one.detail)}")
    if failed := [one.name for one in diagnoses if one.state == "failed"]:
        raise FactauditError(f"Not working: {', '.join(failed)}. The lines above say how to mend each.")

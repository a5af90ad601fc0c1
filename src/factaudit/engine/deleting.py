"""Deleting a run with all that it left behind."""

from pathlib import Path

from factaudit.settings import Settings
from factaudit.sources.library.files import forget_index
from factaudit.store import RunSummary, Store


def delete_run(store: Store, run_id: str, settings: Settings) -> list[RunSummary]:
    """The run and its companions, which are returned, and the cached index of their evidence files."""
    runs = [store.runs.summary(one) for one in store.runs.with_companions(run_id)]
    for run in runs:
        if evidence := store.runs.evidence_paths(run.id):
            forget_index(list(map(Path, evidence)), settings)
        store.runs.delete(run.id)
    return runs

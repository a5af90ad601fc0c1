"""The checks in code. Each vetoes a verifier's support, or proves a correction. A new one is one more entry below."""

from collections.abc import Callable, Iterable

from factaudit.entail.checks.across_rows import check_rows
from factaudit.entail.checks.clock import check_times
from factaudit.entail.checks.dates import check_dates
from factaudit.entail.checks.figures import check_figures
from factaudit.entail.checks.hearsay import check_hearsay
from factaudit.entail.checks.meaning import check_certainty, check_direction, check_negation, check_plans, check_rank
from factaudit.entail.checks.names import check_institutions, check_names, check_spelling
from factaudit.entail.checks.roles import check_speaker, check_titles
from factaudit.entail.checks.scene import Check, Scene

CHECKS: list[Callable[[Scene], Iterable[Check]]] = [
    check_hearsay,
    check_figures,
    check_rows,
    check_dates,
    check_times,
    check_spelling,
    check_speaker,
    check_titles,
    check_names,
    check_institutions,
    check_negation,
    check_direction,
    check_certainty,
    check_plans,
    check_rank,
]

__all__ = ["CHECKS", "Check", "Scene"]

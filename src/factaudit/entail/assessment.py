"""All that is measured of one page for one claim, before any of it is weighed."""

from collections.abc import Sequence
from dataclasses import dataclass

from factaudit.entail.examination import Effort, View, examine
from factaudit.entail.passages import IndexedPage
from factaudit.entail.repair import Trial, try_repair
from factaudit.entail.search import find_hits
from factaudit.entail.signals import Signals, view_signals
from factaudit.entail.target import Target
from factaudit.entail.values import Gaps, find_gaps
from factaudit.models import Models

_REPAIRED_PAGES = 2


@dataclass(frozen=True)
class Side:
    """A page's strongest premise for the claim, or against it."""

    view: View
    gaps: Gaps
    signals: Signals


@dataclass(frozen=True)
class Assessment:
    pro: Side
    con: Side
    trial: Trial | None


def assess(
    target: Target, pages: Sequence[IndexedPage], models: Models, effort: Effort, tolerance: float
) -> list[Assessment]:
    """One for each page that is on the subject, the most promising first."""
    examined = examine(target, find_hits(target, pages, models), models, effort)

    def side(view: View, views: list[View]) -> Side:
        others = [other for seen in examined if seen is not views for other in seen]
        gaps = find_gaps(target, view.premise, pages, tolerance)
        return Side(view, gaps, view_signals(view, views, others, target, gaps, pages))

    assessments = []
    for place, views in enumerate(examined):
        pro = side(max(views, key=lambda view: view.support + view.coverage / 10), views)
        con = side(max(views, key=lambda view: view.objection), views)
        trial = None
        if place < _REPAIRED_PAGES and (place == 0 or con.view.objection >= 0.5) and pro.gaps.in_premise:
            fullest = max(views, key=lambda view: view.coverage + view.premise.hit.relevance / 20)
            gaps = _gaps_to_repair(target, fullest, pages, tolerance)
            trial = try_repair(target, fullest, con.view.objection, gaps, models, tolerance)
        assessments.append(Assessment(pro, con, trial))
    return assessments


def _gaps_to_repair(target: Target, view: View, pages: Sequence[IndexedPage], tolerance: float) -> Gaps:
    """A figure that only another page gives is in dispute. A date or a name that it gives is likely another event's."""
    here, anywhere = (find_gaps(target, view.premise, among, tolerance) for among in ([view.premise.source], pages))
    unknown = [value for value in here.in_evidence if value in target.figures or value in anywhere.in_evidence]
    return Gaps(here.in_premise, unknown)

"""A report arranged for the page's templates."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from factaudit.render.outline import Detail, Outline
from factaudit.render.page.marking import mark_text
from factaudit.render.page.notes import Note, notes_of, word_diff
from factaudit.render.wording import Badge
from factaudit.report import Report, Source, Stance, overlaps

_MOST_SOURCES_PICTURED = 8


@dataclass(frozen=True)
class Strand:
    """A line from a pillar to a source. Its ends are heights in the picture, from 0 to 100."""

    start: float
    end: float
    stance: Stance


@dataclass(frozen=True)
class PillarPicture:
    pillars: list[Note]
    sources: list[Source]
    """One for each origin, so that copies of one report are drawn as one source."""
    strands: list[Strand]
    left_out: int


class ReportView:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.outline = Outline(report)
        self.notes = notes_of(self.outline)
        self.text = mark_text(report.document, self.notes)
        self._by_origin: dict[str, list[Source]] = defaultdict(list)
        for source in report.sources:
            self._by_origin[source.origin].append(source)

    def source_link(self, source: Source, quote: str | None = None, note: Note | None = None) -> str | None:
        """Where the source can be read. A file holds only the quotes; the web app has the whole text."""
        return None

    def differences(self, note: Note) -> list[list[tuple[str, str]]]:
        return [list(word_diff(before, after)) for before, after in note.mends]

    def details_of(self, note: Note) -> list[Detail]:
        """Beside a misquotation stand the source's own words, in place of its bare name."""
        finding = note.finding
        if finding and (source := self.outline.sources.get(finding.source or "")):
            for quote in self.report.quotes:
                if quote.original and quote.source == source.id and overlaps(quote.span, finding.span):
                    original = Detail("original", quote.original, source)
                    return [original if detail.label == "source" else detail for detail in note.details]
        return note.details

    def copies(self, source: Source) -> list[Source]:
        return [other for other in self._by_origin[source.origin] if other.id != source.id]

    def claim_notes(self) -> list[Note]:
        return [note for note in self.notes if note.claim]

    def tally(self) -> list[tuple[Badge, int]]:
        gravest_first = sorted(self.claim_notes(), key=lambda note: -note.gravity)
        return list(Counter(note.badge for note in gravest_first).items())

    def first_open(self) -> Note | None:
        """The note that a reader should see first."""
        return max(self.notes, key=lambda note: (note.gravity, note.kind == "claim"), default=None)

    def pillar_picture(self) -> PillarPicture:
        pillars = [note for note in self.notes if note.claim and note.claim.pillar]
        bearing: dict[str, Source] = {}
        ties: dict[tuple[int, str, Stance], None] = {}
        for row, claim in enumerate(note.claim for note in pillars if note.claim):
            for passage in claim.evidence:
                if source := self.outline.sources.get(passage.source):
                    bearing.setdefault(source.origin, source)
                    ties[row, source.origin, passage.stance] = None
        weight = Counter(origin for _, origin, stance in ties if stance != "context")
        heaviest = sorted(bearing, key=lambda origin: -weight[origin])[:_MOST_SOURCES_PICTURED]
        shown = [origin for origin in bearing if origin in heaviest]
        strands = [
            Strand(_middle(row, len(pillars)), _middle(shown.index(origin), len(shown)), stance)
            for row, origin, stance in ties
            if origin in shown
        ]
        return PillarPicture(pillars, [bearing[origin] for origin in shown], strands, len(bearing) - len(shown))


def _middle(row: int, rows: int) -> float:
    return round(100 * (row + 0.5) / rows, 2)

"""Where the text and the sources, or the sources among themselves, are at odds; and in which way."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from factaudit.entail import Reading, SetAside
from factaudit.judge.court import Court
from factaudit.report import ACCUSING, Claim, Conflict, Source
from factaudit.text.dates import find_dates
from factaudit.text.grammar import grammar
from factaudit.text.prose import Prose
from factaudit.text.words import terms

ConflictKind = Literal["factual_contradiction", "position_evolution", "source_disagreement"]

SAME_TIME = dt.timedelta(days=1)
"""Sources this close in date speak of the same time."""
NEWS_LASTS = dt.timedelta(days=7)
"""With no date for a change, a source this much older than the story is taken to predate it."""
_OLD_POSITION_SHARE = 0.6
_PREPOSITION = 8  # characters


@dataclass
class ConflictJudge:
    """Classifies conflicts, and sets aside the readings that only seem to contradict it."""

    claims: Sequence[Claim]
    court: Court
    sources: Mapping[str, Source]
    reports_change: Callable[[str], bool]
    """Whether a passage says that a position has changed."""

    @property
    def prose(self) -> Prose:
        return self.court.prose

    def settle_all(self) -> list[Conflict]:
        return [conflict for claim in self.claims if self.court.readings(claim) and (conflict := self._settle(claim))]

    def settle_as_change(self, claim: Claim) -> bool:
        """Let the newest support prevail over older refutation. False where the sources' dates do not allow it."""
        pro, con = self._sides(claim)
        older = [reading for reading in con if any(_earlier(reading, other) for other in pro)]
        if older and len(older) == len(con):
            self._set_aside(claim, older)
        return bool(older) and len(older) == len(con)

    def _settle(self, claim: Claim) -> Conflict | None:
        pro, con = self._sides(claim)
        if not con:
            old = self._show_old_position(claim)
            return self._evolution(claim, pro, old) if old else None
        of_another_time = [reading for reading in con if self._of_another_time(claim, reading, pro)]
        if len(of_another_time) == len(con):
            self._set_aside(claim, con)
            return self._evolution(claim, pro, con)
        if claim.change:  # the old position excuses no wrong new one, and cannot vouch for it either
            of_another_time += [reading for reading in pro if self._predates_change(claim, reading)]
        if of_another_time:
            self._set_aside(claim, of_another_time)
            pro, con = self._sides(claim)
        return self._classify(claim, pro, con)

    def _classify(self, claim: Claim, pro: list[Reading], con: list[Reading]) -> Conflict | None:
        if pro and all(self._other_side_is_reported(claim, reading) for reading in con):
            self._set_aside(claim, con)
            reason = "The sources differ, and the text gives each side with its source."
            return _conflict("source_disagreement", claim, pro, con, reason)
        if pro and all(_earlier(one, other) and self._tells_change(other) for one in pro for other in con):
            reason = f"The text gives a position that has since changed, according to {self._named(con)}."
            return _conflict("position_evolution", claim, pro, con, reason)
        if claim.verdict in ACCUSING:
            reason = f"The text and {self._named(con)} cannot both be right. {claim.reason}"
            return _conflict("factual_contradiction", claim, pro, con, reason)
        if pro and {self._source(one).origin for one in con} - {self._source(one).origin for one in pro}:
            reason = f"Independent sources differ: {self._named(pro)} bears it out, and {self._named(con)} does not."
            return _conflict("source_disagreement", claim, pro, con, reason)
        return None

    def _of_another_time(self, claim: Claim, refuting: Reading, pro: list[Reading]) -> bool:
        if claim.change:
            return self._predates_change(claim, refuting)
        story = self._story_change
        if self._looks_back(claim):  # the text recalls the old position, and the source gives the new one
            later = any(_earlier(reading, refuting) for reading in pro)
            return story is not None and not refuting.repair and (later or self._tells_change(refuting))
        if any(_earlier(refuting, reading) and self._tells_change(reading) for reading in pro):
            return not self._tells_change(refuting)
        if story is None or not self._predates_change(story, refuting):
            return False
        return not refuting.repair or any(_earlier(refuting, reading) for reading in pro)

    def _predates_change(self, claim: Claim, reading: Reading) -> bool:
        date = reading.page.date
        if date is None or self._tells_change(reading):
            return False
        reports = [one for one in self._sides(claim)[0] if _earlier(reading, one) and self._tells_change(one)]
        if reports:
            days = [day for one in reports for day in self._days_named(one)]
            return not days or date < max(days)
        if (stated := self._stated_time(claim)) is not None:
            return date < stated
        return date < (self.prose.document.date or self._newest or date) - NEWS_LASTS

    def _days_named(self, reading: Reading) -> list[dt.date]:
        """The recent days that a report of a change names. A year or an older day may date the old position."""
        written = reading.page.date or dt.date.max
        periods = [date.period for date in find_dates(" ".join(reading.quotes), self.prose.language, written)]
        return [first for first, last in filter(None, periods) if first == last and abs(written - first) <= NEWS_LASTS]

    def _stated_time(self, claim: Claim) -> dt.date | None:
        """When the claim says that the change came: by a date that opens or closes it, outside the old position."""
        old = (claim.change.old or "") if claim.change else ""
        for date in find_dates(claim.text, self.prose.language, self.prose.document.date):
            start, end = date.span
            at_an_end = min(start, len(claim.text) - end) <= _PREPOSITION
            if date.period and at_an_end and claim.text[start:end] not in old:
                return min(date.period[0], self.prose.document.date or dt.date.max)
        return None

    def _show_old_position(self, claim: Claim) -> list[Reading]:
        """The pages from before a change that state the position which the claim says was left."""
        language = self.prose.language
        old = set(terms(claim.change.old or "", language)) if claim.change else set()
        return [
            reading
            for reading in self.court.readings(claim)
            if old
            and reading.stance == "context"
            and self._predates_change(claim, reading)
            and len(old & set(terms(" ".join(reading.quotes), language))) >= _OLD_POSITION_SHARE * len(old)
        ]

    def _other_side_is_reported(self, claim: Claim, refuting: Reading) -> bool:
        attributes = grammar(self.prose.language, "change").words("attributes")
        return bool(attributes.search(claim.text)) and any(
            reading.stance == "supports"
            and reading.page == refuting.page
            and any(one in other or other in one for one in reading.quotes for other in refuting.quotes)
            and attributes.search(counterpart.text)
            for counterpart in self.claims
            for reading in self.court.readings(counterpart)
        )

    def _looks_back(self, claim: Claim) -> bool:
        language, written = self.prose.language, self.prose.document.date
        periods = [date.period for date in find_dates(claim.text, language, written) if date.period]
        long_ago = written is not None and any(last < written - 4 * NEWS_LASTS for _, last in periods)
        return long_ago or bool(grammar(language, "change").words("looks_back").search(claim.text))

    def _set_aside(self, claim: Claim, readings: list[Reading]) -> None:
        reason = "The source speaks of another time, or gives the other side."
        self.court.set_aside(claim, readings, SetAside(reason))

    def _evolution(self, claim: Claim, pro: list[Reading], other: list[Reading]) -> Conflict:
        reason = f"The position changed over time: {self._named(other)} speaks of the other side of the change."
        return _conflict("position_evolution", claim, pro, other, reason)

    @cached_property
    def _story_change(self) -> Claim | None:
        """The weightiest claim of a change, if the text is about one."""
        changes = [claim for claim in self.claims if claim.change and claim.verdict != "opinion"]
        return max((claim for claim in changes if claim.importance >= 4), key=lambda c: bool(c.span), default=None)

    @cached_property
    def _newest(self) -> dt.date | None:
        return max((source.date for source in self.sources.values() if source.date), default=None)

    def _sides(self, claim: Claim) -> tuple[list[Reading], list[Reading]]:
        readings = self.court.readings(claim)
        return [r for r in readings if r.stance == "supports"], [r for r in readings if r.stance == "refutes"]

    def _tells_change(self, reading: Reading) -> bool:
        return any(map(self.reports_change, reading.quotes))

    def _source(self, reading: Reading) -> Source:
        return self.sources[reading.page.source_id]

    def _named(self, readings: list[Reading]) -> str:
        source = self._source(readings[0])
        return f"“{source.label}”" + (f" ({source.date})" if source.date else "")


def _earlier(one: Reading, other: Reading) -> bool:
    return bool(one.page.date and other.page.date and one.page.date < other.page.date - SAME_TIME)


def _conflict(kind: ConflictKind, claim: Claim, pro: list[Reading], con: list[Reading], reason: str) -> Conflict:
    supporting, opposing = ([reading.page.source_id for reading in side] for side in (pro, con))
    return Conflict(claim=claim.id, kind=kind, supporting=supporting, opposing=opposing, reason=reason)

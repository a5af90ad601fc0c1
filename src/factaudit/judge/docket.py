"""All that is known of one claim. Later knowledge is added to it, and nothing is taken out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from factaudit.entail import Answer, Reading, SetAside
from factaudit.judge.mirror import merge_mirrored
from factaudit.report import Edit, Source, Waiver

DOUBTED_FROM = 0.28
"""How far a source must point against a claim to refute it, once its story has lost the benefit of the doubt."""


@dataclass(frozen=True)
class Mend:
    """What came of trying a correction in its sentence."""

    correction: str | None
    """With the words that must agree with the new value."""
    edits: tuple[Edit, ...] = ()
    withheld: str | None = None
    """Why it is only a suggestion."""


@dataclass(frozen=True)
class Docket:
    readings: tuple[Reading, ...] = ()
    sources: Mapping[str, Source] = field(default_factory=dict)
    """By id, those of all the pages that were read."""
    of_positive_form: tuple[Reading, ...] = ()
    """For a negated claim: the readings of what it denies."""
    by_language_model: Answer | None = None
    """It outranks the local readings."""
    by_comparison: Reading | None = None
    """Code compared a figure for each side, which settles the claim."""
    miswording: Reading | None = None
    """A source shows that a quotation or a cause in the claim is not as it is given."""
    set_aside: Mapping[str, SetAside] = field(default_factory=dict)
    """By source id."""
    doubted: bool = False
    """Little else of the claim's story is borne out."""
    opinion: str | None = None
    """Why it is no statement of fact."""
    put_forward: bool = False
    """The user asked about this very claim, so evidence may settle it even if it reads as an opinion."""
    unchecked: str | None = None
    """Why the search for evidence was not made, or not finished."""
    skipped: bool = False
    """It was the user's choice to leave it `unchecked`."""
    remark: str = ""
    """What to add about the search, if the evidence does not settle the claim."""
    mend: Mend | None = None
    waiver: Waiver | None = None

    @cached_property
    def standing(self) -> list[Reading]:
        """The readings as they count, with all later knowledge taken into account."""
        if self.by_comparison:
            return [self.by_comparison]
        readings = list(self.readings)
        if self.of_positive_form:
            readings = merge_mirrored(readings, self.of_positive_form)
        if self.by_language_model:
            readings = list(self.by_language_model.readings)
        return [self._as_it_counts(reading) for reading in readings]

    def _as_it_counts(self, reading: Reading) -> Reading:
        if aside := self.set_aside.get(reading.page.source_id):
            return replace(reading, stance="context", repair=None, reason=aside.reason, lean=aside.lean)
        if self.doubted and reading.lean <= -DOUBTED_FROM:
            reason = "The source tells the same matter otherwise, and little else of the story is borne out."
            return replace(reading, stance="refutes", probability=(1 - reading.lean) / 2, reason=reason, lean=0.0)
        return reading

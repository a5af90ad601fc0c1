"""The stage that splits a sentence which was not verified, to find the part of it that fails."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from factaudit.entail import pages_of
from factaudit.judge.parts import say_more
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Page
from factaudit.research.rounds import Inquiry
from factaudit.understand.claims import assign_ids, split_claims


def split_failing(work: Work, inquiries: Sequence[Inquiry], at_hand: Callable[[Claim], list[Page]]) -> list[Inquiry]:
    """The inquiries, with those of its parts in place of a sentence's where they say more. The report follows suit."""
    report = work.report
    listed = {claim.id for claim in report.claims}
    for inquiry in inquiries:
        work.settles(inquiry.claim, inquiry.readings)
    failing = [
        one
        for one in inquiries
        if one.claim.id in listed
        and one.readings
        and not work.court.has_answer(one.claim.id)
        and one.claim.verdict not in ("verified", "opinion")
    ]
    parts = dict(zip(failing, split_claims([one.claim for one in failing], work.parsed, work.models), strict=True))
    assign_ids((part for own in parts.values() for part in own), taken=listed)

    def read(whole: Inquiry) -> list[Inquiry]:
        own = [whole.for_part(part) for part in parts.get(whole, ())]
        for inquiry in own:
            work.court.open_for_part(inquiry.claim, whole.claim)
            if inquiry.claim.verdict != "opinion":
                inquiry.read(work, [*at_hand(whole.claim), *pages_of(whole.readings)])
                work.settles(inquiry.claim, inquiry.readings)
        return own if own and say_more([one.claim for one in own], whole.claim) else [whole]

    with ThreadPoolExecutor(work.models.threads + 1) as pool:
        outcome = dict(zip((one.claim.id for one in inquiries), pool.map(read, inquiries), strict=True))
    report.claims = [
        part
        for claim in report.claims
        for part in _in_place_of(claim, [one.claim for one in outcome.get(claim.id, ())], work)
    ]
    return [inquiry for own in outcome.values() for inquiry in own]


def _in_place_of(whole: Claim, parts: list[Claim], work: Work) -> list[Claim]:
    if len(parts) < 2:
        return [whole]
    work.parts[whole.id] = parts
    weakest = min(parts, key=lambda part: 101 if part.verdict == "opinion" else part.truth or 50)
    for part in parts:
        part.importance, part.claim_type = whole.importance, whole.claim_type
        part.entities = [entity for entity in whole.entities if entity.text in part.text] or part.entities
    weakest.pillar, weakest.argument, weakest.change = whole.pillar, whole.argument, whole.change
    return parts

"""Gather, check and read: all that is measured of some pages for one claim, before any of it is weighed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from factaudit.entail.checks import CHECKS, Check, Scene
from factaudit.entail.premise import Premise, gather
from factaudit.entail.reading import Repair
from factaudit.entail.target import Target
from factaudit.entail.verifier import Verifier
from factaudit.models import StanceScores

PLAIN = 0.9
"""From this score, the support of a wide premise needs no second look."""
WOULD_ACCUSE = 0.35
"""The first reader's contradiction from which the careful one reads too."""
_WIDEST, _FAINTLY_RELATED = 1600, 0.15  # characters; a passage's worth
_WORTH_A_CORE = 0.75  # a difference's fit
_OPENING = 25  # characters
_CONVERSION = re.compile(r" ?[^\s()]{0,12}(?P<it> \([^()\d]{0,8}\d[\d.,]* ?[^\W\d]+\))")
_BREAK = re.compile(r"[,;，；](?!\d| \d{4})| [(–—]| (?:and|but|when|while|after|as|which|where) ")


@dataclass(frozen=True)
class View:
    premise: Premise
    scores: StanceScores


@dataclass(frozen=True)
class Trial:
    """The claim with the source's value put in, read again."""

    check: Check
    mended: StanceScores
    core: StanceScores
    """Of the mended claim without what trails it, which the source may leave open."""


@dataclass(frozen=True)
class Examination:
    scene: Scene
    checks: list[Check]
    wide: View
    narrow: View
    """The best passage alone, where the wide premise was not plain. A model overlooks a denial among many words."""
    careful: View | None
    """The view that would accuse, read again. Where there is only one verifier, its own reading."""
    trial: Trial | None


def examine(scene: Scene, size: int, careful: Verifier, *, thorough: bool) -> Examination:
    """`size` is the wide premise's, in characters. `thorough` has the careful verifier read that in any case."""
    target, quick = scene.target, scene.verifier
    checks = [found for check in CHECKS for found in check(scene)]
    checks = (
        checks
        if scene.leads
        else [replace(check, proven=False) if check.name != "hearsay" else check for check in checks]
    )
    agreeing = [check for check in checks if check.outcome == "agrees"]
    premise = gather(target, scene.hits, (passage for check in agreeing for passage in check.passages), size)
    premise = _annotated(premise, agreeing)
    wide = narrow = View(premise, quick.read(premise.text, target.text))
    if wide.scores.entails < PLAIN and scene.leads:  # a further page's premise is short already
        short = _annotated(gather(target, scene.hits, (), 0), agreeing)
        narrow = View(short, quick.read(short.text, target.text))
    if thorough:
        wide = View(premise, careful.read(premise.text, target.text))
    elif scene.own_sources and _is_only_unconfirmed(wide, narrow, checks):
        wide = max(wide, _read_widest(scene, agreeing), key=lambda view: view.scores.entails)
    # The careful model takes three times as long, so it gets the shorter premise where that would accuse too.
    doubter = (
        narrow
        if narrow.scores.contradicts >= 0.5
        and wide.scores.contradicts < 0.5 + narrow.scores.contradicts / 2
        and narrow.premise.coverage >= 0.75 * premise.coverage
        else wide
    )
    # A verifier of two labels gives no contradiction at all, and so cannot tell what would accuse.
    would_accuse = doubter.scores.contradicts >= WOULD_ACCUSE or (
        wide.scores.contradicts == 0 and wide.scores.entails < 0.5
    )
    second = View(doubter.premise, careful.read(doubter.premise.text, target.text)) if would_accuse else None
    return Examination(scene, checks, wide, narrow, second, _try_repair(scene, checks, premise))


def _is_only_unconfirmed(wide: View, narrow: View, checks: Sequence[Check]) -> bool:
    is_opposed = any(check.outcome == "differs" or (check.outcome == "absent" and check.vetoes) for check in checks)
    return (
        wide.scores.entails < 0.6 and max(wide.scores.contradicts, narrow.scores.contradicts) < 0.5 and not is_opposed
    )


def _read_widest(scene: Scene, agreeing: Sequence[Check]) -> View:
    """A headline or a summing-up rests on passages that have none of its words."""
    needed = (passage for check in agreeing for passage in check.passages)
    premise = _annotated(gather(scene.target, scene.hits, needed, _WIDEST, _FAINTLY_RELATED), agreeing)
    return View(premise, scene.verifier.read(premise.text, scene.target.text))


def _annotated(premise: Premise, checks: Sequence[Check]) -> Premise:
    """With what code has worked out. A stance model cannot tell that 1.2 million is 1,200,000, or 50 less 40 is 10."""
    shown = [check for check in checks if check.passages[0] in premise.passages]
    respelled = [
        (check.spelled, premise.target.at(check.span))
        for check in shown
        if check.spelled and check.passages[0].language == premise.target.language
    ]
    return replace(
        premise,
        notes=(*premise.notes, *(check.note for check in shown if check.note)),
        respelled=(*premise.respelled, *respelled),
    )


def _try_repair(scene: Scene, checks: list[Check], premise: Premise) -> Trial | None:
    target = scene.target
    differences = sorted(
        (check for check in checks if check.outcome == "differs"),
        key=lambda check: (not check.proven, -check.fit - 0.3 * check.vetoes),
    )
    if not differences:
        return None
    trials = []
    for check in differences[: 1 if differences[0].proven else 2]:
        repair, fuller = check.repair(target), _annotated(premise.including(check.passages), [check])
        if check is differences[0] or (repair and check.fit >= differences[0].fit - 0.3):
            mended = scene.verifier.read(fuller.text, _mended(repair, target)) if repair else StanceScores(0, 1, 0)
            core = mended
            if repair and mended.entails < 0.5 and check.fit >= _WORTH_A_CORE:
                short = _annotated(gather(target, scene.hits, check.passages, 0), [check])
                core = scene.verifier.read(short.text, _core(repair, target))
            trials.append(Trial(check, mended, core))
    return max(trials, key=lambda trial: trial.check.fit + 0.6 * (trial.mended.entails - trial.mended.contradicts))


def _mended(repair: Repair, target: Target) -> str:
    """Without the old value's conversion, which would belie the new one: "16 km (6 miles)"."""
    mended = repair.applied_to(target.text)
    conversion = _CONVERSION.match(mended, repair.span[0] + len(repair.new))
    return mended[: conversion.start("it")] + mended[conversion.end() :] if conversion else mended


def _core(repair: Repair, target: Target) -> str:
    """The mended claim, up to the first break after the new value and after its opening words."""
    mended = _mended(repair, target)
    end = _BREAK.search(mended, max(_OPENING, repair.span[0] + len(repair.new)))
    return mended[: end.start()] + "." if end else mended

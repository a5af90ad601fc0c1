"""Words that change what a sentence says, and that a stance model overlooks: direction, negation, certainty, rank."""

import re
from collections.abc import Iterator
from dataclasses import replace

from factaudit.entail.checks.naming import named_rows
from factaudit.entail.checks.scene import Check, Scene
from factaudit.entail.checks.stated import Stated, beside, in_time_order, is_given_as_earlier, renders, stated_in
from factaudit.entail.passages import Passage
from factaudit.entail.target import Target
from factaudit.report import overlaps
from factaudit.text.figures import Figure, comparable, find_figures
from factaudit.text.grammar import grammar, pattern
from factaudit.text.quotations import without_quotations
from factaudit.text.rewriting import plain_number
from factaudit.text.units import dimension
from factaudit.text.words import words


def check_direction(scene: Scene) -> Iterator[Check]:
    """ "Fell" where the source's figures, or its own words, show a rise."""
    target = scene.target
    if pattern(target.language, "evidence", "negation").search(target.text):
        return
    found = list(_directions(target.language).finditer(without_quotations(target.text, target.language)))
    for word, following in zip(found, [*found[1:], None], strict=False):
        rises, reach = bool(word["up"]), min(word.end() + 60, following.start() if following else len(target.text))
        opposite = _opposite(word[0], target.language)
        after = [figure for figure in target.figures if word.end() <= figure.span[0] < reach]
        pair = next(filter(None, (_pair_with(scene, figure) for figure in after[:2])), None)
        if pair and pair[0].figure.value != pair[1].figure.value:
            old, new = (abs(stated.figure.value) for stated in pair)
            passages, working = (pair[1].passage, pair[0].passage), f"{plain_number(old)} to {plain_number(new)}"
            if (new > old) == rises:
                yield Check("direction", "agrees", word.span(), passages)
            elif pair[0].figure.value * pair[1].figure.value > 0:
                reason = f"The source's figure went from {working}, which is a {'rise' if new > old else 'fall'}."
                new_word = (
                    None
                    if any(
                        is_given_as_earlier(target.text, f, target.figures, target.language)
                        and renders(f, pair[1].figure)
                        for f in after
                    )
                    else opposite
                )
                yield Check(
                    "direction", "differs", word.span(), passages, new_word, proven=True, fit=1.5, reason=reason
                )
        elif opposite and (passage := _says_the_opposite(scene, rises)):
            shares_figure = any(renders(own, one) for own in target.figures for one in passage.figures)
            fit = scene.hits[0].promise * scene.promise(passage) / 2 + 0.6 * shares_figure
            yield Check("direction", "differs", word.span(), (passage,), opposite, fit=fit, vetoes=False)


def against_the_change(scene: Scene, figure: Figure, change: Check) -> Iterator[Check]:
    """ "Rose by 12" or "12 more", where the 12 that code worked out is a fall."""
    target = scene.target
    before = beside(target.text, figure, target.figures, 30)[0]
    found = list(_directions(target.language).finditer(target.text, figure.span[0] - len(before), figure.span[0]))
    # With a date first, the sentence may speak of the earlier figure: "in 2020 it cost $50 more".
    if not found and not any(date.span < figure.span for date in target.dates):
        following = _directions(target.language).match(target.text, figure.span[1] + 1)
        found = [following] if following else []
    is_denied = pattern(target.language, "evidence", "negation").search(target.text)
    if found and change.rises is not None and bool(found[-1]["up"]) != change.rises and not is_denied:
        word, reason = found[-1], f"The source's figures show a {'rise' if change.rises else 'fall'}: {change.working}."
        new = _opposite(word[0], target.language)
        yield Check("direction", "differs", word.span(), change.passages, new, proven=True, fit=1.5, reason=reason)


def overstates(target: Target, check: Check) -> bool:
    """With the right figure the sentence would still mislead: "soared by 1.2%"."""
    old = next((one for one in target.figures if overlaps(one.span, check.span) and one.kind == "percent"), None)
    new = find_figures(check.new or "", target.language)
    is_strong = grammar(target.language, "wording").words("strong").search(target.text)
    return bool(old and new and is_strong and abs(new[0].value) < min(5, abs(old.value) / 2))


def check_certainty(scene: Scene) -> Iterator[Check]:
    """ "Will" for "may", "approved" for "proposed", "causes" for "is linked to"."""
    target, rules = scene.target, grammar(scene.target.language, "wording")
    own = without_quotations(target.text, target.language)
    if not scene.close or pattern(target.language, "evidence", "negation").search(own):
        return
    for kind in rules.table["definite"]:
        word = rules.compile(f"<edge>(?:{'|'.join(rules.table['definite'][kind].split())})<edge>").search(own)
        if word is None or _says("tentative", kind, own, target.language):
            continue
        # "Will" stands in many sentences of a source. That something was decided or proven stands in few.
        near = [*scene.close[:1], *(one for one in scene.close[1:2] if scene.promise(one) >= 0.85)]
        searched = near if kind == "future" else scene.nearby()
        hedged = [
            (one, hedge)
            for one in (searched if kind == "guilt" else near)
            if (hedge := _says("tentative", kind, one.text, one.language))
        ]
        firm = [
            one
            for one in searched
            if (kind == "guilt" or scene.promise(one) >= 0.5) and _says("definite", kind, one.text, one.language)
        ]
        if hedged and all(map(_is_denied, firm)):
            passage, hedge = hedged[0]
            reason = f"The source has only “{hedge[0]}”, where the claim has “{word[0]}”."
            new, proven = rules.table["softer"].get(word[0].lower()), scene.own_sources and scene.hits[0].promise >= 0.7
            yield Check(
                "certainty", "differs", word.span(), (passage,), new, proven, scene.hits[0].promise, proven, reason
            )


def check_plans(scene: Scene) -> Iterator[Check]:
    """ "Opened on 3 May", where the source only says that it is due to open then."""
    target, passage = scene.target, scene.hits[0].passage
    rules = grammar(target.language, "wording")
    if "plans" not in rules.table or passage.language != target.language:
        return
    for plan in rules.compile("<plans>").finditer(passage.text):
        for deed in rules.compile("<deeds>").finditer(target.text):
            is_reported = any(deed[0].lower() in words(one.text) for one in scene.nearby())
            if not is_reported and (verb := target.terms_of([deed[0]])) and verb == target.terms_of([plan["verb"]]):
                reason = f"The source has only “{plan[0]}”, where the claim has “{deed[0]}”."
                yield Check("plan", "absent", deed.span(), (passage,), reason=reason)


def check_negation(scene: Scene) -> Iterator[Check]:
    """A clause of the source has the claim's own words, with a "not" added or left out."""
    target, passage = scene.target, scene.hits[0].passage
    negation = pattern(target.language, "evidence", "negation")
    if passage.language != target.language or passage.row or passage.answer_from:
        return
    if any(grammar(target.language, "wording").words("condition").search(one) for one in (target.text, passage.text)):
        return  # "if it does not pass" and "to fail to pass it" say the same
    said = target.terms_of([negation.sub("", target.text)])
    clauses = re.split(r"[;，；]|\bbut\b", passage.text)
    clause = max(clauses, key=lambda one: len(said & target.terms_of([negation.sub("", one)])))
    own = target.terms_of([negation.sub("", clause)])
    if len(negation.findall(clause)) + len(negation.findall(target.text)) != 1 or len(own & said) < 0.65 * len(own):
        return
    is_the_subject = target.share_in(own | passage.terms.union(*(one.terms for one in scene.close))) >= 0.7
    if is_the_subject and scene.verifier.read(clause, target.text).contradicts >= 0.9:
        reason = "The source has much the same words, with the opposite sense."
        yield Check("negation", "differs", (0, len(target.text)), (passage,), proven=True, fit=1.5, reason=reason)


def check_rank(scene: Scene) -> Iterator[Check]:
    """ "Largest" for "third-largest"."""
    target = scene.target
    for claimed in grammar(target.language, "wording").compile("<ranked>").finditer(target.text):
        after = target.terms_of([target.text[claimed.end() : claimed.end() + 40]])
        stated = [
            (passage, found)
            for passage in scene.close
            for found in grammar(passage.language, "wording").compile("<ranked>").finditer(passage.text)
            if passage.language == target.language
            and _superlative(found, target.language) == _superlative(claimed, target.language)
            and after & target.terms_of([passage.text[found.end() : found.end() + 40]])
        ]
        if stated and all((found["place"] or "").lower() != (claimed["place"] or "").lower() for _, found in stated):
            passage, found = stated[0]
            yield Check("rank", "differs", claimed.span(), (passage,), found[0], proven=scene.own_sources, fit=1.2)


def _superlative(found: re.Match[str], language: str) -> str:
    written = found["most"].lower()
    return grammar(language, "wording").meaning("same_superlative", written) or written[:4]


def _pair_with(scene: Scene, figure: Figure) -> tuple[Stated, Stated] | None:
    """The earlier and the later value of the quantity of which the claim gives one."""
    target = scene.target
    if (
        not grammar(target.language, "sums")
        .compile(r"<edge>(?:<later>|<earlier>)\s?(?:<figures.hedges>\s?)?\Z")
        .search(beside(target.text, figure, target.figures)[0])
    ):
        return None
    for passage in dict.fromkeys((*named_rows(scene), *scene.close)):
        stated = stated_in(passage)
        for own in (one for one in stated if renders(figure, replace(one.figure, value=abs(one.figure.value)))):
            others = stated + _same_column(scene, own)
            pairs = [
                pair
                for other in others
                if other != own and comparable(own.figure, other.figure) and (pair := in_time_order(own, other))
            ]
            partners = [
                pair
                for pair in pairs
                if any(renders(f, s.figure) for f in target.figures if f is not figure for s in pair if s != own)
            ]
            chosen = partners or _since(scene, [pair for pair in pairs if pair[1] == own]) or pairs
            # A series that went both ways allows either word.
            if chosen and len({pair[1].figure.value > pair[0].figure.value for pair in chosen}) == 1:
                return chosen[0]
    return None


def _since(scene: Scene, pairs: list[tuple[Stated, Stated]]) -> list[tuple[Stated, Stated]]:
    """In a table, those from the year that the claim names, or else from the period before."""
    periods = {pair: pair[0].cell.period or 0 for pair in pairs if pair[0].cell}
    years = {date.year for date in scene.target.dates}
    named = [pair for pair, period in periods.items() if int(period) in years]
    looks_far_back = any(dimension(figure.unit) == "time" for figure in scene.target.figures)
    return named or ([max(periods, key=lambda pair: periods[pair])] if periods and not looks_far_back else pairs)


def _same_column(scene: Scene, own: Stated) -> list[Stated]:
    if not own.cell or own.cell.row.period is None:
        return []
    rows = scene.source_of(own.passage).around(own.passage, 1, 1)
    return [one for row in rows for one in stated_in(row) if one.cell and one.cell.column is own.cell.column]


def _says_the_opposite(scene: Scene, rises: bool) -> Passage | None:
    for passage in scene.close[:2]:
        rules = grammar(passage.language, "sums")
        same, other = (rules.words(name).search(passage.text) for name in (("up", "down") if rises else ("down", "up")))
        if other and not same:
            return passage
    return None


def _directions(language: str) -> re.Pattern[str]:
    rules = grammar(language, "wording")
    up, down = zip(*(pair.split("/") for pair in rules.table["opposites"].split()), strict=True)
    return rules.compile(f"<edge>(?:(?P<up>{'|'.join(up)})|{'|'.join(down)})<edge><no_direction>")


def _opposite(word: str, language: str) -> str | None:
    pairs = [pair.split("/") for pair in grammar(language, "wording").table["opposites"].split()]
    found = next((pair[1 - pair.index(word.lower())] for pair in pairs if word.lower() in pair), None)
    return found.capitalize() if found and word[0].isupper() else found


def _says(table: str, kind: str, text: str, language: str) -> re.Match[str] | None:
    rules = grammar(language, "wording")
    return rules.compile(f"<edge>(?:{'|'.join(rules.table[table].get(kind, '(?!)').split())})<edge>").search(text)


def _is_denied(passage: Passage) -> bool:
    return bool(pattern(passage.language, "evidence", "negation").search(passage.text))

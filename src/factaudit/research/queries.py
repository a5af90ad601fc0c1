"""The search portfolio: which claims are researched, with which queries, and in what order."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from factaudit.report import Claim, Command, Span, overlaps
from factaudit.settings import Settings, Thoroughness
from factaudit.sources.web import Intent, Query, Role
from factaudit.text.figures import find_figures
from factaudit.text.lexicon import CHINESE, table
from factaudit.text.quotations import quoted_spans
from factaudit.text.words import terms

CLAIMS_AT_MEDIUM = 5
MOST_TERMS = 14
WORDS_OF_A_LOOK_UP = 3
WORDS_OF_A_QUOTATION = 12

_WORD = re.compile(r"\w+(?:[-'’.,/&]\w+)*\+{0,2}")


@dataclass(frozen=True)
class Step:
    query: Query
    role: Role = "engine"
    always: bool = False
    """Made even for a claim that is settled."""
    wider: Query | None = None
    """To be asked if `query` finds nothing."""

    def is_main(self, main_role: Role) -> bool:
        """Whether a claim counts as searched for once this has been answered."""
        return self.role == main_role and (main_role != "engine" or self.query.intent == "confirming")


@dataclass(frozen=True)
class _Term:
    span: Span
    text: str
    kind: str


def thoroughness_of(settings: Settings, command: Command) -> Thoroughness:
    return settings.thoroughness or ("thorough" if command == "check" else "medium")


def fruitless_rounds(settings: Settings, command: Command) -> int:
    """After so many in a row, the search for a claim is given up."""
    return 2 if thoroughness_of(settings, command) == "thorough" else 1


def choose_claims(claims: Sequence[Claim], settings: Settings, command: Command) -> list[Claim]:
    """Those to search the web for, from the most important down."""
    ranked = sorted(claims, key=lambda claim: (not claim.pillar, -claim.importance))
    count = {"basic": 0, "medium": CLAIMS_AT_MEDIUM, "thorough": len(ranked)}[thoroughness_of(settings, command)]
    return ranked[: min(count, 1) if settings.test_mode else count]


def in_context(claim: Claim, earlier: Sequence[Claim]) -> Claim:
    """The claim as a stranger must search for it: "last year" as that year, and with a name from just before it."""
    text = claim.text
    for date in claim.dates:
        if date.resolved and not any(map(str.isdigit, date.text)):
            text = text.replace(date.text, date.resolved[:4], 1)
    names = Counter(entity.text for other in reversed(earlier) for entity in other.entities if entity.type != "NORP")
    if names and not claim.entities:
        text = f"{names.most_common(1)[0][0]}: {text}"
    return claim.model_copy(update={"text": text})


def plan_rounds(
    claim: Claim, language: str, settings: Settings, command: Command, main_role: Role, written: Sequence[Query] = ()
) -> list[list[Step]]:
    """The steps of each round. `written` are a language model's queries, which take the place of rewordings."""
    portfolio = _portfolio(claim, language, settings)
    confirming, adversarial, contextual, consensus = (queries[0] for queries in portfolio.values())
    challenge = Step(adversarial, always=claim.pillar or command == "verify" or settings.test_mode)
    look_up = _look_up(claim, language)
    fact_checks = Step(Query(keywords(claim, language, figures=False), "adversarial", language), "fact_checks")
    if settings.test_mode:
        return [[Step(confirming, always=True), challenge] if main_role == "engine" else [look_up, fact_checks]]
    if claim.kind in ("study", "statistic", "quote"):
        rounds = [[Step(consensus)], [Step(confirming), look_up], [Step(contextual)]]
    else:
        rounds = [[Step(confirming), look_up], [Step(consensus)], [Step(contextual)]]
    rounds[0 if challenge.always else 1].append(challenge)
    rounds[0].append(fact_checks)
    for steps, query in zip(rounds[1:], written, strict=False):
        steps.append(Step(query))
        portfolio[query.intent].pop()
    if thoroughness_of(settings, command) == "thorough":
        distinct = [list(dict.fromkeys(queries)) for queries in portfolio.values()]
        rounds += [[Step(queries[turn]) for queries in distinct if turn < len(queries)] for turn in (1, 2)]
        # Other words for the claim itself are the likeliest to help, so they are tried before it is given up.
        rounds[2] += [step for step in rounds[3] if step.query.intent == "confirming"]
        rounds[3] = [step for step in rounds[3] if step.query.intent != "confirming"]
    return rounds


def main_search_first(rounds: list[list[Step]], main_role: Role) -> list[list[Step]]:
    """For a tight budget: the claim's main search has the first round to itself, and all else waits."""
    main = next((step for steps in rounds for step in steps if step.is_main(main_role)), None)
    if main is None:
        return rounds
    rest = ([step for step in steps if step is not main] for steps in rounds)
    return [[replace(main, wider=None)], *filter(None, rest)]


def keywords(claim: Claim, language: str, *, figures: bool = True, exact: bool = False, most: int = MOST_TERMS) -> str:
    """The claim's content words in their order, with names, figures and quotations whole.

    With `exact`, names and quotations must match as phrases.
    """
    found = [term for term in _terms_of(claim, language) if figures or term.kind != "figure"]
    kept = sorted(sorted(found, key=lambda term: term.kind == "word")[:most], key=lambda term: term.span)
    phrases = (f'"{term.text}"' if exact and term.kind == "phrase" and " " in term.text else term.text for term in kept)
    return " ".join(dict.fromkeys(phrases)) or claim.text


def _look_up(claim: Claim, language: str) -> Step:
    """An encyclopedia matches every word, so one wrong figure would hide the very article that proves it wrong."""
    names = list(dict.fromkeys(entity.text for entity in claim.entities if entity.type != "NORP"))[:2]
    words = [term.text for term in _terms_of(claim, language) if term.kind == "word" and not term.text[0].isdigit()]
    longest = sorted(dict.fromkeys(words), key=len, reverse=True)[: WORDS_OF_A_LOOK_UP - len(names)]
    groups = (entity.text for entity in claim.entities[:1] if not names)
    text = " ".join([*names, *groups, *sorted(longest, key=words.index)]) or claim.text
    wider = Query(" ".join(names), "contextual", language) if names and longest else None
    return Step(Query(text, "contextual", language), "reference", wider=wider)


def _portfolio(claim: Claim, language: str, settings: Settings) -> dict[Intent, list[Query]]:
    """Three queries an intent. Most leave the figures out, since a wrong one would hide the right one."""
    wording = table(language, "research") or table("en", "research")
    exact, loose = keywords(claim, language, exact=True), keywords(claim, language, figures=False)
    subject = keywords(claim, language, figures=False, most=8)
    domains = (*settings.trusted[:3], *wording["domains"].get(claim.kind, wording["domains"]["other"]))
    official = [*filter(None, [wording["primary"].get(claim.kind)]), *wording["consensus"]]

    def adding(intent: Intent, additions: Sequence[str]) -> list[Query]:
        return [Query(f"{subject} {addition}", intent, language) for addition in additions]

    return {
        "confirming": [Query(text, "confirming", language) for text in (exact, claim.text.replace('"', ""), loose)],
        "adversarial": adding("adversarial", wording["adversarial"]),
        "contextual": adding("contextual", wording["contextual"]),
        "consensus": [
            Query(exact if claim.kind == "quote" else loose, "consensus", language, domains),
            *adding("consensus", official[:2]),
        ],
    }


def _terms_of(claim: Claim, language: str) -> list[_Term]:
    text, found = claim.text, list[_Term]()

    def add(span: Span, kind: str, wording: str | None = None) -> None:
        if not any(overlaps(span, term.span) for term in found):
            found.append(_Term(span, " ".join((wording or text[slice(*span)]).replace('"', "").split()), kind))

    for start, end in quoted_spans(text, language):
        add((start, end), "phrase", " ".join(text[start + 1 : end - 1].split()[:WORDS_OF_A_QUOTATION]).strip(".,!?"))
    # Chinese has no spaces: it is cut at punctuation alone, and the search engine finds the words.
    if not CHINESE.search(text):
        for entity in claim.entities:
            if name := re.search(rf"(?<!\w){re.escape(entity.text)}(?:['’]s)?(?![\w-])", text):
                add(name.span(), "phrase", entity.text)
        for figure in find_figures(text, language):
            add(figure.span, "figure")
    for word in _WORD.finditer(text):
        if terms(word[0], language) or (word[0].isupper() and len(word[0]) > 1):
            add(word.span(), "word")
    return found
